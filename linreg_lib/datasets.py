"""The course's data sets."""

import csv
from dataclasses import dataclass

import numpy as np

from .bundled import DATA
from .inputs import Array

# name: (file, x column, y column)
_BUNDLED = {
    "black_cherry": ("black_cherry.csv", "dbh_cm", "height_m"),
    "knee_height": ("knee_height.csv", "knee_height_in", "height_in"),
    "rainforest": ("rainforest.csv", "dbh_cm", "wood_kg"),
    "galton": ("galton.csv", "midparent_height_in", "child_height_in"),
    **{f"anscombe_{n}": ("anscombe.csv", "x", "y") for n in "1234"},
}

_LABELS = {
    "dbh_cm": "Trunk diameter (cm)",
    "height_m": "Height (m)",
    "volume_m3": "Timber volume (m³)",
    "wood_kg": "Wood mass (kg)",
    "knee_height_in": "Knee height (in)",
    "height_in": "Height (in)",
    "midparent_height_in": "Mid-parent height (in)",
    "child_height_in": "Child's height (in)",
}


@dataclass(frozen=True, eq=False)
class Dataset:
    """A training set, with the names and units of its two columns."""

    x: Array
    y: Array
    x_label: str
    y_label: str

    @property
    def labels(self) -> tuple[str, str]:
        """Both labels, as the figures take them."""
        return self.x_label, self.y_label


def load(source: str, x: str | None = None, y: str | None = None) -> Dataset:
    """Return one of the course's data sets."""
    file, usual_x, usual_y = _BUNDLED[source]
    x, y = x or usual_x, y or usual_y
    with (DATA / file).open(encoding="utf-8") as text:
        rows = [row for row in csv.DictReader(text) if row.get("set", source[-1]) == source[-1]]
    columns = [np.array([float(row[name]) for row in rows]) for name in (x, y)]
    return Dataset(columns[0], columns[1], _LABELS.get(x, x), _LABELS.get(y, y))
