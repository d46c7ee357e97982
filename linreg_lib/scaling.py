"""Put x on a scale that suits gradient descent, and convert the fitted line back afterwards."""

import math

from numpy.typing import ArrayLike

from .least_squares import no_single_line
from .support.inputs import Array, as_numbers, as_positive, as_theta
from .support.sums import moments


def standardise(x: ArrayLike) -> tuple[Array, float, float]:
    """Return z = (x − mean) / sd, the mean, and the standard deviation sd (dividing by m)."""
    x = as_numbers("x", x)
    mean, _, variance, _ = moments(x, x)
    if variance == 0:
        raise no_single_line(x[0])
    sd = math.sqrt(variance)
    return (x - mean) / sd, mean, sd


def unstandardise(theta: ArrayLike, mean: float, sd: float) -> tuple[float, float]:
    """Given a line in terms of z = (x − mean) / sd, return the same line in terms of x."""
    intercept, slope = as_theta(theta)
    theta1 = slope / as_positive("sd", sd)
    return intercept - theta1 * as_numbers("mean", mean).item(), theta1
