"""Ways to get `cost` wrong: in the line, its errors, the penalty for each, or their total."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...checks.diagnosis.lookalikes import compose
from ...checks.exercise import Mistake
from ...least_squares import fit_line
from ...model import cost, gradient, predict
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
BRACKETS = "Python reads `a / 2 * m` as `(a / 2) * m`, so a denominator needs brackets round it."

PENALTIES = [
    *(Mistake("not_squared", lambda e, *_, k=k: k * e, UNSQUARED) for k in (1, -1, 2, -2)),
    *(Mistake("absolute_error", lambda e, *_, k=k: k * np.abs(e), ABSOLUTE) for k in (1, 2)),
    Mistake("square_of_sum", lambda e, *_: e * e.sum(), SQUARE_OF_SUM),
    Mistake("square_of_sum", lambda e, *_: e * e.mean(), SQUARE_OF_SUM),
    Mistake(
        "square_of_sum",
        lambda e, *_: np.abs(e) * np.abs(e).sum(),
        "You add up the sizes of the errors and square the total. Square each one first.",
    ),
    Mistake(
        "square_misplaced",
        lambda e, a, b, x, y: e + y - y**2,
        f"You square only y. {WHAT_IS_SQUARED}",
    ),
    Mistake(
        "square_misplaced",
        lambda e, a, b, x, y: (e + y) ** 2 - y,
        f"You square only the prediction. {WHAT_IS_SQUARED}",
    ),
    Mistake(
        "square_misplaced",
        lambda e, a, b, x, y: a + (e - a) ** 2,
        f"The intercept is left outside the square. {WHAT_IS_SQUARED}",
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
    *(
        Mistake("wrong_power", power, "You raise the errors to the wrong power.")
        for power in (
            lambda e, *_: e**3,
            lambda e, *_: np.abs(e) ** 3,
            lambda e, *_: e**4,
            lambda e, *_: 2**e,
            lambda e, *_: np.exp(e),
        )
    ),
    *(
        Mistake("root_for_square", root, "You take the square root of each error, not its square.")
        for root in (lambda e, *_: np.sqrt(e), lambda e, *_: np.sqrt(np.abs(e)))
    ),
    *(
        Mistake(
            "times_x",
            weighted,
            "You multiply the errors by x. That belongs to the cost's derivative, not the cost.",
        )
        for weighted in (
            lambda e, a, b, x, y: e * x,
            lambda e, a, b, x, y: e**2 * x,
            lambda e, a, b, x, y: (e * x) ** 2,
        )
    ),
    Mistake(
        "perpendicular",
        lambda e, a, b, x, y: e**2 / (1 + b**2),
        "You measure the shortest distance from each point to the line. An error is measured "
        "vertically.",
    ),
    Mistake(
        "horizontal",
        lambda e, a, b, x, y: (e / b) ** 2,
        "You measure each error along x. An error is measured vertically, along y.",
    ),
    Mistake(
        "relative_error",
        lambda e, a, b, x, y: (e / y) ** 2,
        "You divide each error by y. The cost uses the plain difference.",
    ),
    Mistake(
        "variance",
        lambda e, *_: (e - e.mean()) ** 2,
        "You take the variance of the errors, which first subtracts their mean. A line that is "
        "too high everywhere would then cost nothing.",
    ),
    *(
        Mistake(
            "one_side_only",
            lambda e, *_, k=k: np.maximum(k * e, 0) ** 2,
            "Only the errors on one side of the line count in your cost. All of them should.",
        )
        for k in (1, -1)
    ),
    Mistake(
        "divisor_squared",
        lambda e, a, b, x, y: e**2 / (2 * len(x)),
        "You divide by 2m before squaring, so the divisor is squared too.",
    ),
]

FINISHES = [
    Mistake("square_root", lambda terms, d: np.sqrt(terms.sum() / d), ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.sum()) / d, ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.mean()), ROOT),
    Mistake("square_root", lambda terms, d: np.sqrt(terms.mean()) / 2, ROOT),
    Mistake(
        "sum_in_denominator",
        lambda terms, d: 1 / (d * terms.sum()),
        "Your sum has ended up in the denominator. Check where the bracket closes.",
    ),
    Mistake(
        "square_of_sum",
        lambda terms, d: terms.sum() ** 2 / d,
        "You square the total as well as each error.",
    ),
]

MISTAKES = [
    *compose(formula, error=ERRORS, line=LINES, penalty=PENALTIES, total=TOTALS + FINISHES),
    Mistake(
        "x_not_indexed",
        lambda theta, x, y: ((predict(theta, x) - y[:, None]) ** 2).sum(0) / (2 * len(x)),
        "Your result is an array, because the loop takes one y at a time but uses the whole "
        "of x. Pick out the matching x as well.",
    ),
    Mistake(
        "y_not_indexed",
        lambda theta, x, y: ((predict(theta, x) - y[:, None]) ** 2).sum(1) / (2 * len(x)),
        "Your result is an array, because the loop takes one x at a time but uses the whole "
        "of y. Pick out the matching y as well.",
    ),
    Mistake(
        "shape_for_length",
        lambda theta, x, y: np.full(2, 2 * cost(theta, x, y)),
        "You get two copies of a number. `x.shape` is a tuple, and 2 times a tuple repeats it. "
        "m should be a plain number.",
    ),
    Mistake(
        "best_line",
        lambda theta, x, y: cost(fit_line(x, y), x, y),
        "You fit a line of your own and score that. Score the line that `theta` describes.",
    ),
    Mistake(
        "comma",
        lambda *args: (0, 10 * cost(*args)),
        "Python reads `0,5` as two numbers. Write a half with a decimal point.",
    ),
    Mistake(
        "slope_for_m",
        lambda theta, x, y: cost(theta, x, y) * len(x) / theta[1],
        "You divide by the slope where the number of examples belongs. Is `m` your name for both?",
    ),
    Mistake(
        "returns_gradient",
        gradient,
        "You return the derivatives of the cost. Return the cost itself.",
    ),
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
    Mistake("times_2m", lambda m: 4 * m * m, "You multiply by 2m where you should divide by it."),
    Mistake(
        "times_two",
        lambda m: 4,
        "Your cost is four times J: you multiply by 2 where you should divide. Python reads "
        "`a / m * 2` as `(a / m) * 2`.",
    ),
    Mistake(
        "half_twice",
        lambda m: 1 / 2,
        "Your cost is half of J. The ½ is applied twice, or is squared along with the errors, "
        "or your m counts x and y together.",
    ),
    Mistake("m_twice", lambda m: 1 / m, "You divide by m twice. A mean has already divided by it."),
    Mistake(
        "m_is_two",
        lambda m: m / 2,
        "You divide by the same number however many examples there are, as if m were 2. That "
        "is the length of `theta`; m is the length of the data.",
    ),
    Mistake("two_plus_m", lambda m: 2 * m / (2 + m), "You divide by 2 + m. 2m is a product."),
    Mistake(
        "m_squared",
        lambda m: 2 / m,
        "You divide by m twice, and not by 2. A mean has already divided by m, and `m ** 2` "
        "is not 2m.",
    ),
    Mistake(
        "sign",
        lambda m: -1,
        "Your cost is negative, which a sum of squares cannot be. Look for a stray minus.",
    ),
]
