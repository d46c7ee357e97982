"""Harder calls for any exercise, made from its own: other signs, repeats, scales and counts.

An exercise's own inputs are tame, so that a learner can work them by hand. A wrong answer can hide
behind that. These variations keep what the exercise's calls have in common, and change the rest.
They go by the values in those calls, and never by the name of a parameter.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from ..support.inputs import Array
from .evidence import Evidence, Probe
from .exercise import Cause
from .values import Plain, flat, is_numeric, same

LARGER, SMALLER = 100, 1 / 16


def _is_share(values: Array) -> Any:
    return values.min() >= 0 and values.max() <= 1


# What holds for an argument in every one of the exercise's calls must hold in a variation too.
PROMISES: tuple[Callable[[Array], Any], ...] = (
    _is_share,
    lambda v: set(v.flat) <= {-1, 0, 1},
    lambda v: v.size > 2 and v.ndim == 1 and np.diff(v).min() > 0,
    lambda v: v.size > 2 and v.ndim == 1 and np.diff(v).min() >= 0,
    lambda v: abs(v.sum()) < 1e-9,
    lambda v: abs(v.sum() - 1) < 1e-9,
    lambda v: abs(v.std() - 1) < 1e-9,
)

NEGATIVE = Cause("negative_values", "Your function goes wrong when some values are negative.")
REPEATED = Cause("repeated_values", "Your function goes wrong when two examples share a value.")
WHOLE = Cause(
    "whole_numbers",
    "Your function is right for arrays of floats, but not for arrays of whole numbers. Such an "
    "array cannot hold a fraction, and nor can a copy of it or one from `np.zeros_like`.",
)
SCALED = Cause(None, "Your function is right on some numbers, but not on larger or smaller ones.")
COUNTED = Cause(None, "Your function is right for some counts, but not for others.")
OTHER = Cause(None, "Your function is right on some calls, but not on this one.")
CLOSE = Cause(None, "Your function is right on some calls, but not on one near the limit.")

Args = list[Plain]


class Variations:
    """`calls` come from the exercise's `inputs`, with the largest last. `cases` are its fixed ones.

    An array may be negative only if one of these calls has a negative number in it.
    """

    def __init__(
        self, evidence: Evidence, calls: Sequence[Args], cases: Sequence[Sequence[Any]] = ()
    ) -> None:
        self.evidence, self.calls, self.expect = evidence, calls, evidence.expect
        self.per_example = evidence.per_example
        first = dict(enumerate(calls[0]))
        self.counts = [i for i, arg in first.items() if type(arg) is int]
        self.scalars = [i for i, arg in first.items() if type(arg) is float]
        # An array of integers may hold positions or labels, so it is left as it is.
        self.arrays = [i for i, arg in first.items() if _is_array_of_floats(arg)]
        self.measures = self.arrays + self.scalars
        self.promises = {}
        for i in self.counts + self.measures:
            seen = [np.array(args[i], float) for args in calls]
            self.promises[i] = [holds for holds in PROMISES if all(map(holds, seen))]
        self.signed = [i for i in self.arrays if _is_ever_negative(i, [*calls, *cases])]

    def __iter__(self) -> Iterator[Probe]:
        """Yield each variation that has an answer."""
        for args, weakness in self._all():
            if args and _is_answer(wanted := self.expect(args)):
                is_fair = cache(partial(self._is_fair, args))
                # NumPy refuses some right formulas on integers, such as `x ** -1`. An error does
                # no harm there, but a result that has silently lost its fractions does.
                may_raise = weakness is WHOLE
                probe = self.evidence.probe(args, wanted)
                yield replace(probe, weakness=weakness, is_fair=is_fair, may_raise=may_raise)

    def _is_fair(self, args: Args) -> bool:
        """Return whether the answer to a call is clear: not a tie, nor at the mercy of rounding.

        Shaking makes floats of whole numbers, so a reference that needs floats is noticed too.
        """
        wanted = self.expect(args)
        for by in (1e-7, -1e-7):
            shaken = list(args)
            for i in self.measures:
                noise = np.sin(np.arange(np.size(args[i])) + i + 1).reshape(np.shape(args[i]))
                shaken[i] = (args[i] * (1 + by * noise)).tolist()
            if not same(self.expect(shaken), wanted, self.evidence.tolerance / 10):
                return False
        return True

    def _all(self) -> Iterator[tuple[Args | None, Cause]]:
        _, short, one, other, *_ = self.calls
        largest = self.calls[-1]
        for i in self.signed:
            yield self._with(one, [i], np.negative), NEGATIVE
        yield self._with(other, self.signed, _both_signs), NEGATIVE
        yield self._with(other, self.signed, lambda v: -_both_signs(v)), NEGATIVE
        for group in (self.per_example[:1], self.per_example[1:], self.per_example):
            yield self._with(one, group, _third_like_first), REPEATED
        yield self._whole(short), WHOLE

        # Where steps are counted, larger numbers could make a run blow up.
        factors = (SMALLER,) if self.counts else (LARGER, SMALLER)
        for factor in factors:
            # Single numbers move together, since they may be tied to one another, as limits are.
            for group in (*([i] for i in self.arrays), self.scalars):
                yield self._scaled(one, group, factor), SCALED
                yield from self._either_side(one, group, factor)
        sized = [i for i in self.measures if _is_share not in self.promises[i]]
        tiny = self._scaled(other, sized, SMALLER / 8) or other
        yield self._with(tiny, self.measures, _with_more_digits), SCALED

        for i in self.counts:
            may_reach_m = any(self._reaches_m(call, call[i] - 1) for call in self.calls)
            for args, count in ((other, 1), (one, one[i] + 1), (largest, 2 * one[i] + 9)):
                if may_reach_m or not self._reaches_m(args, count):
                    yield self._with(args, [i], partial(np.full_like, fill_value=count)), COUNTED
        yield largest, OTHER

    def _whole(self, args: Args) -> Args:
        """Return the call with its data as integers, wherever no two values then become one."""
        varied = list(args)
        for i in set(self.arrays) & set(self.per_example):
            whole = np.ceil(args[i]).astype(int)
            stay_apart = np.unique(whole).size == np.unique(args[i]).size
            if stay_apart and self._keeps_promises(i, whole):
                varied[i] = whole.tolist()
        return varied

    def _reaches_m(self, args: Args, count: int) -> bool:
        return any(count >= len(args[i]) for i in self.per_example)

    def _either_side(
        self, args: Args, group: Sequence[int], factor: float
    ) -> Iterator[tuple[Args | None, Cause]]:
        """Where the result jumps, as a yes or no does, yield a call on each side of the jump."""

        def result(scale: float) -> Plain:
            scaled = self._scaled(args, group, scale)
            return scaled and self.expect(scaled)

        usual = result(1.001)
        if usual == self.expect(args) and result(factor) not in (usual, None):
            near, far = 1.0, factor
            for _ in range(9):  # This brings the two sides within 1% of each other.
                middle = (near * far) ** 0.5
                near, far = (middle, far) if result(middle) == usual else (near, middle)
            yield self._scaled(args, group, near), CLOSE
            yield self._scaled(args, group, far), CLOSE

    def _scaled(self, args: Args, group: Sequence[int], factor: float) -> Args | None:
        return self._with(args, group, lambda v: v * factor)

    def _with(self, args: Args, group: Sequence[int], change: Callable[..., Any]) -> Args | None:
        """Return a call with some arguments changed, or None if none of them may be."""
        varied = list(args)
        for i in self.promises.keys() & group:
            old = np.array(args[i], float)
            new = change(old)
            if old.ndim == 2:  # A column of ones stays as it is.
                new = np.where(np.ptp(old, axis=0) == 0, old, new)
            if self._keeps_promises(i, new):
                short = [float(f"{number:.6g}") for number in new.flat]
                varied[i] = int(new) if i in self.counts else np.reshape(short, new.shape).tolist()
        return varied if varied != args else None

    def _keeps_promises(self, i: int, values: Array) -> bool:
        return all(holds(values) for holds in self.promises[i])


def _is_answer(value: Plain) -> bool:
    return bool(np.isfinite(flat(value)).all()) if is_numeric(value) else value is not None


def _is_array_of_floats(arg: Plain) -> bool:
    return isinstance(arg, list) and float in map(type, np.array(arg, object).flat)


def _is_ever_negative(i: int, calls: Sequence[Sequence[Any]]) -> bool:
    return any(np.min(args[i], initial=0) < 0 for args in calls if i < len(args))


def _both_signs(values: Array) -> Any:
    if values.size > 3:
        return values - (0.3 * values.max(0) + 0.7 * values.min(0))
    return values * np.resize([1, -1], values.shape)


def _third_like_first(values: Array) -> Any:
    return values[[0, 1, 0, *range(3, len(values))]]


def _with_more_digits(values: Array) -> Any:
    return values + np.sin(values * 1234) * np.minimum(abs(values), 1) / 300
