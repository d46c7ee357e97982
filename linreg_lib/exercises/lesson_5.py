"""Lesson 5: gradient descent."""

from functools import partial
from typing import Any

import numpy as np

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import examples
from ..support.inputs import Array
from .mistakes.descent_clues import first_step, steps_taken
from .mistakes.gradient_descent import MISTAKES, reference

ONE_PARAMETER = "lesson 5, “One parameter”"


def inputs(rng: np.random.Generator, m: int) -> tuple[Any, ...]:
    """Start far from the best line, at a rate that is stable for both costs, and stop early."""
    x, y = examples(rng, m)
    theta = [rng.choice([-2.0, 1.0, 3.0]), rng.choice([0.5, -1.5] if m % 2 else [5.5, 6.5])]
    return x, y, theta, float(f"{1.2 / (x @ x + m):.1g}"), m - 2


CASES = [
    # Negative data, and derivatives of opposite signs.
    ([1.5, -2.0, 0.5, 1.5, -0.5, 2.0], [-5.0, 1.5, -0.25, -2.25, -3.0, -7.5], [-4.0, 0.5], 0.1, 4),
    ([0.3, 1.1, 2.2, 0.7], [0.013, 0.017, 0.093, 0.026], [0.002, -0.011], 0.2, 6),
    # A false finish: J soon changes by less than 0.001 a step, while θ still has far to go.
    ([4.0, 5.0, 7.0], [6.0, 8.5, 9.0], [0.5, 0.25], 0.01, 120),
    # Large targets, and so large steps.
    ([4.0, 5.0, 7.0], [600.0, 850.0, 900.0], [-350.0, 420.0], 0.01, 1),
]


def _climb(price: float, alpha: float, steps: int, step: Any = None) -> float:
    for _ in range(steps):
        price += step(price, alpha) if step else alpha * (12 - 2 * price)
    return price


def _in_turn(x: Array, y: Array, theta: Array, alpha: float) -> tuple[float, float]:
    theta0 = reference(x, y, theta, alpha, 1)[0]
    return theta0, reference(x, y, np.array([theta0, theta[1]]), alpha, 1)[1]


