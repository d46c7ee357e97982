"""Parts for the explorers in which both θ₀ and θ₁ move."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...figures.axis import round_step
from ...figures.contours import window
from ...figures.examples import Examples
from ...figures.scene import Panel
from ...figures.words import leading_power
from ...support.inputs import as_theta
from ..controls import Control, including, round_stops
from ..explorer import Handle, Values

MOST_STOPS = 5000


@dataclass(frozen=True)
class Lines:
    """The lines that can be drawn over one panel of data."""

    data: Examples
    panel: Panel

    def rounded(self, x: float, y: float, slope: float) -> Values:
        """Return a line through (x, y), in round numbers that move it by less than a pixel."""
        across, up = self.panel.x, self.panel.y
        theta1 = _round(slope, up.span / across.span / 300)
        return {"theta0": _round(y - theta1 * x, up.span / 300), "theta1": theta1}

    def at_point(self, theta0: float, theta1: float) -> Values:
        """Return the line for a point dragged on the contours, rounded about the mean of x."""
        mean_x = self.data.bowl.mean_x
        return self.rounded(mean_x, theta0 + theta1 * mean_x, theta1)

    def handles(self, theta0: float, theta1: float) -> list[Handle]:
        """Return two handles on a line. Dragging one swings the line about the other."""
        across, up = self.panel.x, self.panel.y

        def handle(name: str, x: float, pivot: float) -> Handle:
            fixed = min(max(theta0 + theta1 * pivot, up.low), up.high)

            def move(_: float, y: float) -> Values:
                return self.rounded(pivot, fixed, (y - fixed) / (x - pivot))

            return Handle(name, x, theta0 + theta1 * x, move)

        left, right = across.value(0.22), across.value(0.85)
        return [handle("Left of the line", left, right), handle("Right of the line", right, left)]

    def sliders(self, start: tuple[float, float], names: tuple[str, str]) -> dict[str, Control]:
        """Return sliders for θ₀ and θ₁, whose stops move the line only a little."""
        nudge = self.panel.y.span / 40
        steps = nudge, nudge / max(abs(self.panel.x.low), abs(self.panel.x.high))
        controls = {}
        rows = zip(("theta0", "theta1"), names, start, window(self.data, start), steps, strict=True)
        for key, name, value, axis, step in rows:
            stops = round_stops(axis, min(max(200, axis.span / step), MOST_STOPS))
            controls[key] = Control(name, value, including(stops, [value]), digits=self.data.digits)
        return controls

    def out_of_sight(self, theta0: float, theta1: float) -> str:
        """Return a sentence that says where the line is, if none of it is on the panel."""
        ends = theta0 + theta1 * np.array([self.panel.x.low, self.panel.x.high])
        if ends.min() > self.panel.y.high:
            return "This line passes far above the data. "
        return "This line passes far below the data. " if ends.max() < self.panel.y.low else ""


def starting_line(data: Examples, theta: ArrayLike | None) -> tuple[float, float]:
    """Return `theta` if it is given, or else a line that is plainly too low and mis-tilted."""
    bowl = data.bowl
    _, best = bowl.best()
    spread = bowl.spread
    if theta is not None:
        return as_theta(theta)
    tilt = spread / math.sqrt(bowl.variance)
    theta1 = _round(best - math.copysign(0.6 * tilt, best), tilt / 20)
    return _round(bowl.mean_y - 0.9 * spread - theta1 * bowl.mean_x, spread / 20), theta1


def _round(value: float, least: float) -> float:
    step = round_step(least)
    return round(round(value / step) * step, -leading_power(step))
