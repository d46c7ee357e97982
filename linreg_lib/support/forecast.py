"""How many steps gradient descent will need, worked out without taking them.

Along each of the bowl's two directions, a step multiplies the distance from the bottom by
1 − α × curvature. Lesson 6 derives this for one parameter.
"""

import math
from bisect import bisect_left

import numpy as np
from numpy.typing import ArrayLike

from ..bowl import Bowl
from .inputs import as_positive, as_theta

FURTHEST = 10**18


def steps_to_within(
    bowl: Bowl, start: ArrayLike, alpha: float, distance: float, *, slope_only: bool = False
) -> int | None:
    """Return the first step at which θ is within `distance` of the best θ.

    Return None if that never happens, or takes more than `FURTHEST` steps.
    """
    start, alpha = as_theta(start), as_positive("alpha", alpha)
    if slope_only:
        gaps = [start[1] - bowl.best(theta0=start[0])[1]]
        curvatures = [bowl.weight * bowl.mean_square]
    else:
        gaps = (bowl.directions() @ np.subtract(start, bowl.best())).tolist()
        curvatures = list(bowl.curvatures())
    if math.hypot(*gaps) <= distance:
        return 0
    if alpha > bowl.rate_limit(slope_only=slope_only):
        return None

    def near(step: int) -> bool:
        left = (gap * _shrunk(alpha * c, step) for gap, c in zip(gaps, curvatures, strict=True))
        return math.hypot(*left) <= distance

    first = bisect_left(range(FURTHEST), True, lo=1, key=near)
    return first if first < FURTHEST else None


def _shrunk(rate: float, steps: int) -> float:
    """Return |1 − rate| ** steps, accurately even when 1 − rate would round to 1."""
    return math.exp(steps * math.log1p(-rate)) if rate < 1 else min(rate - 1, 1.0) ** steps
