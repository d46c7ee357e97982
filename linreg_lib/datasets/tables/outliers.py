"""Find the values that lie far outside the rest of their column: codes for 'missing', or strays."""

import re

import numpy as np

from ...support.inputs import Array

FAR = 3  # a far value lies beyond a gap this many times as wide as all the other values span
MOST_GAPS = 4  # enough to get past a code and a stray at each end
MOST_STRAYS = 100  # more rows than this, or than a fifth of all, are a part of the data
FEWEST_OTHERS = 5  # fewer different values than this hardly show what is usual
ANOTHER_SIZE = 10  # 88 is over so many times a rating of 3, and a price of 99.99 is not, beside 15

_NINES = re.compile(r"-99+(\.9+)?|999+(\.9+)?")


def is_nines(value: float) -> bool:
    """Whether a value is written like -99 or 999.9, as codes so often are that once is enough."""
    return bool(_NINES.fullmatch(f"{value:.12g}"))


def far_values(column: Array) -> list[float]:
    """Return the values that lie far outside all the others."""
    distinct = np.unique(column)
    if len(distinct) < 3:
        return []
    usual = _cut_at_wide_gaps(distinct)
    # A lone value such as -200 is outside positive ones, however widely those range.
    negatives, others = usual[usual < 0], usual[usual >= 0]
    is_lone = len(negatives) == 1 and negatives[0] <= -99
    if len(others) > 1 and (is_lone or all(map(is_nines, negatives))):
        usual = others
    # Nines need only be several times the size of every other value.
    largest = max(usual[0], usual[-1], key=abs)
    if is_nines(largest) and np.sum(FAR * abs(usual) > abs(largest)) == 1:
        usual = usual[usual != largest]
    return list(distinct[(distinct < usual[0]) | (distinct > usual[-1])].tolist())


def find_codes(column: Array, far: list[float]) -> list[float]:
    """Return the far values that repeat or are all nines, and so may stand for 'missing'."""
    if not far:
        return []
    distinct, counts = np.unique(column, return_counts=True)
    # Where every value repeats, as the doses of an experiment do, a repeat is no sign of a code.
    repeated = set(distinct[counts >= 2 * np.median(counts)]) - {0}  # zero is usually a true count
    if len(distinct) - len(far) < FEWEST_OTHERS:
        # So few values may be one cluster of several, so a code must be of quite another size.
        ceiling = ANOTHER_SIZE * np.median(distinct)
        repeated = {value for value in repeated if not 0 < value < ceiling}
    return [value for value in far if value in repeated or is_nines(value)]


def find_strays(column: Array, far: list[float]) -> list[int]:
    """Return the positions of the far values, if they are few and would decide the line."""
    if not far:
        return []
    is_stray = np.isin(column, far)
    strays, others = column[is_stray], column[~is_stray]
    if len(strays) > min(MOST_STRAYS, len(column) / 5):
        return []
    # They decide it if they add more to the sum of squares than all the others do.
    decide = np.sum((strays - others.mean()) ** 2) > len(others) * others.var()
    return np.flatnonzero(is_stray).tolist() if decide else []


def _cut_at_wide_gaps(distinct: Array) -> Array:
    """Cut sorted values at their widest gap, and again, and return the most that lie together."""
    usual = kept = distinct
    for _ in range(MOST_GAPS):
        gaps = kept[1:] - kept[:-1]
        cut = gaps.argmax() + 1
        kept = max(kept[:cut], kept[cut:], key=len)
        count = len(kept)
        if count <= len(distinct) / 2:
            break
        # A few values span less than more of their kind would, so allow for a step at each end.
        span = (kept[-1] - kept[0]) * (count + 1) / (count - 1)
        if gaps.max() > FAR * span:
            usual = kept
    return usual
