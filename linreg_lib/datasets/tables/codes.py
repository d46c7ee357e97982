"""Find numbers such as -999 that stand for a missing value."""

from collections.abc import Sequence

import numpy as np

from ...support.inputs import Array
from .columns import Column
from .request import RefusalError

_CODES = [99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999]
_CODES += [-code for code in _CODES]


def drop_codes(
    columns: Sequence[Column], values: Array, missing: Sequence[float] | None
) -> dict[int, str]:
    """Turn the codes among the values of x and y into NaN, and return the reason for each line."""
    codes = [_strays(row) if missing is None else missing for row in values]
    every, reasons = sorted({*codes[0], *codes[1]}), dict[int, str]()
    for axis, code in ((n, it) for n in (0, 1) for it in codes[n]):
        lines = np.flatnonzero(values[axis] == code).tolist()
        if missing is None and code > 0:
            raise RefusalError(
                f"Line {lines[0]}, {columns[axis]}: {code:g} is far from the other values.",
                ("it is a code for 'missing'", {"missing": every}),
                ("it is a measurement", {"missing": [it for it in every if it < 0]}),
            )
        values[axis, lines] = np.nan
        why = f"{columns[axis]} has {code:g}, taken as a code for 'missing'"
        reasons |= dict.fromkeys(lines, why)
    return reasons


def _strays(column: Array) -> list[float]:
    if np.fmin.reduce(column) not in _CODES and np.fmax.reduce(column) not in _CODES:
        return []
    if len(rest := column[~np.isin(column, _CODES) & ~np.isnan(column)]) < 2:
        return []
    least, most = rest.min(), rest.max()
    reach = 2 * max(most, -least)
    floor, ceiling = 0 if least >= 0 else least - reach, max(most + reach, 100)
    return [code for code in _CODES if not floor <= code <= ceiling and code in column]
