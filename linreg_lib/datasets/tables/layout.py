"""Work out from the top of a table what its columns are and where its numbers begin."""

import re
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from .cells import count_numbers, is_word, quote
from .columns import Column
from .dialect import GAP, SPACE
from .header import find_header, words_in
from .table import Row, Table, is_comment

SAMPLE = 20
"""So many rows of numbers are enough to show which columns hold numbers."""

MOST_ABOVE = 1000
"""The numbers must begin within so many rows."""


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
    sample = sample[next((n for n, row in enumerate(sample) if not words_in(row, numeric)), 0) :]
    first, width = sample[0], mode(len(row.cells) for row in sample)

    header, units = find_header(top, sample, numeric, names, table.separator)
    if header:
        after, count = (units or header).last, len(header.cells)
    else:
        after = next(row.line for row in top if row == first or _is_data(row, width)) - 1
        count = width
        _refuse_doubtful_start(table, top, after, sample)
    columns = [
        Column(
            index,
            name=" ".join(header.cell(index).split()).removeprefix("# ") if header else "",
            numeric=index in numeric,
            unit=units.cell(index).strip("()[]") if units else "",
            first_cell=first.cell(index),
        )
        for index in range(count)
    ]
    spaced = table.separator in (SPACE, GAP)
    least = min(max(numeric, default=0) + 1, count if spaced else min(width, count))
    return Layout(columns, after, sample, min(width, count), least, bool(uncommented))


def _top(table: Table) -> list[Row]:
    top: list[Row] = []
    wanted = SAMPLE
    for row in islice((row for row in table.rows(0) if not row.is_blank()), MOST_ABOVE):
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


def _numeric_columns(sample: list[Row]) -> set[int]:
    def is_numeric(index: int) -> bool:
        cells = [row.cell(index) for row in sample]
        numbers = count_numbers(cells)
        return numbers > len(cells) / 2 or numbers >= max(1, sum(map(is_word, cells)))

    return set(filter(is_numeric, range(max(len(row.cells) for row in sample))))


def _is_data(row: Row, width: int) -> bool:
    """Whether a row above the first full one belongs to a table that has no header."""
    return not any(map(is_word, row.cells)) or (
        len(row.cells) == width and count_numbers(row.cells) > 0
    )


def _refuse_doubtful_start(table: Table, top: list[Row], after: int, sample: list[Row]) -> None:
    """Refuse a table that seems to have no header, but may have one after all."""
    first, *rest = sample
    numbered = first.cells == [str(index) for index in range(len(first.cells))]
    if numbered and rest and all("." in row.cells[0] for row in rest):  # as pandas writes it
        raise ValueError(
            f"Line {first.line}, {quote(' | '.join(first.cells))}, may be an example or may "
            "number the columns. Put a line of column names above it, or in its place."
        )
    pairs = all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in sample)
    for row in top:
        alone = row.last == after and len(row.cells) == 1 and not is_comment(row.cells[0])
        if alone and pairs and table.separator == ",":
            raise ValueError(
                f"Line {row.line} has one name, {quote(row.cells[0])}, so the lines below may be "
                "one column with decimal commas. If they are two columns, change that line to "
                "two names with a comma between them."
            )
