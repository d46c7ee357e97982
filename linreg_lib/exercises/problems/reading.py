"""The kinds of problem with options. Each draws its answer first, so all are equally likely."""

from itertools import product

import numpy as np

from ...bowl import Bowl
from ...descent import descend
from ...figures.axis import Axis
from ...figures.contours import contour_panel
from ...figures.examples import Examples
from ...figures.panels import cost_curve, steps_panel
from ...figures.scene import Line, Panel, Points, Text
from ..lesson_7 import _SIGNS
from .problem import Pick, Problem, kind, terms

SPREAD, NOISE = np.array([-1, 1, -1, 1]), np.array([1, 1, -1, -1])


def _hillside(p: Problem, pick: Pick, option: str, words: dict[int, str]) -> None:
    """Draw contours and a point P, with an option for each pair of signs of the derivatives."""
    x, right, up = pick(-6, 6) / 10 + SPREAD * pick(7, 11) / 10, pick(-1, 1), pick(-1, 1)
    data = Examples(x, pick(2, 9) + pick(1, 3) * x + NOISE, None)
    gradient = right * pick(15, 25) / 10, up * pick(15, 25) / 10
    at = data.bowl.best() + np.linalg.solve([[1, x.mean()], [x.mean(), x @ x / 4]], gradient)
    around = np.array([[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]])
    panel = contour_panel(data, include=at + 0.7 * around, equal=True)
    marks = Points(*at, size=10), Text(at[0], at[1], "P", size=14, bold=True)
    alt = "Contours of J, with θ₀ across and θ₁ up. At P, just left, just right, just below and "
    alt += f"just above, J is {terms(data.bowl.cost(*(at + 0.1 * around).T), ', ')}."
    p.pictures = [(panel.plus(*marks), alt)]
    ground = {1: "higher", -1: "lower"}
    for a, b in product(words, words):
        text = option.format(words[a], words[b])
        way = f"a small step right heads for {ground[a]} contours, and one up for {ground[b]} ones"
        p.options[text] = f"That holds where {way}."
        if (a, b) == (right, up):
            p.answer, p.working = text, f"From P, {way}. So {text}."


@kind(4, "Partial derivatives")
def contour(p: Problem, pick: Pick) -> None:
    p.ask("These are contours of the mean cost. What are the signs of the derivatives at P?")
    _hillside(p, pick, "∂J/∂θ₀ is {} and ∂J/∂θ₁ is {}", {1: "positive", -1: "negative"})


@kind(5, "Two parameters")
def direction(p: Problem, pick: Pick) -> None:
    p.ask("These are contours of the mean cost. What does a step of gradient descent from P do?")
    _hillside(p, pick, "θ₀ {} and θ₁ {}", {-1: "increases", 1: "decreases"})
    p.working += " Each moves towards lower ground."


@kind(6, "Find the limit")
def outcome(p: Problem, pick: Pick) -> None:
    runs = {
        "It closes in from one side": (pick(1, 9) / 10, "between 0 and 1"),
        "It lands in one step": (0, "of exactly 0"),
        "It overshoots, but closes in": (pick(-9, -1) / 10, "between −1 and 0"),
        "It bounces between two points for ever": (-1, "of exactly −1"),
        "It diverges": (pick(-20, -11) / 10, "below −1"),
    }
    S, (p.answer, (f, size)) = pick.choice([5, 10, 20, 25, 50, 100]), pick.choice([*runs.items()])
    p.ask(f"The model is h(x) = θ₁x, with the sum cost, S = Σx² = {S} and α = {(1 - f) / S}.")
    p.ask("What does a run do, from a slope that is not the best?")
    p.working = f"Each step multiplies the gap by 1 − αS = {f}, a factor {size}. {p.answer}."
    p.options = {text: f"That takes a factor 1 − αS {size}." for text, (_, size) in runs.items()}


@kind(7, "The clinic")
def clinic(p: Problem, pick: Pick) -> None:
    conditions = {  # the mean of x, and α as a share of the limit
        "Healthy": (0.3, 0.2),
        "Slow: α is far too small": (0.3, 0.006),
        "Oscillating: α is just under the limit": (0.6, 0.96),
        "Diverging: α is over the limit": (0.6, 1.02),
        "Wrong sign: the update adds the gradient": (0.3, -0.02),
        "False finish: a long thin valley": (5, 0.45),
    }
    p.answer, (mean, share) = pick.choice([*conditions.items()])
    x = mean + SPREAD * pick(9, 12) / 10
    bowl = Bowl.of(x, pick(20, 40) + pick(5, 25) / 10 * x + NOISE)
    path = descend(lambda *at: share * np.array(bowl.gradient(*at)), (0, 0), bowl.rate_limit(), 40)
    costs, slopes, end = bowl.cost(*path.T), path[:, 1], np.round(bowl.gradient(*path[-1]), 2)
    left = steps_panel(costs, 40, "Cost J", "The cost", log=False)
    line = Line(range(len(path)), slopes, colour="blue")
    right = Panel("The slope", left.x, Axis.around("Slope θ₁", slopes), (line,))
    p.pictures = [
        (left.plus(cost_curve(costs, left)), f"Every ten steps, J is {terms(costs[::10], ', ')}."),
        (right, f"The slope begins {terms(slopes[:6], ', ')} and ends {terms(slopes[-3:], ', ')}."),
    ]
    p.ask(f"A run on the mean cost ends with the gradient ({terms(end, ', ')}). Diagnose it.")
    p.options = dict(zip(conditions, _SIGNS.values(), strict=True))
    p.working = p.options[p.answer]
