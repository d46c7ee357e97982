"""A table's columns: their labels, and which two the user means."""

import re
import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .cells import quote
from .units import label, split_unit

Choice: TypeAlias = str | int | None
"""A column's name, its position counting from 1, or None to leave the choice open."""

_GARBLED = (
    " If those names look garbled, save the file as CSV UTF-8, or add its encoding to lr.load, "
    'such as encoding="cp1251" for Cyrillic.'
)


@dataclass(frozen=True)
class Column:
    """One column. `name` is "" if it has none, and `unit` comes from a row of units."""

    index: int
    name: str
    numeric: bool
    unit: str = ""
    first_cell: str = ""

    @property
    def name_and_unit(self) -> tuple[str, str]:
        name, unit = split_unit(self.name)
        return name, self.unit or unit

    def label(self, unit_in_cells: str) -> str:
        """Return the label for an axis."""
        name, unit = self.name_and_unit
        return label(name or f"Column {self.index + 1}", unit or unit_in_cells)

    def __str__(self) -> str:
        return f"column {quote(self.name) if self.name else self.index + 1}"


def simplify(name: str) -> str:
    """Drop case, spaces and punctuation, so that `DBH (cm)` equals `dbh_cm`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def suggestion(mistyped: str, names: list[str]) -> str:
    """Return " Did you mean ...?" if one of `names` is close, or else nothing."""
    from difflib import get_close_matches

    known = {simplify(name): name for name in names}
    close = get_close_matches(simplify(mistyped), known, n=1)
    return f" Did you mean {known[close[0]]!r}?" if close else ""


def called(name: str, columns: list[Column]) -> list[Column]:
    """Return the columns that fit `name` best: exactly, simplified, or without their unit."""
    exact = [column for column in columns if column.name and column.name == name.strip()]
    if exact or not (key := simplify(name)):
        return exact
    return [
        column
        for column in columns
        if key in (simplify(column.name), simplify(column.name + column.unit))
    ] or [column for column in columns if key == simplify(column.name_and_unit[0])]


def choose(columns: list[Column], x: Choice, y: Choice) -> tuple[Column, Column]:
    """Return the columns for x and y. An open choice is filled only if there is no other way."""
    given = [None if it is None else _find(axis, it, columns) for axis, it in (("x", x), ("y", y))]
    # Under a header, a column with no name is an index, or somebody's working at the side.
    named = any(column.name for column in columns)
    numeric = [column for column in columns if column.numeric and (column.name or not named)]
    spare = [column for column in numeric if column not in given]
    if None in given and len(spare) > given.count(None):
        first, second = (given[i] or spare.pop(0) for i in (0, 1))
        raise ValueError(
            f"There are {len(numeric)} columns of numbers, so say which two to use, such as "
            f"x={_as_typed(first)}, y={_as_typed(second)}. {_listing(columns)}"
        )
    if len(spare) < given.count(None):
        words = [column for column in columns if not column.numeric and column.first_cell]
        why = "".join(f": {it} starts with {quote(it.first_cell)}" for it in words[:1])
        raise ValueError(
            f"There are not two columns of plain numbers{why}. Turn any dates, times or words "
            f"into numbers, such as days from the start. {_listing(columns)}"
        )
    return given[0] or spare.pop(0), given[1] or spare.pop(0)


def _find(axis: str, choice: object, columns: list[Column]) -> Column:
    if isinstance(choice, str):
        found = called(choice, columns)
        if len(found) == 1:
            return found[0]
        if found:
            raise ValueError(
                f"{axis}={choice!r} fits {len(found)} columns. Give the position instead, such "
                f"as {axis}={found[0].index + 1}. {_listing(columns)}"
            )
        names = [column.name for column in columns if column.name]
        garbled = "" if choice.isascii() or "".join(names).isascii() else _GARBLED
        raise ValueError(
            f"There is no column called {choice!r}.{suggestion(choice, names)} "
            f"{_listing(columns)}{garbled}"
        )
    if isinstance(choice, int | np.integer) and 1 <= choice <= len(columns):
        return columns[choice - 1]
    raise ValueError(
        f"{axis} must be a column's name in quotation marks, or its position from 1 to "
        f"{len(columns)}, not {choice!r:.60}. {_listing(columns)}"
    )


def _as_typed(column: Column) -> str:
    return repr(column.name or column.index + 1)


def _listing(columns: list[Column]) -> str:
    named = [column for column in columns if column.name]
    if not named:
        return (
            "No header was found, so the columns go by position, counting from 1. (The data "
            "must run down the page, one example to a row.)"
        )
    listed = ", ".join(f"{column.index + 1} {quote(column.name)}" for column in named[:30])
    garbled = "" if listed.isascii() else " If these look garbled, save the file as CSV UTF-8."
    return f"The columns are: {listed}{', ...' if named[30:] else ''}.{garbled}"
