"""Find the rows that are exactly the total or the mean of the table, or of a group in it.

`values` has x and y as its two rows, with NaN for a missing cell. Each search returns the reason
for each summary, by its position in `values`.
"""

import numpy as np
from numpy.typing import NDArray

from ...support.inputs import Array

FOOT = 12  # the most rows in a block of statistics under a table
GROUP = 500  # the most rows that a subtotal stands for

# A last row has enough digits to tell if it could have shown this many other values. Then fewer
# than one table in a thousand ends in an example that is its total or mean by accident.
ENOUGH = 500
ENOUGH_IN_SERIES = 100  # the first subtotal needs fewer, if others go on to the foot

_PLACES = 10.0 ** np.arange(-9, 7)[:, None, None]  # what a number's last digit may be worth


def top_and_foot(count: int) -> list[int]:
    """Return the rows where a table's first summary can be, so that a long table is read fast."""
    return [*range(min(count, GROUP + 1)), *range(max(count - FOOT, GROUP + 1), count)]


def find_totals(values: Array) -> dict[int, str]:
    """Find the rows that open or close the table or a group, and are its total or mean."""
    if found := _counted_twice(values) or _closing(values):
        return found
    # A row that opens its group closes it when the table is read from the bottom up.
    last = values.shape[1] - 1
    return {last - row: why for row, why in _closing(values[:, ::-1]).items()}


def _counted_twice(values: Array) -> dict[int, str]:
    """Find a first row that the rows below add up to twice, as a country's regions and states do.

    The country and its regions are then summaries.
    """
    running, total = values[:, 1:GROUP].cumsum(axis=1), values[:, :1]
    matches = _equal(np.array([running, running / 2]), total)
    once, twice = (np.flatnonzero(x_matches & y_matches) for x_matches, y_matches in matches)
    if len(once) and len(twice) and _possibilities(values[:, twice[0] :: -1]) > ENOUGH:
        return dict.fromkeys(range(once[0] + 2), "it counts rows below a second time")
    return {}


def _closing(values: Array) -> dict[int, str]:
    """Find the rows that are the total or the mean of all the rows since the last such row."""
    found, start, group = dict[int, str](), 0, values
    enough, is_sure = ENOUGH_IN_SERIES, False
    while match := _first_match(group, enough):
        offset, why, possibilities = match
        row = start + offset
        # The further from the foot a match is, the more rows had the chance to match by accident.
        rows_to_foot = values.shape[1] - row
        ends_a_series = bool(found) and rows_to_foot <= 2  # a grand total may follow it
        is_sure = is_sure or ends_a_series or possibilities > ENOUGH * rows_to_foot
        found[row], start = why, row + 1
        group = values[:, start : start + GROUP + 1]
        # Later subtotals need no digits. But a mere repeat of one row is a subtotal only if there
        # is no room for more than that row, its repeat and a grand total.
        enough = 1 if group.shape[1] > 3 else 0
    return found if is_sure else {}


def _first_match(values: Array, enough: int) -> tuple[int, str, float] | None:
    """Return the first row that is the total or mean of all above, why, and its possibilities."""
    rows = np.array(top_and_foot(values.shape[1]), dtype=int)
    known = np.isfinite(values)
    terms = values if known.all() else np.nan_to_num(values)
    # Add up from each of these rows to the next, and then from the top down to each.
    totals = np.add.reduceat(terms, rows, axis=1).cumsum(axis=1)[:, :-1]
    counts = np.add.reduceat(known, rows, axis=1, dtype=int).cumsum(axis=1)[:, :-1]
    rows, counts = rows[1:], counts.clip(min=1)
    is_total, is_mean = _equal(np.array([totals, totals / counts]), values[:, rows])
    matches = (is_total | is_mean).all(axis=0)  # a pivot table may add up x and average y
    for index in np.flatnonzero(matches):
        row = rows.item(index)
        name, possibilities = "mean", _possibilities(values[:, : row + 1])
        if is_total[:, index].any():
            # By accident, an example is the total of n rows n times less often than their mean.
            name, possibilities = "total", possibilities * row
        if possibilities >= enough:
            return row, f"it is exactly the {name} of other rows", possibilities
    return None


def _equal(statistics: Array, shown: Array) -> NDArray[np.bool_]:
    """Say which statistics are the values shown, when rounded to the decimals that those have."""
    rounding = 0.501 * _last_digit(shown).clip(max=1)  # a half may be rounded either way
    return np.asarray(abs(statistics - shown) <= rounding)


def _possibilities(values: Array) -> float:
    """Return about how many pairs of x and y the last of these rows could have shown.

    That is the area over which the rows are scattered, measured in steps of its last digits.
    Rows that are all alike, or lie on one line as 1, 2 and 3 times something do, cover no area.
    """
    nearest = values[:, -GROUP:]
    whole_rows = nearest[:, np.isfinite(nearest).all(axis=0)]
    last = values[:, -1:]
    # Prices that all end in .99 show two more digits than they differ by.
    difference = _last_digit(last - values[:, :3]).min(axis=1, keepdims=True)
    steps = whole_rows / np.maximum(_last_digit(last), difference)
    return float(abs(np.linalg.det(np.cov(steps, ddof=0))) ** 0.5)


def _last_digit(values: Array) -> Array:
    """Return what the last digit of each value is worth: 0.01 for 21.38, and 1000 for 84000."""
    steps = values / _PLACES
    is_whole = abs(steps - np.rint(steps)) <= 1e-13 * abs(steps)  # floats have 15 digits
    return np.asarray(np.where(is_whole, _PLACES, 1e-9).max(axis=0))
