"""Lesson 6: what the learning rate does to descent on the slope alone."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...descent import walk
from ...figures.axis import Axis
from ...figures.examples import Examples, Labels
from ...figures.panels import parabola
from ...figures.scene import Line, Panel, Points, Straight
from ...figures.words import number
from ...support.inputs import as_positive
from ..controls import Control, as_number, including, round_stops
from ..explorer import Explorer, Pane, View
from ..parts.through_origin import best_slope, reach

STEPS = 12


def learning_rate(
    x: ArrayLike,
    y: ArrayLike,
    *,
    labels: Labels = None,
    average: bool = True,
    slope: float | None = None,
    alpha: float | None = None,
) -> Explorer:
    """Slide α from creeping to diverging, for h(x) = θ₁x. Descent starts from `slope`, or 0."""
    data = Examples(x, y, labels, average)
    bowl = data.bowl
    best, limit = best_slope(data), bowl.rate_limit(slope_only=True)
    side = reach(data)
    if slope is None:  # 0 is no start at all if it is already the best slope
        slope = 0.0 if abs(best) > side / 100 else -side
    start = as_number("slope", slope)
    slopes = Axis(data.theta1_label, best, best).spanning(3.2 * (abs(start - best) or side))
    star = Points(best, bowl.cost(0.0, best), shape="star", size=11, label="Lowest J")
    curve = parabola(data, slopes).plus(star)
    history = Panel(
        "The slope at each step",
        replace(Axis.around("Step", [0, STEPS], pad=0.04), whole=True),
        slopes,
        (Straight(best, dash="dashed", width=1.2, label="Best slope"),),
    )
    landmarks = {"one step": limit / 2, "limit": limit}
    stops = round_stops(Axis("", limit / 1000, 1.25 * limit), 160)
    alpha = float(stops[len(stops) // 20]) if alpha is None else as_positive("alpha", alpha)
    # A rate typed as 1 / 1070.25 may differ from the landmark in its last digit.
    alpha = next((mark for mark in landmarks.values() if abs(alpha / mark - 1) < 1e-12), alpha)
    stops = including(stops, [alpha, *landmarks.values()])

    def draw(alpha: float) -> View:
        thetas = walk(bowl, (0, start), alpha, STEPS, slope_only=True)
        path, costs, steps = thetas[:, 1], bowl.cost(*thetas.T), np.arange(len(thetas))
        factor = 1 - 2 * alpha / limit
        panels = [
            panel.plus(
                Line(across, up, colour="orange", width=1.5),
                Points(across[1:], up[1:], colour="orange", size=6.5, label=label and "Steps"),
                Points(across[0], up[0], colour="purple", shape="square", size=8, label=label),
            )
            for panel, across, up, label in [
                (curve, path, costs, "Start"),
                (history, steps, path, ""),
            ]
        ]
        return View(
            [Pane(panel) for panel in panels],
            {
                "Learning rate α": number(alpha),
                "Limit": number(limit),
                "Factor on the gap at each step": number(factor, 3),
                f"J after {steps[-1]} steps": data.cost_text(costs[-1]),
            },
            _behaviour(factor),
            problem=factor <= -1,
        )

    about = (
        f"{STEPS} steps of descent on the slope alone, from θ₁ = {number(start)}: on the parabola "
        f"{data.cost_formula}, and against the step."
    )
    return Explorer(
        about, draw, alpha=Control("Learning rate α", alpha, stops, landmarks=landmarks)
    )


def _behaviour(factor: float) -> str:
    """Name what happens when each step multiplies the gap to the best slope by `factor`."""
    if factor > 0.7:
        return "Creeping: each step closes only a little of the gap."
    if factor > 0:
        return "Closing in: θ₁ approaches the best slope from one side."
    if factor == 0:
        return "Exact: the first step lands on the best slope."
    if factor > -1:
        return "Oscillating: each step overshoots, but by less than the one before."
    if factor == -1:
        return "Never settling: θ₁ jumps between the same two values for ever."
    return "Diverging: each step overshoots by more than the one before."
