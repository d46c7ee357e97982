"""The cost as a bowl in three dimensions, projected onto a flat panel."""

import numpy as np
from numpy.typing import ArrayLike

from ..figures.axis import Axis
from ..figures.examples import Examples, Labels
from ..figures.scene import Line, Mark, Panel, Points, Text
from ..figures.still import Still
from ..figures.words import number
from ..support.inputs import Array
from .bowls import lowest_point

TILT = 0.45  # how far up the page a step into it goes
GAP, DEPTH = 0.45, 0.95  # the bowl's height above the floor, and its own


def surface(x: ArrayLike, y: ArrayLike, *, labels: Labels = None) -> Still:
    """Draw J(θ₀, θ₁) as a bowl above its contours."""
    data = Examples(x, y, labels)
    bowl, reach = data.bowl, 3 * data.bowl.spread
    edge = bowl.contour(reach, np.linspace(0, 2 * np.pi, 73))
    rim = bowl.lowest + reach**2 / 2
    theta0s, theta1s = map(Axis.around, (data.theta0_label, data.theta1_label), edge)

    def floor(point: Array) -> Array:
        """Return where a point of the unit disc, as a complex number, is on the floor."""
        theta0, theta1 = bowl.contour(reach * abs(point), np.angle(point))
        return _page(theta0s.share(theta0), theta1s.share(theta1))

    # Turn the disc, so that its real axis runs across the page and its imaginary axis into it.
    turn = np.exp(1j * np.angle(complex(*floor(np.array([1, 1j]))[0])))
    _, inward = floor(1j * turn)
    turn *= np.sign(inward)

    def page(point: Array) -> Array:
        across, up = floor(point * turn)
        return np.array([across, up + GAP + DEPTH * abs(point) ** 2])

    # In front of the fold we see the outside. Behind it we see the inside, over the near rim.
    fold = -abs(inward) / (2 * DEPTH)
    circle, radii = np.exp(2j * np.pi * np.arange(145) / 144), np.linspace(0, 1, 41)
    mesh = [radii[4::4, None] * circle, circle[:-1:6, None] * radii]
    ends = np.vstack([np.column_stack([m[:, :-1].ravel(), m[:, 1:].ravel()]) for m in mesh])
    middle = ends.mean(axis=1)
    seen = (middle.imag < fold) | (abs(middle.conj() + 2j * fold) > 1)
    outline = circle.real + 1j * np.where(circle.imag < 0, circle.imag.clip(fold), circle.imag)
    marks = (
        *_axes(theta0s, theta1s, Axis(data.cost_label, bowl.lowest, rim)),
        Line(*floor(radii[10::10, None] * circle * turn), colour="blue", width=1),
        Line([0, 0], [0, GAP], dash="dotted", width=1.5),
        Line(*page(outline), colour="blue", width=1, fill=0.1),
        Line(*page(circle), colour="blue", width=1.5, fill=0.16),
        Line(*page(ends[seen]), colour="blue", width=0.5),
        Points(0, 0, shape="star", size=11, label="Lowest J"),
    )
    title = f"The cost {data.cost_formula}"
    alt = (
        "A bowl-shaped surface, with its contours as ellipses on the floor below. "
        f"{lowest_point(data)} The rim is at J = {number(rim, 3)}."
    )
    return Still([Panel(title, Axis("", -1.35, 1.2), Axis("", -0.72, 1.75), marks, bare=True)], alt)


def _page(a: ArrayLike, b: ArrayLike) -> Array:
    """Return where a point is drawn that is `a` of the way along θ₀ and `b` along θ₁."""
    return np.array([np.subtract(a, b), TILT * (np.add(a, b) - 1)])


def _axes(theta0s: Axis, theta1s: Axis, costs: Axis) -> list[Mark]:
    """Return the floor, with θ₀ and θ₁ along its near edges, and J up from its left corner."""
    marks: list[Mark] = []
    for axis, side in (theta0s, 1), (theta1s, -1):
        label, ticks = axis.ticks(5)
        marks.append(Text(np.multiply(side, [0.75, 0.6, 0.5]), -0.62, label, inline=True, size=12))
        for share, text in zip(axis.share(list(ticks)), ticks.values(), strict=True):
            x, y = _page(*(share, [-0.15, -0.22])[::side])
            marks.append(Line(*_page(*(share, [-0.03, 1])[::side]), colour="faint", width=1))
            marks.append(Text(x, y, text, inline=True, colour="grey", size=11))
    label, ticks = costs.ticks(5)
    marks.append(Text([-1, -0.9, -0.8], GAP + DEPTH + 0.2, label, inline=True, size=12))
    for up, text in zip(GAP + DEPTH * costs.share(list(ticks)), ticks.values(), strict=True):
        marks.append(Line([-1.03, -1], [up, up], colour="grey", width=1))
        marks.append(Text([-1.12, -1.2], up, text, inline=True, colour="grey", size=11))
    return [*marks, Line([1, 0, -1, -1], [0, -TILT, 0, GAP + DEPTH], colour="grey", width=1)]
