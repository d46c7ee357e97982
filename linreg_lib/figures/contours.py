"""J over both parameters, as exact ellipses.

Where J is above its lowest by ½r² (times m, for the ½Σ cost), `Bowl`'s two squares sum to r². So
θ₀ + θ₁x̄ − ȳ = r cos t and sd(x) (θ₁ − θ₁*) = r sin t trace that contour, and r is its "radius".
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..bowl import Bowl
from ..support.inputs import Array
from .axis import Axis
from .examples import Examples
from .scene import Line, Mark, Panel, Points, Text, equal_scales
from .words import leading_power, number

MOST_LEVELS = 8
HAIRLINE = "Valley too thin to see: centre x"
ALONG, SIDE = np.tile(np.linspace(0, 1, 31), 2), np.repeat([1, -1], 31)


def contour_panel(
    data: Examples, title: str = "", *, include: ArrayLike = (), equal: bool = False
) -> Panel:
    """Return labelled contours and the lowest point, in a window that holds each θ of `include`."""
    x, y = window(data, include)
    if equal:
        x, y = equal_scales(x, y)
    return Panel(title or f"Contours of {data.cost_formula}", x, y, contours(data.bowl, x, y))


def window(data: Examples, include: ArrayLike = ()) -> tuple[Axis, Axis]:
    """Return axes for θ₀ and θ₁ that just hold a contour, which makes it as round as it can look.

    That contour is a little above the flat line through ȳ, so the window holds every sensible line.
    """
    bowl = data.bowl
    best = np.array(bowl.best())
    reach = 1.3 * data.bowl.spread * np.array([math.sqrt(bowl.mean_square), 1])
    reach /= math.sqrt(bowl.variance)
    thetas = np.vstack([best - reach, best + reach, np.reshape(include, (-1, 2))])
    theta0s, theta1s = thetas.T
    return Axis.around(data.theta0_label, theta0s), Axis.around(data.theta1_label, theta1s)


def contours(bowl: Bowl, x: Axis, y: Axis) -> tuple[Mark, ...]:
    """Return the labelled contours that cross a window, tinted more deeply towards the bottom."""
    marks: list[Mark] = []
    best0, best1 = bowl.best()
    thin = bowl.mean_square > 50**2 * bowl.variance  # as with years: no scales can open it
    for i, level in enumerate(_levels(bowl, x, y)):
        theta0, theta1 = _ellipse(bowl, level, x, y)
        ring = Line(theta0, theta1, colour="blue", width=0.9, opacity=0.6, fill=0.045)
        marks.append(replace(ring, label=HAIRLINE) if thin else ring)
        # Contours are furthest apart at their tips, so a whole one is labelled there, at each end
        # in turn. Close beside the valley's floor, a label would cover those on both sides.
        across, up = (theta0 - best0) / x.span, (theta1 - best1) / y.span
        far, whole = np.hypot(across, up), np.ptp(across) < 1 and np.ptp(up) < 1
        if whole or _radius(bowl, level) > math.hypot(x.span, y.span * bowl.mean_x) / 22:
            order = np.argsort((-far if whole else abs(far - 0.25)) + 0.1 * (-1) ** i * up)
            places = theta0[order], theta1[order]
            marks.append(Text(*places, number(level), inline=True, colour="blue", size=10))
    return (*marks, Points(best0, best1, shape="star", size=11, label="Lowest J"))


def _radius(bowl: Bowl, cost: float) -> float:
    return math.sqrt(max(0, 2 * (cost - bowl.lowest) / bowl.weight))


def _levels(bowl: Bowl, x: Axis, y: Axis) -> list[float]:
    """Return round values of J, from an ellipse well inside the window out to its far corner."""
    corner = max(bowl.cost(a, b) for a in (x.low, x.high) for b in (y.low, y.high))
    outer = 0.75 * _radius(bowl, corner)
    fits = math.sqrt(bowl.variance) * min(y.span, x.span / math.sqrt(bowl.mean_square)) / 2
    inner = min(max(0.45 * fits, outer / 300), outer / 6)
    count = min(MOST_LEVELS, 3 + round(math.log2(outer / inner) * 0.8))
    # Contours closer together than this would be a few pixels apart, and blur into one.
    crowded = math.hypot(x.span, y.span * bowl.mean_x) / 60
    levels, last = [], -math.inf
    for radius in np.geomspace(inner, outer, count):
        if radius - last > crowded:
            rise, last = bowl.weight * radius**2 / 2, radius
            levels.append(round(float(bowl.lowest + rise), -leading_power(rise / 2)))
    return sorted({level for level in levels if level > bowl.lowest})


def _ellipse(bowl: Bowl, level: float, x: Axis, y: Axis) -> tuple[Array, Array]:
    """Return θ₀ and θ₁ round a contour, cut off just outside the window.

    The window may show a millionth of a long ellipse, so points are spaced across the window:
    some by choosing θ₁ and solving for θ₀, and some the other way round.
    """
    radius, sd, rms = _radius(bowl, level), math.sqrt(bowl.variance), math.sqrt(bowl.mean_square)
    best0, best1 = bowl.best()
    edges0 = np.array([x.value(-0.05), x.value(1.05)]) - best0
    edges1 = np.array([y.value(-0.05), y.value(1.05)]) - best1

    def spaced(edges: Array, reach: float) -> tuple[Array, Array]:
        first, last = np.arcsin((edges / reach).clip(-1, 1))
        t = first + (last - first) * ALONG
        return reach * np.sin(t), radius * np.cos(t) * SIDE

    tilt, miss = spaced(edges1, radius / sd)
    shift, across = spaced(edges0, radius * rms / sd)
    d0 = np.concatenate([miss - tilt * bowl.mean_x, shift])
    d1 = np.concatenate([tilt, across / rms - shift * bowl.mean_x / rms**2])
    side = np.where(d0 + d1 * bowl.mean_x < 0, -1, 1)
    order = np.lexsort((side * d1, side))  # down one side of the valley, and up the other
    return best0 + d0[order].clip(*edges0), best1 + d1[order].clip(*edges1)
