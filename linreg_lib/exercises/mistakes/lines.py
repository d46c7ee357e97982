"""Ways to get a prediction, its error or a sum wrong. Several exercises share these steps."""

from functools import reduce

import numpy as np

from ...checks.exercise import Mistake
from ...support.inputs import Array

WHICH = "`theta[0]` is the intercept and `theta[1]` is the slope."
OWN_X = "Each prediction should use its own example's x."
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
        lambda a, b, x: b + a * x,
        f"You have the intercept and the slope the wrong way round. {WHICH}",
    ),
    Mistake("no_slope", lambda a, b, x: a + x, "Your predictions leave out the slope."),
    Mistake("no_x", lambda a, b, x: a + b + 0 * x, "Your predictions leave out x."),
    Mistake(
        "intercept_only",
        lambda a, b, x: a + 0 * x,
        "Your predictions are the intercept alone: the term with x in it is missing.",
    ),
    Mistake(
        "no_prediction",
        lambda a, b, x: x,
        "You use x itself where the line's prediction belongs, so theta plays no part.",
    ),
    Mistake("one_theta_twice", lambda a, b, x: a + a * x, f"You use `theta[0]` twice. {WHICH}"),
    Mistake("one_theta_twice", lambda a, b, x: b + b * x, f"You use `theta[1]` twice. {WHICH}"),
    Mistake(
        "intercept_as_slope",
        lambda a, b, x: a * x,
        f"You use `theta[0]` as the slope, and have no intercept. {WHICH}",
    ),
    Mistake(
        "intercept_times_x",
        lambda a, b, x: (a + b) * x,
        "In your predictions x multiplies the intercept as well as the slope. Check the brackets.",
    ),
    Mistake(
        "slope_times_intercept",
        lambda a, b, x: b * (a + x),
        "In your predictions the slope multiplies the intercept as well as x. Check the brackets.",
    ),
    Mistake(
        "intercept_multiplied",
        lambda a, b, x: a * b * x,
        "Your predictions multiply by the intercept. It should shift the line, not scale it.",
    ),
    Mistake(
        "slope_added",
        lambda a, b, x: a + b + x,
        "Your predictions add the slope to x. It should scale x, not shift it.",
    ),
    Mistake(
        "operators_swapped",
        lambda a, b, x: a * b + x,
        "Your predictions multiply the two parameters together, and only add x.",
    ),
    Mistake(
        "slope_subtracted",
        lambda a, b, x: a - b * x,
        "Your predictions subtract the slope's term, so the line tilts the wrong way. If you "
        "subtract y in the same expression, check the signs and brackets there.",
    ),
    Mistake(
        "intercept_subtracted",
        lambda a, b, x: b * x - a,
        "Your predictions subtract the intercept, which shifts the line the wrong way.",
    ),
    *(
        Mistake(
            "power_for_product",
            power,
            "Your predictions raise something to a power, which makes a curve. `**` is a power "
            "and `*` is a product.",
        )
        for power in (
            lambda a, b, x: a + b**x,
            lambda a, b, x: a + x**b,
            lambda a, b, x: a + b * x**2,
            lambda a, b, x: a + (b * x) ** 2,
        )
    ),
    *(
        Mistake("slope_divides", quotient, "Your predictions divide where they should multiply.")
        for quotient in (lambda a, b, x: a + x / b, lambda a, b, x: a + b / x)
    ),
    *(
        Mistake(
            "position_for_value",
            position,
            "Your predictions use each example's position (0, 1, 2, …) in place of its x.",
        )
        for position in (
            lambda a, b, x: a + b * np.arange(len(x)),
            lambda a, b, x: a + b * np.arange(1, len(x) + 1),
        )
    ),
    *(
        Mistake(
            "one_x_for_all", one, f"Every prediction of yours uses the same element of x. {OWN_X}"
        )
        for one in (
            lambda a, b, x: a + b * x[0] + 0 * x,
            lambda a, b, x: a + b * x[1] + 0 * x,
            lambda a, b, x: a + b * x[-1] + 0 * x,
        )
    ),
    *(
        Mistake("x_combined", one, f"You sum or average x before predicting. {OWN_X}")
        for one in (
            lambda a, b, x: a + b * x.sum() + 0 * x,
            lambda a, b, x: a + b * x.mean() + 0 * x,
        )
    ),
    Mistake(
        "inverse",
        lambda a, b, x: (x - a) / b,
        "You solve the line's equation for x. Here x is given, and y is to be predicted.",
    ),
    Mistake(
        "whole_numbers",
        lambda a, b, x: np.trunc(a + b * x),
        "Your predictions lose their fractions. `//`, `int` and storing into an array of integers "
        "all do that.",
    ),
    Mistake(
        "rounded",
        lambda a, b, x: np.round(a + b * x),
        "You round the predictions. Keep them in full.",
    ),
]

