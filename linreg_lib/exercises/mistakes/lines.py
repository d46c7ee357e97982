"""Ways to get a prediction, its error or a sum wrong. Several exercises share these steps."""

from functools import reduce

import numpy as np

from ...checks.exercise import Mistake
from ...support.inputs import Array

WHICH = "`theta[0]` is the intercept and `theta[1]` is the slope."
EVERY_PAIR = (
    "You compare every prediction with every y, not only with its own. That happens when a column "
    "of shape (m, 1) meets a flat array and NumPy broadcasts them to an m × m table, or with one "
    "loop inside another."
)


def line(a: float, b: float, x: Array) -> Array:
    return a + b * x


def error(h: Array, a: float, b: float, x: Array, y: Array) -> Array:
    return h - y


def total(terms: Array, divisor: float) -> float:
    return float(terms.sum() / divisor)


LINES = [
    Mistake(
        "no_intercept",
        lambda a, b, x: b * x,
        "Your predictions leave out the intercept, so the line always goes through the origin.",
    ),
    Mistake(
        "theta_swapped",
        lambda a, b, x: line(b, a, x),
        f"You have the intercept and the slope the wrong way round. {WHICH}",
    ),
    Mistake(
        "no_prediction",
        lambda a, b, x: x,
        "You use x itself where the line's prediction belongs, so theta plays no part.",
    ),
    *(
        Mistake(
            "position_for_value",
            lambda a, b, x, first=first: line(a, b, first + np.arange(len(x))),
            "Your predictions use each example's position (0, 1, 2, …) in place of its x.",
        )
        for first in (0, 1)
    ),
    Mistake(
        "whole_numbers",
        lambda a, b, x: np.trunc(line(a, b, x)),
        "Your predictions lose their fractions.",
    ),
]

ERRORS = [
    Mistake(
        "unbracketed",
        lambda h, a, b, x, y: a - b * x - y,
        "Only one of the prediction's two terms is subtracted. When you take a whole "
        "prediction from y, it needs brackets round it: `9 - 2 + 3` is not `9 - (2 + 3)`.",
    ),
    Mistake(
        "no_y",
        lambda h, a, b, x, y: h,
        "You use the predictions themselves where their errors belong: y plays no part.",
    ),
    Mistake(
        "swapped_arguments",
        lambda h, a, b, x, y: line(a, b, y) - x,
        "Your errors have x and y the wrong way round. Check the order of the arguments in any "
        "call that you make, too.",
    ),
    Mistake(
        "mean_for_y",
        lambda h, a, b, x, y: h - y.mean(),
        "You compare each prediction with the mean of y, not with its own example's y.",
    ),
    Mistake("every_pair", lambda h, a, b, x, y: h - y[:, None], EVERY_PAIR),
    # The mean of the table divides by m once more, whether its entries are squared or not.
    *(
        Mistake("every_pair", lambda h, a, b, x, y, p=p: (h[:, None] - y) / len(x) ** p, EVERY_PAIR)
        for p in (0, 1, 0.5)
    ),
]

TOTALS = [
    Mistake(
        "divides_in_loop",
        lambda terms, d: reduce(lambda s, t: (s + t) / d, terms, 0.0),
        "You divide the running total on every pass of the loop, so the early examples are "
        "divided again and again. Divide once, after the loop.",
    ),
    Mistake(
        "not_summed",
        lambda terms, d: terms / d,
        "You have a value for each example, and never add them up.",
    ),
]
