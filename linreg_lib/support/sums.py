"""The sums over a training set that everything else is made from."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]

BLOCK = 8192
"""Long arrays are summed this many rows at a time, which keeps the work in the CPU's cache."""


def dot(a: Array, b: Array) -> float:
    """Return Σab."""
    # On long arrays vdot starts threads, which stall for milliseconds on a busy machine.
    return float(np.vdot(a, b) if len(a) <= BLOCK else np.einsum("i,i", a, b))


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
