"""Lines by name, over the examples: their panel, and their alt text."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..figures.examples import Examples
from ..figures.panels import data_panel, dots, errors
from ..figures.scene import STYLES, Panel, Straight
from ..figures.words import equation, span
from ..model import predict
from ..support.inputs import as_theta

Thetas: TypeAlias = Mapping[str, ArrayLike]
Lines: TypeAlias = dict[str, tuple[float, float]]


def as_lines(thetas: Thetas | ArrayLike | None) -> Lines:
    """Return each θ by its name. A θ on its own has no name."""
    if thetas is None:
        return {}
    named = thetas if isinstance(thetas, Mapping) else {"": thetas}
    return {str(name): as_theta(theta) for name, theta in named.items()}


def caption(name: str, theta: tuple[float, float]) -> str:
    """Return "B: h(x) = 19 + 0.125x"."""
    formula = equation(*theta).replace(" + 0x", "")
    return f"{name}: {formula}" if name else formula


def lines_panel(
    data: Examples, lines: Lines, title: str, *, also_x: ArrayLike = (), with_errors: bool = False
) -> Panel:
    """Return the examples with each line in a style of its own, on axes that show every miss."""
    ends = np.append([data.x.min(), data.x.max()], also_x)
    heights = [predict(theta, ends) for theta in lines.values()]
    panel = replace(data_panel(data, title, also_x=also_x, also_y=heights), marks=())
    for (name, theta), (colour, dash, _) in zip(lines.items(), cycle(STYLES)):
        if with_errors:
            panel = panel.plus(errors(data, theta, "Errors" if len(lines) == 1 else ""))
        label = caption(name, theta)
        panel = panel.plus(Straight(*theta, colour=colour, dash=dash, width=2.3, label=label))
    return panel.plus(dots(data))


def describe(data: Examples, lines: Lines | None = None) -> str:
    """Return a sentence on the examples, and one on each line."""
    sentences = [
        f"Scatter plot of {data.count}: {data.x_label} from {span(data.x)}, "
        f"{data.y_label} from {span(data.y)}."
    ]
    for name, theta in (lines or {}).items():
        above = np.count_nonzero(data.y - predict(theta, data.x) > data.bowl.noise)
        sentences.append(f"Line {caption(name, theta)}, with {above:,} of the points above it.")
    return " ".join(sentences)
