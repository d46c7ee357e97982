"""Formulas that the library has no function for, and that several exercises use."""

import numpy as np

from ..model import predict
from ..support.inputs import Array


def errors_of(theta: Array | tuple[float, float], x: Array, y: Array) -> Array:
    """Return h − y for each example."""
    return predict(theta, x) - y


def mean_size(errors: Array) -> float:
    """Return the mean absolute error."""
    return float(np.mean(np.abs(errors)))


def design_gradient(theta: Array, X: Array, y: Array) -> Array:
    """Return the gradient of the mean cost, for a design matrix."""
    return X.T @ (X @ theta - y) / len(y)


def best_theta(X: Array, y: Array) -> Array:
    """Return the θ with the lowest cost, for a design matrix."""
    return np.asarray(np.linalg.lstsq(X, y)[0], float)
