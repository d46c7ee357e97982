"""Know a row that sums up others by its place, its shape and its value, in any language.

A row is left out only if its shape and its value agree. Either alone is a doubt, for the user.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ...support.inputs import Array
from .cells import has_digit, is_word

FOOT = 12  # the most summary rows under a table
GROUP = 500  # the most rows above a subtotal
BARE, NAMED, MARKED, FOREIGN = range(4)  # how far a row's other cells differ from those above
ROUGH, PRECISE = 3, 100  # odds against an example that matches by accident


def shape_of(cells: list[str], above: list[list[str]]) -> int:
    """Tell a new word among names from a new kind of cell, and from a word among row numbers."""
    shapes = [BARE]
    for index, cell in enumerate(cells):
        seen = {"".join(other[index : index + 1]) for other in above}
        if cell not in seen and (not cell or is_word(cell)):
            words = [_style(it) for it in seen if is_word(it)]
            among_names = cell and _style(cell) in words and len(seen) > len(above) / 2
            wordless = not index and all(has_digit(it) or not it for it in seen)
            foreign = wordless and cell and not has_digit(cell)
            shapes.append(FOREIGN if foreign else NAMED if among_names else MARKED)
    return max(shapes)


def _style(word: str) -> tuple[bool, ...]:
    return word.islower(), word.isupper(), " " in word, word.endswith(":")


def find_summaries(values: Array, shape: Callable[[int], int]) -> Iterator[tuple[int, str, bool]]:
    """Yield each row of x and y that may be no example, why, and whether that is sure.

    Summaries in `values` are overwritten with NaN.
    """
    count, start, found = values.shape[1], 0, []
    foot = max(count - FOOT, 2)
    if count > 3 and shape(0):
        whys, sure = _judge(values[:, :1], values[:, 1:], min(shape(0), NAMED))
        if (total := "total" in "".join(whys)) or (sure and whys == ["equals the mean"]):
            yield 0, f"{whys[0]} of the rows below", sure and total
    closing = range(foot if count > 2 and shape(count - 1) else count, count)
    waiting = _suspects(values, start, closing)
    while waiting:
        if not shape(at := waiting.pop()) and at < max(foot, 3):
            continue
        top = start if start < at else 0  # straight under a subtotal comes the grand total
        whys, sure = _judge(values[:, at:], values[:, top:at], shape(at), bool(start))
        if whys:
            found += [(row, f"{why} of rows above", sure) for row, why in enumerate(whys, at)]
            values[:, at : (start := at + len(whys))] = np.nan
            waiting = _suspects(values, start, closing)
    # Subtotals mark out each other's groups, so they stand or fall together. One ends the table.
    sure = start == count and all(it for _, _, it in found)
    yield from ((row, why, sure) for row, why, _ in found)
    apart = (row for row in closing if row >= start and shape(row) == FOREIGN)
    for row in range(start if start >= foot else next(apart, count), count):
        yield row, "is unlike the examples above it", False


def _judge(rows: Array, above: Array, shape: int, again: bool = False) -> tuple[list[str], bool]:
    """Say why each of the leading rows may sum up those above, and whether they surely do."""
    (names, odds), last = _equals(rows[:, :FOOT], above), rows.shape[1] == 1
    close = _close_to(rows[:, 0], above, shape) if names or last or shape > NAMED else ""
    typical = shape > BARE and ("total" in names or "mean" in names or len(names) > 1)
    if len(names) < rows.shape[1] and shape <= NAMED and not again and close != "total":
        odds /= min(rows.shape[1] + above.shape[1], GROUP)  # any row might match by accident
    if odds > (ROUGH if typical else PRECISE):
        sure = shape == FOREIGN or (typical and odds > PRECISE)
        return [f"equals the {name}" for name in names], sure
    doubted = close and (last or (close == "total" and shape > NAMED))
    return [f"is close to the {close}"] if doubted else [], shape == FOREIGN


def _suspects(values: Array, start: int, closing: range) -> list[int]:
    """Return, last first, the closing rows and any that are like the total or mean so far."""
    rows, count = set(closing), values.shape[1]
    for top, first in {(start, start), (0, count - FOOT if count > GROUP else start)}:
        part, above = values[:, first : first + GROUP], values[:, top:first]
        known = part == part
        sums = np.nansum(above, 1)[:, None] + np.nancumsum(part, 1) - np.where(known, part, 0)
        means = sums / np.maximum((above == above).sum(1)[:, None] + known.cumsum(1) - known, 1)
        off = (abs(sums - part) > abs(sums) / 3) & (abs(means - part) > 0.75 * _last_digit(part))
        rows.update((first + np.flatnonzero(~off.any(axis=0))).tolist())
    return sorted((row for row in rows if row >= (start or 2)), reverse=True)


def _equals(rows: Array, above: Array) -> tuple[list[str], float]:
    """Name the statistic that each leading row equals, and give the odds against that.

    The odds are how many other values it might have had, to the digits that it shows.
    """
    columns, names, odds = [column[column == column] for column in above], list[str](), 1.0
    if not all(map(len, columns)):
        return names, odds
    statistics, usual = list(map(_statistics, columns)), _last_digit(above[:, :FOOT]).min(axis=1)
    for row, units in zip(rows.T, _last_digit(rows).T, strict=True):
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
        means, spreads = np.array([(s["mean"], s["standard deviation"]) for s in statistics]).T
        ranges = (spreads if above.shape[1] > 1 else abs(means)) + abs(row - means)
        odds *= max(1, float(np.nanprod(ranges / units)) / 10)  # some ten statistics were tried
    return names, odds


def _close_to(row: Array, above: Array, shape: int) -> str:
    """Name the statistic that a row may have been before an edit, or before it was rounded."""
    if (above := above.compress(~np.isnan(above).any(axis=0), axis=1)).shape[1] < 3:
        return ""
    total, mean, spread = above.sum(axis=1), above.mean(axis=1), above.std(axis=1, ddof=1)
    # Among very unequal examples, the largest is often about as large as the rest together.
    slack = abs(total) / (3 if (spread < abs(mean) / 1.5).all() else 20)
    off = np.where(abs(row) > 2 * abs(above).max(axis=1), abs(row - total), np.inf)
    if (off < slack).all() or (off < abs(total) / 1000).any():
        return "total"
    if shape and ((abs(row - spread) < spread / 3) & (row < above.min(axis=1) - spread / 2)).all():
        return "standard deviation"
    # Any pupil may be near the mean, so a new name is too weak a sign without one in the digits.
    own, theirs = _last_digit(row[:, None])[:, 0], _last_digit(above[:, -FOOT:]).min(axis=1)
    one_fits = (abs(row - mean) < own / 2) & (own < spread / 20)
    odd = shape > NAMED or any(own < theirs) or all(own > theirs) or any(one_fits)
    return "mean" if shape and odd and (abs(row - mean) < spread / 4).all() else ""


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
