"""How many steps gradient descent will need, worked out without taking them.

Along each of the bowl's two directions, a step multiplies the distance from the bottom by
1 − α × curvature. Lesson 6 derives this for one parameter.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..bowl import Bowl
from .inputs import Array

FURTHEST = 10**18
"""A forecast is None if descent takes more steps than this, or never arrives."""

Theta = Sequence[float] | Array


def steps_to_within(bowl: Bowl, start: Theta, alpha: float, distance: float) -> int | None:
    """Return the first step at which θ is within `distance` of the best θ."""
    best, directions, rates = _modes(bowl, start, alpha, False)
    flat, steep = (directions @ (start - best)).tolist()
    return _first_step(rates, lambda a, b: math.hypot(a * flat, b * steep) <= distance)


def steps_to_settle(
    bowl: Bowl, start: Theta, alpha: float, tol: float, slope_only: bool = False
) -> int | None:
    """Return the step from which a run counts as converged, if rounding does not stall it."""
    best, directions, rates = _modes(bowl, start, alpha, slope_only)
    gaps = (abs(directions.T * (directions @ (start - best))).T / bowl.margins(tol)).T.tolist()
    return _first_step(rates, lambda a, b: all(a * flat + b * steep <= 1 for flat, steep in gaps))


def may_stall(bowl: Bowl, start: Theta, alpha: float, tol: float, slope_only: bool = False) -> bool:
    """Return whether the last steps might be too small to change the last digit of θ."""
    best, directions, rates = _modes(bowl, start, alpha, slope_only)
    gains = [max(min(rate, 2 - rate), 1 / FURTHEST) for rate in rates]
    lost = abs(directions) @ np.spacing(abs(best)) / gains @ abs(directions)
    return bool((lost > bowl.margins(tol)).any())


def _modes(
    bowl: Bowl, start: Theta, alpha: float, slope_only: bool
) -> tuple[Array, Array, list[float]]:
    """Return the best θ, the two directions of travel, and α × curvature along each."""
    best = np.array(bowl.best(theta0=start[0] if slope_only else None))
    steep = 2 * alpha / bowl.rate_limit(slope_only=slope_only)
    if slope_only:
        return best, np.diag([0.0, 1.0]), [steep, steep]
    _, directions = np.linalg.eigh([[1, bowl.mean_x], [bowl.mean_x, bowl.mean_square]])
    return best, directions.T, [alpha * bowl.curvatures()[0], steep]


def _first_step(rates: list[float], near: Callable[[float, float], bool]) -> int | None:
    """Search by halving. `near` is given the share of the gap that is left in each direction."""
    if near(1, 1):
        return 0
    flat, steep = rates
    low, high = 0, FURTHEST
    while high - low > 1 and steep <= 2:
        step = min(2 * low + 1, (low + high) // 2)
        arrived = near(_shrunk(flat, step), _shrunk(steep, step))
        low, high = (low, step) if arrived else (step, high)
    return high if high < FURTHEST else None


def _shrunk(rate: float, steps: int) -> float:
    """Return |1 − rate| ** steps, accurately even when 1 − rate would round to 1."""
    return math.exp(steps * math.log1p(-rate)) if rate < 1 else min(rate - 1, 1.0) ** steps
