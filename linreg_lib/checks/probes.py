"""Inputs on which mistakes show: uneven, uncentred, and never a perfect fit.

The numbers are short, because the learner may be shown them and want to work the call by hand.
"""

import numpy as np

from ..support.inputs import Array


def examples(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    """Return m examples, with distinct positive x in no order, and positive y."""
    _, x, y = line_and_examples(rng, m)
    return x, y


def line_and_examples(rng: np.random.Generator, m: int) -> tuple[Array, Array, Array]:
    """Return θ, x and y. The errors of that line have both signs, and do not cancel."""
    while True:
        x = rng.choice(np.arange(2.0, 8 + m), m, replace=False)
        theta = rng.choice([1.5, 2.5, 3.5, 4.5]), rng.choice([2.0, 3.0])
        errors = rng.choice(np.arange(1, 4 + m), m, replace=False) - 0.5
        errors *= rng.permutation(np.resize([1, -1, rng.choice([1, -1])], m))
        y = theta[0] + theta[1] * x - errors
        if m > 4:  # fractions, to show up any rounding to whole numbers
            x, y = x + rng.integers(1, 5, m) / 8, y + rng.integers(1, 10, m) / 10
        dx = x - x.mean()
        sums = [errors.sum(), errors @ x, errors @ dx, y @ dx, (dx**3).sum(), y.sum() - x.sum()]
        if y.min() > 0 and np.all(np.abs(sums) > 0.4):
            return np.array(theta), x, y.round(1)


# Fixed calls for what random ones leave out. An exercise that lists a negative array among its
# cases also says that the argument may be negative, and is then tried on more like it.
FALLING_LINE = [-1.25, -0.75]
SIGNED_X = [3.5, -2.0, 1.25, 3.5, -0.5, 6.0]
SIGNED_Y = [-5.0, -1.5, 0.25, -2.25, -3.0, -7.5]
SIGNED = (FALLING_LINE, SIGNED_X, SIGNED_Y)

# These results are so small that rounding them shows.
SMALL = (
    [0.0123, 0.0217],
    [1.3, 4.1, 2.2, 5.7, 3.9, 0.8],
    [0.131, 0.017, 0.093, 0.262, 0.05, 0.074],
)
AWKWARD = (SIGNED, SMALL)