EXERCISES = [
    Number(
        "one_step",
        3.44825,
        where=ONE_PARAMETER,
        explanation="One step has taken us from 3 to just past the minimum at 3.4188.",
        mistakes=[
            Mistake(
                "ascent", 2.55175, "That step went uphill. Subtracting a negative number adds."
            ),
            Mistake("step_only", 0.44825, "That is the step. The new θ₁ is the old one plus this."),
            Mistake("no_alpha", 451.25, "Multiply the derivative by α before you subtract it."),
            Mistake("derivative", -448.25, "That is the derivative. Now use it to take the step."),
            Mistake("alpha_only", 3.001, "The step is α times the derivative, not α alone."),
        ],
    ),
    Choice(
        "why_steps_shrink",
        "b",
        where=ONE_PARAMETER,
        explanation="So there is no need to reduce α as the run goes on.",
        wrong={
            "a": "Look at the loop: `alpha` is set once, and never changes.",
            "c": "The loop never mentions 3.4188. It knows only the derivative where it stands.",
        },
    ),
    Choice(
        "how_to_maximise",
        "a",
        where=ONE_PARAMETER,
        explanation="This is called gradient ascent. It is the same as descending on −J.",
        wrong={
            "b": "From any start, the update still moves downhill.",
            "c": "That changes the step's length but not its sign, so it still sets off downhill.",
        },
    ),
    Choice(
        "step_direction",
        "c",
        where="lesson 5, “Two parameters”",
        explanation="The gradient knows only the ground underfoot. That is why paths curve.",
        wrong={
            "a": "Extend the arrow: it misses the star. It would hit only if the contours were "
            "circles.",
            "b": "Along a contour the cost does not change, so such a step would gain nothing.",
        },
    ),
    Number(
        "simultaneous_step",
        (0.194, 3.659),
        parts=("θ₀", "θ₁"),
        tolerance=0.002,
        where="lesson 5, “Update both at once”",
        explanation="The gradient at (0, 0) is (−194, −3659).",
        mistakes=[
            Mistake(
                "sequential",
                (0.194, 3.648),
                "Your slope update uses the intercept you have just changed. Work out both "
                "derivatives at (0, 0) first.",
            ),
            Mistake(
                "mean_cost",
                (0.194 / 3, 3.659 / 3),
                "You divided by m. The sum cost has no 1/m.",
            ),
            Mistake(
                "ascent",
                (-0.194, -3.659),
                "Both derivatives are negative, and the update subtracts them.",
            ),
            Mistake("missing_x", (0.194, 0.194), "For θ₁, multiply each error by its x."),
            Mistake(
                "gradient", (-194, -3659), "That is the gradient. Now use it to take the step."
            ),
        ],
    ),
    Function(
        "gradient_descent",
        reference,
        inputs,
        where="lesson 5, “The whole algorithm”",
        cases=CASES,
        parts=("the intercept θ₀", "the slope θ₁"),
        mistakes=MISTAKES,
        clues=[steps_taken, first_step],
    ),
    Number(
        "later_step",
        -0.04,
        where=ONE_PARAMETER,
        explanation="α was 0.02 throughout. The step is shorter only because the ground is "
        "flatter.",
        mistakes=[
            Mistake("same_length", -0.3, "α stays the same, but the length of a step does not."),
            Mistake("step_as_alpha", -0.6, "0.3 was a step, not α. Work out α from it first."),
            Mistake("alpha", 0.02, "That is α. Now use it on the new derivative."),
        ],
    ),
    Function(
        "climb",
        _climb,
        lambda rng, m: (rng.choice([1.0, 2.5, 9.0]), rng.choice([0.05, 0.1]), m - 2),
        where=ONE_PARAMETER,
        explanation="This is called gradient ascent. It heads for a price of 6.",
        mistakes=[
            Mistake(
                "descends",
                lambda price, alpha, steps: _climb(price, -alpha, steps),
                "Your steps go downhill, towards less profit.",
            ),
            Mistake(
                "brackets",
                partial(_climb, step=lambda p, alpha: alpha * 12 - 2 * p),
                "α multiplies only part of your derivative. It should multiply all of it.",
            ),
            Mistake(
                "profit",
                partial(_climb, step=lambda p, alpha: alpha * (12 * p - p * p)),
                "Your step uses the profit itself. Differentiate it first.",
            ),
            Mistake(
                "knees",
                partial(_climb, step=lambda p, alpha: alpha * (1070.25 * p - 3659)),
                "`derivative_at` belongs to the knees. The profit has its own derivative.",
            ),
        ],
    ),
    Number(
        "step_on_bowl",
        (2.7, 0.1),
        parts=("θ₀", "θ₁"),
        where="lesson 5, “Two parameters”",
        explanation="θ₁ went nine tenths of the way to the minimum, and θ₀ only one tenth. The "
        "gradient knows only the ground underfoot, which is why paths curve.",
        mistakes=[
            Mistake("at_the_minimum", (2.7, 0.9), "That aims at the minimum. Use the 9 in J too."),
            Mistake("no_half", (2.4, -0.8), "The 2 from each square is cancelled by the ½."),
            Mistake("ascent", (3.3, 1.9), "That step went uphill. The update subtracts."),
            Mistake("step_only", (-0.3, -0.9), "That is the step. Add it to where you started."),
            Mistake("gradient", (3, 9), "That is the gradient. Now use it to take the step."),
        ],
    ),
    Function(
        "one_update",
        partial(reference, steps=1),
        lambda rng, m: inputs(rng, m)[:4],
        cases=[case[:4] for case in CASES],
        where="lesson 5, “Update both at once”",
        parts=("the intercept θ₀", "the slope θ₁"),
        forbidden=("gradient_descent",),
        mistakes=[
            Mistake(
                "sequential",
                _in_turn,
                "The slope's derivative still uses an intercept that has already changed.",
            ),
        ],
    ),
]
