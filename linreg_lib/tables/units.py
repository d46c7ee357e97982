"""Units of measurement: recognise them, and turn a column's name into a label."""

import re

_SUFFIXES = {
    *"um µm mm cm dm m km ft inches mi mm2 cm2 m2 km2 ft2 sqft ha acres".split(),
    *"mm3 cm3 m3 ft3 ml mg g kg tonnes oz lb lbs kcal kj kw kwh kpa hpa hz mph kph".split(),
    *"ms sec seconds minutes hr hrs hours days weeks months yr yrs years".split(),
    *"pct percent ppm usd eur gbp".split(),
}
"""After an underscore these are plainly units, which the `min` of `temp_min` is not."""

_UNITS = _SUFFIXES | {*"in s min h l t v % $ € £ ¥ ° °c °f m/s km/h".split()}
_POWERS = str.maketrans({"²": "2", "³": "3", "^": "", "μ": "µ"})
_BRACKETED = re.compile(r"(.*?)[(\[]([^()\[\]]+)[)\]]")
_INCHES = re.compile(r"(?i).*(height|length|width|depth|diameter|dbh|girth)_in")


def is_unit(text: str) -> bool:
    """Whether this is a common unit, such as cm or m³."""
    return _plain(text) in _UNITS


def same_unit(one: str, other: str) -> bool:
    """Whether these differ only as m3 and M³ do."""
    return _plain(one) == _plain(other)


def split_unit(name: str) -> tuple[str, str]:
    """Split `dbh_cm` or `Height [m]` into the name and its unit, which is "" if it gives none."""
    if bracketed := _BRACKETED.fullmatch(name):
        return bracketed[1].strip(" _"), bracketed[2].strip()
    *words, last = name.split("_")
    compound = "per" in words or (len(words) > 1 and is_unit(words[-1]))
    if words and not compound and (_plain(last) in _SUFFIXES or _INCHES.fullmatch(name)):
        return "_".join(words), last
    return name, ""


def label(name: str, unit: str) -> str:
    """Return a label for an axis, such as `dry mass (kg)`."""
    if is_unit(unit):
        unit = unit.replace("^", "").replace("2", "²").replace("3", "³")
    return " ".join([*name.replace("_", " ").split(), *([f"({unit})"] if unit else [])])


def _plain(unit: str) -> str:
    return unit.lower().translate(_POWERS)
