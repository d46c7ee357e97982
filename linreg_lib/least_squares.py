"""The calculus solutions: set the derivatives of J to zero and solve."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_examples

BLOCK = 8192
"""Long arrays are summed this many rows at a time, which keeps the work in the CPU's cache."""


def fit_slope(x: ArrayLike, y: ArrayLike) -> float:
    """Return the slope of the best line through the origin, Σxy / Σx²."""
    x, y = as_examples(x, y)
    sum_of_squares = x.dot(x)
    if sum_of_squares == 0:
        raise no_single_line(0)
    return float(x.dot(y) / sum_of_squares)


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


def moments(x: Array, y: Array) -> tuple[float, float, float, float]:
    """Return x̄, ȳ, the variance of x, and the covariance of x and y."""
    m = len(x)
    mean_x, mean_y = float(np.add.reduce(x)) / m, float(np.add.reduce(y)) / m
    xx = xy = 0.0
    for i in range(0, m, BLOCK):
        dx, dy = x[i : i + BLOCK] - mean_x, y[i : i + BLOCK] - mean_y
        xx += float(dx.dot(dx))
        xy += float(dx.dot(dy))
    # When every x is the same, rounding in the mean can leave a variance just above zero.
    if xx / m < (1e-14 * mean_x) ** 2 and x.min() == x.max():
        xx = xy = 0.0
    return mean_x, mean_y, xx / m, xy / m


def no_single_line(only_x: float) -> ValueError:
    """Return the error for a training set in which x never changes."""
    return ValueError(
        f"Every x is the same ({only_x:g}), so many lines fit equally well and there is no single "
        "best one. A line needs at least two different values of x."
    )
