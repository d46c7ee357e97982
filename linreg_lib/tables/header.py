"""Work out from the top of a table where its header is and where its numbers begin."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import mode

from .cells import count_numbers, is_word, quote
from .columns import Column, called
from .dialect import GAP, SPACE, split
from .table import Row, Table
from .units import is_unit

SAMPLE = 20
"""So many rows of numbers are enough to show which columns hold numbers."""

MOST_ABOVE = 1000
"""The numbers must begin within so many rows."""

_RULE = re.compile(r"[-=+:|_ ]{3,}|")
_OTHER_UNIT = re.compile(r"[(\[].*[)\]]|\w{1,4}/\w{1,3}")
_COMMENT = re.compile(r"#(?!N/A|\S+[!?]$)|//")


@dataclass(frozen=True)
class Layout:
    """How a table is laid out. Its body is everything below line `after`."""

    columns: list[Column]
    after: int
    sample: list[Row]
    """The first rows of numbers."""
    usual_width: int
    least_width: int
    """A row with fewer cells has lost one, and there is no telling which."""
    has_comments: bool
    """False if the rows of numbers themselves start with #, as in `#1`, `#2`."""


def is_blank(row: Row) -> bool:
    """Whether a row is empty, or only a line ruled across the table."""
    return all(map(_RULE.fullmatch, row.cells))


def is_comment(text: str) -> bool:
    """Whether a row that starts so is a comment."""
    return bool(_COMMENT.match(text))


def find_layout(table: Table, names: list[str]) -> Layout:
    """Return the table's layout. The `names` that the user asked for help to find the header."""
    top = _top(table)
    sample = [row for row in top if count_numbers(row.cells) > 1]
    sample = sample or [row for row in top if count_numbers(row.cells) and len(row.cells) > 1]
    if not sample:
        raise ValueError(_why_no_numbers(top))
    uncommented = [row for row in sample if not is_comment(row.cells[0])]
    sample = uncommented or sample
    numeric = _numeric_columns(sample)
    first = next((row for row in sample if not _words(row, numeric)), sample[0])
    sample = sample[sample.index(first) :]
    width = mode(len(row.cells) for row in sample)

    spaced = table.separator in (SPACE, GAP)
    rows = [_as_header(row, sample, spaced=spaced) for row in top]
    header, units = _find_header(rows, first, numeric, names)
    if not header and _is_years(sample, numeric):
        header = first
    if header:
        after = (units or header).last
    else:
        after = next(row.line for row in top if row == first or _is_data(row, width)) - 1
        _refuse_split_column(table, top, after, sample)

    count = len(header.cells) if header else width
    columns = [
        Column(i, _name(_cell(header, i)), i in numeric, _cell(units, i).strip("()[]"))
        for i in range(count)
    ]
    least = min(max(numeric, default=0) + 1, count, count if spaced else width)
    return Layout(columns, after, sample, min(width, count), least, bool(uncommented))


def _top(table: Table) -> list[Row]:
    top: list[Row] = []
    wanted = SAMPLE
    for row in islice((row for row in table.rows(0) if not is_blank(row)), MOST_ABOVE):
        top.append(row)
        wanted -= count_numbers(row.cells) > 1 and not is_comment(row.cells[0])
        if not wanted:
            break
    return top


def _why_no_numbers(top: list[Row]) -> str:
    if not top:
        return "It is empty. Put the data in two columns, one example to a row, and save it again."
    row = top[:2][-1]
    return (
        f"No rows of numbers were found: line {row.line} reads {quote(' | '.join(row.cells))}. "
        "Put x and y in two columns, with one number in each cell. If they are formulas, open the "
        "file in a spreadsheet and save it, so that their results are stored."
    )


def _numeric_columns(sample: list[Row]) -> list[int]:
    def is_numeric(index: int) -> bool:
        cells = [_cell(row, index) for row in sample]
        numbers = count_numbers(cells)
        return numbers > len(cells) / 2 or numbers >= max(1, sum(map(is_word, cells)))

    return list(filter(is_numeric, range(max(len(row.cells) for row in sample))))


