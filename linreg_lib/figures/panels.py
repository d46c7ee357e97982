"""The panels and marks that the course's figures have in common."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..bowl import ROUNDING
from ..model import predict
from ..support.inputs import Array
from .axis import Axis
from .examples import MOST_DRAWN, Examples
from .scene import Line, Panel, Points, Straight

Theta = tuple[float, float] | Array


def data_panel(
    data: Examples, title: str, *, also_x: ArrayLike = (), also_y: ArrayLike = (), pad: float = 0.07
) -> Panel:
    """Return the examples as dots, on axes that also reach `also_x` and `also_y`."""
    x = Axis.around(data.x_label, data.x, also_x)
    y = Axis.around(data.y_label, data.y, also_y, pad=pad)
    return Panel(title, x, y, (dots(data),))


def dots(data: Examples) -> Points:
    """Return the examples as dots, smaller and paler the more there are."""
    m = len(data.drawn)
    size, opacity = (6.5, 0.9) if m <= 100 else (4, 0.55)
    return Points(
        data.x[data.drawn],
        data.y[data.drawn],
        colour="blue",
        size=8 if m <= 12 else size,
        opacity=opacity,
        label=data.count.capitalize() if len(data.x) > MOST_DRAWN else "",
    )


def hypothesis(theta: Theta, label: str = "") -> Straight:
    """Return the line h(x) = θ₀ + θ₁x."""
    return Straight(*theta, colour="orange", width=2.5, label=label)


def errors(data: Examples, theta: Theta, label: str = "") -> Line:
    """Return an upright line from each example to its prediction."""
    x, y = data.x[data.drawn], data.y[data.drawn]
    width, opacity = (1.2, 0.9) if len(x) <= 100 else (0.5, 0.5)
    return Line(
        np.column_stack([x, x]),
        np.column_stack([y, predict(theta, x)]),
        colour="grey",
        width=width,
        opacity=opacity,
        label=label,
    )


def curve_panel(
    function: Callable[[Array], Array], x: Axis, y_label: str, title: str, *, also_y: ArrayLike = ()
) -> Panel:
    """Return the curve of a function, which takes an array, across the whole of an axis."""
    across = np.linspace(x.low, x.high, 161)
    up = function(across)
    curve = Line(across, up, colour="blue", width=2.2)
    return Panel(title, x, Axis.around(y_label, up, also_y), (curve,))


def parabola(data: Examples, slopes: Axis) -> Panel:
    """Return J against the slope."""
    return curve_panel(
        lambda slope: data.bowl.cost(0 * slope, slope),
        slopes,
        data.cost_label,
        data.cost_formula,
        also_y=0,
    )


def steps_panel(costs: Array, steps: int, y_label: str, title: str, *, log: bool = True) -> Panel:
    """Return axes for the cost against the step. Add the costs with `cost_curve`.

    If `log` allows it, the scale is logarithmic when the costs differ more than a hundredfold.
    """
    x = replace(Axis.around("Step", [0, max(steps, 1)], pad=0.03), whole=True)
    if log and costs.max() > 100 * costs.min():
        # Below this, the cost of a perfect fit is only rounding.
        y = Axis.around(f"{y_label}, log scale", costs.clip(min=ROUNDING**2 * costs[0]), log=True)
    else:
        y = Axis.around(y_label, costs, 0)
    return Panel(title, x, y)


def cost_curve(costs: Array, panel: Panel) -> Line:
    """Return the cost at each step as a line, which stays above the floor of a `steps_panel`."""
    steps = thinned(len(costs))
    return Line(steps, costs[steps].clip(min=panel.y.value(0.01)), colour="orange")


def thinned(count: int) -> NDArray[np.intp]:
    """Return which of `count` steps to draw: the first hundreds, then pairs to keep any zigzag."""
    if count <= MOST_DRAWN:
        return np.arange(count)
    later = np.concatenate([np.geomspace(200, count - 2, 150), np.linspace(200, count - 2, 150)])
    return np.unique(np.concatenate([np.arange(200), later, later + 1]).round().astype(np.intp))
