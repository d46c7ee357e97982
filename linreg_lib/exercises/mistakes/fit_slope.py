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
FROM_ZERO = "One of your sums is 1 too large. A running total starts at zero."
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
        "product_of_sums",
        lambda x, y: x.mean() * y.sum(),
        "In the numerator you average x and y separately, then multiply. Multiply first.",
    ),
    Mistake("numerator", lambda x, y: y.sum(), "Your numerator sums y alone: x has dropped out."),
    Mistake("numerator", lambda x, y: x.sum(), "Your numerator sums x alone: y has dropped out."),
    Mistake(
        "numerator",
        lambda x, y: (x + y).sum(),
        "Your numerator adds x and y where it should multiply.",
    ),
    *(
        Mistake("numerator", squared, "Your numerator has a square in it that should not be there.")
        for squared in (
            lambda x, y: y @ y,
            lambda x, y: x @ y**2,
            lambda x, y: x**2 @ y,
            lambda x, y: x**2 @ y**2,
            lambda x, y: (x @ y) ** 2,
        )
    ),
    Mistake(
        "centred",
        lambda x, y: (x - x.mean()) @ y,
        "You subtract means. That belongs to a line with an intercept, and this one has none.",
    ),
    Mistake(
        "not_summed",
        lambda x, y: x * y,
        "Your numerator is still an array, with a value for each example: it is never summed.",
    ),
    Mistake(
        "overwritten",
        lambda x, y: x[-1] * y[-1],
        "Your numerator holds only the last example's term. Add to it on each pass of the loop.",
    ),
    Mistake("starts_at_one", lambda x, y: x @ y + 1, FROM_ZERO),
    Mistake(
        "numerator",
        lambda x, y: (x**y).sum(),
        "Your numerator raises x to a power. `**` is a power and `*` is a product.",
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
    Mistake(
        "square_of_sum",
        lambda x, y: x.sum() * x.mean(),
        "In the denominator you average x and then square. Square first.",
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
        "square_root",
        lambda x, y: np.sqrt(x @ x),
        "Your denominator has a square root in it, perhaps inside a norm.",
    ),
    Mistake(
        "correlation",
        lambda x, y: np.sqrt((x @ x) * (y @ y)),
        "You divide by the sizes of both x and y, which gives a correlation, not a slope.",
    ),
    Mistake("denominator", lambda x, y: y.sum(), f"Your denominator sums y. {DERIVE}"),
    Mistake("denominator", lambda x, y: len(x), f"Your denominator is just m. {DERIVE}"),
    Mistake(
        "denominator", lambda x, y: x.sum() * y.sum(), f"Your denominator has y in it. {DERIVE}"
    ),
    Mistake(
        "no_division",
        lambda x, y: 1,
        "Your result is the numerator alone. If you do divide, check the brackets: Python "
        "reads `a / b * b` as `(a / b) * b`.",
    ),
    Mistake(
        "multiplied", lambda x, y: 1 / (x @ x), "You multiply the two sums instead of dividing."
    ),
    Mistake(
        "centred",
        lambda x, y: (x - x.mean()) @ x,
        "Your denominator subtracts the mean of x, as a variance does. That belongs to a line "
        "with an intercept, and this one has none.",
    ),
    Mistake(
        "not_summed",
        lambda x, y: x * x,
        "Your denominator is still an array, with a value for each example: it is never summed.",
    ),
    Mistake(
        "overwritten",
        lambda x, y: x[-1] ** 2,
        "Your denominator holds only the last example's term. Add to it on each pass of the loop.",
    ),
    Mistake("starts_at_one", lambda x, y: x @ x + 1, FROM_ZERO),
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
        "Your slope joins the first point to the last. Every example should have a say.",
    ),
    Mistake(
        "two_points",
        lambda x, y: (y[x.argmax()] - y[x.argmin()]) / np.ptp(x),
        "Your slope joins the leftmost point to the rightmost. Every example should have a say.",
    ),
    Mistake(
        "two_points",
        lambda x, y: np.ptp(y) / np.ptp(x),
        "Your slope is the range of y over the range of x. Every example should have a say.",
    ),
    Mistake(
        "one_point",
        lambda x, y: y.max() / x.max(),
        "Your slope is the largest y over the largest x. Every example should have a say.",
    ),
    Mistake(
        "running_slopes",
        lambda x, y: (np.cumsum(x * y) / np.cumsum(x * x)).sum(),
        "You divide inside the loop and add up the results. Finish both sums, then divide.",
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
    Mistake(
        "not_summed",
        lambda x, y: y / x,
        "You return a slope for each example. Sum the numerator and the denominator first, "
        "and divide once.",
    ),
    *fraction(formula, TOPS, BOTTOMS),
    Mistake(
        "no_correlation",
        lambda x, y: np.sqrt((y @ y) / (x @ x)),
        "You compare the overall sizes of y and x, so no x ever meets its own y.",
    ),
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
    Mistake(
        "subtracted", lambda x, y: x @ y - x @ x, "You subtract the two sums instead of dividing."
    ),
    *(
        Mistake(
            "upside_down",
            ratio,
            f"You divide x by y, and a slope is in units of y per unit of x. {DERIVE}",
        )
        for ratio in (lambda x, y: x.sum() / y.sum(), lambda x, y: np.mean(x / y))
    ),
    Mistake(
        "horizontal",
        lambda x, y: 1 / fit_slope(y, x),
        "Your line makes the errors in x least. Errors are measured vertically, in y.",
    ),
    Mistake(
        "returns_intercept",
        lambda x, y: fit_line(x, y)[0],
        "You fit a line with an intercept, and return the intercept. This line passes through the "
        "origin, and its slope is wanted.",
    ),
]

FACTORS = [
    Mistake(
        "mean_over_sum",
        lambda m: 1 / m,
        "Your slope is m times too small: the numerator is averaged and the denominator is "
        "not, or you divide by m at the end. Treat both alike.",
    ),
    Mistake(
        "sum_over_mean",
        lambda m: m,
        "Your slope is m times too large: the denominator is averaged and the numerator is "
        "not. A dot product is already a sum, and the mean of that one number changes nothing.",
    ),
    *(
        Mistake(
            "stray_two",
            lambda m, k=k: k,
            "Your slope is out by a factor of 2. The 2 from differentiating the square, and the "
            "½ in J, apply to both sums alike.",
        )
        for k in (2, 1 / 2)
    ),
    Mistake(
        "sign",
        lambda m: -1,
        "Your slope has the wrong sign. A term changes sign when it crosses the equals sign.",
    ),
]
