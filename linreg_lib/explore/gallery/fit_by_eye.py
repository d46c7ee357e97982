"""Lesson 1: fit a line by eye, and read predictions off it."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ...figures.axis import Axis
from ...figures.examples import Examples, Labels
from ...figures.panels import data_panel, hypothesis
from ...figures.scene import Line, Points, Text
from ...figures.words import equation, number
from ...model import predict
from ...support.inputs import as_numbers, as_theta
from ..controls import round_stops
from ..explorer import Explorer, Pane, View
from ..parts.any_line import Lines


def fit_by_eye(
    x: ArrayLike,
    y: ArrayLike,
    *,
    labels: Labels = None,
    at: ArrayLike | None = None,
    theta: ArrayLike | None = None,
) -> Explorer:
    """Drag a line over the data, starting from `theta`, and read what it predicts `at` some x."""
    data = Examples(x, y, labels)
    best = data.bowl.best()
    if at is None:
        stops = round_stops(Axis.around("", data.x), 40)
        at = stops[[len(stops) * 2 // 5, len(stops) * 2 // 3]]
    asked = np.unique(as_numbers("at", at))
    panel = data_panel(
        data, "Fit a line by eye", also_x=asked, also_y=predict(best, asked), pad=0.25
    )
    lines = Lines(data, panel)
    start = as_theta((round_stops(panel.y, 24)[2], 0) if theta is None else theta)
    floor = np.full_like(asked, panel.y.low)
    places = [f"{number(place, data.digits + 2)} {data.x_unit}".strip() for place in asked]

    def draw(theta0: float, theta1: float) -> View:
        heights = theta0 + theta1 * asked
        texts = [f"{number(h, data.digits - 1)} {data.y_unit}".strip() for h in heights]
        guides = np.column_stack([asked, asked]), np.column_stack([floor, heights])
        picture = panel.plus(
            Line(*guides, colour="green", dash="dashed", width=1.2),
            hypothesis((theta0, theta1), "Your line"),
            Points(asked, heights, shape="diamond", size=9, colour="green", label="Predictions"),
            *map(partial(Text, colour="green", bold=True), asked, heights, texts),
        )
        return View(
            [Pane(picture, lines.handles(theta0, theta1))],
            {"Your line": equation(theta0, theta1, data.digits)}
            | {f"Prediction at {place}": text for place, text in zip(places, texts, strict=True)},
            lines.out_of_sight(theta0, theta1)
            + "Drag the two round handles until the line follows the dots.",
        )

    about = f"A line to fit by eye to {data.count} of {data.y_label} against {data.x_label}."
    sliders = lines.sliders(start, ("Intercept θ₀", "Slope θ₁"))
    return Explorer(about, draw, **sliders)
