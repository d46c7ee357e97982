"""Explain numbers that are off by a factor, from the way it varies with m."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from ...support.inputs import Array
from ..exercise import Cause, Mistake

Rows: TypeAlias = Iterator[tuple[int, Array, Array]]
"""For each call: m, the learner's numbers, and the numbers that they are compared with."""

Close: TypeAlias = Callable[[Array, Array], bool]

ONE_OUT = "It is as if you divided by m − 1, where m belongs."

# How a factor varies with m, and what that suggests.
CONSTANT = Mistake("factor", lambda m: 1, "")
PROPORTIONAL = Mistake("times_m", lambda m: m, "It is as if you took a sum where a mean belongs.")
LAWS = [
    CONSTANT,
    PROPORTIONAL,
    Mistake("over_m", lambda m: 1 / m, "It is as if you divided by m once too often."),
    Mistake(
        "times_m_squared", lambda m: m * m, "It is as if you multiplied by m instead of dividing."
    ),
    Mistake("m_minus_one", lambda m: m / (m - 1), ONE_OUT),
    Mistake("m_minus_one", lambda m: math.sqrt(m / (m - 1)), ONE_OUT),
]


def explain_ratio(
    rows: Rows, subject: str, close: Close, factors: Sequence[Mistake]
) -> Cause | None:
    """Explain numbers that are a multiple of others. An exercise's own `factors` come first."""
    ratios = []
    for m, got, value in rows:
        if got.size != value.size:
            return None
        if not (got.any() or value.any()):
            continue
        ratio = float(got @ value / (value @ value))
        if not 1e-9 < abs(ratio) < 1e9 or (got.size > 1 and not close(got, ratio * value)):
            return None
        ratios.append((m, ratio))
        # Most formulas fail on two calls, and the rest are then not worked out.
        if len(ratios) == 2 and not any(_constant(ratios, law) for law in (*factors, *LAWS)):
            return None
    if len(ratios) < 3:
        return None
    sign = Cause("sign", f"{subject} has the wrong sign.")
    for factor in factors:
        if factor.gives(3) == -1:
            sign = Cause(factor.name, factor.reason)
    for law in (*factors, *LAWS):
        constant = _constant(ratios, law)
        if constant is None:
            continue
        size = abs(constant)
        is_exact = _is(1, size)
        if is_exact and (law is CONSTANT or law.name == sign.name):
            return sign if ratios[0][1] < 0 else None
        if law not in factors:
            cause = _general(law, size, subject)
        elif is_exact:
            cause = Cause(law.name, law.reason)
        else:
            continue
        return cause if constant > 0 else sign.also(cause)
    return None


def _general(law: Mistake, constant: float, subject: str) -> Cause:
    if law is CONSTANT:
        return Cause(law.name, f"{subject} is always {constant:.4g} times the right size.")
    fixed_m = 1 / constant
    if law is PROPORTIONAL and constant < 0.9 and _is(round(fixed_m), fixed_m):
        return Cause(
            "fixed_m",
            f"{subject} would be right only with {fixed_m:.0f} examples. Divide by m, the "
            "length of the data that the function is given.",
        )
    also = "" if _is(1, constant) else " Check the constant beside it as well."
    return Cause(
        law.name,
        f"{subject} is off by a factor that depends on m, the number of examples. "
        f"{law.reason}{also}",
    )


def _constant(points: list[tuple[int, float]], law: Mistake) -> float | None:
    """Return c if every point is c times the law at its m."""
    try:
        first, *rest = [value / float(law.gives(m)) for m, value in points]
    except ZeroDivisionError:
        return None
    return first if all(_is(first, other) for other in rest) else None


def _is(wanted: float, number: float) -> bool:
    return math.isclose(number, wanted, rel_tol=1e-4)
