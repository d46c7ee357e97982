"""Lesson 3: the tangent to J(θ₁) is flat at the best slope."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...figures.examples import Examples, Labels
from ...figures.panels import data_panel, errors, hypothesis, parabola
from ...figures.scene import Straight
from ...figures.words import number
from ..explorer import Explorer, Pane, View
from ..parts.through_origin import best_slope, curve_handle, line_handle, slope_slider


def tangent(
    x: ArrayLike,
    y: ArrayLike,
    *,
    labels: Labels = None,
    average: bool = True,
    slope: float | None = None,
) -> Explorer:
    """Slide along the cost of h(x) = θ₁x, starting from `slope`, until the derivative is zero."""
    data = Examples(x, y, labels, average)
    slopes, slider = slope_slider(data, slope)
    best = best_slope(data)
    room = np.append(0, slider.start * data.x)
    panel = data_panel(data, "The line h(x) = θ₁x", also_x=0, also_y=room, pad=0.15)
    curve = parabola(data, slopes)
    curve = replace(curve, y=replace(curve.y, low=2 * curve.y.low))  # room for a flat tangent

    def draw(slope: float) -> View:
        cost = data.bowl.cost(0.0, slope)
        derivative = 0.0 if slope == best else data.bowl.gradient(0, slope)[1]
        touching = Straight(
            cost - derivative * slope, derivative, colour="red", dash="dashed", label="Tangent"
        )
        if derivative == 0:
            message = "The derivative is zero: the tangent is flat, and no slope has a lower cost."
        elif derivative < 0:
            message = "The derivative is negative: J falls as θ₁ rises. Downhill is to the right."
        else:
            message = "The derivative is positive: J rises as θ₁ rises. Downhill is to the left."
        line = errors(data, (0, slope), "Errors"), hypothesis((0, slope))
        return View(
            [
                Pane(panel.plus(*line), [line_handle(panel, slope, slider, 0.55)]),
                Pane(curve.plus(touching), [curve_handle(slope, cost, slider)]),
            ],
            {
                "Slope θ₁": number(slope, 5),
                "Cost J": data.cost_text(cost, 6),
                "Derivative dJ/dθ₁": number(derivative, 5),
            },
            message,
        )

    about = (
        f"A line through the origin over {data.count}, beside the parabola {data.cost_formula} "
        "and its tangent."
    )
    return Explorer(about, draw, slope=slider)
