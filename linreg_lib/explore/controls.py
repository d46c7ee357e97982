"""The named controls of an explorer. Each is a row of stops, one of which is chosen."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..figures.axis import Axis, round_step
from ..figures.words import leading_power
from ..support.inputs import Array, as_numbers

NOT_ENDED = "Press Step to take one step, or Play to see where the run ends."


@dataclass(frozen=True, eq=False)
class Control:
    """A slider, a slider that can play, or a switch."""

    label: str
    start: float
    stops: Array
    kind: Literal["slider", "player", "switch"] = "slider"
    landmarks: dict[str, float] = field(default_factory=dict)  # stops that are marked by name
    digits: int = 4

    def index(self, value: float) -> int:
        """Return the position of the stop nearest to `value`."""
        return int(np.abs(self.stops - value).argmin())

    def nearest(self, value: float) -> float:
        """Return the stop nearest to `value`."""
        return float(self.stops[self.index(value)])


def switch(label: str) -> Control:
    """Return a switch that starts off."""
    return Control(label, 0, np.array([0.0, 1.0]), "switch")


def player(steps: int) -> Control:
    """Return a slider through the steps of a run. A still shows its end, and a widget its start."""
    return Control("Steps taken", steps, np.arange(steps + 1.0), "player")


def round_stops(axis: Axis, most: float = 200) -> Array:
    """Return at most about `most` evenly spaced round numbers along an axis."""
    step = round_step(axis.span / most)
    multiples = np.arange(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)
    return np.round(multiples * step, -leading_power(step))


def including(stops: Array, exact: Iterable[float]) -> Array:
    """Return the stops and the `exact` values, without any stop that would crowd one of those."""
    exact = list(exact)
    crowded = np.abs(stops[:, None] - exact).min(axis=1) < 0.6 * np.gradient(stops)
    return np.union1d(stops[~crowded], exact)


def as_number(name: str, value: float) -> float:
    """Return a starting value that must be one ordinary number."""
    values = as_numbers(name, value)
    if len(values) != 1:
        raise ValueError(f"{name} must be one number, not {value!r}.")
    return values.item()
