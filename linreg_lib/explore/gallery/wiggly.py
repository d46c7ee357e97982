"""Lesson 5: on a function with several valleys, where descent ends depends on where it starts."""

import math

import numpy as np

from ...descent import descend
from ...figures.axis import Axis
from ...figures.panels import curve_panel
from ...figures.scene import Line, Points
from ...figures.words import number
from ...support.inputs import Array, as_positive
from ..controls import NOT_ENDED, Control, as_number, including, player, round_stops
from ..explorer import Explorer, Handle, Pane, View

FORMULA = "f(θ) = θ²/10 + sin 2θ"
STEPS = 40


def f(theta: Array | float) -> Array:
    """Return the wiggly function."""
    return np.asarray(theta**2 / 10 + np.sin(2 * theta))


def derivative(theta: float) -> list[float]:
    """Return its derivative, as `descend` wants it."""
    return [theta / 5 + 2 * math.cos(2 * theta)]


def valley_floor(theta: float) -> float:
    """Return the bottom of the valley that θ is in, found by many small steps."""
    return float(descend(derivative, theta, 0.1, 200)[-1, 0])


def wiggly(*, start: float = 3.7, alpha: float = 0.05) -> Explorer:
    """Descend a function with several valleys, from `start` at the rate `alpha`."""
    start, alpha = as_number("start", start), as_positive("alpha", alpha)
    if alpha > 1:
        raise ValueError(f"alpha must be at most 1 here, not {alpha:g}.")
    axis = Axis("Parameter θ (no unit)", -5.6, 6.0)
    if not axis.low <= start <= axis.high:
        raise ValueError(f"start must be from {axis.low} to {axis.high}, not {start:g}.")
    lowest = valley_floor(0)
    panel = curve_panel(f, axis, "f(θ) (no unit)", FORMULA, also_y=-1.2).plus(
        Points(lowest, f(lowest), shape="star", size=12, label="Lowest point")
    )
    starts = Control("Start θ", start, including(round_stops(axis), [start]))
    rates = Control("Learning rate α", alpha, including(np.arange(1, 81) / 100, [alpha]))

    def draw(start: float, alpha: float, step: float) -> View:
        path = descend(derivative, start, alpha, STEPS)[:, 0]
        trail = path[: int(step) + 1]
        heights = f(trail)
        here, height, end = trail[-1], heights[-1], path[-1]
        floor = valley_floor(end)
        ending = f"Descent from {number(start)} settles at θ = {number(floor, 3)}"
        if step < STEPS:
            message = NOT_ENDED
        elif abs(end - floor) > 0.03:
            message = f"After {STEPS} steps θ has not settled at the bottom of any valley."
        elif math.isclose(floor, lowest, rel_tol=1e-3):
            message = f"{ending}. That is the global minimum: the lowest point of all."
        else:
            message = f"{ending}. That is only a local minimum: another valley is lower."
        picture = panel.plus(
            Line(trail, heights, colour="orange", width=1.5),
            Points(trail, heights, colour="orange", size=6, label="Steps"),
            Points(here, height, colour="orange", shape="diamond", size=10, label="Now"),
        )
        handle = Handle(
            "The start",
            start,
            heights[0],
            lambda x, _: {"start": starts.nearest(x)},
            colour="purple",
            label="Start",
        )
        readout = {"θ": here, "f(θ)": height, "Derivative": derivative(here)[0]}
        return View(
            [Pane(picture, [handle])],
            {name: number(round(value, 3)) for name, value in readout.items()},
            message,
        )

    about = f"Gradient descent on {FORMULA}, which has several valleys."
    return Explorer(about, draw, start=starts, alpha=rates, step=player(STEPS))
