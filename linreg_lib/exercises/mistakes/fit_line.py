"""Ways to get `fit_line` wrong. The slope is judged first, then the intercept given that slope."""

from collections.abc import Callable
from typing import Any

from ...checks.diagnosis.lookalikes import best_formula, fraction
from ...checks.evidence import Evidence
from ...checks.exercise import Cause, Mistake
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


def intercept(x: Array, y: Array, b: float) -> Any:
    return y.mean() - b * x.mean()


def less_means(a: Array, b: Array) -> Any:
    """Return Σab − ā b̄. The sum of the products of the deviations is Σab − m ā b̄."""
    return a @ b - a.mean() * b.mean()


ONCE = (
    "You subtract a product of means from a sum. The two are on different scales: one has been "
    "divided by m and the other has not."
)
SQUARES = "The denominator of your slope treats Σx² and (Σx)² as the same thing. They differ."
IS_MEAN = "Your intercept is the mean of y, which is the line's height at x̄, not at x = 0."
MEAN_POINT = "The best line passes through the point (x̄, ȳ): use that to find the intercept."

TOPS = [
    Mistake(
        "not_centred",
        lambda x, y, dx, dy: x @ y,
        "The numerator of your slope has the products of x and y, but nothing to subtract.",
    ),
    Mistake("sum_less_means", lambda x, y, dx, dy: less_means(x, y), ONCE),
    Mistake("sum_less_means", lambda x, y, dx, dy: less_means(x, y) * len(x), ONCE),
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
    Mistake("sum_less_means", lambda x, y, dx, dy: less_means(x, x), ONCE),
    Mistake("square_misplaced", lambda x, y, dx, dy: x @ x * (1 - 1 / len(x)), SQUARES),
    Mistake("square_misplaced", lambda x, y, dx, dy: x.sum() ** 2 * (1 - 1 / len(x)), SQUARES),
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
    *fraction(slope, TOPS, BOTTOMS),
]

FACTORS = [
    *(
        Mistake(
            "mixed_divisors",
            factor,
            "One part of your fraction divides by m − 1, the other by m. `np.cov` uses m − 1 and "
            "`np.var` uses m, unless you set `ddof`.",
        )
        for factor in (lambda m: m / (m - 1), lambda m: (m - 1) / m)
    ),
    *(
        Mistake(
            "sum_and_mean",
            factor,
            "One part of your fraction is a sum and the other a mean, so it is out by a factor of "
            "about m. Treat both alike.",
        )
        for factor in (lambda m: m, lambda m: 1 / m, lambda m: m - 1, lambda m: 1 / (m - 1))
    ),
]

INTERCEPTS = [
    Mistake(
        "intercept_sign",
        lambda x, y, b: intercept(x, y, -b),
        f"Your intercept adds the slope's term instead of subtracting it. {MEAN_POINT}",
    ),
    Mistake("no_intercept", lambda x, y, b: 0.0, f"Your intercept is always zero. {MEAN_POINT}"),
    Mistake("intercept_is_mean", lambda x, y, b: y.mean(), f"{IS_MEAN} {MEAN_POINT}"),
    Mistake(
        "intercept_means_mixed",
        lambda x, y, b: intercept(y, x, b),
        f"Your intercept mixes up the means of x and y. {MEAN_POINT}",
    ),
    Mistake(
        "intercept_from_one_point",
        lambda x, y, b: y[0] - b * x[0],
        f"Your intercept puts the line through the first example. {MEAN_POINT}",
    ),
]

MISTAKES = [
    Mistake("intercept_is_mean", lambda x, y: (y.mean(), slope(x, y)), IS_MEAN),
    Mistake(
        "returns_predictions",
        lambda x, y: predict(fit_line(x, y), x),
        "You return the fitted line's predictions. Return its two parameters.",
    ),
    Mistake(
        "through_origin",
        fit_slope,
        "You return one number, the slope of the best line through the origin. This line has an "
        "intercept to find as well.",
    ),
]


def slope_then_intercept(evidence: Evidence) -> Cause | None:
    """Explain the slope, and then the intercept that should follow from the learner's slope."""
    if not evidence.well_formed():
        return None
    slope_calls, intercept_calls = [], []
    for trial in evidence.trials:
        their_intercept, their_slope = trial.outcome.value
        slope_calls.append((trial.args, trial.m, their_slope))
        intercept_calls.append(([*trial.args, their_slope], trial.m, their_intercept))
    slopes = evidence.about("slope", slope, slope_calls)
    intercepts = evidence.about("intercept", intercept, intercept_calls)
    intercept_cause = best_formula(intercepts, INTERCEPTS)
    if not slopes.failures:
        return intercept_cause and intercept_cause._replace(
            reason=f"Your slope is right. {intercept_cause.reason}"
        )
    if slope_cause := best_formula(slopes, SLOPES, FACTORS):
        return slope_cause.also(intercept_cause)
    if not intercepts.failures and all(trial.finite for trial in evidence.trials):
        return Cause(None, "Your intercept is right for your slope. The slope is at fault.")
    return None
