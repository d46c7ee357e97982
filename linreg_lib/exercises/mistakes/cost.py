"""Ways to get `cost` wrong: in the line, its errors, the penalty for each, or their total."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...checks.diagnosis.lookalikes import compose
from ...checks.exercise import Mistake
from ...support.inputs import Array
from .lines import ERRORS, LINES, TOTALS, error, line, total


def formula(
    theta: Array,
    x: Array,
    y: Array,
    *,
    average: bool = True,
    line: Callable[..., Any] = line,
    error: Callable[..., Any] = error,
    penalty: Callable[..., Any] = lambda e, *_: e**2,
    total: Callable[..., Any] = total,
) -> Any:
    a, b = theta
    errors = error(line(a, b, x), a, b, x, y)
    return total(penalty(errors, a, b, x, y), 2 * len(x) if average else 2)


UNSQUARED = (
    "Your errors are not squared, so those above the line cancel those below it. In Python `* 2` "
    "doubles and `** 2` squares."
)
ABSOLUTE = "You use the size of each error where this cost uses its square."
ROOT = "You take a square root, or a norm, which has one inside it. J has no root."
SQUARE_OF_SUM = (
    "You add the errors first and square the total, so errors of opposite sign cancel. Each error "
    "must be squared before the sum: check where the bracket closes."
)
WHAT_IS_SQUARED = "The square applies to the whole error, so the error needs brackets round it."
BRACKETS = "Python reads `1 / 2 * 3` as `(1 / 2) * 3`, so a denominator needs brackets round it."

PENALTIES = [
    *(Mistake("not_squared", lambda e, *_, k=k: k * e, UNSQUARED) for k in (1, -1, 2, -2)),
    *(Mistake("absolute_error", lambda e, *_, k=k: k * np.abs(e), ABSOLUTE) for k in (1, 2)),
    Mistake("square_of_sum", lambda e, *_: e * e.sum(), SQUARE_OF_SUM),
    Mistake("square_of_sum", lambda e, *_: e * e.mean(), SQUARE_OF_SUM),
    Mistake(
        "square_misplaced",
        lambda e, a, b, x, y: e + y - y**2,
        f"You square only y. {WHAT_IS_SQUARED}",
    ),
    *(
        Mistake(
            "squares_subtracted",
            lambda e, a, b, x, y, k=k: k * ((e + y) ** 2 - y**2),
            "You square the prediction and y separately, then subtract. The difference of two "
            "squares is not the square of the difference.",
        )
        for k in (1, -1)
    ),
]

FINISHES = [
    Mistake("square_root", lambda terms, d: np.sqrt(terms.sum() / d), ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.sum()) / d, ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.mean()), ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.mean()) / 2, ROOT),
]

MISTAKES = [
    *compose(formula, error=ERRORS, line=LINES, penalty=PENALTIES, total=TOTALS + FINISHES),
]

FACTORS = [
    Mistake(
        "no_half",
        lambda m: 2,
        "Your cost is exactly twice J. It is the mean squared error, and the ½ is missing.",
    ),
    Mistake(
        "plain_sum",
        lambda m: 2 * m,
        "Your cost is the plain sum of the squared errors. The factor in front of the sum, "
        "with its ½ and its m, is missing.",
    ),
    Mistake("times_m", lambda m: m * m, f"You multiply by m where you should divide. {BRACKETS}"),
    Mistake("m_twice", lambda m: 1 / m, "You divide by m twice. A mean has already divided by it."),
    Mistake(
        "m_is_two",
        lambda m: m / 2,
        "You divide by the same number however many examples there are, as if m were 2. That "
        "is the length of `theta`; m is the length of the data.",
    ),
]
