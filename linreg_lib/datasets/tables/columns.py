"""A table's columns: their labels, and which two the user means."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from .cells import quote
from .request import Choice, Cure, RefusalError
from .units import is_unit, split_unit


@dataclass(frozen=True)
class Column:
    """One column. `name` is "" if it has none, and `unit` comes from a row of units."""

    index: int
    name: str
    numeric: bool = True
    unit: str = ""
    first_cell: str = ""

    @property
    def name_and_unit(self) -> tuple[str, str]:
        name, unit = split_unit(self.name)
        return name, self.unit or unit

    def label(self, unit_in_cells: str) -> str:
        """Return the label for an axis, such as `dry mass (kg)`."""
        name, unit = self.name_and_unit
        if is_unit(unit := unit or unit_in_cells):
            unit = unit.replace("^", "").replace("2", "²").replace("3", "³")
        name = " ".join(name.replace("_", " ").split()) or f"Column {self.index + 1}"
        return f"{name} ({unit})" if unit else name

    def __str__(self) -> str:
        return f"column {quote(self.name) if self.name else self.index + 1}"


def simplify(name: str) -> str:
    """Drop case, spaces and punctuation, so that `DBH (cm)` equals `dbh_cm`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def suggestion(mistyped: str, names: list[str]) -> str:
    """Return " Did you mean ...?" if one of `names` is close, or else nothing."""
    from difflib import get_close_matches

    known = {simplify(name): name for name in names if name}
    close = get_close_matches(simplify(mistyped), known, n=1)
    return f" Did you mean {known[close[0]]!r}?" if close else ""


def called(name: str, columns: list[Column]) -> list[Column]:
    """Return the columns that fit `name` best: exactly, simplified, or without their unit."""
    exact = [column for column in columns if column.name and column.name == name.strip()]
    if exact or not (key := simplify(name)):
        return exact
    whole = [it for it in columns if key in (simplify(it.name), simplify(it.name + it.unit))]
    return whole or [column for column in columns if key == simplify(column.name_and_unit[0])]


def choose(columns: list[Column], x: Choice, y: Choice) -> tuple[Column, Column]:
    """Return the columns for x and y. An open choice is filled only if there is no other way."""
    given = [_find("x", x, columns), _find("y", y, columns)]
    if given[0] and given[1]:
        return given[0], given[1]
    # Under a header, a column with no name is an index, or somebody's working at the side.
    named = [column for column in columns if column.name]
    numeric = [column for column in named or columns if column.numeric]
    # A column called x goes first, and one called y goes after it, or else last.
    xs, ys = called("x", columns), called("y", columns)
    others = [column for column in numeric if column not in xs + ys]
    order = xs + ys + others if xs else others + ys
    spare = [column for column in order if column.numeric and column not in given]
    wanted = given.count(None)
    if len(spare) == wanted:
        return _filled(given, spare)
    if len(spare) > wanted:
        # The first columns may only number the rows, so offer the last ones too.
        pairs = _filled(given, spare), _filled(given, spare[-wanted:])
        raise RefusalError(
            f"There are {len(numeric)} columns of numbers, so say which two to use. "
            f"{_listing(columns)}",
            *(_cure(pair, columns) for pair in pairs),
        )
    words = [column for column in columns if not column.numeric and column.first_cell]
    why = "".join(f": {it} starts with {quote(it.first_cell)}" for it in words[:1])
    raise RefusalError(
        f"There are not two columns of plain numbers{why}. Turn any dates, times or words into "
        f"numbers, such as days from the start. {_listing(columns)}"
    )


def _filled(given: list[Column | None], spare: list[Column]) -> tuple[Column, Column]:
    """Return the columns given, with the first spare ones in place of any that are not."""
    unused = iter(spare)
    x, y = (column or next(unused) for column in given)
    return x, y


def _cure(pair: tuple[Column, Column], columns: list[Column]) -> Cure:
    x, y = (it.name if called(it.name, columns) == [it] else it.index + 1 for it in pair)
    return f"x is {pair[0]} and y is {pair[1]}", {"x": x, "y": y}


def _find(axis: str, choice: object, columns: list[Column]) -> Column | None:
    if choice is None:
        return None
    if isinstance(choice, int | np.integer) and 1 <= choice <= len(columns):
        return columns[choice - 1]
    if not isinstance(choice, str):
        raise RefusalError(
            f"{axis} must be a name in quotation marks, or a position from 1 to {len(columns)}. "
            f"{_listing(columns)}"
        )
    found = called(choice, columns)
    if len(found) == 1:
        return found[0]
    if found:
        raise RefusalError(
            f"{axis}={choice!r} fits {len(found)} columns, so give a position. {_listing(columns)}",
            *((f"{axis} is column {it.index + 1}", {axis: it.index + 1}) for it in found),
        )
    names = [column.name for column in columns]
    why = f"There is no column called {choice!r}.{suggestion(choice, names)} {_listing(columns)}"
    if any(names):
        raise RefusalError(why)
    raise RefusalError(why, ("you choose by position", {"x": None, "y": None}))


def _listing(columns: list[Column]) -> str:
    if not (named := [column for column in columns if column.name]):
        starts = ", ".join(f"{it.index + 1} {quote(it.first_cell)}" for it in columns[:30])
        return f"No header names each column, so give x and y by position. They start: {starts}."
    listed = ", ".join(f"{column.index + 1} {quote(column.name)}" for column in named[:30])
    garbled = "" if listed.isascii() else ' If garbled, add its encoding, as in encoding="cp1251".'
    return f"The columns are: {listed}{', ...' if named[30:] else ''}.{garbled}"