ERRORS = [
    Mistake(
        "unbracketed",
        lambda h, a, b, x, y: a - b * x - y,
        "Only one of the prediction's two terms is subtracted. When you take a whole "
        "prediction from y, it needs brackets round it: `c - a + b` is not `c - (a + b)`.",
    ),
    Mistake(
        "y_added",
        lambda h, a, b, x, y: h + y,
        "You add y to the prediction. An error is the difference between them.",
    ),
    Mistake(
        "no_y",
        lambda h, a, b, x, y: h,
        "You use the predictions themselves where their errors belong: y plays no part.",
    ),
    Mistake(
        "x_for_y",
        lambda h, a, b, x, y: h - x,
        "You compare the predictions with x. They are predictions of y.",
    ),
    Mistake(
        "y_for_x",
        lambda h, a, b, x, y: a + b * y - y,
        "You make the predictions from y. They should come from x.",
    ),
    Mistake(
        "swapped_arguments",
        lambda h, a, b, x, y: a + b * y - x,
        "Your errors have x and y the wrong way round. Check the order of the arguments in any "
        "call that you make, too.",
    ),
    Mistake(
        "y_inside_brackets",
        lambda h, a, b, x, y: h - b * y,
        "The slope multiplies y as well as x. Finish the prediction before you subtract.",
    ),
    Mistake(
        "mean_for_y",
        lambda h, a, b, x, y: h - y.mean(),
        "You compare each prediction with the mean of y, not with its own example's y.",
    ),
    Mistake(
        "mean_for_prediction",
        lambda h, a, b, x, y: y.mean() - y,
        "You compare y with its own mean, not with the line's predictions.",
    ),
    *(
        Mistake(
            "one_y_for_all",
            one,
            "You compare every prediction with the same element of y, not each with its own.",
        )
        for one in (lambda h, a, b, x, y: h - y[0], lambda h, a, b, x, y: h - y[-1])
    ),
    Mistake("every_pair", lambda h, a, b, x, y: h[:, None] - y, EVERY_PAIR),
    Mistake("every_pair", lambda h, a, b, x, y: h - y[:, None], EVERY_PAIR),
    # The mean of the table divides by m once more, whether its entries are squared or not.
    *(
        Mistake("every_pair", lambda h, a, b, x, y, p=p: (h[:, None] - y) / len(x) ** p, EVERY_PAIR)
        for p in (1, 0.5)
    ),
    Mistake(
        "predictions_summed",
        lambda h, a, b, x, y: h.sum() - y,
        "You compare each y with the sum of all the predictions, not with its own. A dot product "
        "sums as well as multiplies.",
    ),
    Mistake(
        "running_total",
        lambda h, a, b, x, y: h.cumsum() - y,
        "Each prediction is added to the ones before it. Start afresh for each example.",
    ),
    Mistake(
        "running_total",
        lambda h, a, b, x, y: (h - y).cumsum(),
        "Each error is added to the ones before it. Start afresh for each example.",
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
        "divides_in_loop",
        lambda terms, d: reduce(lambda s, t: (s + t) / len(terms), terms, 0.0) * len(terms) / d,
        "You divide the running total by m on every pass of the loop. Divide once, after it.",
    ),
    Mistake(
        "total_doubles",
        lambda terms, d: reduce(lambda s, t: 2 * s + t, terms, 0.0) / d,
        "Your running total is added to itself on every pass. `s += t` already includes `s`.",
    ),
    Mistake(
        "total_of_totals",
        lambda terms, d: terms.cumsum().sum() / d,
        "You add up the running totals, so the early examples are counted many times.",
    ),
    Mistake(
        "not_summed",
        lambda terms, d: terms / d,
        "You have a value for each example, and never add them up.",
    ),
    Mistake(
        "product",
        lambda terms, d: terms.prod() / d,
        "You multiply the examples' terms together. Σ means add them.",
    ),
    Mistake(
        "largest",
        lambda terms, d: terms.max() * len(terms) / d,
        "You take the largest of the examples' terms. Every example should add its share.",
    ),
    Mistake(
        "median",
        lambda terms, d: (
            np.sort(terms)[[(len(terms) - 1) // 2, len(terms) // 2]].mean() * len(terms) / d
        ),
        "You take the median of the examples' terms. Every example should add its share.",
    ),
]
