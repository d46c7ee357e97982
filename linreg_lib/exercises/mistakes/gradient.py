"""Ways to get `gradient` wrong: in the errors, the term for each derivative, or the totals."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...checks.diagnosis.lookalikes import compose
from ...checks.evidence import Evidence
from ...checks.exercise import Cause, Mistake
from ...model import cost, gradient
from ...support.inputs import Array
from .lines import ERRORS, LINES, TOTALS, error, line, total

PARTS = ("∂J/∂θ₀", "∂J/∂θ₁")


def formula(
    theta: Array,
    x: Array,
    y: Array,
    *,
    average: bool = True,
    line: Callable[..., Any] = line,
    error: Callable[..., Any] = error,
    terms: Callable[..., Any] = lambda e, a, b, x, y: (e, e * x),
    total: Callable[..., Any] = total,
) -> Array:
    a, b = theta
    errors = error(line(a, b, x), a, b, x, y)
    return np.array([total(each, len(x) if average else 1) for each in terms(errors, a, b, x, y)])


CHAIN = "By the chain rule, ask how much a prediction changes when that parameter does."
OUTSIDE = (
    "In ∂J/∂θ₁ you total the errors first and bring in x afterwards. Multiply each error by its "
    "own x inside the sum."
)

TERMS = [
    Mistake(
        "missing_x",
        lambda e, a, b, x, y: (e, e),
        "Your two derivatives are the same: the one for the slope has lost the factor that "
        f"comes from x. {CHAIN}",
    ),
    Mistake(
        "x_in_both",
        lambda e, a, b, x, y: (e * x, e * x),
        f"Both of your derivatives multiply the errors by x, and only one should. {CHAIN}",
    ),
    Mistake(
        "swapped",
        lambda e, a, b, x, y: (e * x, e),
        "Your two derivatives are in the wrong order, or the factor x is in the first. Give "
        "∂J/∂θ₀ first, and then ∂J/∂θ₁.",
    ),
    Mistake("x_outside_sum", lambda e, a, b, x, y: (e, e * x.mean()), OUTSIDE),
    Mistake("x_outside_sum", lambda e, a, b, x, y: (e, e * x.sum()), OUTSIDE),
    Mistake(
        "x0_x1_as_data",
        lambda e, a, b, x, y: (e * x[0], e * x[1]),
        "You multiply by `x[0]` and `x[1]`, which are just the first two examples. They are "
        "not the x₀ and x₁ of the formula: each error goes with its own example's x.",
    ),
    *(
        Mistake("wrong_multiplier", pair, f"You multiply the errors by {what}. {CHAIN}")
        for what, pair in [
            ("y", lambda e, a, b, x, y: (e, e * y)),
            ("the slope", lambda e, a, b, x, y: (e, e * b)),
            ("the parameters", lambda e, a, b, x, y: (e * a, e * b)),
            ("the predictions", lambda e, a, b, x, y: (e, e * (e + y))),
            ("x²", lambda e, a, b, x, y: (e, e * x**2)),
        ]
    ),
    Mistake(
        "still_squared",
        lambda e, a, b, x, y: (e**2, e**2 * x),
        "Your errors are still squared, as they are in J. Differentiating lowers the power.",
    ),
    *(
        Mistake(
            "absolute_error",
            pair,
            "You drop the signs of the errors. The signs are what say which way is downhill.",
        )
        for pair in (
            lambda e, a, b, x, y: (abs(e), abs(e) * x),
            lambda e, a, b, x, y: (abs(e), abs(e * x)),
        )
    ),
]

FORMULAS = [
    *compose(formula, terms=TERMS, error=ERRORS, line=LINES, total=TOTALS),
    *(
        Mistake(
            "cost_for_gradient",
            lambda theta, x, y, k=k: cost(theta, x, y) * np.array([1, k(x)]),
            "You use the cost where its derivatives belong. The cost says how high you are, not "
            "which way is down.",
        )
        for k in (lambda x: 1, np.mean)
    ),
    Mistake(
        "parts_added",
        lambda *args: gradient(*args).sum(),
        "You add the two derivatives into one number. The gradient keeps them apart.",
    ),
]

RESULTS = [Mistake("returns_cost", cost, "You return the cost itself, not its two derivatives.")]

FACTORS = [
    Mistake(
        "sign",
        lambda m: -1,
        "The sign is reversed. The gradient points uphill: check the order of the subtraction "
        "in your errors, and leave the minus for the step that uses the gradient.",
    ),
    Mistake(
        "extra_half",
        lambda m: 1 / 2,
        "The size is half what it should be. Differentiating the square brings down a 2: what "
        "does that do to the ½ in J?",
    ),
    Mistake(
        "extra_two",
        lambda m: 2,
        "The size is twice what it should be. Differentiating the square brings down a 2, but "
        "J also has a ½ in front.",
    ),
    Mistake("no_m", lambda m: m, "You sum over the examples, but do not divide by m."),
    Mistake(
        "m_is_two",
        lambda m: m / 2,
        "You divide by 2 where m belongs. m is the length of the data, not of `theta`, and "
        "the ½ in J does not survive differentiating.",
    ),
]


def returns_step(evidence: Evidence) -> Cause | None:
    """Notice theta less a fixed multiple of the gradient, whatever the multiple."""
    if not evidence.well_formed():
        return None
    moves = np.concatenate([trial.inputs[0] - trial.got for trial in evidence.trials])
    slopes = np.concatenate([trial.wanted for trial in evidence.trials])
    if not evidence.close(moves, slopes * (moves @ slopes) / (slopes @ slopes)):
        return None
    return Cause(
        "returns_step",
        "You return theta after a step. This function should return only the derivatives; taking "
        "a step with them comes later.",
    )
