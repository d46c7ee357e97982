"""Turn what a caller passes into arrays of floats, or say plainly what is wrong with it."""

import math
import sys
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .sums import Array as Array
from .sums import dot

LARGEST = 1e60
"""The largest size of a value. Squares of products of such values still fit in a float."""


class LengthError(ValueError):
    """θ is not two numbers, or x and y differ in length."""


class BlownUpError(ValueError):
    """θ is NaN, infinite or beyond `LARGEST`, as it becomes when descent diverges."""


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
            raise _unusable(name, position, array[position])
    return array


def as_examples(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return a training set as two arrays of the same length."""
    x, y = as_numbers("x", x), as_numbers("y", y)
    if len(x) != len(y):
        raise LengthError(
            f"x and y must have the same length, one y for each x, but x has length {len(x)} "
            f"and y has length {len(y)}."
        )
    return x, y


def as_theta(theta: ArrayLike) -> tuple[float, float]:
    """Return the intercept and the slope."""
    values = as_numbers("theta", theta)
    if len(values) != 2:
        raise LengthError(
            f"theta must be two numbers, (intercept, slope), but its length is {len(values)}. "
            "For a line through the origin, write (0, slope)."
        )
    theta0, theta1 = values.tolist()
    return theta0, theta1


def as_positive(name: str, value: object) -> float:
    """Return one number above zero, such as a learning rate."""
    if not isinstance(value, Real) or value <= 0 or not value <= sys.float_info.max:
        raise ValueError(f"{name} must be one number above zero, such as 0.001, not {value!r}.")
    return float(value)


def as_count(name: str, value: object, most: int) -> int:
    """Return a whole number from 0 to `most`. It may be written as a float, such as 1e5."""
    if not isinstance(value, Real) or value < 0 or not value <= most or value % 1:
        raise ValueError(f"{name} must be a whole number from 0 to {most:,}, not {value!r}.")
    return int(float(value))


def as_slopes(slopes: object, count: int) -> list[float]:
    """Return what a gradient gave as one derivative for each parameter."""
    array = _as_floats("The gradient's result", slopes)
    if array.size != count:
        raise ValueError(
            f"The gradient must return one derivative for each of the {count} numbers in start, "
            f"but it returned {array.size}."
        )
    return list(array.ravel().tolist())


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
    try:
        return array.astype(np.float64, copy=False)
    except OverflowError:  # a whole number such as 10**400
        return np.where(np.abs(array) > LARGEST, math.inf, array).astype(np.float64)


def _unusable(name: str, position: int, value: float) -> ValueError:
    size = "infinite, or too large to hold" if math.isinf(value) else f"{value:.3g}"
    why = f"{size}. Values must lie between -{LARGEST:g} and {LARGEST:g}."
    if name == "theta":
        return BlownUpError(f"theta[{position}] is {why} If descent led here, it has diverged.")
    if math.isnan(value):
        why = (
            "NaN (not a number), which usually marks a missing value. "
            "Fill it in, or leave that example out of both x and y."
        )
    return ValueError(f"{name}[{position}] is {why}")