def _as_header(row: Row, sample: list[Row], *, spaced: bool) -> Row:
    """Line a row up with the numbers as its names would be, or empty it if it cannot be."""
    if row.line >= sample[0].line and count_numbers(row.cells):
        return row
    widths = {len(other.cells) for other in sample}
    cells = row.cells
    if spaced:
        if len(cells) < min(widths):
            cells = next(split([" ".join(cells)], SPACE))
        if cells[:1] == ["#"] and len(cells) - 1 in widths:
            cells = cells[1:]
    if len(cells) + 1 == min(widths) and _is_index([other.cells[0] for other in sample]):
        cells = ["", *cells]  # R and pandas write no name above their row numbers
    return row._replace(cells=[] if spaced and len(cells) not in widths else cells)


def _is_index(cells: list[str]) -> bool:
    return any(cells == [str(n + start) for n in range(len(cells))] for start in (0, 1))


def _find_header(
    rows: list[Row], first: Row, numeric: list[int], names: list[str]
) -> tuple[Row | None, Row | None]:
    """Return the header and the row of units under it, where the table has them."""

    def is_heading(row: Row) -> bool:
        words = _words(row, numeric)
        numbers = count_numbers([_cell(row, i) for i in numeric])
        return len(words) > 1 or (bool(words) and not numbers and sum(map(bool, row.cells)) > 1)

    def has_names(row: Row) -> bool:
        columns = [Column(i, cell, numeric=True) for i, cell in enumerate(row.cells)]
        return len(columns) > 1 and all(called(name, columns) for name in names)

    def is_units(row: Row) -> bool:
        words = _words(row, numeric)
        units = sum(bool(is_unit(word) or _OTHER_UNIT.fullmatch(word)) for word in words)
        return units >= max(len(words) / 2, 1) and not count_numbers(row.cells)

    def merit(row: Row) -> tuple[bool, bool, int, int]:
        under_names = row.line - 1 in heading_ends and is_units(row)
        unlikely = under_names or is_comment(row.cells[0])
        return has_names(row), not unlikely, len(_words(row, numeric)), row.line

    above = [row for row in rows if row.line < first.line and is_heading(row)]
    heading_ends = {row.last for row in above}
    header = max(above, key=merit, default=None)
    if names and not (header and has_names(header)):
        others = (row for row in rows if is_heading(row) or (row == first and not header))
        header = next(filter(has_names, others), header)
    if not header:
        return None, None
    below = next((row for row in rows if row.line > header.line), None)
    return header, below if below and is_units(below) else None


def _is_years(sample: list[Row], numeric: list[int]) -> bool:
    """Whether the first row of numbers is really a header, such as `country,2019,2020`."""
    years = [
        [cell for i in numeric if re.fullmatch(r"(19|20)\d\d", cell := _cell(row, i))]
        for row in sample
    ]
    rising = all(a < b for a, b in pairwise(years[0]))
    return len(years[0]) == len(numeric) > 1 and rising and not any(years[1:]) and len(years) > 1


def _is_data(row: Row, width: int) -> bool:
    """Whether a row above the first full one belongs to a table that has no header."""
    return not any(map(is_word, row.cells)) or (
        len(row.cells) == width and count_numbers(row.cells) > 0
    )


def _refuse_split_column(table: Table, top: list[Row], after: int, sample: list[Row]) -> None:
    """One name above `12,5` may head one column with decimal commas, not two columns."""
    pairs = all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in sample)
    for row in top:
        alone = row.last == after and len(row.cells) == 1 and not is_comment(row.cells[0])
        if alone and pairs and table.separator == ",":
            raise ValueError(
                f"Line {row.line} has one name, {quote(row.cells[0])}, so the lines below may be "
                "one column with decimal commas. If they are two columns, change that line to "
                "two names with a comma between them."
            )


def _name(cell: str) -> str:
    return re.sub(r"^# ", "", " ".join(cell.split()))


def _words(row: Row, numeric: list[int]) -> set[str]:
    return {cell for i in numeric if is_word(cell := _cell(row, i))}


def _cell(row: Row | None, index: int) -> str:
    return row.cells[index] if row and index < len(row.cells) else ""
