"""Units of measurement: recognise them, and find them in a column's name."""

import re

from .request import RefusalError

_SUFFIX = re.compile(
    "[uµmcdk]?m[23]?|ft[23]?|inches|mi|sqft|ha|acres|ml|[mk]?g|tonnes|oz|lbs?|kcal|kj|kwh?|[kh]pa|"
    "hz|[mk]ph|ms|sec|seconds|minutes|hrs?|hours|days|weeks|months|yrs?|years|pct|percent|ppm|"
    "usd|eur|gbp"
)
"""After an underscore these are plainly units, which the `min` of `temp_min` is not."""

_UNIT = re.compile(f"{_SUFFIX.pattern}|in|min|[shltv%$€£¥]|°[cf]?|m/s|km/h")
_POWERS = str.maketrans({"²": "2", "³": "3", "^": "", "μ": "µ"})
_BRACKETED = re.compile(r"(.*?)[(\[]([^()\[\]]+)[)\]]")
_INCHES = re.compile(r"(?i).*(height|length|width|depth|diameter|dbh|girth)_in")


def is_unit(text: str) -> bool:
    """Whether this is a common unit, such as cm or m³."""
    return bool(_UNIT.fullmatch(_plain(text)))


def agreed_unit(column: str, stated: str, first_lines: dict[str, int]) -> str:
    """Return the one unit of a column, given the header's and the line where each first is."""
    lines = {it or stated: n for it, n in sorted(first_lines.items(), key=lambda pair: pair[1])}
    expected = stated or next(iter(lines), "")
    for unit, line in lines.items():
        if _plain(unit) != _plain(expected):
            where = "the header" if stated else f"line {lines[expected]}"
            raise RefusalError(
                f"The units in {column} are mixed: {where} has {expected or 'none'}, and line "
                f"{line} has {unit or 'none'}. Convert every value to one unit."
            )
    return expected


def split_unit(name: str) -> tuple[str, str]:
    """Split `dbh_cm` or `Height [m]` into the name and its unit, which is "" if it gives none."""
    if bracketed := _BRACKETED.fullmatch(name):
        return bracketed[1].strip(" _"), bracketed[2].strip()
    *words, last = name.split("_")
    compound = "per" in words or (len(words) > 1 and is_unit(words[-1]))
    if words and not compound and (_SUFFIX.fullmatch(_plain(last)) or _INCHES.fullmatch(name)):
        return "_".join(words), last
    return name, ""


def _plain(unit: str) -> str:
    return unit.lower().translate(_POWERS)
