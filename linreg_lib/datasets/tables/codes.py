"""Find numbers such as -999 that stand for a missing value."""

from collections.abc import Sequence

import numpy as np

from ...support.inputs import Array
from .columns import Column
from .request import RefusalError

_CODES = [99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999]


def drop_codes(column: Column, values: Array, missing: Sequence[float] | None) -> dict[int, str]:
    """Turn the codes among a column's values into NaN, and return the reason for each line."""
    reasons, codes = dict[int, str](), _strays(values) if missing is None else missing
    for code in codes:
        lines = np.flatnonzero(values == code).tolist()
        if missing is None and code > 0:
            raise RefusalError(
                f"Line {lines[0]}, {column}: {code:g} is far from the other values, and is often a "
                "code for 'missing'.",
                ("it is such a code", {"missing": codes}),
                ("it is a measurement", {"missing": [it for it in codes if it < 0]}),
            )
        values[lines] = np.nan
        reasons |= dict.fromkeys(lines, f"{column} has {code:g}, taken as a code for 'missing'")
    return reasons


def _strays(column: Array) -> list[float]:
    if -np.fmin.reduce(column) not in _CODES and np.fmax.reduce(column) not in _CODES:
        return []
    coded = np.isin(np.abs(column), _CODES)
    if len(rest := column[~coded & ~np.isnan(column)]) < 2:
        return []
    least, most = rest.min(), rest.max()
    reach = 2 * max(most, -least)
    floor, ceiling = 0 if least >= 0 else least - reach, max(most + reach, 100)
    return [
        it for it in (*_CODES, *(-c for c in _CODES)) if it in column and not floor <= it <= ceiling
    ]
