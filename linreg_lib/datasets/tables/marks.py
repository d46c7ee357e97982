"""Settle whether a column's decimal mark is the point or the comma."""

from itertools import islice

from .cells import Row, number, quote
from .columns import Column
from .layout import Table
from .request import RefusalError


def settle_mark(
    table: Table, sample: list[Row], row: Row, column: Column, given: str | None
) -> str:
    """Return the mark of a column, whose cell in this `row` is the first to need one.

    Cells such as `12,5` can be read only one way, and so settle those such as `1,234`.
    """
    cell, separator = row.cells[column.index], table.separator
    # Where nothing says otherwise a point is a decimal point, unless the file looks continental.
    # So does a sheet with numbers stored as text, which often come from another country's format.
    some_whole = any(other.cell(column.index).isdecimal() for other in sample)
    continental = separator in (";", "") or (separator != "," and some_whole)
    usual = "." if "." in cell and not continental else None
    batch, rest = [row], table.rows(row.last)
    while batch:
        rows = {other.line: other for other in sample + batch}.values()
        own = [other.cell(column.index) for other in rows]
        if given and any(it and None not in it and it.point != it.comma for it in map(number, own)):
            return given
        # Other columns count only if they suit the separator, and these are no round thousands.
        beside = _vote([it for other in rows for it in other.cells])
        if beside == separator or 2 * sum(it.endswith(f"{beside}000") for it in own) > len(own):
            beside = None
        if mark := _vote(own) or given or beside or usual:
            return mark
        batch = list(islice(rest, 1000))
    seen, unseen = (".", ",") if "." in cell else (",", ".")
    means = {seen: cell.replace(",", "."), unseen: cell.replace(seen, "")}
    raise RefusalError(
        f"Line {row.line}, {column}: {quote(cell)} could mean {' or '.join(means.values())}, and "
        "the rest of the file does not settle it.",
        *((f"{quote(cell)} means {value}", {"decimal": mark}) for mark, value in means.items()),
    )


def _vote(cells: list[str]) -> str | None:
    """Return the mark that most of these cells call for, if any does."""
    numbers = [it for cell in cells if (it := number(cell)) and it.point != it.comma]
    points = sum(it.comma is None for it in numbers)
    commas = sum(it.point is None for it in numbers)
    # One slip of the finger must not turn a column of decimals into thousands.
    if points + commas == 0 or (points + commas == 1 and len(numbers) > 5):
        return None
    return "." if points >= commas else ","
