"""Read the rows under the header: keep each, leave it out with a reason, or refuse the file."""

import re
from functools import cache
from statistics import mode

import numpy as np

from ...support.inputs import LARGEST, Array
from .cells import Row, count_numbers, has_digit, is_word, number, quote
from .codes import drop_codes
from .columns import Column
from .dialect import CELL
from .layout import Layout, Table
from .marks import settle_mark
from .request import RefusalError, Request
from .summaries import FOREIGN, NAMED, find_summaries, shape_of
from .units import agreed_unit, is_unit

_RUN = 2048
_MOST_SKIPPED = 20
_DATE = re.compile(r"\d+([-/.])\w+\1\d|\d+:\d\d")


class Body:
    """The x and y of a table, gathered line by line."""

    def __init__(
        self, table: Table, layout: Layout, chosen: tuple[Column, Column], request: Request
    ) -> None:
        self._table, self._layout, self._chosen, self._request = table, layout, chosen, request
        self._marks, self._width = ["", ""], len(layout.columns)
        self._numeric = [it.index for it in layout.columns if it.numeric or it in chosen]
        self._usual_width = min(self._width, mode(len(row.cells) for row in layout.sample))
        self._values = np.full((2, len(table) + 1), np.nan)  # indexed by axis and line
        self._units: tuple[dict[str, int], ...] = {}, {}  # each unit, and its first line
        self._left_out = dict.fromkeys(request.skip or (), "as asked")
        self._unreadable: dict[int, str] = {}
        self._heading: Row | None = None

    def read(self) -> tuple[Array, Array, dict[int, str]]:
        """Return x, y, and the reason for each line left out."""
        self._read_lines()
        self._refuse_other_table()
        if self._unreadable:
            lines = list(self._unreadable)
            cure = "you can do without such lines", self._request.skipping(lines)
            raise RefusalError(self._unreadable[lines[0]], *[cure] * (len(lines) <= _MOST_SKIPPED))
        doubts = self._drop_summaries()
        if doubts and self._request.span.stop is None:
            line = min(doubts)
            raise RefusalError(
                f"Line {line} {doubts[line]}, so it may be a summary and not an example.",
                ("it is a summary", self._request.skipping(list(doubts))),
                ("it is an example", {"lines": (self._layout.after + 1, len(self._table))}),
            )
        self._left_out |= drop_codes(self._chosen, self._values, self._request.missing)
        kept, left_out = ~np.isnan(self._values).any(axis=0), dict(sorted(self._left_out.items()))
        if not kept.any():
            first = "".join(f" Line {line}: {why}." for line, why in list(left_out.items())[:1])
            raise RefusalError(
                f"No row has numbers in both {self._chosen[0]} and {self._chosen[1]}.{first} "
                "Choose two columns of numbers."
            )
        return self._values[0][kept], self._values[1][kept], left_out

    def label(self, axis: int) -> str:
        """Return the label of x (0) or y (1), with the unit that its cells agree on."""
        column, units = self._chosen[axis], self._units[axis]
        # A column of units may stand to the right. Single letters alone may be sizes, or sexes.
        beside = {row.cell(column.index + 1): row.line for row in reversed(self._layout.sample)}
        if all(map(is_unit, beside)) and max(map(len, beside)) > 1:
            units = beside
        return column.label(agreed_unit(str(column), column.name_and_unit[1], units))

    def _read_lines(self) -> None:
        """Take the lines in runs, short ones at first while a decimal mark is unknown."""
        columns = [column.index for column in self._chosen]
        width = max(self._usual_width, self._numeric[-1] + 1)
        done, end = self._layout.after, range(len(self._table))[self._request.span].stop
        while done < end and len(self._unreadable) <= _MOST_SKIPPED:
            stop = min(done + (_RUN if all(self._marks) else min(done + 1, _RUN)), end)
            run = self._table.run(slice(done, stop), columns, width, self._marks)
            if run is None:
                for row in self._table.rows(done):
                    self._read_row(row)
                    if (done := row.last) >= stop:
                        break
                continue
            regular = (abs(run[0]) <= LARGEST) & (abs(run[1]) <= LARGEST)
            regular[[n - done - 1 for n in self._request.skip or () if done < n <= stop]] = 0
            np.copyto(self._values[:, done + 1 : stop + 1], run, where=regular)
            for axis in (0, 1) if regular.any() else ():
                self._note_unit(axis, "", done + 1 + int(regular.argmax()))
            for offset in np.flatnonzero(~regular).tolist():
                self._read_row(next(self._table.rows(done + offset)))
            done = stop

    def _read_row(self, row: Row) -> None:
        line, cells, header = row.line, row.cells, self._layout.header
        if row.is_blank() or line in self._left_out:
            return
        pair = [row.cell(column.index) for column in self._chosen]
        wordy = is_word(next(filter(None, cells))) and not all(map(has_digit, pair))
        if row.is_comment() and not self._layout.sample[0].is_comment():  # unlike #1, #2 and so on
            self._left_out[line] = "a comment"
        elif header and (header.cells == cells or row.text == header.text != ""):
            self._left_out[line] = "the header again"
        elif wordy and not count_numbers(cells):
            self._left_out[line] = f"no numbers, only {quote(' '.join(filter(None, cells)))}"
            under_examples = min(self._units[0].values(), default=line) < line
            if under_examples and pair[0] != pair[1] and all(map(is_word, pair)):
                self._heading = self._heading or row
        elif self._has_lost_a_cell(row):
            self._left_out[line] = f"{len(cells)} of {self._width} cells, so one is missing"
        elif cells[self._width :] and count_numbers(cells[self._numeric[-1] + 1 :]) and not wordy:
            self._unreadable[line] = (
                f"Line {line} has {len(cells)} cells where {self._width} were expected: "
                f"{quote(' | '.join(cells))}. If a separator has split one cell in two, as a comma "
                "does to 12,5 or 1,200, put that cell in quotation marks or write it without."
            )
        elif all(map(has_digit, pair)):
            self._values[:, line] = [self._value(row, axis) for axis in (0, 1)]
        else:
            for axis, (column, cell) in enumerate(zip(self._chosen, pair, strict=True)):
                if not has_digit(cell):
                    what = f"has {quote(cell)}, not a number" if cell else "is empty"
                    self._left_out.setdefault(line, f"{column} {what}")
                elif (found := number(cell)) and abs(found.point or 0) <= LARGEST:  # for a total
                    self._values[axis, line] = found.read(self._marks[axis])

    def _has_lost_a_cell(self, row: Row) -> bool:
        """Whether a short row may have lost more than a note at its end."""
        if self._table.separator not in CELL or len(row.cells) >= self._width:
            return len(row.cells) < min(self._numeric[-1] + 1, self._usual_width)
        numbers = count_numbers([row.cell(index) for index in self._numeric])
        return len(row.cells) < self._usual_width or numbers < len(self._numeric)

    def _value(self, row: Row, axis: int) -> float:
        column, sample = self._chosen[axis], self._layout.sample
        found = number(cell := row.cells[column.index])
        if found and not self._marks[axis] and found.point != found.comma:
            self._marks[axis] = settle_mark(self._table, sample, row, column, self._request.decimal)
        value = found.read(self._marks[axis]) if found else None
        if found and value is not None and abs(value) <= LARGEST:
            self._note_unit(axis, found.unit, row.line)
            return value
        if value is not None:
            why = f"is too large. Values must lie between -{LARGEST:g} and {LARGEST:g}"
        elif found:
            why = f"does not fit the decimal mark in use, {self._marks[axis]!r}. Use one throughout"
        elif _DATE.match(cell):
            why = "is a date or a time. Turn it into a number, such as days from the start"
        else:
            why = "is not a plain number. Write it like 12.5 or -3, or delete it"
        self._unreadable.setdefault(row.line, f"Line {row.line}, {column}: {quote(cell)} {why}.")
        return np.nan

    def _note_unit(self, axis: int, unit: str, line: int) -> None:
        self._units[axis][unit] = min(line, self._units[axis].get(unit, line))

    def _drop_summaries(self) -> dict[int, str]:
        """Leave out the rows that surely sum up others, and return those that may."""
        lines = np.flatnonzero(~np.isnan(self._values).all(axis=0))
        values = self._values.take(lines, axis=1)  # a summary turns to NaN once it is found
        columns, doubts = {column.index for column in self._chosen}, {}

        @cache
        def cells(n: int) -> list[str]:
            row = next(self._table.rows(int(lines[n]) - 1))
            return ["0" if i in columns else cell for i, cell in enumerate(row.cells)]

        def shape(n: int) -> int:
            near = [0, *range(max(n - 9, 1), n)] if n else range(1, min(len(lines), 10))
            own = shape_of(cells(n), [cells(i) for i in near if not np.isnan(values[:, i]).all()])
            return (FOREIGN if own else NAMED) if n == gap >= max(len(lines) - 3, 3) else own

        steps = np.flatnonzero(np.diff(lines) > 1) + 1  # the first empty row may set a foot apart
        gap = next((n for n in steps if lines[n] - 1 not in self._left_out), -1)
        for n, why, sure in find_summaries(values, shape):
            line = int(lines[n])
            if sure:
                self._values[:, line], self._left_out[line] = np.nan, why
            elif line not in self._left_out:
                doubts[line] = why
        return doubts

    def _refuse_other_table(self) -> None:
        if not (heading := self._heading):
            return
        below = self._values[:, heading.last + 1 :]
        if np.isfinite(below).any() or max(self._unreadable, default=0) > heading.line:
            below[:] = np.nan
            last = min(self._drop_summaries(), default=heading.line) - 1
            raise RefusalError(
                f"There seems to be another table, with a header on {heading}.",
                ("you want the upper one", {"lines": (self._layout.after + 1, last)}),
                ("you want the lower one", {"header": heading.line}),
                ("the rows belong together", self._request.skipping([heading.line])),
            )
