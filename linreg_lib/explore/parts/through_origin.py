"""Parts for the explorers of the slope-only model, h(x) = θ₁x."""

import math

from ...figures.axis import Axis
from ...figures.examples import Examples
from ...figures.scene import Panel
from ..controls import Control, as_number, including, round_stops
from ..explorer import Handle


def best_slope(data: Examples) -> float:
    """Return the slope at which J is lowest."""
    return data.bowl.best(theta0=0)[1]


def reach(data: Examples) -> float:
    """Return a change of slope that makes the best line clearly worse."""
    bowl, best = data.bowl, best_slope(data)
    misfit = math.sqrt(2 * bowl.cost(0.0, best) / bowl.weight / bowl.mean_square)
    return max(abs(best) / 2, 1.5 * misfit) or 1.0


def slope_slider(data: Examples, start: float | None) -> tuple[Axis, Control]:
    """Return an axis of slopes about the best, and a slider that can land exactly on the best."""
    best, side = best_slope(data), reach(data)
    exact = [best]
    if start is not None:
        start = as_number("slope", start)
        side = max(side, 1.15 * abs(start - best))
        exact = [best, start]
    axis = Axis(data.theta1_label, best - side, best + side)
    stops = including(round_stops(axis, 180), exact)
    if start is None:
        start = float(stops[len(stops) // 4])
    return axis, Control("Slope θ₁", start, stops, digits=5)


def line_handle(panel: Panel, slope: float, slider: Control, share: float) -> Handle:
    """Return a handle that swings the line, `share` of the way from the origin to the far edge."""
    x = share * max(panel.x.low, panel.x.high, key=abs)
    return Handle("The line", x, slope * x, lambda _, y: {"slope": slider.nearest(y / x)})


def curve_handle(slope: float, cost: float, slider: Control) -> Handle:
    """Return a handle that slides along a curve of cost against slope."""
    return Handle("The slope", slope, cost, lambda x, _: {"slope": slider.nearest(x)})
