"""Know a row that sums up others by its value, its shape and its place, in any language."""

from collections.abc import Callable, Iterator

import numpy as np

from ...support.inputs import Array
from .cells import has_digit, is_word, number

FOOT = 12  # the most summary rows under a table
GROUP = 500  # the most rows above a subtotal
BARE, LABELLED, MARKED, FOREIGN = range(4)  # how far a row's other cells differ from those above
SURE, DOUBTFUL = 1e-3, 1e-2  # limits on the chance that a true example would look like this


def shape_of(cells: list[str], above: list[list[str]]) -> int:
    """Tell a new word among names from a new kind of cell, and from a word among row numbers."""
    shapes = [BARE]
    for index, cell in enumerate(cells):
        seen = {"".join(other[index : index + 1]) for other in above}
        if cell not in seen and (not cell or is_word(cell)):
            among_names = cell and any(map(is_word, seen)) and len(seen) > len(above) / 2
            foreign = cell and not index and not has_digit(cell) and all(map(number, seen))
            shapes.append(FOREIGN if foreign else LABELLED if among_names else MARKED)
    return max(shapes)


def find_summaries(
    values: Array, shape: Callable[[int], int], gap: int
) -> Iterator[tuple[int, str, bool]]:
    """Yield each row of x and y that may be no example, why, and whether that is sure.

    `gap` is the first row with a break above it. Summaries in `values` are overwritten with NaN.
    """
    count, start = values.shape[1], 0
    foot = max(count - FOOT, 2)
    labelled = foot if count > 2 and shape(count - 1) else count
    total = np.nansum(values, axis=1)
    if count > 3 and shape(0):
        names, chance = _match(values[:, :1], values[:, 1:])
        if names in (["total"], ["mean"]) and chance < SURE:
            yield 0, f"equals the {names[0]} of the rows below", names == ["total"]
    waiting, found = _likely(values, start, labelled), []
    while waiting:
        if not shape(at := waiting.pop()) and at < foot:
            continue
        names, chance = _match(values[:, at : at + FOOT], values[:, start:at])
        if start and at >= foot and not names:  # a grand total, under subtotals
            names, chance = _match(values[:, at:], values[:, :at])
        # The more rows and statistics that were tried, the likelier an accident.
        chance *= 30 ** sum(name not in ("total", "mean") for name in names)
        chance *= 1 if start or at + len(names) == count else 5 * min(count, GROUP)
        chance /= 30 if shape(at) >= MARKED or at == gap else 1
        if names and chance < (DOUBTFUL if shape(at) else SURE * (at > 2)):
            sure = chance < SURE and shape(at) > BARE
            found += [(n, f"equals the {it} of rows above", sure) for n, it in enumerate(names, at)]
            values[:, at : (start := at + len(names))] = np.nan
            waiting = _likely(values, start, labelled)
    # A table that has subtotals ends with one.
    yield from ((row, why, sure and start == count) for row, why, sure in found)
    apart = (n for n in range(max(labelled, start), count) if shape(n) + (n == gap) >= FOREIGN)
    for row in range(start if start >= foot else next(apart, count), count):
        yield row, "is unlike the examples above it", False
    off = abs(2 * values[:, -1] - total) if count > max(labelled, 3) and not start else np.inf
    if (off < abs(total) / 1000).any() or (count > 5 and (off < abs(total) / 30).all()):
        yield count - 1, "is close to the total of the rows above", False


def _likely(values: Array, start: int, labelled: int) -> list[int]:
    """Return, last first, the labelled rows at the foot and any that equal a total or a mean."""
    count = values.shape[1]
    rows = set(range(labelled, count))
    spans = [(start, start, start + GROUP), (0, max(count - FOOT, 0), count)]
    for top, first, stop in spans[: 1 + (count > GROUP or 0 < start > count - 2 * FOOT)]:
        part, above = values[:, first:stop], values[:, top:first]
        known = part == part
        sums = np.nansum(above, 1)[:, None] + np.nancumsum(part, 1) - np.where(known, part, 0)
        counts = (above == above).sum(1)[:, None] + known.cumsum(1) - known
        slack = 0.75 * _last_digit(part) + abs(part) / 500
        off = np.minimum(abs(sums - part), abs(sums / np.maximum(counts, 1) - part)) > slack
        rows.update((first + np.flatnonzero(~off.any(axis=0))).tolist())
    return sorted((row for row in rows if row >= (start or 2)), reverse=True)


def _match(rows: Array, above: Array) -> tuple[list[str], float]:
    """Name the statistic that each leading row is, and give the chance of that by accident."""
    columns, names, chance = [column[column == column] for column in above], list[str](), 1.0
    statistics = [_statistics(column) for column in columns if len(column)]
    usual = np.median(_last_digit(above[:, :FOOT]), axis=1) if statistics[1:] else 1
    for row, units in zip(rows.T, _last_digit(rows).T, strict=True) if statistics[1:] else ():
        units[(units == 1) & (usual < 1)] = 0.1  # among decimals, 21 is 21.0
        # A total's terms may have been rounded since, and so may those of a second statistic.
        loose = statistics[0] if names else ["total"]
        x, y = (
            [k for k in s if not abs(s[k] - v) > 0.75 * u + abs(v) / 500 * (k in loose)]
            for s, v, u in zip(statistics, row, units, strict=True)
        )
        mixed = ("total" in x and "mean" in y) or ("mean" in x and "total" in y)
        shared = [name for name in x if name in y and (names or "quartile" not in name)]
        if not (shared := shared + ["total"] * mixed):
            break
        names.append(shared[0])
        for column, s, value, unit in zip(columns, statistics, row, units, strict=True):
            if (spread := s["standard deviation"] or abs(s["mean"])) and value == value:
                density = 0.4 / spread / (1 + ((value - s["mean"]) / spread) ** 2)
                repeats = (np.count_nonzero(abs(column - value) < unit / 2) - 1) / len(column)
                chance *= min(1, max(unit * density, repeats))
    return names, chance


def _statistics(column: Array) -> dict[str, float]:
    n, ranked, spread = len(column), np.sort(column), float(column.var())
    variance = spread * n / max(n - 1, 1)
    low, median, high = np.interp((n - 1) * np.array([0.25, 0.5, 0.75]), np.arange(n), ranked)
    return {
        **{"total": column.sum(), "mean": column.mean(), "count": n, "median": median},
        **{"minimum": ranked[0], "maximum": ranked[-1], "range": ranked[-1] - ranked[0]},
        **{"lower quartile": low, "upper quartile": high, "standard error": (variance / n) ** 0.5},
        **{"standard deviation": variance**0.5, "population deviation": spread**0.5},
        **{"variance": variance, "population variance": spread},
    }


def _last_digit(values: Array) -> Array:
    """Return what the last digit of each value is worth: 0.01 for 21.38."""
    scaled = abs(values) * 10.0 ** np.arange(12)[:, None, None]
    return np.asarray(0.1 ** (abs(scaled - np.rint(scaled)) > 1e-13 * scaled).sum(axis=0))
