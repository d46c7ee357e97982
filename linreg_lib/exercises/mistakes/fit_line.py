"""Ways to get `fit_line` wrong. The slope is judged first, then the intercept given that slope."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...checks.diagnosis.any_exercise import OF_THE_RESULT
from ...checks.diagnosis.lookalikes import best_formula, fraction
from ...checks.evidence import Evidence
from ...checks.exercise import Cause, Mistake
from ...checks.values import flat
from ...least_squares import fit_line, fit_slope
from ...model import predict
from ...support.inputs import Array
from .fit_slope import SHORTCUTS


def slope(
    x: Array,
    y: Array,
    top: Callable[..., Any] = lambda x, y, dx, dy: dx @ dy,
    bottom: Callable[..., Any] = lambda x, y, dx, dy: dx @ dx,
) -> Any:
    deviations = x - x.mean(), y - y.mean()
    return top(x, y, *deviations) / bottom(x, y, *deviations)


def intercept(x: Array, y: Array, b: float | Array) -> Any:
    return y.mean() - b * x.mean()


def shortcut(a: Array, b: Array, k: float) -> float:
    """Return Σab − k ā b̄, which is the sum of products of deviations only when k is m."""
    return float(a @ b - k * a.mean() * b.mean())


def unbracketed(way: Callable[..., float], power: int, x: Array, y: Array) -> float:
    """Combine the four terms of the slope's formula, written with means, sums or m times sums."""
    means = np.array([(x * y).mean(), x.mean() * y.mean(), (x * x).mean(), x.mean() ** 2])
    return way(*means * len(x) ** power)


def normal_equations(x: Array, y: Array, invert: Callable[[Array], Array]) -> Array:
    design = np.vander(x, 2, increasing=True)
    return np.asarray(invert(design.T @ design) @ design.T @ y)


IN_THE_SUM = (
    "The correction for the means is m times too large. Either it sits inside the sum, and so is "
    "subtracted once for every example, or it is made of sums where it needs a division by m."
)
ONCE = (
    "You subtract a product of means from a sum. The two are on different scales: one has been "
    "divided by m and the other has not. (The mean of a dot product is still a sum.)"
)
IS_MEAN = (
    "Your intercept is the mean of y, which is the line's height at x̄, not at x = 0. The slope's "
    "term is missing, or is zero because x has already been centred."
)
MEAN_POINT = "The best line passes through the point (x̄, ȳ): use that to find the intercept."

TOPS = [
    Mistake(
        "not_centred",
        lambda x, y, dx, dy: x @ y,
        "The numerator of your slope uses x and y as they are, without their means taken off.",
    ),
    Mistake("correction_in_sum", lambda x, y, dx, dy: shortcut(x, y, len(x) ** 2), IN_THE_SUM),
    Mistake("sum_less_means", lambda x, y, dx, dy: shortcut(x, y, 1), ONCE),
    Mistake("sum_less_means", lambda x, y, dx, dy: shortcut(x, y, 1) * len(x), ONCE),
]

BOTTOMS = [
    Mistake(
        "over_yy",
        lambda x, y, dx, dy: dy @ dy,
        "Your slope divides by the spread of y where it needs that of x, which gives the "
        "slope for predicting x from y.",
    ),
    Mistake(
        "not_centred",
        lambda x, y, dx, dy: x @ x,
        "The denominator of your slope uses x as it is, without its mean taken off.",
    ),
    Mistake("correction_in_sum", lambda x, y, dx, dy: shortcut(x, x, len(x) ** 2), IN_THE_SUM),
    Mistake("sum_less_means", lambda x, y, dx, dy: shortcut(x, x, 1), ONCE),
    *(
        Mistake(
            "square_misplaced",
            bottom,
            "In the denominator of your slope a square is missing or in the wrong place. Σx² "
            "and (Σx)² differ, and a deviation needs brackets before it is squared.",
        )
        for bottom in (
            lambda x, y, dx, dy: (x - x.mean() ** 2).sum(),
            lambda x, y, dx, dy: x @ x - x.sum(),
            lambda x, y, dx, dy: x @ x - x.mean(),
            lambda x, y, dx, dy: x @ x * (1 - 1 / len(x)),
            lambda x, y, dx, dy: x.sum() ** 2 * (1 - 1 / len(x)),
        )
    ),
    *(
        Mistake(
            "square_root",
            bottom,
            "Your slope divides by a standard deviation, or some other root, where the formula "
            "has no root.",
        )
        for bottom in (
            lambda x, y, dx, dy: np.sqrt(dx @ dx),
            lambda x, y, dx, dy: x.std() * len(x),
            lambda x, y, dx, dy: x.std(ddof=1) * (len(x) - 1),
            lambda x, y, dx, dy: x.std() * (len(x) - 1),
        )
    ),
]

