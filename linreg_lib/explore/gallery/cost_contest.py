"""Lesson 2: three ways to add up the errors of a line through the origin."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from ...bowl import Bowl
from ...figures.examples import Examples, Labels
from ...figures.panels import curve_panel, data_panel, dots, hypothesis
from ...figures.scene import ASPECT, Line, Panel, Points, Straight, Text
from ...figures.words import number, squared, with_unit
from ...support.inputs import Array
from ..controls import Control, including, round_stops
from ..explorer import Explorer, Handle, Pane, Values, View
from ..parts.through_origin import curve_handle, line_handle, slope_slider


class Costs:
    """The signed, squared and absolute cost of any slopes, each found without a pass over the data.

    An absolute error is |x| × |θ₁ − y/x|, so their sum bends at each y/x and is straight between.
    """

    def __init__(self, x: Array, y: Array, average: bool) -> None:
        self.bowl = Bowl.of(x, y, average=average)
        self.scale = self.bowl.weight / len(x)
        moving = x != 0
        self.fixed = float(np.abs(y[~moving]).sum())
        ratios = y[moving] / x[moving]
        order = ratios.argsort(kind="stable")
        self.bends, weights = ratios[order], np.abs(x[moving])[order]
        # Counting from the middle bend keeps the running sums, and their rounding, small.
        self.middle = float(self.bends[len(order) // 2])
        self.weights = np.concatenate([[0], weights.cumsum()])
        self.moments = np.concatenate([[0], (weights * (self.bends - self.middle)).cumsum()])

    def signed(self, slopes: Array) -> Array:
        return self.bowl.weight * (slopes * self.bowl.mean_x - self.bowl.mean_y)

    def squared(self, slopes: Array) -> Array:
        return 2 * self.bowl.cost(0 * slopes, slopes)

    def absolute(self, slopes: Array) -> Array:
        passed = self.bends.searchsorted(slopes)
        weight, moment = (2 * sums[passed] - sums[-1] for sums in (self.weights, self.moments))
        return np.asarray(self.scale * ((slopes - self.middle) * weight - moment + self.fixed))

    def best_slopes(self) -> Array:
        """Return where the squared cost is lowest, and the absolute: a weighted median of y/x."""
        median = self.bends[self.weights[1:].searchsorted(self.weights[-1] / 2)]
        return np.array([self.bowl.best(theta0=0)[1], median])


def cost_contest(
    x: ArrayLike,
    y: ArrayLike,
    *,
    labels: Labels = None,
    average: bool = True,
    slope: float | None = None,
) -> Explorer:
    """Compare the signed, squared and absolute errors of h(x) = θ₁x, and drag an outlier.

    Each cost is a mean over the examples, or with `average=False` a plain sum. None is halved.
    """
    data = Examples(x, y, labels, average)
    slopes, slider = slope_slider(data, slope)
    row = int(np.abs(data.x).argmax())
    far_x, far_y = float(data.x[row]), float(data.y[row])
    room = [0, 1.2 * far_y, far_x * slopes.low, far_x * slopes.high]
    panel = data_panel(data, "Each error as a square", also_x=[0, 1.08 * far_x], also_y=room)
    others = data.drawn[data.drawn != row]
    rest = replace(dots(data), x=data.x[others], y=data.y[others])
    outliers = Control("Outlier's y", far_y, including(round_stops(panel.y), [far_y]))
    # Rows that are already in order are sorted again quickly each time the outlier moves.
    order = np.divide(data.y, data.x, out=np.zeros_like(data.y), where=data.x != 0).argsort()
    sorted_x, sorted_y, is_outlier = data.x[order], data.y[order], order == row
    mean = "1/m " if average else ""

    def curve(cost: Callable[[Array], Array], title: str, unit: str = data.y_unit) -> Panel:
        return curve_panel(cost, slopes, with_unit("Cost", unit), title, also_y=0)

    @lru_cache(maxsize=1)
    def contest(outlier: float) -> tuple[Costs, Array, list[Panel]]:
        costs = Costs(sorted_x, np.where(is_outlier, outlier, sorted_y), average)
        best_squared, best_absolute = best = costs.best_slopes()
        star = partial(Points, shape="star", size=11, label="Lowest")
        note = Text(slopes.value(0.3), 0, "no lowest point", colour="grey", size=10.5)
        signed = curve(costs.signed, f"Signed: {mean}Σ(h − y)")
        square = curve(costs.squared, f"Squared: {mean}Σ(h − y)²", squared(data.y_unit))
        absolute = curve(costs.absolute, f"Absolute: {mean}Σ|h − y|")
        curves = [
            signed.plus(Straight(0, colour="grey", width=1), note),
            square.plus(star(best_squared, costs.squared(best_squared))),
            absolute.plus(star(best_absolute, costs.absolute(best_absolute))),
        ]
        return costs, best, curves

    def sum_text(errors: float) -> str:
        """Write a sum of errors, as 0 if only rounding keeps it from zero."""
        return number(errors if abs(errors) > data.bowl.weight * data.bowl.noise else 0, 6)

    def move(_: float, y: float) -> Values:
        return {"outlier": outliers.nearest(y)}

    def draw(slope: float, outlier: float) -> View:
        costs, (best_squared, best_absolute), curves = contest(outlier)
        now = [float(f(np.array(slope))) for f in (costs.signed, costs.squared, costs.absolute)]
        squares = _squares(panel, np.append(rest.x, far_x), np.append(rest.y, outlier), slope)
        picture = replace(panel, marks=(squares, rest, hypothesis((0, slope), "h(x) = θ₁x")))
        diamond = Handle("The outlier", far_x, outlier, move, "purple", "diamond", "Outlier")
        panes = [Pane(picture, [line_handle(panel, slope, slider, 0.5), diamond])]
        for cost, drawn in zip(now, curves, strict=True):
            panes.append(Pane(drawn, [curve_handle(slope, cost, slider)]))
        signed, square, absolute = now
        return View(
            panes,
            {
                "Signed errors": sum_text(signed),
                "Squared errors": data.cost_text(square, 6),
                "Absolute errors": sum_text(absolute),
                "Best slope, squared": number(best_squared),
                "Best slope, absolute": number(best_absolute),
            },
            "Swing the line to move along the curves. Drag the diamond to reshape them.",
        )

    about = f"A line through the origin over {data.count}, and three costs against its slope."
    return Explorer(about, draw, slope=slider, outlier=outliers)


def _squares(panel: Panel, x: Array, y: Array, slope: float) -> Line:
    """Return a shape on each error that is square on the screen, and lies within the panel."""
    h, low, high = slope * x, panel.x.low, panel.x.high
    side = (h - y) * np.copysign(panel.x.span / panel.y.span / ASPECT, slope)  # away from the line
    wanted = x + side
    side[(wanted < low) | (wanted > high)] *= -1
    beside = (x + side).clip(low, high)
    x = beside - side
    width, opacity, fill = 1.0, 0.7, min(0.15, 1.5 / len(x))
    if len(x) > 100:  # So many squares would hide the dots.
        width, opacity, fill = 0.5, 0.4, 0
    return Line(
        np.column_stack([x, x, beside, beside]),
        np.column_stack([y, h, h, y]),
        colour="orange",
        width=width,
        opacity=opacity,
        fill=fill,
        label="Squared error",
    )
