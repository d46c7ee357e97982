"""Find numbers that are no measurements: totals and means, and codes such as -999."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from ...support.inputs import Array

_TOTALS = "(?:sub)?total(?:s|e|es|en)?|totaal|sum|summe|somme|summa|suma|gesamt|итого|合计|合計"
_STATISTICS = (
    "mean|average|avg|median|minimum|maximum|deviation|stdev|std|variance|count|overall|"
    "mittelwert|durchschnitt|moyenne|promedio|media|média|gemiddelde|среднее|平均"
)
_SHORT = "min|max|sd|se|n"  # also people and places
_SUMMARY = re.compile(rf"\b(?:({_TOTALS})|({_STATISTICS}))\b|^({_SHORT})\W*$")

_CODES = [99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999]


def may_label_summary(text: str) -> bool:
    """Whether `text` has a word such as Total or Mean."""
    return bool(_SUMMARY.search(text.lower()))


def labelled_summaries(values: Array, labels: dict[int, str]) -> Iterator[int]:
    """Yield those of the labelled lines that do sum up other rows.

    A word is not enough: Max may be a pupil, and "average" a grade of soil.
    """
    others = np.isfinite(values[0] + values[1])
    others[list(labels)] = False
    last_example = np.flatnonzero(others).max(initial=0)
    uses, innocent, previous = Counter(labels.values()), set(), -1
    for line, label in labels.items():
        match = _SUMMARY.search(label.lower())
        if not match or match[0] in innocent:
            continue
        closing = line > last_example and uses[label] == 1 and not match[3]
        above = values[:, previous + 1 : line]
        follows_summary = previous >= 0 and np.isnan(above).all()
        total = match[1] and match.end() >= len(label.rstrip(" :"))
        if total or closing or follows_summary or _is_statistic(values[:, line], above):
            previous = line
            yield line
        else:
            innocent.add(match[0])


def unlabelled_summary(values: Array, lines: list[int]) -> tuple[int, str] | None:
    """Return the first of `lines` that is the total or the mean of all above it, and which."""
    for line in lines:
        if (kind := _sums_up(values[0], line)) and kind == _sums_up(values[1], line):
            return line, kind
    return None


def stray_codes(column: Array) -> Iterator[float]:
    """Yield each value such as -999 or 9999 that lies far from the rest of the column."""
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    if -low not in _CODES and high not in _CODES:
        return
    coded = np.isin(np.abs(column), _CODES)
    rest = column[~coded & ~np.isnan(column)]
    if len(rest) > 1:
        least, most = rest.min(), rest.max()
        reach = 2 * max(most, -least)
        floor, ceiling = 0 if least >= 0 else least - reach, max(most + reach, 100)
        for code in np.unique(column[coded]).tolist():
            if not floor <= code <= ceiling:
                yield code


def _is_statistic(row: Array, above: Array) -> bool:
    columns = [column[~np.isnan(column)] for column in above]
    if min(map(len, columns)) < 2:
        return False
    statistics = np.array(
        [
            [c.sum(), c.mean(), np.median(c), c.min(), c.max(), c.std(ddof=1), len(c)]
            for c in columns
        ]
    )
    close = [abs(found - it) <= _rounding(it) for found, it in zip(statistics, row, strict=True)]
    return bool((close[0] & close[1]).any())


def _sums_up(column: Array, line: int) -> str | None:
    value, above = column[line], column[:line]
    above = above[~np.isnan(above)]
    if len(above) < 3:
        return None
    total = above.sum()
    if value and abs(total - value) <= 1e-3 * abs(value):
        return "total"
    # Only a close match counts, since real examples lie near the mean as well.
    gap = abs(total / len(above) - value)
    return "mean" if value % 1 and gap <= _rounding(value) and gap < above.std() / 500 else None


def _rounding(value: float) -> float:
    """How far a number may have been from `value` before it was rounded to the digits it has."""
    places = -int(Decimal(f"{value:.12g}").as_tuple().exponent)
    return 0.51 * 10.0**-places
