"""Lesson 5: gradient descent step by step, as lines, as a path, and as a falling cost."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...figures.contours import contour_panel
from ...figures.examples import Examples, Labels
from ...figures.panels import cost_curve, data_panel, hypothesis, steps_panel, thinned
from ...figures.scene import Line, Panel, Points
from ...figures.words import number
from ...model import predict
from ...support.inputs import Array, as_count, as_positive
from ..controls import NOT_ENDED, Control, including, player
from ..explorer import Explorer, Handle, Pane, View
from ..parts.any_line import Lines, starting_line
from ..parts.journey import Journey, travel
from ..parts.learners_gradient import LearnersGradient

MOST_STEPS = 10_000
EARLIER = np.unique(np.geomspace(1, MOST_STEPS, 42).astype(int)) - 1
"""The steps whose lines stay on show: all at first, then ever fewer."""

_diamond = partial(Points, colour="orange", shape="diamond", size=9)


def descent(
    x: ArrayLike,
    y: ArrayLike,
    gradient: Callable[..., Any] | None = None,
    *,
    labels: Labels = None,
    average: bool = True,
    theta: ArrayLike | None = None,
    alpha: float | None = None,
    steps: int = 50,
) -> Explorer:
    """Watch descent from `theta` at the rate `alpha`, on any `gradient(theta, x, y)` given."""
    if gradient is not None and not callable(gradient):
        raise ValueError(
            "gradient must be the function itself, with no brackets after its name: "
            "descent(x, y, gradient)."
        )
    data = Examples(x, y, labels, average)
    bowl, start = data.bowl, starting_line(data, theta)
    steps = max(1, as_count("steps", steps, MOST_STEPS))
    panel = data_panel(data, "The lines", also_y=predict(start, data.x), pad=0.12)
    lines, contours = Lines(data, panel), contour_panel(data, "The path", include=start)
    learners = None if gradient is None else LearnersGradient(gradient, data)
    ends = np.array([panel.x.low, panel.x.high])

    @lru_cache(maxsize=1)
    def run(theta0: float, theta1: float, alpha: float) -> tuple[Journey, Array, Panel]:
        journey = travel(data, learners, (theta0, theta1), alpha, steps)
        costs = bowl.cost(*journey.path.T)
        return journey, costs, steps_panel(costs, steps, data.cost_label, data.cost_formula)

    def draw(theta0: float, theta1: float, alpha: float, step: float) -> View:
        journey, costs, curve = run(theta0, theta1, alpha)
        last = len(costs) - 1
        now = min(int(step), last)
        trail, here = journey.path[thinned(now + 1)], journey.path[now]
        earlier = journey.path[EARLIER[now > EARLIER]]
        heights = earlier[:, :1] + earlier[:, 1:] * ends
        fan = Line(ends, heights, colour="orange", width=1, opacity=0.35, label="Earlier")
        left = panel.plus(fan, hypothesis(here, "Now"))
        middle = contours
        if journey.true_path is not None:
            true = journey.true_path[thinned(min(int(step) + 1, len(journey.true_path)))]
            middle = middle.plus(
                Line(*true.T, colour="green", dash="dashed", label="True gradient")
            )
        middle = middle.plus(
            Line(*trail.T, colour="orange", width=1.5),
            Points(*trail[:100].T, colour="orange", size=4.5),
            _diamond(*here, label="Now"),
        )
        so_far = cost_curve(costs[: now + 1], curve)
        right = curve.plus(so_far, _diamond(now, np.take(so_far.y, -1)))
        handle = Handle("The start", theta0, theta1, lines.at_point, colour="purple", label="Start")
        ended = now == last
        return View(
            [Pane(left), Pane(middle, [handle]), Pane(right)],
            {
                "Steps taken": number(now),
                "θ₀": number(here[0], data.digits),
                "θ₁": number(here[1], data.digits),
                "Cost J": data.cost_text(costs[now]),
                "Lowest J": data.cost_text(bowl.lowest),
            },
            f"{journey.notice} {journey.verdict if ended else NOT_ENDED}".strip(),
            journey.problem and ended,
            ends={"step": last},
        )

    about = (
        f"Gradient descent on {data.count}: its lines, its path over the contours, and "
        f"{data.cost_formula} at each step."
    )
    sliders = lines.sliders(start, ("Start θ₀", "Start θ₁"))
    return Explorer(
        about, draw, **sliders, alpha=_rates(bowl.rate_limit(), alpha), step=player(steps)
    )


def _rates(limit: float, alpha: float | None) -> Control:
    """Return a slider of round rates, evenly spaced in ratio, from tiny to beyond the limit."""
    start = float(f"{limit / 10:.1g}") if alpha is None else as_positive("alpha", alpha)
    rates = np.geomspace(min(limit / 1000, start), max(2 * limit, start), 100)
    stops = including(np.unique([float(f"{rate:.2g}") for rate in rates]), [start, limit])
    return Control("Learning rate α", start, stops, landmarks={"limit": limit})
