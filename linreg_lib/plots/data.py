"""Figures of the examples, and of the lines through them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..datasets import Dataset
from ..figures.axis import Axis
from ..figures.examples import Examples, Labels
from ..figures.panels import data_panel, dots, hypothesis
from ..figures.scene import Line, Panel, Points, Shape, Straight
from ..figures.still import Still
from ..figures.words import equation, listed, number, span, with_unit
from ..least_squares import fit_line
from ..model import predict
from ..support.inputs import as_theta
from .named_lines import Thetas, as_lines, describe, lines_panel

PREDICTION_SHAPES: tuple[Shape, ...] = ("diamond", "square", "triangle")

MOST_LISTED = 12
"""Alt text gives every point of a training set this small."""


def scatter(
    x: ArrayLike,
    y: ArrayLike,
    lines: Thetas | ArrayLike | None = None,
    *,
    errors: bool = False,
    at: Sequence[float] = (),
    labels: Labels = None,
) -> Still:
    """Draw the examples, with one θ or a dict of named ones. `at` marks predictions at those x."""
    data, named = Examples(x, y, labels), as_lines(lines)
    title = f"{len(data.x):,} examples"
    panel = lines_panel(data, named, title, also_x=at, with_errors=errors)
    alt = describe(data, named)
    for theta in named.values():
        if errors and len(data.x) <= MOST_LISTED:
            alt += f" Upright errors of {listed(predict(theta, data.x) - data.y)}."
        for place, shape in zip(at, cycle(PREDICTION_SHAPES)):
            height = float(predict(theta, place))
            said = f"h({number(place)}) = {number(height, 3)}"
            panel = panel.plus(Points(place, height, shape=shape, size=11, label=said))
            inside = data.x.min() <= place <= data.x.max()
            alt += f" {said}, {'inside' if inside else 'outside'} the range of the examples."
    return Still([panel], alt)


def line_against_curve(
    x: ArrayLike, y: ArrayLike, rows: Sequence[int], *, reveal: bool = False, labels: Labels = None
) -> Still:
    """Draw the best line for some rows, and the polynomial through them. `reveal` adds the rest."""
    data = Examples(x, y, labels)
    seen = Examples(data.x[list(rows)], data.y[list(rows)], labels)
    theta = fit_line(seen.x, seen.y)
    polynomial = np.polynomial.Polynomial.fit(seen.x, seen.y, len(seen.x) - 1)
    across = np.linspace(seen.x.min(), seen.x.max(), 200)
    up = polynomial(across)
    title = f"Two hypotheses from {seen.count}"
    panel = data_panel(seen, title, also_x=data.x, also_y=np.append(up, data.y))
    legend = ["Line", "Curve"]
    alt = (
        f"{describe(seen)} A straight line, {equation(*theta)}, passes near them. A curve passes "
        f"through them all and swings from {span(up)}, with its peak at x = "
        f"{number(across[up.argmax()], 2)}."
    )
    if reveal:
        new_x, new_y = np.delete(data.x, rows), np.delete(data.y, rows)
        panel = panel.plus(Points(new_x, new_y, shape="ring", label="Hidden examples"))
        for i, guesses in enumerate([predict(theta, new_x), polynomial(new_x)]):
            miss = number(np.abs(guesses - new_y).mean(), 2)
            legend[i] += f": average miss {miss} {data.y_unit}".rstrip()
        alt += f" The other {len(new_x)} examples are added. {'. '.join(legend)}."
    panel = panel.plus(
        hypothesis(theta, legend[0]),
        Line(across, up, colour="green", dash="dashed", label=legend[1]),
    )
    return Still([panel], alt)


def fits(datasets: Mapping[str, Dataset]) -> Still:
    """Draw several data sets on the same axes, each with its best line."""
    every_x, every_y = np.hstack([(dataset.x, dataset.y) for dataset in datasets.values()])
    panels, alt = [], []
    for name, dataset in datasets.items():
        data = Examples(dataset.x, dataset.y, dataset.labels)
        theta = fit_line(data.x, data.y)
        panel = data_panel(data, name, also_x=every_x, also_y=every_y)
        panels.append(panel.plus(hypothesis(theta)))
        points = sorted(zip(data.x, data.y, strict=True))
        shown = " ".join(f"({listed(point)})" for point in points[:MOST_LISTED])
        alt.append(f"{name}: {equation(*theta, 2)}, among the points {shown}.")
    return Still(panels, " ".join(alt))


def residuals(x: ArrayLike, y: ArrayLike, theta: ArrayLike, *, labels: Labels = None) -> Still:
    """Draw the examples with a line, beside their residuals y − h(x)."""
    data, line = Examples(x, y, labels), {"": as_theta(theta)}
    left = data.y - predict(theta, data.x)
    # What a perfect fit leaves is rounding, which must not be magnified into a pattern.
    left[np.abs(left) <= data.bowl.noise] = 0
    reach = np.abs(left).max() or data.bowl.spread / 100
    fitted = lines_panel(data, line, "The line")
    plot = Panel(
        "Its residuals",
        fitted.x,
        Axis.around(with_unit("Residual y − h(x)", data.y_unit), [-reach, reach]),
        (Straight(0, colour="orange"), replace(dots(data), y=left[data.drawn])),
    )
    groups = np.array_split(left[np.argsort(data.x, kind="stable")], min(5, len(left)))
    alt = (
        f"{describe(data, line)} Beside it are the residuals, from {span(left)}. In {len(groups)} "
        f"equal groups from left to right, their means are {listed(map(np.mean, groups), 2)}."
    )
    return Still([fitted, plot], alt)
