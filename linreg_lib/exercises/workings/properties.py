"""Things that every right answer does, tested on the learner's own function.

`yours` is that function, with its result as one row of numbers. Each test returns what to tell
the learner, which is nothing if the function passes it. A result of the wrong shape raises
ValueError, and then nothing is said either.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...model import predict
from ...support.inputs import Array

Yours: TypeAlias = Callable[..., Array]

NUDGE = 0.001
"""The nudge of lesson 4's finite differences."""

NEARBY = 0.1
"""The share of the way from the learner's θ to the best one. The bowl is sure to be lower there."""

MISS = 3
"""Its square, its double and half of its square are all different numbers."""


def _differ(got: Array, wanted: ArrayLike) -> bool:
    return not np.allclose(got, wanted, rtol=1e-4)


def _design(x: Array) -> Array:
    """Return x with a column of ones, unless it is a design matrix already."""
    return x if x.ndim == 2 else np.vander(x, 2, increasing=True)


def _cost(theta: Array, X: Array, y: Array) -> float:
    cost: float = np.mean((X @ theta - y) ** 2) / 2
    return cost


def lowest_cost(yours: Yours, x: Array, y: Array, intercept: bool = True) -> list[str]:
    """No θ near the best one has a lower cost."""
    X = _design(x) if intercept else x.reshape(-1, 1)
    theta = yours(x, y)
    best, *_ = np.linalg.lstsq(X, y)
    if not _differ(theta, best):
        return []
    nearby = theta + NEARBY * (best - theta)
    cost = _cost(theta, X, y)
    return [
        f"The best θ has the lowest cost of all. Yours, {theta}, has a mean cost of {cost}, but "
        f"nearby, at {nearby}, the cost is lower by {cost - _cost(nearby, X, y)}. So the ground "
        "is not level at yours. Setting the derivatives to zero gives a formula for the exact "
        "place, with no searching and no steps."
    ]


def agrees_with_a_nudge(yours: Yours, theta: Array, x: Array, y: Array) -> list[str]:
    """Each partial derivative is the rise in the cost divided by the run."""
    X = _design(x)
    nudges = NUDGE * np.eye(theta.size)
    derivatives = yours(theta, x, y).reshape(theta.shape)
    for subscript, nudge, derivative in zip("₀₁₂₃", nudges, derivatives, strict=False):
        rise = _cost(theta + nudge, X, y) - _cost(theta - nudge, X, y)
        run = 2 * NUDGE
        rate = rise / run
        if _differ(derivative, rate):
            return [
                f"A derivative is a rise divided by a run. Nudge θ{subscript} from {NUDGE} below "
                f"its value to {NUDGE} above, and the mean cost changes by {rise}. So "
                f"∂J/∂θ{subscript} is {rise} / {run} = {rate}, but yours is {derivative}."
            ]
    return []


def moves_them_all(yours: Yours, x: Array, y: Array, theta: Array, *run: float) -> list[str]:
    """Descent moves every parameter, since no derivative is zero in the calls that are tried."""
    if np.all(yours(x, y, theta, *run) != theta):
        return []
    return [
        "A step moves every parameter at once, however many there are. Yours leaves at least one "
        f"of {theta} exactly where it started."
    ]


def miss_everywhere(
    rule: str, wanted: float, yours: Yours, theta: Array, x: Array, _: Array
) -> list[str]:
    """A line that misses every point by the same amount has a score that needs no adding up."""
    (got,) = yours(theta, x, predict(theta, x) - MISS)
    if not _differ(got, wanted):
        return []
    return [
        f"Take a line that passes {MISS} above every point. {rule}, so it must be {wanted}. "
        f"For such a line, yours gives {got}."
    ]


def steep_ground(yours: Yours, _: Array, tolerance: float) -> list[str]:
    """A run has not converged where both derivatives are large, however alike they are."""
    for steep in ([500.0, 500.0], [-500.0, -500.0], [500.0, -500.0]):
        if yours(steep, tolerance):
            return [
                f"Where the derivatives are {steep}, the ground is steep, so the run has not "
                "converged. Yours says that it has. What matters is how far each one is from zero."
            ]
    return []
