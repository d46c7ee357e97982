"""Numbers and units as they are written in a figure."""

import math
import re
from collections.abc import Iterable

from ..support.inputs import Array

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """Write `value` to `digits` significant figures: −24.5, 286,565 or 1.2×10⁻⁶."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "not a number")
    mantissa, _, exponent = f"{abs(value):.{digits - 1}e}".partition("e")
    power = int(exponent)
    if -5 < power < max(6, digits):
        text = _trim(f"{abs(value):,.{max(0, digits - 1 - power)}f}")
    else:
        text = f"{_trim(mantissa)}×10{str(power).translate(_SUPERSCRIPT)}".removeprefix("1×")
    return f"−{text}" if value < 0 else text


def leading_power(value: float) -> int:
    """Return the power of ten of a number's first digit: 2 for 365, and −3 for 0.005."""
    return math.floor(math.log10(abs(value)))


def to_nearest(value: float, step: float) -> str:
    """Write `value` with the digits that tell it from a neighbour `step` away, and no more."""
    place = math.floor(math.log10(step) + 1e-9)
    if not (rounded := round(value, -place)):
        return "0"
    return number(rounded, min(15, leading_power(rounded) - place + 1))


def equation(theta0: float, theta1: float, digits: int = 4) -> str:
    """Write a hypothesis: h(x) = 48.38 + 0.8649x."""
    slope = number(abs(theta1), digits)
    ends_in_power = "10" in slope and not slope[-1].isdecimal()
    term = f"{slope} x" if ends_in_power else f"{slope}x"
    if theta0 == 0:
        return f"h(x) = {'−' if theta1 < 0 else ''}{term}"
    return f"h(x) = {number(theta0, digits)} {'−' if theta1 < 0 else '+'} {term}"


def span(values: Array) -> str:
    """Return "21.08 to 52.32"."""
    return f"{number(values.min())} to {number(values.max())}"


def listed(values: Iterable[float], digits: int = 3) -> str:
    """Return "−12, −8, −4.5"."""
    return ", ".join(number(value, digits) for value in values)


def unit(label: str) -> str:
    """Return the "m" of "Height (m)", or "" for a label that gives no unit."""
    found = re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", label)
    return found[1].strip() if found else ""


def with_unit(name: str, unit: str) -> str:
    """Return a label such as "Height (m)"."""
    return f"{name} ({unit})" if unit else name


def squared(unit: str) -> str:
    """Return m² for m, and (m³)² for m³."""
    return unit and (f"{unit}²" if unit.isalpha() else f"({unit})²")


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text
