"""Exercises whose answer is a number, or a few numbers, worked by hand."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from itertools import compress
from typing import Any

import numpy as np

from ..support.inputs import Array
from .answer import Answer
from .exercise import Cause, Exercise, Mistake, Terms
from .repair.arithmetic import typing_slip
from .repair.pointer import SEARCH_FAULTS
from .result import Result
from .values import DOTS, Plain, flat, is_numeric, leaves, plain, show
from .wording import count, listing, ordinal


@dataclass(frozen=True, eq=False)
class Number(Exercise):
    """`tolerance` is absolute. Without it, an int is exact and a float needs three figures.

    `otherwise` gives the reason for wrong numbers, from those numbers, when no slip explains them.
    """

    answer: float | Sequence[float] | Array
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    tolerance: float | Sequence[float] | None = None
    parts: Sequence[str] = ()
    otherwise: Callable[[Array], str] | None = None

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
            return self.wrong_because(_not_a_number(value))
        given = flat(value)
        if self._is_right(given):
            return self.right()
        known = (Cause(m.name, m.reason) for m in self.mistakes if self._matches(given, m.gives))
        with np.errstate(all="ignore"):
            cause = (listed := next(known, None)) or self._diagnose(given)
        if self.otherwise and cause.name in (None, "not_finite"):
            cause = Cause(cause.name, self.otherwise(given))
        if terms.explain and not (terms.grading and cause.name):
            with suppress(*SEARCH_FAULTS):
                if slip := typing_slip(answer, self.name, value, self._is_right):
                    return slip[1].added_to(self.wrong_because(listed or slip[0]))
        return self.wrong_because(cause)

    @property
    def _wanted(self) -> Array:
        return flat(plain(self.answer))

    def _margins(self, target: Any) -> Array:
        if self.tolerance is not None:
            return flat(plain(self.tolerance)) * (1 + 1e-9)
        return np.array([_three_figures(number) for number in leaves(plain(target))])

    def _matches(self, given: Array, target: Any) -> bool:
        wanted, margins = flat(plain(target)), self._margins(target)
        if margins.size != wanted.size:
            margins = np.full(wanted.size, margins.min())
        return given.size == wanted.size and bool(np.all(np.abs(given - wanted) <= margins))

    def _is_right(self, value: Plain) -> bool:
        value = plain(value)
        given = flat(value) if is_numeric(value) else np.zeros(0)
        return given.size == self._wanted.size and not self._off(given).any()

    def _off(self, given: Array) -> Any:
        """Return which of the numbers are wrong."""
        wanted = self._wanted
        off = ~(np.abs(given - wanted) <= self._margins(self.answer))
        if self.tolerance is None:
            off |= [not _digits_agree(*pair) for pair in zip(given, wanted, strict=True)]
        return off

    def _diagnose(self, given: Array) -> Cause:
        wanted = self._wanted
        if given.size != wanted.size:
            return self._wrong_count(given, wanted.size)
        if not np.isfinite(given).all():
            reason = "Your answer holds nan or inf: a value grew without limit, or had no meaning."
            return Cause("not_finite", reason)
        in_the_right_order = np.sort(given)[wanted.argsort().argsort()]
        if self._is_right(in_the_right_order):
            order = f" Give {', then '.join(self.parts)}." if self.parts else ""
            return Cause("swapped", f"The numbers are right, but in the wrong order.{order}")
        off = self._off(given)
        names = self.parts or [f"the {ordinal(i)} number" for i in range(wanted.size)]
        subject = "your answer" if wanted.size == 1 else listing([*compress(names, off)])
        rest = "" if off.all() else " The rest is right."
        if self._is_right(np.where(off, -given, given)):
            return Cause("sign", f"Check the sign of {subject}.{rest}")
        exact = all(isinstance(number, int) for number in leaves(plain(self.answer)))
        if not exact and all(map(_is_rounded, given[off], wanted[off])):
            enough = "three significant figures" if self.tolerance is None else "more digits"
            reason = (
                f"That is near, but not near enough. Give {subject} to {enough}. "
                "Round it to the nearest, up or down."
            )
            return Cause("rounded", reason + rest)
        for power in (-6, -3, -2, -1, 1, 2, 3, 6):
            if not exact and self._is_right(np.where(off, given * 10.0**power, given)):
                reason = f"Check the units, and the place of the decimal point, in {subject}."
                return Cause("power_of_ten", reason + rest)
        if off.all():
            yours = show(given.squeeze().tolist())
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


def _figures(number: float) -> int:
    return len(f"{abs(number):.11e}".partition("e")[0].replace(".", "").strip("0"))


def _digits_agree(given: float, wanted: float) -> bool:
    """Return whether the digits that were typed are right: 114.1 is 114.125, but 114.4 is not.

    A calculation has more digits than anyone types, and needs only its first three.
    """
    if math.isclose(given, wanted, rel_tol=5e-4, abs_tol=1e-9):
        return True
    return f"{given:.3g}" == f"{wanted:.3g}" if _figures(given) > 7 else _is_rounded(given, wanted)


def _is_rounded(given: float, wanted: float) -> bool:
    """Return whether `given` is `wanted` rounded or cut short, and still near it."""
    return abs(given - wanted) < abs(wanted) / 8 and any(
        math.isclose(given * 10.0**places, shorten(wanted * 10.0**places))
        for places in range(-6, 13)
        for shorten in (np.round, np.trunc, lambda v: np.round(v * (1 + 1e-9)))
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
