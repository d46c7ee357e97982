"""Gradient descent: one loop for any function, and its use on the cost of a line."""

import math
from array import array
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .bowl import Bowl
from .support.inputs import LARGEST, Array, as_count, as_numbers, as_positive, as_slopes, as_theta
from .support.run import Run

MOST_STEPS = 10_000_000

DEFAULT_TOLERANCE = 1e-6
"""How near the minimum a run with `tol=None` must end to be called converged."""

BLOWN_UP = 1e12
"""A diverging run stops once its cost is this many times the cost it started with."""


def descend(
    gradient: Callable[..., Any],
    start: ArrayLike,
    alpha: float,
    steps: int,
    *,
    until: Callable[..., bool] | None = None,
) -> Array:
    """Walk downhill on any function, and return the path: row 0 is `start`, then a row per step.

    `gradient` takes one argument per parameter and returns a list with one derivative for each.
    The walk ends early when `until`, given the same arguments, is true, or when it runs away.
    """
    theta = as_numbers("start", start).tolist()
    alpha, steps = as_positive("alpha", alpha), as_count("steps", steps, MOST_STEPS)
    path = array("d", theta)
    parameters = range(len(theta))
    for step in range(steps):
        if until and until(*theta):
            break
        try:
            slopes = gradient(*theta)  # every derivative first: the update is simultaneous
        except OverflowError:
            break
        if not (step and type(slopes) in (tuple, list)):
            slopes = as_slopes(slopes, len(theta))
        for j in parameters:
            theta[j] -= alpha * slopes[j]
        if not math.hypot(*theta) <= LARGEST:
            break
        path.fromlist(theta)
    return np.frombuffer(path).reshape(-1, len(theta))


def walk(
    bowl: Bowl,
    start: tuple[float, float],
    alpha: float,
    steps: int,
    gradient: Callable[[float, float], ArrayLike] | None = None,
    *,
    slope_only: bool = False,
    until: Callable[[float, float], bool] | None = None,
) -> Array:
    """Return the path down a bowl, on its own gradient or another. It ends early if J blows up."""
    ceiling = BLOWN_UP * max(bowl.cost(*start), bowl.weight * bowl.spread**2 / 2)
    risky = gradient or alpha > bowl.rate_limit(slope_only=slope_only)

    def slope_gradient(theta0: float, theta1: float) -> tuple[float, float]:
        return 0.0, bowl.gradient(theta0, theta1)[1]

    def finished(theta0: float, theta1: float) -> bool:
        return bowl.cost(theta0, theta1) > ceiling or bool(until and until(theta0, theta1))

    gradient = gradient or (slope_gradient if slope_only else bowl.gradient)
    return descend(gradient, start, alpha, steps, until=finished if risky else until)


def gradient_descent(
    x: ArrayLike,
    y: ArrayLike,
    theta: ArrayLike,
    alpha: float,
    steps: int,
    *,
    average: bool = True,
    tol: float | None = None,
    slope_only: bool = False,
) -> Run:
    """Fit a line by taking `steps` steps downhill from `theta` at the learning rate `alpha`.

    With `tol`, stop on reaching the minimum: when the error left in each parameter moves the
    predictions by at most `tol` standard deviations of y. `slope_only` holds θ₀ where it starts.
    """
    bowl = Bowl.of(x, y, average=average)
    start, alpha = as_theta(theta), as_positive("alpha", alpha)
    tolerance = DEFAULT_TOLERANCE if tol is None else as_positive("tol", tol)
    arrived = bowl.arrival(tolerance, start[0] if slope_only else None)
    path = walk(bowl, start, alpha, steps, slope_only=slope_only, until=arrived if tol else None)
    return Run(bowl, path, bowl.cost(*path.T), alpha, tolerance, slope_only)
