"""Read the rows under the header: keep each, leave it out with a reason, or refuse the file."""

import re
from itertools import islice
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from ...support.inputs import LARGEST, Array
from ..dataset import Dataset
from .cells import TableRow, count_numbers, has_digit, is_word, number, quote
from .columns import Column
from .dialect import CELL
from .layout import Layout, Table
from .marks import settle_mark
from .request import RefusalError, Request
from .sieve import Sieve
from .units import agreed_unit, is_unit

_RUN = 4096  # lines read at once: enough for speed, and few to go over again if one is odd
_MOST_SKIPPED = 20  # a call that skips more lines than this is too long to offer
_DATE = re.compile(r"\d+([-/.])\w+\1\d|\d+:\d\d")


class Body:
    """The x and y of a table, gathered line by line."""

    def __init__(
        self, table: Table, layout: Layout, chosen: tuple[Column, Column], request: Request
    ) -> None:
        self._table, self._layout, self._chosen, self._request = table, layout, chosen, request
        self._marks, self._width = ["", ""], len(layout.columns)
        self._numeric = [it.index for it in layout.columns if it.numeric or it in chosen]
        self._reach = self._numeric[-1] + 1  # how many cells a row needs to hold all its numbers
        self._usual_width = min(self._width, mode(len(row.cells) for row in layout.sample))
        self._values = np.full((2, len(table) + 1), np.nan)  # indexed by axis and line
        self._units: tuple[dict[str, int], ...] = {}, {}  # each unit, and its first line
        self._left_out = dict.fromkeys(request.skip or (), "as asked")
        self._unreadable: dict[int, str] = {}
        self._heading: TableRow | None = None

    def read(self, source: str) -> Dataset:
        """Return the examples, with the reason for each line that is left out or unusual."""
        self._read_lines()
        self._refuse_other_table()
        self._refuse_unreadable()
        sieve = self._without_summaries()
        sieve.refuse_rows_under_summary(self._request)
        sieve.sift_far_values(self._request.missing)
        sieve.name_row_set_apart()
        left_out, unusual = _by_line(self._left_out | sieve.left_out), _by_line(sieve.unusual)
        if not sieve.lines.size:
            both = " and ".join(map(str, self._chosen))
            first = "".join(f" Line {line}: {why}." for line, why in islice(left_out.items(), 1))
            raise RefusalError(
                f"No row has numbers in both {both}.{first} Choose two columns of numbers."
            )
        header = self._layout.header
        heading = f"The header is {header}" if header else "There is no header"
        x, y = sieve.values
        return Dataset(x, y, self._label(0), self._label(1), source, left_out, heading, unusual)

    def _label(self, axis: int) -> str:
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
        width = max(self._usual_width, self._reach)
        _, end, _ = self._request.span.indices(len(self._table))
        done = self._layout.after
        while done < end and len(self._unreadable) <= _MOST_SKIPPED:
            length = _RUN if all(self._marks) else min(done + 1, _RUN)
            stop = min(done + length, end)
            run = self._table.run(slice(done, stop), columns, width, self._marks)
            if run is not None:
                self._take_run(run, np.arange(done + 1, stop + 1))
                done = stop
                continue
            for row in self._table.rows(done):
                self._read_row(row)
                done = row.last
                if done >= stop:
                    break

    def _take_run(self, run: Array, lines: NDArray[np.intp]) -> None:
        """Keep the plain numbers that were read at once, and read the other lines one by one."""
        is_plain = (abs(run) <= LARGEST).all(axis=0)
        if self._request.skip:
            is_plain &= ~np.isin(lines, self._request.skip)
        np.copyto(self._values[:, lines[0] : lines[-1] + 1], run, where=is_plain)
        for first_plain in lines[is_plain][:1].tolist():
            self._note_unit(0, "", first_plain)
            self._note_unit(1, "", first_plain)
        for line in lines[~is_plain].tolist():
            self._read_row(next(self._table.rows(line - 1)))

    def _read_row(self, row: TableRow) -> None:
        line, cells, header = row.line, row.cells, self._layout.header
        if row.is_blank() or line in self._left_out:
            return
        x, y = (row.cell(column.index) for column in self._chosen)
        is_whole = has_digit(x) and has_digit(y)
        is_wordy = not is_whole and is_word(next(filter(None, cells)))
        if row.is_comment() and not self._layout.sample[0].is_comment():  # unlike #1, #2 and so on
            self._left_out[line] = "a comment"
        elif header and (header.cells == cells or row.text == header.text != ""):
            self._left_out[line] = "the header again"
        elif is_wordy and not count_numbers(cells):
            self._left_out[line] = f"no numbers, only {quote(' '.join(filter(None, cells)))}"
            under_examples = min(self._units[0].values(), default=line) < line
            are_names = x != y and is_word(x) and is_word(y)
            if under_examples and are_names:
                self._heading = self._heading or row
        elif self._has_lost_a_cell(row):
            self._left_out[line] = f"{len(cells)} of {self._width} cells, so one is missing"
        elif not is_wordy and self._has_gained_a_cell(row):
            self._unreadable[line] = (
                f"Line {line} has {len(cells)} cells where {self._width} were expected: "
                f"{quote(' | '.join(cells))}. If a separator has split one cell in two, as a comma "
                "does to 12,5 or 1,200, put that cell in quotation marks or write it without."
            )
        elif is_whole:
            self._values[:, line] = self._value(row, 0), self._value(row, 1)
        else:
            self._read_half(row, missing=1 if has_digit(x) else 0)

    def _read_half(self, row: TableRow, missing: int) -> None:
        """Leave out a row that lacks x (0) or y (1). Its other number may count in a total."""
        column, other = self._chosen[missing], 1 - missing
        cell = row.cell(column.index)
        what = f"has {quote(cell)}, not a number" if cell else "is empty"
        self._left_out[row.line] = f"{column} {what}"
        found = number(row.cell(self._chosen[other].index))
        value = found.read(self._marks[other]) if found else None
        if value is not None and abs(value) <= LARGEST:
            self._values[other, row.line] = value

    def _has_gained_a_cell(self, row: TableRow) -> bool:
        """Whether a long row has numbers beyond the last column of numbers."""
        return len(row.cells) > self._width and count_numbers(row.cells[self._reach :]) > 0

    def _has_lost_a_cell(self, row: TableRow) -> bool:
        """Whether a short row may have lost more than a note at its end."""
        if self._table.separator not in CELL or len(row.cells) >= self._width:
            return len(row.cells) < min(self._reach, self._usual_width)
        numbers = count_numbers([row.cell(index) for index in self._numeric])
        return len(row.cells) < self._usual_width or numbers < len(self._numeric)

    def _value(self, row: TableRow, axis: int) -> float:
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

    def _without_summaries(self) -> Sieve:
        sieve = Sieve(self._table, self._chosen, self._values)
        sieve.drop_summaries(self._request)
        return sieve

    def _refuse_unreadable(self) -> None:
        if not self._unreadable:
            return
        lines, reasons = zip(*self._unreadable.items(), strict=True)
        if len(lines) > _MOST_SKIPPED:
            raise RefusalError(reasons[0])
        cure = "you can do without such lines", self._request.skipping(lines)
        raise RefusalError(reasons[0], cure)

    def _refuse_other_table(self) -> None:
        if not (heading := self._heading):
            return
        below = self._values[:, heading.last + 1 :]
        if np.isfinite(below).any() or max(self._unreadable, default=0) > heading.line:
            below[:] = np.nan
            # Naming the last line keeps unlabelled summaries, so the call must skip them.
            upper = self._request.skipping(self._without_summaries().left_out)
            upper["lines"] = self._layout.after + 1, heading.line - 1
            raise RefusalError(
                f"There seems to be another table, with a header on {heading}.",
                ("you want the upper one", upper),
                ("you want the lower one", {"header": heading.line}),
                ("the rows belong together", self._request.skipping([heading.line])),
            )


def _by_line(reasons: dict[int, str]) -> dict[int, str]:
    return dict(sorted(reasons.items()))
