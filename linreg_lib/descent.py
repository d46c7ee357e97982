"""Gradient descent: one loop for any function, and its use on the cost of a line."""

import math
from array import array
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .bowl import Bowl
from .support.inputs import LARGEST, Array, as_count, as_numbers, as_positive, as_theta
from .support.run import Run

MOST_STEPS = 10_000_000

DEFAULT_TOLERANCE = 1e-6
"""How near the minimum a run with `tol=None` must end to be called converged."""

BLOWN_UP = 1e12
"""A diverging run stops once its cost is this many times the cost it started with."""


def descend(
    gradient: Callable[..., Sequence[float] | Array],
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
    for _ in range(steps):
        if until and until(*theta):
            break
        slopes = gradient(*theta)  # every derivative first: the update is simultaneous
        for j in parameters:
            theta[j] -= alpha * slopes[j]
        if not math.hypot(*theta) <= LARGEST:
            break
        path.fromlist(theta)
    return np.frombuffer(path).reshape(-1, len(theta))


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
    best0, best1 = bowl.best(theta0=start[0] if slope_only else None)
    near0, near1 = bowl.margins(tolerance)
    unstable = alpha > bowl.rate_limit(slope_only=slope_only)
    ceiling = BLOWN_UP * bowl.cost(*start)

    def slope_gradient(theta0: float, theta1: float) -> tuple[float, float]:
        return 0.0, bowl.gradient(theta0, theta1)[1]

    def arrived(theta0: float, theta1: float) -> bool:
        return abs(theta0 - best0) <= near0 and abs(theta1 - best1) <= near1

    def finished(theta0: float, theta1: float) -> bool:
        if unstable and bowl.cost(theta0, theta1) > ceiling:
            return True
        return tol is not None and arrived(theta0, theta1)

    gradient = slope_gradient if slope_only else bowl.gradient
    path = descend(gradient, start, alpha, steps, until=finished if unstable or tol else None)
    costs = bowl.cost(path[:, 0], path[:, 1])
    status: Literal["converged", "diverged", "out_of_steps"] = "out_of_steps"
    if arrived(*path[-1]):
        status = "converged"
    elif unstable and steps:
        status = "diverged"
    return Run(path, costs, status, alpha, tolerance, slope_only, bowl)
