"""Settle whether a column's decimal mark is the point or the comma."""

from collections.abc import Iterable
from itertools import chain, islice

from .cells import NumberCell, TableRow, number, quote
from .columns import Column
from .layout import Table
from .request import RefusalError


def settle_mark(
    table: Table, sample: list[TableRow], row: TableRow, column: Column, given: str | None
) -> str:
    """Return the mark of a column, whose cell in this `row` is the first to need one.

    Cells such as `12,5` can be read only one way, and so settle those such as `1,234`.
    """
    cell, separator = row.cells[column.index], table.separator
    # Where nothing says otherwise a point is a decimal point, unless the file looks continental.
    # So does a sheet with numbers stored as text, which often come from another country's format.
    some_whole = any(other.cell(column.index).isdecimal() for other in sample)
    continental = separator in (";", "") or (separator != "," and some_whole)
    point_is_decimal = "." in cell and not continental
    batch, rest = [row], table.rows(row.last)
    while batch:
        rows = {other.line: other for other in sample + batch}.values()
        own = [other.cell(column.index) for other in rows]
        readings = _readings(own)
        if given and any(None not in reading for reading in readings):
            return given
        if mark := _vote(readings) or given:
            return mark
        # Other columns count only if they suit the separator, and these are no round thousands.
        beside = _vote(_readings(chain(*(other.cells for other in rows))))
        round_thousands = sum(it.endswith(f"{beside}000") for it in own)
        if beside and beside != separator and round_thousands <= len(own) / 2:
            return beside
        if point_is_decimal:
            return "."
        batch = list(islice(rest, 1000))
    seen, unseen = (".", ",") if "." in cell else (",", ".")
    means = {seen: cell.replace(",", "."), unseen: cell.replace(seen, "")}
    raise RefusalError(
        f"Line {row.line}, {column}: {quote(cell)} could mean {' or '.join(means.values())}, and "
        "the rest of the file does not settle it.",
        *((f"{quote(cell)} means {value}", {"decimal": mark}) for mark, value in means.items()),
    )


def _readings(cells: Iterable[str]) -> list[NumberCell]:
    """Return the numbers whose value depends on the decimal mark."""
    return [found for found in filter(None, map(number, cells)) if found.point != found.comma]


def _vote(readings: list[NumberCell]) -> str | None:
    """Return the mark that most of these numbers call for, if any does."""
    points = sum(found.comma is None for found in readings)
    commas = sum(found.point is None for found in readings)
    # One slip of the finger must not turn a column of decimals into thousands.
    needed = 2 if len(readings) > 5 else 1
    if points + commas < needed:
        return None
    return "." if points >= commas else ","
