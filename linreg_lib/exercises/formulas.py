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
