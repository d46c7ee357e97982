"""Work out from the top of a table what its columns are, and refuse it if that is in doubt."""

import re
from collections import Counter
from itertools import filterfalse, islice, starmap, takewhile
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .cells import TableRow, count_numbers, is_word, number
from .columns import Column
from .header import as_names, count_unnamed, find_header, has_names, is_units
from .request import RefusalError, Request
from .text import TextTable

if TYPE_CHECKING:
    from .workbook import Sheet

Table: TypeAlias = "TextTable | Sheet"

SAMPLE = 20  # so many rows of numbers are enough to show what the columns hold
MOST_ABOVE = 1000  # the numbers must begin within so many rows
_YEARS = set(range(1901, 2100))
_PAIR = re.compile(r"-?\d+,\d+")


class Layout(NamedTuple):
    """How a table is laid out. Its body is everything below line `after`."""

    header: TableRow | None
    columns: list[Column]
    after: int
    sample: list[TableRow]  # the first rows of numbers


def top_rows(table: Table, span: slice) -> list[TableRow]:
    """Return the rows from the top of the span, until a sample of them is alike."""
    top, shapes = [], Counter[tuple[bool, ...]]()
    last = len(table) if span.stop is None else span.stop
    rows = takewhile(lambda row: row.line <= last, table.rows(span.start))
    for row in islice(filterfalse(TableRow.is_blank, rows), MOST_ABOVE):
        top.append(row)
        shape = _shape(row)
        if sum(shape) > 1 and not row.is_comment():
            shapes[shape] += 1
        if shapes[shape] == SAMPLE:
            break
    return top


def find_layout(table: Table, request: Request) -> Layout:
    """Return the layout of the table whose kind of row is the commonest near the top."""
    top, separator = top_rows(table, request.span), table.separator
    rows = _rows_of_numbers(top)
    shapes = list(map(_shape, rows))
    rows = rows[shapes.index(mode(shapes)) :]
    header = _header(table, top, rows, request)
    if header:
        body = [row for row in top if row.line > header.last]
    else:
        body = [row for row in top if _is_data(row, rows[0])]
    sample = _rows_of_numbers(body)
    units = as_names(body[0], sample, separator)
    if not header or not is_units(units, sample[0]):
        units = TableRow(0, body[0].line - 1, [])  # an empty row just above the examples
    if header:
        cells = [""] * count_unnamed(header, sample, separator, request) + header.cells
    else:
        cells = [""] * len(rows[0].cells)
        if request.header is None:
            _refuse_doubtful_start(top, sample)
    columns = [
        Column(
            index,
            name=" ".join(name.split()).removeprefix("# "),
            numeric=_is_numeric([row.cell(index) for row in sample]),
            unit=units.cell(index).strip("()[]"),
            first_cell=sample[0].cell(index),
        )
        for index, name in enumerate(cells)
    ]
    return Layout(header, columns, units.last, sample)


def _header(
    table: Table, top: list[TableRow], rows: list[TableRow], request: Request
) -> TableRow | None:
    """Return the header that the user names, or else the one that fits these rows of numbers."""
    if request.header == 0:
        return None
    if request.header:
        line = next(table.rows(request.header - 1))
        names = as_names(line, rows, table.separator)
        return names if names.cells else line
    above = top_rows(table, slice(0, request.span.start))
    if header := find_header(above + top, rows, table.separator, request):
        _refuse_table_above(top, header, request)
    return header


def _shape(row: TableRow) -> tuple[bool, ...]:
    return tuple(map(bool, map(number, row.cells)))


def _rows_of_numbers(top: list[TableRow]) -> list[TableRow]:
    rows = list(filter(TableRow.is_numbers, top))
    if not rows:  # x or y may be missing in every row, or be dates
        rows = [row for row in top if count_numbers(row.cells) and len(row.cells) > 1]
    if not rows:
        raise RefusalError(
            f"No rows of numbers were found: {f'see {top[:2][-1]}' if top else 'it is empty'}. Put "
            "x and y in two columns, with one number in each cell. If they are formulas, open the "
            "file in a spreadsheet and save it, so that their results are stored. If the table "
            f"begins below line {MOST_ABOVE:,}, give the line of its names as header=."
        )
    return list(filterfalse(TableRow.is_comment, rows)) or rows


def _is_numeric(cells: list[str]) -> bool:
    numbers = count_numbers(cells)
    return numbers > len(cells) / 2 or numbers >= max(1, sum(map(is_word, cells)))


def _is_data(row: TableRow, usual: TableRow) -> bool:
    """Whether a row belongs to a table that has no header, and is no title above it."""
    full = len(row.cells) == len(usual.cells) and count_numbers(row.cells) > 0
    return row.line >= usual.line or full or not any(map(is_word, row.cells))


def _refuse_table_above(top: list[TableRow], header: TableRow, request: Request) -> None:
    above = [row for row in top if row.line < header.line and not row.is_comment()]
    rows = [row for row in above if row.is_numbers() and 2 * sum(_shape(row)) > len(row.cells)]
    if len(rows) > 1 and not has_names(header, request):
        raise RefusalError(
            f"There may be two tables: one has {rows[0]}, and the other is headed by {header}.",
            ("you want the lower one", {"header": header.line}),
            ("you want the upper one", {"lines": (rows[0].line, rows[-1].last)}),
        )


def _refuse_doubtful_start(top: list[TableRow], sample: list[TableRow]) -> None:
    """Refuse a table that seems to have no header, but may have one after all."""
    first, *rest = sample
    headless = f"line {first.line} is the first example", {"header": 0}
    above = [row for row in top if row.last + 1 == first.line and not row.is_comment()]
    if above and len(above[0].cells) == 1 and all(_PAIR.fullmatch(row.text) for row in sample):
        why = f"There is one name on {above[0]}, so this may be one column with decimal commas."
        raise RefusalError(why, headless)
    # Each column of numbers, by its cell on the first line.
    columns = {}
    for index, cell in enumerate(first.cells):
        below = [row.cell(index) for row in rest]
        if cell and count_numbers(below) > len(rest) / 2:
            columns[cell] = below
    if len(rest) < 2 or len(columns) < 2:
        return
    # Pandas numbers columns 0, 1, 2, but an x that counts on from 0 is a column of examples.
    counts = [str(n) for n in range(len(sample) + len(columns))]
    are_counted = [*columns] == counts[: len(columns)] and columns["0"] != counts[1 : len(sample)]
    if are_counted or all(starmap(_stands_apart, columns.items())):
        why = f"There is no line of names, unless it is {first}, which is unlike the lines below."
        raise RefusalError(why, (f"line {first.line} is names", {"header": first.line}), headless)


def _stands_apart(cell: str, below: list[str]) -> bool:
    """Whether a cell is a word, or a whole number such as a year that is unlike those below."""
    if not cell.isdecimal():
        others_have_units = any(other[-1:].isalpha() for other in below)
        return is_word(cell) or (cell[-1].isalpha() and not others_have_units)
    numbers = filter(None, map(number, below))
    name, values = float(cell), [found.point or found.comma or 0 for found in numbers]
    low, high = min(values), max(values)
    is_far = not low - (high - low) <= name <= high + (high - low)
    is_only_year = name in _YEARS and _YEARS.isdisjoint(values)
    fractions = sum(value % 1 > 0 for value in values)
    return is_far or is_only_year or fractions > max(2, len(values) / 2)
