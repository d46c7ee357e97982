"""The cost J as a bowl that a few sums describe, however many examples there are.

With θ₁* the best slope, the 1/(2m) cost is

    J(θ₀, θ₁) = J_min + ½ [(θ₀ + θ₁x̄ − ȳ)² + var(x) (θ₁ − θ₁*)²].

The first square is how far the line passes from the centre of the data, and the second is how far
it is tilted from the best slope. Neither looks at a single example again.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .least_squares import no_single_line
from .support.inputs import Array, as_examples, as_numbers
from .support.sums import dot, moments

Values = TypeVar("Values", float, Array)

MOST_GRID_POINTS = 100_000_000
ROUNDING = 1e-14  # the share of a number that a few sums of floats can get wrong


@dataclass(frozen=True, slots=True)
class Bowl:
    """The cost of every line on one training set."""

    mean_x: float
    mean_y: float
    variance: float  # of x
    best_slope: float
    scatter: float  # the mean squared error of the best line
    weight: int  # 1 for the 1/(2m) cost, and m for the ½Σ cost

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike, *, average: bool = True) -> Self:
        """Read the examples, once."""
        x, y = as_examples(x, y)
        mean_x, mean_y, variance, covariance = moments(x, y)
        slope = covariance / variance if variance else 0.0
        errors = (x - mean_x) * slope + mean_y - y
        scatter = dot(errors, errors) / len(x)
        return cls(mean_x, mean_y, variance, slope, scatter, 1 if average else len(x))

    @property
    def lowest(self) -> float:
        """The cost of the best line."""
        return self.weight * self.scatter / 2

    def cost(self, theta0: Values, theta1: Values) -> Values:
        """Return J at one θ, or at whole arrays of them."""
        miss = theta0 + (theta1 * self.mean_x - self.mean_y)
        tilt = theta1 - self.best_slope
        miss *= miss  # in place, so that a large grid is held once
        miss += self.variance * tilt * tilt + self.scatter
        miss *= self.weight / 2
        return miss

    def gradient(self, theta0: float, theta1: float) -> tuple[float, float]:
        """Return (∂J/∂θ₀, ∂J/∂θ₁)."""
        miss = theta0 + theta1 * self.mean_x - self.mean_y
        tilt = theta1 - self.best_slope
        return self.weight * miss, self.weight * (miss * self.mean_x + self.variance * tilt)

    def contour(self, radius: float | Array, angle: Array) -> tuple[Array, Array]:
        """Return θ₀ and θ₁ at each angle round the ellipse where the two squares sum to radius²."""
        theta1 = self.best_slope + radius * np.sin(angle) / math.sqrt(self.variance)
        return radius * np.cos(angle) + self.mean_y - theta1 * self.mean_x, theta1

    def best(self, *, theta0: float | None = None) -> tuple[float, float]:
        """Return the θ at the bottom, or the best θ among those with the given intercept."""
        if theta0 is None:
            if self.variance == 0:
                raise no_single_line(self.mean_x)
            return self.mean_y - self.best_slope * self.mean_x, self.best_slope
        if self.mean_square == 0:
            raise no_single_line(0)
        pull = (self.mean_y - theta0) * self.mean_x + self.variance * self.best_slope
        return theta0, pull / self.mean_square

    @property
    def mean_square(self) -> float:
        """The mean of x²."""
        return self.variance + self.mean_x**2

    @property
    def spread(self) -> float:
        """The standard deviation of y, or its size if it never changes."""
        spread = math.sqrt(self.scatter + self.variance * self.best_slope**2)
        return spread if spread > ROUNDING * abs(self.mean_y) else abs(self.mean_y) or 1.0

    @property
    def noise(self) -> float:
        """The largest error in a prediction that is only rounding."""
        return ROUNDING * (self.spread + abs(self.mean_y) + abs(self.best_slope * self.mean_x))

    def denoised(self, cost: float) -> float:
        """Return a cost, or a difference of costs, as 0 if it is only rounding."""
        return cost if abs(cost) > self.weight * self.noise**2 else 0.0

    def margins(self, tol: float) -> tuple[float, float]:
        """Return the change in θ₀, and in θ₁, that moves predictions by `tol` deviations of y."""
        margin = max(tol * self.spread, self.noise)
        return margin, margin / math.sqrt(self.mean_square)

    def arrival(self, tol: float, theta0: float | None = None) -> Callable[[float, float], bool]:
        """Return the test of whether a θ is within those margins of the best."""
        (best0, best1), (near0, near1) = self.best(theta0=theta0), self.margins(tol)
        return lambda a, b: abs(a - best0) <= near0 and abs(b - best1) <= near1

    def curvatures(self) -> tuple[float, float]:
        """Return how sharply J bends along the bowl's flattest direction and along its steepest.

        These are the eigenvalues of the matrix of second derivatives, [[1, x̄], [x̄, mean of x²]].
        """
        steepest = (1 + self.mean_square) / 2 + math.hypot((1 - self.mean_square) / 2, self.mean_x)
        return self.weight * self.variance / steepest, self.weight * steepest

    def thinness(self) -> float:
        """Return how many times longer than wide the contours are."""
        flattest, steepest = self.curvatures()
        return math.sqrt(steepest / flattest)

    def rate_limit(self, *, slope_only: bool = False) -> float:
        """Return the learning rate above which descent diverges: 2 over the steepest curvature."""
        steepest = self.weight * self.mean_square if slope_only else self.curvatures()[1]
        if steepest == 0:
            raise no_single_line(0)
        return 2 / steepest


def cost_surface(
    x: ArrayLike, y: ArrayLike, theta0s: ArrayLike, theta1s: ArrayLike, *, average: bool = True
) -> Array:
    """Return J on a grid, with a row for each θ₁ and a column for each θ₀, as `contour` wants."""
    across, down = as_numbers("theta0s", theta0s), as_numbers("theta1s", theta1s)
    if len(across) * len(down) > MOST_GRID_POINTS:
        raise ValueError(
            f"A grid of {len(across):,} by {len(down):,} has more than {MOST_GRID_POINTS:,} "
            "points. About 200 values of each parameter make a smooth picture."
        )
    return Bowl.of(x, y, average=average).cost(across, down[:, np.newaxis])


def max_learning_rate(x: ArrayLike, *, average: bool = True, slope_only: bool = False) -> float:
    """Return the learning rate above which gradient descent diverges. It does not depend on y."""
    return Bowl.of(x, x, average=average).rate_limit(slope_only=slope_only)
