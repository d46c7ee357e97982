"""Explain numbers that are off by a factor, or by an amount, from the way it varies with m."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from ...support.inputs import Array
from ..exercise import Cause, Mistake

Rows: TypeAlias = Iterator[tuple[int, Array, Array]]
"""For each call: m, the learner's numbers, and the numbers that they are compared with."""

Close: TypeAlias = Callable[[Array, Array], bool]

ONE_OUT = "m is the number of examples, with nothing added or taken away."
SAMPLE = "NumPy and pandas differ over whether a variance divides by m or by m − 1. Here it is m."

# How a factor varies with m, and what that suggests.
LAWS = [
    Mistake(
        "factor",
        lambda m: 1,
        "Look for a constant that is missing, or one that does not belong here.",
    ),
    Mistake("times_m", lambda m: m, "Look for a sum that should be a mean."),
    Mistake(
        "over_m",
        lambda m: 1 / m,
        "You divide by m once too often. A mean has already divided by it.",
    ),
    Mistake(
        "times_m_squared",
        lambda m: m * m,
        "You multiply by m where you should divide. Python reads `a / b * c` as `(a / b) * c`.",
    ),
    Mistake("over_m_squared", lambda m: 1 / m / m, "You divide by m twice too often."),
    Mistake("m_minus_one", lambda m: m / (m - 1), f"You divide by m − 1. {ONE_OUT}"),
    Mistake("m_minus_one", lambda m: (m - 1) / m, f"There is an m − 1 somewhere. {ONE_OUT}"),
    Mistake("m_plus_one", lambda m: m / (m + 1), f"You divide by m + 1. {ONE_OUT}"),
    Mistake("m_minus_two", lambda m: m / (m - 2), f"You divide by m − 2. {ONE_OUT}"),
    Mistake("m_minus_one", lambda m: math.sqrt(m / (m - 1)), SAMPLE),
    Mistake("m_minus_one", lambda m: math.sqrt((m - 1) / m), SAMPLE),
    Mistake("root_m", math.sqrt, "Check that you divide by m, and before taking the root."),
    Mistake("root_m", lambda m: m**-0.5, "Check that you divide by m before taking the root."),
]
CONSTANT, PROPORTIONAL, INVERSE = LAWS[:3]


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
        if len(ratios) == 2 and not any(_constant(ratios, law) for law in (*factors, *LAWS)):
            return None
    if len(ratios) < 3:
        return None
    sign = Cause("sign", f"{subject} has the wrong sign. Check each subtraction's order.")
    for factor in factors:
        if factor.gives(3) == -1:
            sign = Cause(factor.name, factor.reason)
    for law in (*factors, *LAWS):
        constant = _constant(ratios, law)
        if constant is None or (law in factors and not _is(1, abs(constant))):
            continue
        if _is(1, abs(constant)) and (law is CONSTANT or law.name == sign.name):
            return sign if ratios[0][1] < 0 else None
        cause = Cause(law.name, law.reason)
        if law not in factors:
            cause = _general(law, abs(constant), subject)
        return cause if constant > 0 else sign.also(cause)
    return None


def _general(law: Mistake, constant: float, subject: str) -> Cause:
    if law is CONSTANT:
        return Cause(
            law.name, f"{subject} is always {constant:.4g} times the right size. {law.reason}"
        )
    if law is PROPORTIONAL and constant < 0.9 and _is(round(1 / constant), 1 / constant):
        return Cause(
            "fixed_m",
            f"{subject} would be right only with {1 / constant:.0f} examples. Take m from the "
            "length of the data that the function is given, not from a fixed number or a variable "
            "in the notebook.",
        )
    also = "" if _is(1, constant) else " Check the constant beside it as well."
    return Cause(
        law.name,
        f"{subject} is off by a factor that depends on m, the number of examples. "
        f"{law.reason}{also}",
    )


def explain_offset(rows: Rows, subject: str, close: Close) -> Cause | None:
    """Explain numbers that differ from the right ones by a fixed amount, or by one over m."""
    calls = list(rows)
    if len(calls) < 3 or any(got.size != value.size for _, got, value in calls):
        return None
    gaps = [(m, float(np.mean(got - value))) for m, got, value in calls]
    for law in (CONSTANT, INVERSE):
        gap = _constant(gaps, law)
        if gap and all(close(got, value + gap * law.gives(m)) for m, got, value in calls):
            return Cause(
                "offset",
                f"{subject} is too {'large' if gap > 0 else 'small'} by an amount that "
                "does not depend on the values in the data. Look for a number that is added or "
                "subtracted, or a total that does not start at zero.",
            )
    return None


def _constant(points: list[tuple[int, float]], law: Mistake) -> float | None:
    """Return c if every point is c times the law at its m."""
    try:
        constants = [value / float(law.gives(m)) for m, value in points]
    except ZeroDivisionError:
        return None
    return constants[0] if all(_is(constants[0], other) for other in constants) else None


def _is(wanted: float, number: float | None) -> bool:
    return number is not None and math.isclose(number, wanted, rel_tol=1e-4)
