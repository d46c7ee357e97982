"""Calls to a teacher's function: what one returns, and which calls lie near it."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from linreg_lib.checks.calling import arguments
from linreg_lib.checks.values import Plain, leaves, plain

LARGEST_COUNT = 10_000
"""A whole number may be a count of steps, so none is raised above this."""

STEP = 0.01
"""A number "just beside" another differs from it by this share, or by 1 if it is whole."""


class Call(NamedTuple):
    """Arguments as plain data, and what the teacher's solution returns for them."""

    args: list[Plain]
    wanted: Plain


class NearCall(NamedTuple):
    """A call in which one argument has changed."""

    args: list[Plain]
    place: int  # of that argument
    number: float | None = None  # its new value, or that of one of its elements


def value_of(function: Callable[..., Any], args: Sequence[Plain]) -> Plain:
    """Return what a function gives, or None unless that can be marked."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        value = plain(function(*arguments(args)))
        if is_markable(value):
            return value
    return None


def is_markable(value: Plain) -> bool:
    """Return whether a value holds only finite numbers, words, truth values and sets of them."""
    if isinstance(value, dict):
        return value["type"] == "set" and is_markable(value["items"])
    if isinstance(value, list):
        return all(map(is_markable, value))
    return isinstance(value, str) or (value is not None and bool(np.isfinite(float(value))))


def as_code(name: str, args: Sequence[Plain]) -> str:
    """Return a call as a teacher can paste it."""
    typed = [f"np.array({arg})" if isinstance(arg, list) else repr(arg) for arg in args]
    return f"{name}({', '.join(typed)})"


def numbers_in(values: Iterable[Plain]) -> list[float]:
    """Return each distinct number in some plain values. A truth value is not a number."""
    return list(dict.fromkeys(v for v in leaves(list(values)) if type(v) in (int, float)))


def near_calls(args: list[Plain], trial_values: list[Plain]) -> Iterator[NearCall]:
    """Yield calls that differ from one in a single way.

    Each number in turn takes the `trial_values`, and the values just beside them.
    """
    for place, arg in enumerate(args):
        for new, number in _changes(arg, trial_values):
            yield NearCall([*args[:place], new, *args[place + 1 :]], place, number)
    # The arrays of the greatest length lose their last element together.
    lengths = [len(arg) if isinstance(arg, list) else 0 for arg in args]
    longest = max(lengths, default=0)
    if longest > 2:
        shorter = [a[:-1] if n == longest else a for a, n in zip(args, lengths, strict=True)]
        yield NearCall(shorter, lengths.index(longest))


def _changes(arg: Plain, trial_values: list[Plain]) -> Iterator[tuple[Plain, float | None]]:
    """Yield other values for one argument, each with the number in it that is new."""
    if isinstance(arg, list) and arg:
        for first, number in _changes(arg[0], trial_values):
            yield [first, *arg[1:]], number
        for last, number in _changes(arg[-1], trial_values):
            yield [*arg[:-1], last], number
        yield arg[::-1], None
    elif isinstance(arg, bool):
        yield not arg, None
    elif isinstance(arg, str):
        yield from ((value, None) for value in trial_values if isinstance(value, str))
    elif isinstance(arg, int | float):
        yield from ((number, number) for number in _other_numbers(arg, numbers_in(trial_values)))


def _other_numbers(old: float, trial_values: list[float]) -> list[float]:
    """Return each trial value and its neighbours, and the old number with the other sign."""
    is_whole = isinstance(old, int)
    found = [-old]
    for value in [*trial_values, old]:
        step = 1 if is_whole else STEP * (abs(value) or 1)
        found += [value, *(float(f"{value + by:.6g}") for by in (-step, step))]
    if is_whole:
        found = [round(number) for number in found if abs(number) <= max(LARGEST_COUNT, 2 * old)]
    return [type(old)(number) for number in dict.fromkeys(found) if number != old]
