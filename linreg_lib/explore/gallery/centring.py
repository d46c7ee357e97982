"""Lesson 7: measuring x from its mean turns a long thin valley into a bowl."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...bowl import Bowl
from ...descent import walk
from ...figures.axis import Axis
from ...figures.contours import contours
from ...figures.examples import Examples, Labels
from ...figures.panels import data_panel, hypothesis
from ...figures.scene import Line, Panel, Points, equal_scales
from ...figures.words import listed, number, with_unit
from ...support.forecast import FURTHEST, steps_to_within
from ...support.inputs import Array
from ..controls import Control, including, round_stops
from ..explorer import Explorer, Handle, Pane, Values, View

STEPS_DRAWN = 30


def centring(
    x: ArrayLike, y: ArrayLike, *, labels: Labels = None, average: bool = True
) -> Explorer:
    """Move the point that x is measured from, and count the steps that descent then needs.

    Descent starts from (0, 0), at half the limit of α, and must come within 1% of the best θ.
    """
    data = Examples(x, y, labels, average)
    best0, best1 = data.bowl.best()
    mean, sd = data.bowl.mean_x, math.sqrt(data.bowl.variance)
    panel = data_panel(data, "Where x is measured from", also_x=[0, 1.2 * mean], also_y=best0)
    panel = panel.plus(replace(hypothesis((best0, best1), "Best line"), width=1.5))
    slider = Control("Origin of x", 0, _origins(panel.x, mean, sd), digits=data.digits)

    def measured_from(origin: float) -> Bowl:
        return replace(data.bowl, mean_x=mean - origin)

    heights = [max(_steps(measured_from(origin)), 1.0) for origin in slider.stops.tolist()]
    tally = Panel(
        "Steps needed",
        replace(panel.x, label=with_unit("Origin of x", data.x_unit)),
        Axis.around("Steps, log scale", heights, 1, log=True),
        (Line(slider.stops, heights, colour="blue"),),
    )

    def move(x: float, _: float) -> Values:
        # A pixel may cover many stops near the mean, so the mean draws the handle in.
        return {"origin": mean if abs(x - mean) < panel.x.span / 150 else slider.nearest(x)}

    def draw(origin: float) -> View:
        bowl = measured_from(origin)
        best, steps = bowl.best(), _steps(bowl)
        thinness = bowl.thinness()
        if origin != mean:
            message = "Drag the origin. Where is the valley roundest, and descent quickest?"
        elif thinness < 3:
            message = "This is the mean of x. Centred, the valley opens into a bowl with no tilt."
        else:
            message = (
                "This is the mean of x. The valley has no tilt, and only scaling x can widen it."
            )
        axis = Line(origin, [panel.y.low, panel.y.high], colour="purple", dash="dashed", width=1.5)
        return View(
            [
                Pane(
                    panel.plus(axis),
                    [Handle("The origin", origin, best[0], move, "purple", label="Origin")],
                ),
                Pane(_valley(data, bowl, steps)),
                Pane(tally, [Handle("The step count", origin, max(steps, 1), move, "purple")]),
            ],
            {
                "Steps to get within 1%": ("over " if steps == FURTHEST else "") + number(steps),
                "α, at half the limit": number(bowl.rate_limit() / 2),
                "Valley's length ÷ width": number(thinness, 3),
                "Best θ": f"({listed(best, data.digits)})",
            },
            message,
        )

    about = (
        f"The origin of x among {data.count}, descent from (0, 0) over the contours of "
        f"{data.cost_formula}, and the steps needed from each origin."
    )
    return Explorer(about, draw, origin=slider)


def _origins(axis: Axis, mean: float, sd: float) -> Array:
    """Return round origins along an axis, closer together near the mean, where most happens."""
    stops = round_stops(axis, 100)
    width = axis.span / 10
    while width > sd:
        stops = np.union1d(stops, round_stops(Axis("", mean - width / 2, mean + width / 2), 20))
        width /= 10
    return including(stops, [0, mean])


def _steps(bowl: Bowl) -> int:
    steps = steps_to_within(bowl, (0, 0), bowl.rate_limit() / 2, math.hypot(*bowl.best()) / 100)
    return FURTHEST if steps is None else steps


def _valley(data: Examples, bowl: Bowl, steps: int) -> Panel:
    """Return the path from (0, 0) over contours on equal scales, which show their true shape."""
    best = bowl.best()
    theta0s, theta1s = np.outer(best, [-0.12, 1.55])
    x, y = equal_scales(
        Axis.around(data.theta0_label, theta0s, pad=0),
        Axis.around(data.theta1_label, theta1s, pad=0),
    )
    path = walk(bowl, (0, 0), bowl.rate_limit() / 2, min(steps, STEPS_DRAWN))
    panel = Panel(data.cost_formula, x, y, contours(bowl, x, y))
    label = "Steps"
    if steps > STEPS_DRAWN:
        label = f"First {STEPS_DRAWN} steps"
        rest = np.array([path[-1], best])
        panel = panel.plus(Line(*rest.T, colour="orange", dash="dotted", label="The rest"))
    return panel.plus(
        Line(*path.T, colour="orange", width=1.5),
        Points(*path.T, colour="orange", size=5.5, label=label),
    )
