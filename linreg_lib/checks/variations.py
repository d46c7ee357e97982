"""Harder calls for any exercise, made from its own: other signs, repeats, scales and counts.

An exercise's own inputs are tame, so that a learner can work them by hand. A wrong answer can hide
behind that. These variations keep only what the inputs seem to promise, and change the rest.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from ..support.inputs import Array
from .evidence import Evidence, Probe
from .exercise import Cause
from .values import Plain, flat, is_numeric, same

ANY_SIGN = re.compile(r"[xyzh]s?|(theta|predict|error|residual|target)\w*", re.IGNORECASE)
"""Data and parameters. Anything else, such as a weight, is negative only if the inputs ever are."""

LARGER, SMALLER = 100, 1 / 16

# What holds for an argument in every one of the exercise's calls must hold in a variation too.
PROMISES: tuple[Callable[[Array], Any], ...] = (
    lambda v: v.min() >= 0 and v.max() <= 1,
    lambda v: set(v.flat) <= {-1, 0, 1},
    lambda v: v.size > 2 and v.ndim == 1 and np.diff(v).min() > 0,
    lambda v: v.size > 2 and v.ndim == 1 and np.diff(v).min() >= 0,
    lambda v: abs(v.sum()) < 1e-9,
    lambda v: abs(v.sum() - 1) < 1e-9,
    lambda v: abs(v.std() - 1) < 1e-9,
)

NEGATIVE = Cause("negative_values", "Your function goes wrong when some values are negative.")
REPEATED = Cause(
    "repeated_values",
    "Your function goes wrong when two examples share a value. A dictionary, a set, `.index` and "
    "picking examples by their value all treat the two as one.",
)
SCALED = Cause(None, "Your function is right on some numbers, but not on larger or smaller ones.")
COUNTED = Cause(None, "Your function is right for some counts, but not for others.")
CLOSE = Cause(None, "Your function is right in clear cases, but not in a close one.")

Args = list[Plain]


class Variations:
    """`calls` are the exercise's own, with the largest last."""

    def __init__(self, evidence: Evidence, calls: Sequence[Args]) -> None:
        self.evidence, self.calls, self.expect = evidence, calls, evidence.expect
        self.names, self.per_example = evidence.names, evidence.per_example
        first = dict(enumerate(calls[0]))
        self.seen = {
            i: [np.array(args[i], float) for args in calls]
            for i, arg in first.items()
            if np.array(arg, object).size and _is_quantity(arg, ANY_SIGN.fullmatch(self.names[i]))
        }
        self.counts = [i for i in self.seen if type(first[i]) is int]
        self.arrays = [i for i in self.seen if isinstance(first[i], list)]
        self.scalars = [i for i in self.seen if isinstance(first[i], float)]
        self.promises = {
            i: [holds for holds in PROMISES if all(map(holds, values))]
            for i, values in self.seen.items()
        }

    def __iter__(self) -> Iterator[Probe]:
        """Yield each variation that has an answer."""
        for args, weakness in self._all():
            if args and _is_answer(wanted := self.expect(args)):
                is_fair = cache(partial(self._is_fair, args))
                yield replace(self.evidence.probe(args, wanted), weakness=weakness, is_fair=is_fair)

    def _is_fair(self, args: Args) -> bool:
        """Return whether the answer to a call is clear: not a tie, nor at the mercy of rounding."""
        wanted = self.expect(args)
        for by in (1e-7, -1e-7):
            shaken = list(args)
            for i in self.arrays + self.scalars:
                noise = np.sin(np.arange(np.size(args[i])) + i + 1).reshape(np.shape(args[i]))
                shaken[i] = (args[i] * (1 + by * noise)).tolist()
            if not same(self.expect(shaken), wanted, self.evidence.tolerance / 10):
                return False
        return True

    def _all(self) -> Iterator[tuple[Args | None, Cause]]:
        one, other, largest = self.calls[2], self.calls[3], self.calls[-1]
        signed = [i for i in self.arrays + self.scalars if self._may_be_negative(i)]
        for i in signed:
            yield self._with(one, [i], np.negative), NEGATIVE
        for sign in (1, -1):
            yield self._with(other, signed, lambda v, s=sign: s * _both_signs(v)), NEGATIVE
        for group in (self.per_example[:1], self.per_example[1:], self.per_example):
            yield self._with(one, group, lambda v: v[[0, 1, 0, *range(3, len(v))]]), REPEATED
        # Single numbers move together, since they may be tied to one another, as limits are.
        for group in (*([i] for i in self.arrays), self.scalars):
            # Where steps are counted, a larger x or rate would make a descent blow up.
            safe = not self.counts or all(self.names[i] in ("y", "theta") for i in group)
            for factor in (LARGER, SMALLER) if safe else (SMALLER,):
                yield self._scaled(one, group, factor), SCALED
                yield from self._either_side(one, group, factor)
        # The same problem with y in other units, and then with more digits everywhere.
        units = [i for i in self.arrays + self.scalars if self._has_units_of_y(i)]
        yield self._scaled(other, units, LARGER), SCALED
        small = self._scaled(other, units, SMALLER / 8) or other
        yield self._with(small, self.arrays + self.scalars, _untidy), SCALED
        for i in self.counts:
            for args, value in ((other, 1), (one, one[i] + 1), (largest, 2 * one[i] + 9)):
                if not self._outnumbers(args, value) or any(
                    self._outnumbers(call, call[i] - 1) for call in self.calls
                ):
                    yield self._with(args, [i], lambda _, n=value: np.array(n)), COUNTED
        yield largest, COUNTED

    def _may_be_negative(self, i: int) -> bool:
        """A formula with no value at zero, such as a logarithm, is for positive numbers."""
        if not ANY_SIGN.fullmatch(self.names[i]):
            return i in self.arrays and any(values.min() < 0 for values in self.seen[i])
        args, zeroed = list(self.calls[2]), self.seen[i][2].copy()
        zeroed.flat[-1] = 0
        args[i] = zeroed.tolist()
        return _is_answer(self.expect(args))

    def _has_units_of_y(self, i: int) -> bool:
        is_share = PROMISES[0] in self.promises[i]
        return not is_share and not (self.per_example[1:] and self.names[i].lower() == "x")

    def _outnumbers(self, args: Args, count: int) -> bool:
        return any(count >= len(args[i]) for i in self.per_example)

    def _either_side(
        self, args: Args, group: Sequence[int], factor: float
    ) -> Iterator[tuple[Args | None, Cause]]:
        """Where the result jumps, as a yes or no does, yield a call on each side of the jump."""

        def result(scale: float) -> Plain:
            return (scaled := self._scaled(args, group, scale)) and self.expect(scaled)

        if (usual := result(1.001)) == self.expect(args) and result(factor) not in (usual, None):
            near = 1.0
            for _ in range(9):
                middle = (near * factor) ** 0.5
                near, factor = (middle, factor) if result(middle) == usual else (near, middle)
            yield from ((self._scaled(args, group, scale), CLOSE) for scale in (near, factor))

    def _scaled(self, args: Args, group: Sequence[int], factor: float) -> Args | None:
        return self._with(args, group, lambda v: v * factor)

    def _with(self, args: Args, group: Sequence[int], change: Callable[..., Any]) -> Args | None:
        """Return a call with some arguments changed, or None if none of them may be."""
        varied = list(args)
        for i in self.seen.keys() & group:
            old = np.array(args[i], float)
            new = change(old)
            if old.ndim == 2:  # a column of ones stays as it is
                new = np.where(np.ptp(old, axis=0) == 0, old, new)
            if all(holds(new) for holds in self.promises[i]):
                short = [float(f"{number:.6g}") for number in new.flat]
                varied[i] = int(new) if i in self.counts else np.reshape(short, new.shape).tolist()
        return varied if varied != args else None


def _is_answer(value: Plain) -> bool:
    return bool(np.isfinite(flat(value)).all()) if is_numeric(value) else value is not None


def _is_quantity(arg: Plain, is_data: object) -> bool:
    """Text, flags and lists of positions are not varied."""
    kind = np.array(arg, object).flat[0].__class__
    return kind is float or (kind is int and bool(is_data or not isinstance(arg, list)))


def _both_signs(values: Array) -> Any:
    if values.size > 3:
        return values - (0.3 * values.max(0) + 0.7 * values.min(0))
    return values * np.resize([1, -1], values.shape)


def _untidy(values: Array) -> Any:
    return values + np.sin(values * 1234) * np.minimum(abs(values), 1) / 300
