"""The calculus solutions: set the derivatives of J to zero and solve."""

from numpy.typing import ArrayLike

from .support.inputs import as_examples
from .support.sums import dot, moments


def fit_slope(x: ArrayLike, y: ArrayLike) -> float:
    """Return the slope of the best line through the origin, Σxy / Σx²."""
    x, y = as_examples(x, y)
    sum_of_squares = dot(x, x)
    if sum_of_squares == 0:
        raise no_single_line(0)
    return dot(x, y) / sum_of_squares


def fit_line(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """Return (θ₀, θ₁) of the best line: θ₁ = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² and θ₀ = ȳ − θ₁x̄."""
    x, y = as_examples(x, y)
    mean_x, mean_y, variance, covariance = moments(x, y)
    if variance == 0:
        raise no_single_line(x[0])
    theta1 = covariance / variance
    theta0 = mean_y - theta1 * mean_x
    if abs(theta0) < abs(mean_y) / 1000:
        # That subtraction cancelled three digits or more. Fitting what is left of y restores them.
        _, mean_left, _, covariance = moments(x, y - theta1 * x)
        correction = covariance / variance
        return mean_left - correction * mean_x, theta1 + correction
    return theta0, theta1


def no_single_line(only_x: float) -> ValueError:
    """Return the error for a training set in which x never changes."""
    return ValueError(
        f"Every x is the same ({only_x:g}), so many lines fit equally well and there is no single "
        "best one. A line needs at least two different values of x."
    )
