"""Tell the header from the titles, comments and units around it."""

import re
from itertools import pairwise

from .cells import count_numbers, is_word
from .columns import Column, called
from .dialect import GAP, SPACE, split
from .table import Row, is_comment
from .units import is_unit

_OTHER_UNIT = re.compile(r"[(\[].*[)\]]|\w{1,4}/\w{1,3}")


def find_header(
    top: list[Row], sample: list[Row], numeric: set[int], names: list[str], separator: str
) -> tuple[Row | None, Row | None]:
    """Return the header and the row of units under it, where the `top` rows have them.

    The header has words above the `numeric` columns of the `sample`, and any `names` asked for.
    """

    def is_heading(row: Row) -> bool:
        words = words_in(row, numeric)
        numbers = count_numbers([row.cell(i) for i in numeric])
        return len(words) > 1 or (bool(words) and not numbers and sum(map(bool, row.cells)) > 1)

    def has_names(row: Row) -> bool:
        columns = [Column(i, cell, numeric=True) for i, cell in enumerate(row.cells)]
        return len(columns) > 1 and all(called(name, columns) for name in names)

    def is_units(row: Row) -> bool:
        words = words_in(row, numeric)
        units = sum(bool(is_unit(word) or _OTHER_UNIT.fullmatch(word)) for word in words)
        return units >= max(len(words) / 2, 1) and not count_numbers(row.cells)

    def merit(row: Row) -> tuple[bool, bool, int, int]:
        under_names = row.line - 1 in heading_ends and is_units(row)
        unlikely = under_names or is_comment(row.cells[0])
        return has_names(row), not unlikely, len(words_in(row, numeric)), row.line

    first, rows = sample[0], [_line_up(row, sample, separator) for row in top]
    above = [row for row in rows if row.line < first.line and is_heading(row)]
    heading_ends = {row.last for row in above}
    header = max(above, key=merit, default=None)
    if names and not (header and has_names(header)):
        others = (row for row in rows if is_heading(row) or (row == first and not header))
        header = next(filter(has_names, others), header)
    if not header:
        return first if _is_years(sample, numeric) else None, None
    below = next((row for row in rows if row.line > header.line), None)
    return header, below if below and is_units(below) else None


def words_in(row: Row, columns: set[int]) -> set[str]:
    """Return the different words that a row has in these columns."""
    return set(filter(is_word, map(row.cell, columns)))


def _line_up(row: Row, sample: list[Row], separator: str) -> Row:
    """Line a row up with the numbers as its names would be, or empty it if it cannot be."""
    if row.line >= sample[0].line and count_numbers(row.cells):
        return row
    widths = {len(other.cells) for other in sample}
    cells, spaced = row.cells, separator in (SPACE, GAP)
    if spaced:
        if len(cells) < min(widths):
            cells = next(split([" ".join(cells)], SPACE))
        if cells[:1] == ["#"] and len(cells) - 1 in widths:
            cells = cells[1:]
    if len(cells) + 1 == min(widths) and separator != "," and _is_numbered(sample):
        cells = ["", *cells]  # R and pandas write no name above their row numbers
    return row._replace(cells=[] if spaced and len(cells) not in widths else cells)


def _is_numbered(rows: list[Row]) -> bool:
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows, start)) for start in (0, 1))


def _is_years(sample: list[Row], numeric: set[int]) -> bool:
    """Whether the first row of numbers is really a header, such as `country,2019,2020`."""
    years = [
        [cell for i in sorted(numeric) if re.fullmatch(r"(19|20)\d\d", cell := row.cell(i))]
        for row in sample
    ]
    rising = all(a < b for a, b in pairwise(years[0]))
    return len(years[0]) == len(numeric) > 1 and rising and not any(years[1:]) and len(years) > 1
