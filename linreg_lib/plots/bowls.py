"""Figures of a cost: as a curve and as contours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..figures.axis import Axis
from ..figures.contours import contour_panel, window
from ..figures.examples import Examples, Labels
from ..figures.panels import curve_panel, parabola
from ..figures.scene import STYLES, Arrow, Line, Panel, Points, Text, equal_scales
from ..figures.still import Still
from ..figures.words import listed, number, span
from ..support.inputs import Array, as_theta
from .named_lines import Lines, Thetas, as_lines, describe, lines_panel


def curve(
    function: Callable[[Array], Array], low: float, high: float, *, labels: Labels = None
) -> Still:
    """Draw a function of one variable. It must accept an array."""
    x_label, y_label = labels or ("x", "y")
    panel = curve_panel(function, Axis(x_label, low, high), y_label, f"{y_label} against {x_label}")
    across = np.linspace(low, high, 2001)
    up = function(across)
    rises = np.diff(up)
    dips = across[1:-1][(rises[:-1] < 0) & (rises[1:] > 0)]
    alt = f"A curve of {y_label} for {x_label} from {span(across)}, with values from {span(up)}."
    return Still([panel], alt + (f" It has dips at {listed(dips, 2)}." if len(dips) else ""))


def parabola_around(data: Examples, slopes: ArrayLike, title: str) -> Panel:
    """Return J(θ₁) for the slope-only model, wide enough for the slopes and even on both sides."""
    best = data.bowl.best(theta0=0)[1]
    reach = np.abs(np.asarray(slopes, float) - best).max()
    axis = Axis.around(data.theta1_label, [best - reach, best + reach])
    return replace(parabola(data, axis), title=title)


def slopes_and_cost(
    x: ArrayLike,
    y: ArrayLike,
    slopes: Sequence[float],
    *,
    average: bool = True,
    labels: Labels = None,
) -> Still:
    """Draw lines through the origin, beside their points on the curve of J(θ₁)."""
    data = Examples(x, y, labels, average)
    lines = as_lines({chr(ord("P") + i): (0, slope) for i, slope in enumerate(slopes)})
    points = {name: (slope, data.bowl.cost(0, slope)) for name, (_, slope) in lines.items()}
    right = _with_points(parabola_around(data, slopes, f"The cost {data.cost_formula}"), points)
    scores = "; ".join(f"{name} at ({listed(point, 4)})" for name, point in points.items())
    return Still(
        [lines_panel(data, lines, "The data"), right],
        f"{describe(data, lines)} Beside it, J against the slope is a parabola, with {scores}.",
    )


def contours(
    x: ArrayLike,
    y: ArrayLike,
    points: Thetas | None = None,
    *,
    average: bool = True,
    labels: Labels = None,
) -> Still:
    """Draw the contours of J on equal scales, with a dict of named θs."""
    panel, alt = _contours(Examples(x, y, labels, average), as_lines(points), equal=True)
    return Still([panel], alt)


def lines_and_contours(
    x: ArrayLike, y: ArrayLike, lines: Thetas, *, average: bool = True, labels: Labels = None
) -> Still:
    """Draw named lines through the data, beside their points on the contours of J."""
    data, named = Examples(x, y, labels, average), as_lines(lines)
    right, alt = _contours(data, named, equal=False)
    return Still([lines_panel(data, named, "The data"), right], f"{describe(data, named)} {alt}")


def right_angle(x: ArrayLike, y: ArrayLike, theta: ArrayLike, *, labels: Labels = None) -> Still:
    """Draw the downhill direction at θ twice: on equal scales, and with one axis squashed."""
    data, start = Examples(x, y, labels), as_theta(theta)
    bowl = data.bowl
    best = bowl.best()
    downhill, to_best = np.negative(bowl.gradient(*start)), np.subtract(best, start)
    steepness, distance = np.hypot(*downhill), np.hypot(*to_best)
    arrow = downhill * 0.7 * distance / steepness
    radius = np.sqrt(2 * (bowl.cost(*start) - bowl.lowest))
    ring = bowl.contour(radius, np.linspace(0, 2 * np.pi, 121))
    across, up = equal_scales(*window(data, np.column_stack(ring)))
    marks = (
        Points(*best, shape="star", size=11, label="Lowest J"),
        Line(*ring, width=1.8, label="Contour through θ"),
        Arrow(*start, *arrow, colour="red", width=2.5, label="Minus the gradient"),
        Points(*start, size=8),
    )
    panels = [
        Panel("Equal scales", across, up, marks),
        Panel("θ₁ squashed", across, up.spanning(2.5 * up.span), marks),
    ]
    cosine = downhill @ to_best / steepness / distance
    alt = (
        f"The contour through θ = ({listed(start)}), twice, with an arrow along ({listed(downhill)}"
        "). On equal scales the arrow leaves the contour at a right angle, and points "
        f"{np.degrees(np.arccos(min(cosine, 1))):.0f} degrees wide of the lowest point. With the "
        "θ₁ axis squashed, the same arrow looks slanted to the contour."
    )
    return Still(panels, alt)


def lowest_point(data: Examples) -> str:
    """Return a sentence on the bottom of the bowl."""
    bowl = data.bowl
    return f"The lowest point is at θ = ({listed(bowl.best())}), with J = {number(bowl.lowest, 3)}."


def _contours(data: Examples, lines: Lines, *, equal: bool) -> tuple[Panel, str]:
    panel = contour_panel(data, include=list(lines.values()), equal=equal)
    alt = f"The contours of J are nested ellipses. {lowest_point(data)}"
    for name, theta in lines.items():
        right, up = data.bowl.gradient(*theta)
        alt += (
            f" {name} is at ({listed(theta)}), where J = {number(data.bowl.cost(*theta), 3)} and "
            f"changes by {number(right, 2)} per unit to the right and {number(up, 2)} per unit up."
        )
    return _with_points(panel, lines), alt


def _with_points(panel: Panel, points: Lines) -> Panel:
    for (name, point), (colour, _, shape) in zip(points.items(), cycle(STYLES)):
        panel = panel.plus(
            Points(*point, colour=colour, shape=shape, size=10),
            Text(*point, name, colour=colour, size=13, bold=True),
        )
    return panel
