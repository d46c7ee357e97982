"""J over both parameters, as exact ellipses.

Where J is above its lowest by ½r² (times m, for the ½Σ cost), `Bowl`'s two squares sum to r². So
θ₀ + θ₁x̄ − ȳ = r cos t and sd(x) (θ₁ − θ₁*) = r sin t trace that contour, and r is its "radius".
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..bowl import Bowl
from ..support.inputs import Array
from .axis import Axis
from .examples import Examples
from .layout import Frame, text_width
from .panels import thinned
from .scene import Mark, Panel, Points, Polygon, Text, equal_scales
from .words import number

MOST_LEVELS = 8
ALONG, SIDE = np.tile(np.linspace(0, 1, 31), 2), np.repeat([1, -1], 31)


def contour_panel(
    data: Examples, title: str = "", *, include: ArrayLike = (), equal: bool = False
) -> Panel:
    """Return labelled contours and the lowest point, in a window that holds each θ of `include`."""
    x, y = window(data, include)
    if equal:
        x, y = equal_scales(x, y)
    marks = contours(data.bowl, x, y, avoid=include)
    return Panel(title or f"Contours of {data.cost_formula}", x, y, marks)


def window(data: Examples, include: ArrayLike = ()) -> tuple[Axis, Axis]:
    """Return axes for θ₀ and θ₁ that just hold a contour, which makes it as round as it can look.

    That contour is a little above the flat line through ȳ, so the window holds every sensible line.
    """
    bowl = data.bowl
    best = np.array(bowl.best())
    reach = 1.3 * data.spread * np.array([math.sqrt(bowl.mean_square), 1])
    reach /= math.sqrt(bowl.variance)
    thetas = np.vstack([best - reach, best + reach, np.reshape(include, (-1, 2))])
    theta0s, theta1s = thetas.T
    return Axis.around(data.theta0_label, theta0s), Axis.around(data.theta1_label, theta1s)


def contours(bowl: Bowl, x: Axis, y: Axis, *, avoid: ArrayLike) -> tuple[Mark, ...]:
    """Return the contours that cross a window, tinted more deeply towards the bottom.

    Their labels keep clear of each θ in `avoid`.
    """
    thetas = np.reshape(avoid, (-1, 2))
    frame = Frame(x, y, 330)
    rings = {level: _ellipse(bowl, level, x, y) for level in _levels(bowl, x, y)}
    return (
        *(
            Polygon(*ring, colour="blue", width=0.9, opacity=0.6, fill=0.045)
            for ring in rings.values()
        ),
        *_labels(bowl, rings, frame, frame.pixels(*thetas[thinned(len(thetas))].T)),
        Points(*bowl.best(), shape="star", size=11, label="Lowest J"),
    )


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
            levels.append(round(float(bowl.lowest + rise), -math.floor(math.log10(rise / 2))))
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


def _labels(
    bowl: Bowl, rings: dict[float, tuple[Array, Array]], frame: Frame, avoid: Array
) -> Iterator[Text]:
    """Label each contour where it is clear of the edges, the other labels and given pixels."""
    centre = frame.pixels(*bowl.best())
    taken = [(centre, 20.0)]
    for level, (theta0, theta1) in rings.items():
        text = number(level)
        width = text_width(text, 10)
        spots = frame.pixels(theta0, theta1)
        corner = np.array([width / 2 + 4, 9])
        clear = frame.holds(spots - corner) & frame.holds(spots + corner)
        clear &= (np.abs(spots[:, None] - avoid) > corner + 2).any(axis=2).all(axis=1)
        for spot, other in taken:
            clear &= (np.abs(spots - spot) > ((width + other) / 2 + 4, 14)).any(axis=1)
        if not (whole := frame.holds(spots).all()):
            # Close beside the valley's floor, a label would cover the contours on both sides.
            clear &= (
                _radius(bowl, level) > math.hypot(frame.x.span, frame.y.span * bowl.mean_x) / 22
            )
        if clear.any():
            # A whole ellipse is labelled where there is most room, and the rest near the centre.
            distances = [np.hypot(*(spots - spot).T) for spot, _ in taken]
            preference = -np.min(distances, axis=0) if whole else np.abs(distances[0] - 55)
            i = np.where(clear, preference, np.inf).argmin()
            taken.append((spots[i], width))
            yield Text(theta0[i], theta1[i], text, colour="blue", size=10)
