"""The hypothesis, its cost and the cost's gradient, written as the lessons write them."""

import numpy as np
from numpy.typing import ArrayLike

from .support.inputs import Array, as_examples, as_numbers, as_theta
from .support.sums import dot


def predict(theta: ArrayLike, x: ArrayLike) -> Array:
    """Return h(x) = θ₀ + θ₁x for each x. A single x gives a single number."""
    theta0, theta1 = as_theta(theta)
    h = theta0 + theta1 * as_numbers("x", x)
    return h if np.ndim(x) else h[0]


def cost(theta: ArrayLike, x: ArrayLike, y: ArrayLike, *, average: bool = True) -> float:
    """Return J = 1/(2m) Σ (h − y)², or ½ Σ (h − y)² with `average=False`."""
    (theta0, theta1), (x, y) = as_theta(theta), as_examples(x, y)
    errors = theta0 + theta1 * x - y
    m = len(x) if average else 1
    return dot(errors, errors) / (2 * m)


def gradient(theta: ArrayLike, x: ArrayLike, y: ArrayLike, *, average: bool = True) -> Array:
    """Return (∂J/∂θ₀, ∂J/∂θ₁) = 1/m (Σ (h − y), Σ (h − y)x). `average=False` drops the 1/m."""
    (theta0, theta1), (x, y) = as_theta(theta), as_examples(x, y)
    errors = theta0 + theta1 * x - y
    m = len(x) if average else 1
    return np.array([errors.sum() / m, dot(errors, x) / m])