SLOPES = [
    Mistake(
        "through_origin",
        fit_slope,
        "Your slope is that of the best line through the origin. With an intercept in the "
        "model, the slope depends on how x and y vary about their means.",
    ),
    *SHORTCUTS,
    Mistake(
        "upside_down", lambda x, y: 1 / slope(x, y), "The fraction for your slope is upside down."
    ),
    Mistake(
        "slope_is_one",
        lambda x, y: 1.0,
        "Your slope is always 1, so y never enters it, or you divide something by itself. In "
        "the table from `np.cov`, the diagonal holds the variances.",
    ),
    *(
        Mistake(
            "fraction_unbracketed",
            partial(unbracketed, way, power),
            "In your slope, only a piece of the numerator is divided, or you divide by only a "
            "piece of the denominator. Each needs brackets round the whole of it.",
        )
        for way in (
            lambda a, b, c, d: a - b / (c - d),
            lambda a, b, c, d: (a - b) / c - d,
            lambda a, b, c, d: a - b / c - d,
        )
        for power in (0, 1, 2)
    ),
    Mistake(
        "medians",
        lambda x, y: fit_slope(x - np.median(x), y - np.median(y)),
        "You measure x and y from their medians. Least squares uses the means.",
    ),
    Mistake(
        "whole_numbers",
        lambda x, y: fit_slope(x - x.mean() // 1, y - y.mean() // 1),
        "Your means have lost their fractions, as they do with `//` or `int`.",
    ),
    *(
        Mistake(
            name, lambda x, y, change=change: change(slope(x, y)), reason.replace("result", "slope")
        )
        for name, change, reason in OF_THE_RESULT
    ),
    *fraction(slope, TOPS, BOTTOMS),
]

FACTORS = [
    *(
        Mistake(
            "mixed_divisors",
            factor,
            "One half of your slope divides by m − 1 and the other by m. `np.cov` uses m − 1 and "
            "`np.var` uses m, unless you set `ddof`.",
        )
        for factor in (lambda m: m / (m - 1), lambda m: (m - 1) / m)
    ),
    *(
        Mistake(
            "sum_and_mean",
            factor,
            "One half of your slope is a sum and the other a mean, so it is out by a factor of "
            "about m. Treat both alike.",
        )
        for factor in (lambda m: m, lambda m: 1 / m, lambda m: m - 1, lambda m: 1 / (m - 1))
    ),
]

INTERCEPT_FAULTS: list[tuple[Any, ...]] = [
    (
        "intercept_sign",
        "Your intercept adds the slope's term instead of subtracting it.",
        lambda x, y, b: y.mean() + b * x.mean(),
    ),
    (
        "no_intercept",
        "Your intercept is always zero. (If you centre x and y, take their means before you do.)",
        lambda x, y, b: 0.0,
    ),
    ("intercept_is_mean", IS_MEAN, lambda x, y, b: y.mean()),
    (
        "intercept_means_mixed",
        "Your intercept mixes up the means of x and y.",
        lambda x, y, b: x.mean() - b * y.mean(),
        lambda x, y, b: y.mean() * (1 - b),
        lambda x, y, b: x.mean() * (1 - b),
    ),
    (
        "intercept_from_sums",
        "Your intercept uses a sum where it needs a mean: check what is divided by m.",
        lambda x, y, b: y.sum() - b * x.sum(),
        lambda x, y, b: y.sum() - b * x.mean(),
        lambda x, y, b: y.mean() - b * x.sum(),
    ),
    (
        "intercept_from_one_point",
        "Your intercept puts the line through one of the examples.",
        lambda x, y, b: y[0] - b * x[0],
        lambda x, y, b: y[-1] - b * x[-1],
        lambda x, y, b: y[x.argmin()] - b * x.min(),
    ),
    (
        "intercept_from_medians",
        "Your intercept uses medians.",
        lambda x, y, b: np.median(y) - b * np.median(x),
        lambda x, y, b: np.median(y - b * x),
    ),
]
INTERCEPTS = [
    Mistake(name, gives, f"{fault} {MEAN_POINT}")
    for name, fault, *ways in INTERCEPT_FAULTS
    for gives in ways
]

MISTAKES = [
    Mistake("intercept_is_mean", lambda x, y: (y.mean(), slope(x, y)), IS_MEAN),
    Mistake(
        "returns_predictions",
        lambda x, y: predict(fit_line(x, y), x),
        "You return the fitted line's predictions. Return its two parameters.",
    ),
    *(
        Mistake(
            "parabola",
            lambda x, y, keep=keep: np.polyfit(x, y, 2)[keep],
            "You fit a parabola. A straight line is a polynomial of degree 1.",
        )
        for keep in ([0, 1, 2], [2, 1, 0], [2, 1], [1, 0], [0, 1])
    ),
    Mistake(
        "not_inverted",
        partial(normal_equations, invert=np.array),
        "You multiply by the matrix of the equations instead of solving them.",
    ),
    Mistake(
        "not_inverted",
        partial(normal_equations, invert=np.reciprocal),
        "You take one over each entry of a matrix, which is not its inverse.",
    ),
    Mistake(
        "covariance_matrix",
        lambda x, y: [intercept(x, y, b := np.cov(x, y) / x.var(ddof=1)), b],
        "`np.cov` returns a 2 × 2 table, and you use all of it. Pick out the entry you need.",
    ),
    Mistake(
        "through_origin",
        fit_slope,
        "You return one number, the slope of the best line through the origin. This line has an "
        "intercept to find as well.",
    ),
]


def slope_then_intercept(evidence: Evidence) -> Cause | None:
    """Explain each of the two values, allowing for a slope that comes first."""
    values = [trial.outcome.value for trial in evidence.trials]
    if not all(isinstance(value, list) and len(value) == 2 for value in values):
        return None
    if all(evidence.close(trial.got, np.array(trial.wanted)) for trial in evidence.trials):
        return None  # only the shape is wrong
    if any(flat(b).size != 1 for _, b in values):
        return Cause(
            "slope_is_array",
            "Your slope is an array, not one number. Its numerator and its denominator must each "
            "come down to a single number before you divide.",
        )
    cause = _explain(evidence, values)
    if (cause is None or cause.name is None) and evidence.well_formed():
        other = _explain(evidence, [value[::-1] for value in values])
        if other and other.name:
            return Cause("swapped", "You return the slope first. The intercept comes first.").also(
                other
            )
    return cause


def _explain(evidence: Evidence, values: list[Any]) -> Cause | None:
    pairs = list(zip(evidence.trials, values, strict=True))
    slopes = evidence.about("slope", slope, [(t.args, t.m, b) for t, (_, b) in pairs])
    intercepts = evidence.about(
        "intercept", intercept, [([*t.args, *flat(b)[:1]], t.m, a) for t, (a, b) in pairs]
    )
    sizes = np.abs(flat([b for _, b in values]))
    if np.all(~(sizes < 1e9) | (sizes < 1e-9)):
        return Cause(
            "deviations_cancel",
            "Your slope is zero, huge or nan, as happens when a sum in it comes to zero. "
            "Print the top and the bottom of your fraction. The mean of the squares is not the "
            "square of the mean, and deviations from a mean add up to zero unless you multiply or "
            "square them first.",
        )
    intercept_cause = best_formula(intercepts, INTERCEPTS) if intercepts.failures else None
    if not slopes.failures:
        return intercept_cause and intercept_cause._replace(
            reason=f"Your slope is right. {intercept_cause.reason}"
        )
    if slope_cause := best_formula(slopes, SLOPES, FACTORS):
        return slope_cause.also(intercept_cause)
    if not intercepts.failures:
        return Cause(None, "Your intercept follows rightly from your slope. The slope is at fault.")
    return None
