"""Exercises whose answer is a number, or a few numbers, worked by hand."""

import math
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ..support.inputs import Array
from .answer import Answer
from .exercise import Cause, Exercise, Mistake, Terms
from .result import Result
from .values import DOTS, Plain, flat, is_numeric, leaves, plain, show
from .wording import count, listing, ordinal


@dataclass(frozen=True, eq=False)
class Number(Exercise):
    """`tolerance` is absolute. Without it, an int is exact and a float needs three figures."""

    answer: float | Sequence[float] | Array
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    tolerance: float | Sequence[float] | None = None
    parts: Sequence[str] = ()

    def __post_init__(self) -> None:
        for mistake in self.mistakes:
            if self._matches(flat(plain(mistake.gives)), self.answer):
                raise ValueError(
                    f"In {self.name}, the mistake {mistake.name} would pass as the right answer. "
                    "Give the exercise a smaller tolerance."
                )

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        value = answer.value()
        if DOTS in leaves(value):
            return self.not_attempted()
        if not is_numeric(value) or any(isinstance(leaf, bool) for leaf in leaves(value)):
            return self.wrong(*_not_a_number(value))
        given = flat(value)
        if self._matches(given, self.answer):
            return self.right()
        for mistake in self.mistakes:
            if self._matches(given, mistake.gives):
                return self.wrong(mistake.name, mistake.reason)
        with np.errstate(all="ignore"):
            return self.wrong(*self._diagnose(given))

    def _margins(self, target: Any) -> Array:
        if self.tolerance is not None:
            return flat(plain(self.tolerance)) * (1 + 1e-9)
        return np.array([_three_figures(number) for number in leaves(plain(target))])

    def _matches(self, given: Array, target: Any) -> bool:
        wanted, margins = flat(plain(target)), self._margins(target)
        if margins.size != wanted.size:
            margins = np.full(wanted.size, margins.min())
        return given.size == wanted.size and bool(np.all(np.abs(given - wanted) <= margins))

    def _diagnose(self, given: Array) -> Cause:
        wanted = flat(plain(self.answer))
        if given.size != wanted.size:
            return self._wrong_count(given, wanted.size)
        if not np.isfinite(given).all():
            return Cause("not_finite", "Your answer holds nan or inf. Look for a division by zero.")
        if self._matches(given[::-1], self.answer):
            order = f" Give {', then '.join(self.parts)}." if self.parts else ""
            return Cause("swapped", f"The numbers are right, but in the wrong order.{order}")
        off = np.abs(given - wanted) > self._margins(self.answer)
        names = self.parts or [f"the {ordinal(i)} number" for i in range(len(wanted))]
        subject = "your answer" if len(wanted) == 1 else listing(np.array(names)[off].tolist())
        rest = "" if off.all() else " The rest is right."
        if self._matches(np.where(off, -given, given), self.answer):
            return Cause("sign", f"Check the sign of {subject}.{rest}")
        exact = all(isinstance(number, int) for number in leaves(plain(self.answer)))
        if not exact and all(map(_is_rounded, given[off], wanted[off])):
            enough = "more digits" if self.tolerance is not None else "three significant figures"
            reason = f"Round only at the end, and keep {enough} in {subject}."
            return Cause("rounded", reason + rest)
        for power in (-6, -3, -2, -1, 1, 2, 3, 6):
            if not exact and self._matches(np.where(off, given * 10.0**power, given), self.answer):
                reason = f"Check the units, and the place of the decimal point, in {subject}."
                return Cause("power_of_ten", reason + rest)
        if off.all():
            yours = show(given.tolist() if len(given) > 1 else given.item())
            return Cause(None, f"The answer is not {yours}. Work through it one step at a time.")
        return Cause(None, f"Work out {subject} again.{rest}")

    def _wrong_count(self, given: Array, size: int) -> Cause:
        order = f" ({', then '.join(self.parts)})" if self.parts else ""
        reason = f"The answer is {count(size, 'number')}{order}, and you gave {given.size}."
        if given.size == 2 * size and np.all(given % 1 == 0) and np.all(given[1::2] >= 0):
            pairs = given.reshape(-1, 2)
            if size == 1 or self._matches(
                np.array([float(f"{whole:.0f}.{part:.0f}") for whole, part in pairs]), self.answer
            ):
                return Cause(
                    "comma",
                    f"{reason} Python reads a comma as the start of another number: write 2.5 "
                    "for two and a half, and 2500 with no separator.",
                )
        return Cause("wrong_count", reason)


def _three_figures(number: float) -> float:
    if isinstance(number, int) or abs(number) < 1e-12:
        return 1e-9
    return 0.5000001 * 10.0 ** (math.floor(math.log10(abs(number))) - 2)


def _is_rounded(given: float, wanted: float) -> bool:
    """Return whether `given` is `wanted` rounded or cut short, and still near it."""
    return abs(given - wanted) < abs(wanted) / 8 and any(
        math.isclose(given * 10.0**places, shorten(wanted * 10.0**places))
        for places in range(-6, 13)
        for shorten in (np.round, np.trunc)
    )


def _not_a_number(value: Plain) -> Cause:
    odd = next(leaf for leaf in leaves(value) if type(leaf) not in (int, float))
    if isinstance(odd, str):
        point = " Use a decimal point, not a comma." if re.search(r"\d,\d", odd) else ""
        return Cause(
            "text",
            f"{show(odd)} is text. Write a number with no quotation marks and no unit.{point}",
        )
    if odd is None:
        return Cause(
            "none",
            "Your answer is `None`. That is what you get from `print(...)`, or from a function "
            "that has no `return`.",
        )
    return Cause("wrong_type", f"The answer is made of numbers, and you gave {show(odd)}.")
