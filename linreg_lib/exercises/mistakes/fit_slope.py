"""Ways to go wrong in `fit_slope(x, y)`: one sum over another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...checks.diagnosis.lookalikes import fraction
from ...checks.exercise import Mistake
from ...least_squares import fit_line, fit_slope
from ...model import cost
from ...support.inputs import Array


def formula(
    x: Array,
    y: Array,
    top: Callable[..., Any] = lambda x, y: x @ y,
    bottom: Callable[..., Any] = lambda x, y: x @ x,
) -> Any:
    return top(x, y) / bottom(x, y)


DERIVE = "Set dJ/dθ₁ to zero again, and see which sum multiplies θ₁."
EACH = (
    "You find a slope for each example and then combine those. Least squares does its sums first, "
    "and divides once."
)

TOPS = [
    Mistake(
        "product_of_sums",
        lambda x, y: x.sum() * y.sum(),
        "In the numerator you sum x and y separately, then multiply. A product of sums is not "
        "a sum of products.",
    ),
    Mistake(
        "centred",
        lambda x, y: (x - x.mean()) @ y,
        "You subtract means. That belongs to a line with an intercept, and this one has none.",
    ),
]

BOTTOMS = [
    Mistake(
        "over_yy",
        lambda x, y: y @ y,
        "Your denominator is built from y, which gives the slope for predicting x from y. "
        f"{DERIVE}",
    ),
    Mistake(
        "square_of_sum",
        lambda x, y: x.sum() ** 2,
        "In the denominator you sum x and then square. The square of a sum is not the sum of "
        "the squares: check where the bracket closes.",
    ),
    *(
        Mistake(
            "not_squared",
            lambda x, y, k=k: k * x.sum(),
            "The x in your denominator is not squared. In Python `* 2` doubles and `** 2` squares.",
        )
        for k in (1, 2)
    ),
    Mistake(
        "centred",
        lambda x, y: (x - x.mean()) @ x,
        "Your denominator subtracts the mean of x, as a variance does. That belongs to a line "
        "with an intercept, and this one has none.",
    ),
]

SHORTCUTS = [
    Mistake(
        "ratio_of_sums",
        lambda x, y: y.sum() / x.sum(),
        "Your slope is the total of y over the total of x. That line goes through the mean "
        "point, but it does not have the least squared error. An x cannot be cancelled from "
        "inside two sums, and a sum of products is not a product of sums.",
    ),
    *(
        Mistake("mean_of_ratios", lambda x, y, f=f: f(y / x), EACH)
        for f in (np.mean, np.sum, np.median)
    ),
    Mistake(
        "two_points",
        lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0]),
        "Your slope joins the first point to the last. It should use every example.",
    ),
    Mistake(
        "two_points",
        lambda x, y: (y[x.argmax()] - y[x.argmin()]) / np.ptp(x),
        "Your slope joins the leftmost point to the rightmost. It should use every example.",
    ),
    Mistake(
        "mean_of_slopes",
        lambda x, y: np.mean(np.diff(y) / np.diff(x)),
        "You average the slopes between neighbouring points. That is not least squares, and "
        "it depends on the order of the examples.",
    ),
    Mistake(
        "correlation",
        lambda x, y: np.corrcoef(x, y)[0, 1],
        "Your slope is the correlation of x and y. That has no units and lies between −1 and "
        "1, while a slope is in units of y per unit of x.",
    ),
]

MISTAKES = [
    Mistake(
        "centred",
        lambda x, y: fit_line(x, y)[1],
        "That is the slope of the best line with an intercept, which is what you get from "
        "subtracting the means or from `np.polyfit`. This line must pass through the origin.",
    ),
    Mistake(
        "centred",
        fit_line,
        "You fit a line with an intercept. This one passes through the origin, so there is "
        "one number to find.",
    ),
    *SHORTCUTS,
    *fraction(formula, TOPS, BOTTOMS),
    Mistake(
        "returns_predictions",
        lambda x, y: fit_slope(x, y) * x,
        "You return the fitted line's predictions. Return its slope.",
    ),
    Mistake(
        "returns_cost",
        lambda x, y: cost((0, fit_slope(x, y)), x, y),
        "You return the least cost. Return the slope at which the cost is least.",
    ),
]

FACTORS = [
    Mistake(
        "sum_over_mean",
        lambda m: m,
        "Your slope is m times too large: the denominator is averaged and the numerator is "
        "not. A dot product is already a sum, and the mean of that one number changes nothing.",
    ),
]
