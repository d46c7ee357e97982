"""Settle whether a file's decimal mark is the point or the comma."""

from collections.abc import Iterator
from itertools import islice

from .cells import number, quote
from .columns import Column
from .layout import SAMPLE, Layout
from .table import Row, Table


def settle_mark(table: Table, layout: Layout, row: Row, column: Column) -> str:
    """Return the decimal mark, which the cell in this `row` and `column` is the first to need.

    Cells such as `12,5` can be read only one way, and so settle those such as `1,234`.
    """
    cell = row.cells[column.index]
    # Where nothing says otherwise a point is a decimal point, unless the file looks continental.
    # So does a sheet with numbers stored as text, which often come from another country's format.
    some_whole = any(map(str.isdecimal, _cells(layout.sample, [column])))
    continental = table.separator in (";", "") or (table.separator != "," and some_whole)
    usual = "." if "." in cell and not continental else None
    numeric = [other for other in layout.columns if other.numeric or other == column]
    for rows in _batches(table, row):
        rows = list({other.line: other for other in layout.sample + rows}.values())
        if mark := _vote(_cells(rows, [column])) or _vote(_cells(rows, numeric)) or usual:
            return mark
    seen, other = (".", ",") if "." in cell else (",", ".")
    raise ValueError(
        f"Line {row.line}, {column}: {quote(cell)} could mean {cell.replace(',', '.')} or "
        f"{cell.replace(seen, '')}, and the rest of the file does not settle it. Add "
        f'decimal="{seen}" to lr.load for the first, or decimal="{other}" for the second.'
    )


def _batches(table: Table, first: Row) -> Iterator[list[Row]]:
    yield [first]
    rows = table.rows(first.last)
    while batch := list(islice(rows, 50 * SAMPLE)):
        yield batch


def _cells(rows: list[Row], columns: list[Column]) -> list[str]:
    return [row.cell(column.index) for row in rows for column in columns]


def _vote(cells: list[str]) -> str | None:
    """Return the mark that most of these cells call for, if any does."""
    numbers = [it for cell in cells if (it := number(cell)) and it.point != it.comma]
    points = sum(it.comma is None for it in numbers)
    commas = sum(it.point is None for it in numbers)
    # One slip of the finger must not turn a column of decimals into thousands.
    if points + commas == 0 or (points + commas == 1 and len(numbers) > 5):
        return None
    return "." if points >= commas else ","
