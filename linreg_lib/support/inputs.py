"""Turn what a caller passes into arrays of floats, or say plainly what is wrong with it."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .sums import Array as Array
from .sums import dot

LARGEST = 1e60
"""The largest size of a value. Squares of products of such values still fit in a float."""


def as_numbers(name: str, values: ArrayLike) -> Array:
    """Return `values` as a flat array of one or more ordinary numbers, copying only if needed."""
    array = _as_floats(name, values)
    if array.size == 0:
        raise ValueError(f"{name} is empty. It needs at least one number.")
    if array.ndim != 1:
        if array.shape not in ((), (array.size, 1)):
            raise ValueError(
                f"{name} must be one list or column of numbers, but its shape is {array.shape}."
            )
        array = array.ravel()
    # One quick sum clears nearly every array: a NaN or a huge value anywhere would spoil it.
    if not dot(array, array) <= LARGEST**2:
        for position in np.flatnonzero(~(np.abs(array) <= LARGEST))[:1]:
            raise ValueError(_why_unusable(f"{name}[{position}]", array[position]))
    return array


def as_examples(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return a training set as two arrays of the same length."""
    x, y = as_numbers("x", x), as_numbers("y", y)
    if len(x) != len(y):
        raise ValueError(
            f"x and y must have the same length, one y for each x, but x has length {len(x)} "
            f"and y has length {len(y)}."
        )
    return x, y


def as_theta(theta: ArrayLike) -> tuple[float, float]:
    """Return the intercept and the slope."""
    values = as_numbers("theta", theta)
    if len(values) != 2:
        raise ValueError(
            f"theta must be two numbers, (intercept, slope), but its length is {len(values)}. "
            "For a line through the origin, write (0, slope)."
        )
    theta0, theta1 = values.tolist()
    return theta0, theta1


def as_positive(name: str, value: object) -> float:
    """Return one number above zero, such as a learning rate."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be one number above zero, such as 0.001, not {value!r}.")
    return float(value)


def as_count(name: str, value: object, most: int) -> int:
    """Return a whole number from 0 to `most`. It may be written as a float, such as 1e5."""
    if not isinstance(value, Real) or not 0 <= float(value) <= most or float(value) % 1:
        raise ValueError(f"{name} must be a whole number from 0 to {most:,}, not {value!r}.")
    return int(float(value))


def _as_floats(name: str, values: Any) -> Array:
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must be one list of numbers, not lists inside a list.") from None
    if array.dtype.kind not in "fiub":
        for item in array.flat:
            if isinstance(item, str | bytes):
                raise ValueError(
                    f"{name} contains text. It must hold only numbers: remove any quotation "
                    "marks, units and column headings."
                )
            if item is Ellipsis:
                raise ValueError(f"{name} still contains `...`. Replace the dots with numbers.")
            if array.dtype.kind != "O" or not hasattr(item, "__float__"):
                raise ValueError(f"{name} must hold only numbers, but it contains {item!r}.")
    return array.astype(np.float64, copy=False)


def _why_unusable(place: str, value: float) -> str:
    if math.isnan(value):
        return (
            f"{place} is NaN (not a number), which usually marks a missing value. "
            "Fill it in, or leave that example out of both x and y."
        )
    size = "infinite" if math.isinf(value) else f"{value:.3g}"
    return f"{place} is {size}. Values must lie between -{LARGEST:g} and {LARGEST:g}."
