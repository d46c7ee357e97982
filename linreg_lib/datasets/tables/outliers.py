"""Find the values that lie far outside the rest of their column: codes for 'missing', or strays."""

import re

import numpy as np

from ...support.inputs import Array

FAR = 5  # a far value is so many times further from the middle than any of the others
MOST_STRAYS = 100  # more rows than this, or than a fifth of all, are a part of the data

_NINES = re.compile(r"-99+(\.9+)?|999+(\.9+)?")


def far_values(column: Array) -> list[float]:
    """Return the values that lie far outside all the others."""
    distinct = np.unique(column)
    count = len(distinct)
    if count < 3:
        return []
    middle = (distinct[count // 2] + distinct[(count - 1) // 2]) / 2
    distances = abs(distinct - middle)
    # The nearer half are never far. Go outwards through the rest, as far as the first leap.
    outer = np.sort(distances)[count // 2 :]
    leap = FAR * (1 + 3 / count)  # a few values may well lie close together by chance
    before_leaps = outer[:-1][outer[1:] > leap * outer[:-1]]
    is_far = distances > before_leaps.min(initial=np.inf)
    # A lone value such as -200 is outside positive ones, however widely those range.
    is_far[0] |= distinct[0] <= -99 and distinct[1] >= 0
    return list(distinct[is_far].tolist())


def lowest_nines(column: Array) -> list[float]:
    """Return any values such as -99 and -999 that are over three times as low as the rest."""
    lowest = float(column.min(initial=0))
    if not _is_nines(lowest):
        return []
    rest = column[column > lowest]
    others = lowest_nines(rest)
    return [lowest, *others] if others or lowest < 3 * rest.min(initial=0) else []


def find_codes(column: Array, far: list[float]) -> list[float]:
    """Return the far values that repeat or are all nines, and so may stand for 'missing'."""
    distinct, counts = np.unique(column, return_counts=True)
    # Where every value repeats, as the doses of an experiment do, a repeat is no sign of a code.
    often = counts >= 2 * np.median(counts)
    has_others = len(column) - counts > 2  # two rows are too few to show what is usual
    repeated = set(distinct[often & has_others]) - {0}  # zero is usually a true count
    return [value for value in far if value in repeated or _is_nines(value)]


def find_strays(column: Array, far: list[float]) -> list[int]:
    """Return the positions of the far values, if they are few and would decide the line."""
    is_stray = np.isin(column, far)
    if is_stray.sum() > min(MOST_STRAYS, len(column) / 5):
        return []
    # They decide it if the variance without them is less than half of what it is with them.
    decide = column[~is_stray].var() < column.var() / 2
    return np.flatnonzero(is_stray).tolist() if decide else []


def _is_nines(value: float) -> bool:
    """Whether a value is written like -99 or 999.9, as codes so often are that once is enough."""
    return bool(_NINES.fullmatch(f"{value:.12g}"))
