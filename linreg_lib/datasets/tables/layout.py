"""Work out from the top of a table what its columns are, and refuse it if that is in doubt."""

import re
from collections import Counter
from itertools import islice, starmap, takewhile
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .cells import Row, count_numbers, is_word, number
from .columns import Column
from .header import as_names, count_unnamed, find_header, has_names, is_units
from .request import RefusalError, Request
from .text import Text

if TYPE_CHECKING:
    from .workbook import Sheet

Table: TypeAlias = "Text | Sheet"

SAMPLE = 20  # so many rows of numbers are enough to show what the columns hold
MOST_ABOVE = 1000  # the numbers must begin within so many rows
_PAIR = re.compile(r"-?\d+,\d+")


class Layout(NamedTuple):
    """How a table is laid out. Its body is everything below line `after`."""

    header: Row | None
    columns: list[Column]
    after: int
    sample: list[Row]  # the first rows of numbers


def top_rows(table: Table, span: slice) -> list[Row]:
    """Return the rows from the top of the span, until a sample of them is alike."""
    top, shapes = [], Counter[tuple[bool, ...]]()
    rows = takewhile(lambda row: span.stop is None or row.line <= span.stop, table.rows(span.start))
    for row in islice((row for row in rows if not row.is_blank()), MOST_ABOVE):
        top.append(row)
        shape = _shape(row)
        shapes[shape] += sum(shape) > 1 and not row.is_comment()
        if shapes[shape] == SAMPLE:
            break
    return top


def find_layout(table: Table, request: Request) -> Layout:
    """Return the layout of the table whose kind of row is the commonest near the top."""
    top, separator = top_rows(table, request.span), table.separator
    rows = _rows_of_numbers(top)
    shapes = list(map(_shape, rows))
    rows = rows[shapes.index(mode(shapes)) :]
    header = next(table.rows(request.header - 1)) if request.header else None
    if header and (names := as_names(header, rows, separator)).cells:
        header = names
    elif request.header is None:
        above = top_rows(table, slice(0, request.span.start))
        if header := find_header(above + top, rows, separator, request):
            _refuse_table_above(top, header, request)
    body = [row for row in top if (row.line > header.last if header else _is_data(row, rows[0]))]
    sample = _rows_of_numbers(body)
    units = as_names(body[0], sample, separator)
    if not header or not is_units(units, sample[0]):
        units = Row(0, body[0].line - 1, [])
    unnamed = count_unnamed(header, sample, separator, request) if header else 0
    if not header and request.header is None:
        _refuse_doubtful_start(top, sample)
    cells = [""] * unnamed + header.cells if header else [""] * len(rows[0].cells)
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


def _shape(row: Row) -> tuple[bool, ...]:
    return tuple(map(bool, map(number, row.cells)))


def _rows_of_numbers(top: list[Row]) -> list[Row]:
    rows = [row for row in top if row.is_numbers()]
    rows = rows or [row for row in top if count_numbers(row.cells) and len(row.cells) > 1]
    if not rows:
        raise RefusalError(
            f"No rows of numbers were found: {f'see {top[:2][-1]}' if top else 'it is empty'}. Put "
            "x and y in two columns, with one number in each cell. If they are formulas, open the "
            "file in a spreadsheet and save it, so that their results are stored. If the table "
            f"begins below line {MOST_ABOVE:,}, give the line of its names as header=."
        )
    return [row for row in rows if not row.is_comment()] or rows


def _is_numeric(cells: list[str]) -> bool:
    numbers = count_numbers(cells)
    return numbers > len(cells) / 2 or numbers >= max(1, sum(map(is_word, cells)))


def _is_data(row: Row, usual: Row) -> bool:
    """Whether a row belongs to a table that has no header, and is no title above it."""
    full = len(row.cells) == len(usual.cells) and count_numbers(row.cells) > 0
    return row.line >= usual.line or full or not any(map(is_word, row.cells))


def _refuse_table_above(top: list[Row], header: Row, request: Request) -> None:
    above = [row for row in top if row.line < header.line and not row.is_comment()]
    rows = [row for row in above if row.is_numbers() and 2 * sum(_shape(row)) > len(row.cells)]
    if len(rows) > 1 and not has_names(header, request):
        raise RefusalError(
            f"There may be two tables: one has {rows[0]}, and the other is headed by {header}.",
            ("you want the lower one", {"header": header.line}),
            ("you want the upper one", {"lines": (rows[0].line, rows[-1].last)}),
        )


def _refuse_doubtful_start(top: list[Row], sample: list[Row]) -> None:
    """Refuse a table that seems to have no header, but may have one after all."""
    first, *rest = sample
    headless = f"line {first.line} is the first example", {"header": 0}
    above = [row for row in top if row.last + 1 == first.line and not row.is_comment()]
    if above and len(above[0].cells) == 1 and all(_PAIR.fullmatch(row.text) for row in sample):
        why = f"There is one name on {above[0]}, so this may be one column with decimal commas."
        raise RefusalError(why, headless)
    columns = {cell: [row.cell(n) for row in rest] for n, cell in enumerate(first.cells) if cell}
    numeric = {it: below for it, below in columns.items() if 2 * count_numbers(below) > len(rest)}
    counts = [str(n) for n in range(len(sample) + len(numeric))]
    counting = [*numeric] == counts[: len(numeric)] and numeric.get("0") != counts[1 : len(sample)]
    apart = counting or all(starmap(_stands_apart, numeric.items()))
    if apart and len(rest) > 1 and len(numeric) > 1:
        why = f"There is no line of names, unless it is {first}, which is unlike the lines below."
        raise RefusalError(why, (f"line {first.line} is names", {"header": first.line}), headless)


def _stands_apart(cell: str, below: list[str]) -> bool:
    """Whether a cell is a word, or a whole number such as a year that is unlike those below."""
    if not cell.isdecimal():
        return is_word(cell) or (cell[-1].isalpha() and not any(it[-1:].isalpha() for it in below))
    values = [found.point or found.comma or 0 for found in map(number, below) if found]
    low, high, name = min(values), max(values), float(cell)
    far = not 2 * low - high <= name <= 2 * high - low
    year = 1900 < name < 2100 and not any(1900 < value < 2100 for value in values)
    return far or year or sum(value % 1 > 0 for value in values) > max(2, len(values) / 2)
