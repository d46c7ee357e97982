"""Read the rows under the header: keep each, leave it out with a reason, or refuse the file."""

import re
from collections.abc import Sequence

import numpy as np

from ...support.inputs import LARGEST, Array
from .cells import count_numbers, has_digit, is_word, number, quote
from .columns import Column
from .layout import Layout
from .marks import settle_mark
from .suspects import labelled_summaries, may_label_summary, stray_codes, unlabelled_summary
from .table import Row, Run, Shape, Table, is_comment
from .units import is_unit, same_unit

_RUN = 2048
_DATE = re.compile(r"\d+([-/.])\w+\1\d|\d+:\d\d")


class Body:
    """The x and y of a table, gathered line by line."""

    def __init__(
        self, table: Table, layout: Layout, chosen: tuple[Column, Column], mark: str | None
    ) -> None:
        self._table, self._layout, self._chosen, self._mark = table, layout, chosen, mark
        self._names = [column.name for column in layout.columns]
        self._numeric_width = 1 + max(c.index for c in layout.columns if c.numeric or c in chosen)
        self._values = np.full((2, len(table) + 1), np.nan)  # indexed by axis and line
        self._summaries: dict[int, str] = {}
        self._heading: Row | None = None
        self._units: tuple[dict[str, int], ...] = {}, {}  # each unit, and its first line
        self._left_out: dict[int, str] = {}

    def read(self, missing: Sequence[float] | None) -> tuple[Array, Array, dict[int, str]]:
        """Return x, y, and the reason for each line left out."""
        self._read_lines()
        for line in list(labelled_summaries(self._values, self._summaries)):
            self._values[:, line] = np.nan
            self._left_out[line] = f"{quote(self._summaries[line])} sums up other rows"
        for column, values in zip(self._chosen, self._values, strict=True):
            self._drop_codes(column, values, missing)
        kept = np.flatnonzero(~np.isnan(self._values).any(axis=0))
        left_out = dict(sorted(self._left_out.items()))
        if not len(kept):
            first = "".join(f" Line {line}: {why}." for line, why in list(left_out.items())[:1])
            raise ValueError(
                f"No row has numbers in both {self._chosen[0]} and {self._chosen[1]}.{first} "
                "Choose two columns of numbers."
            )
        self._refuse_extras(kept[-3:].tolist())
        return self._values[0][kept], self._values[1][kept], left_out

    def label(self, axis: int) -> str:
        """Return the label of x (0) or y (1), with the unit that its cells agree on."""
        column, units = self._chosen[axis], self._units[axis]
        stated = column.name_and_unit[1]
        # A column of units may stand to the right. Single letters alone may be sizes, or sexes.
        beside = {row.cell(column.index + 1): row.line for row in reversed(self._layout.sample)}
        if all(map(is_unit, beside)) and max(map(len, beside)) > 1:
            units = beside
        places = {unit or stated: units[unit] for unit in sorted(units, key=units.__getitem__)}
        expected = stated or next(iter(places), "")
        for unit, line in places.items():
            if not same_unit(unit, expected):
                where = "the header" if stated else f"line {places[expected]}"
                raise ValueError(
                    f"The units in {column} are mixed: {where} has {expected or 'none'}, and line "
                    f"{line} has {unit or 'none'}. Convert every value to one unit, and write "
                    "the unit in the header only."
                )
        return column.label(expected)

    def _read_lines(self) -> None:
        """Take the lines in runs, short ones at first while the decimal mark may be unknown."""
        x, y = (column.index for column in self._chosen)
        width = max(self._layout.usual_width, self._layout.least_width, x + 1, y + 1)
        shape = Shape(x, y, width, labelled=x * y > 0 and not self._layout.columns[0].numeric)
        done = self._layout.after
        while done < len(self._table):
            size = _RUN if self._mark else min(done + 1, _RUN)
            stop = min(done + size, len(self._table))
            if run := self._table.run(slice(done, stop), shape, self._mark):
                self._read_run(run, done)
                done = stop
            else:
                for row in self._table.rows(done):
                    self._read_row(row)
                    if (done := row.last) >= stop:
                        break

    def _read_run(self, run: Run, after: int) -> None:
        """Keep the regular rows of a run as they are, and read the others one by one."""
        regular = (abs(run.x) <= LARGEST) & (abs(run.y) <= LARGEST)
        if odd := {label for label in set(run.labels) if self._is_odd(label.strip())}:
            regular &= [label not in odd for label in run.labels]
        np.copyto(self._values[:, after + 1 :][:, : len(regular)], (run.x, run.y), where=regular)
        if regular.any():
            for axis in (0, 1):
                self._note_unit(axis, "", after + 1 + int(regular.argmax()))
        for offset in np.flatnonzero(~regular).tolist():
            self._read_row(next(self._table.rows(after + offset)))

    def _is_odd(self, label: str) -> bool:
        return not label or self._is_comment(label) or may_label_summary(label)

    def _is_comment(self, text: str) -> bool:
        return self._layout.has_comments and is_comment(text)

    def _read_row(self, row: Row) -> None:
        if row.is_blank():
            return
        line, cells, _ = row
        pair = [row.cell(column.index) for column in self._chosen]
        label = next(filter(None, cells))
        if self._is_comment(cells[0]):
            self._left_out[line] = "a comment"
        elif cells == self._names:
            self._left_out[line] = "the header again"
        elif is_word(label) and not count_numbers(cells) and not all(map(has_digit, pair)):
            self._left_out[line] = f"no numbers, only {quote(' '.join(filter(None, cells)))}"
            if pair[0] != pair[1] and all(map(is_word, pair)):
                self._heading = self._heading or row
        elif len(cells) < self._layout.least_width:
            self._left_out[line] = f"{len(cells)} of {len(self._names)} cells, so one is missing"
        elif not all(map(has_digit, pair)):
            self._read_incomplete(row, pair)
        else:
            self._refuse_overflow(row)
            for axis, cell in enumerate(pair):
                self._values[axis, line] = self._value(row, axis, cell)
            if may_label_summary(label):
                self._summaries[line] = label

    def _read_incomplete(self, row: Row, pair: list[str]) -> None:
        if number(row.cells[0]):  # and so no footnote
            self._refuse_overflow(row)
        for axis, (column, cell) in enumerate(zip(self._chosen, pair, strict=True)):
            if not has_digit(cell):
                what = f"has {quote(cell)}, not a number" if cell else "is empty"
                self._left_out.setdefault(row.line, f"{column} {what}")
            elif (found := number(cell)) and not may_label_summary(row.cells[0]):
                # Kept until the end, because a total at the foot would include it.
                self._values[axis, row.line] = found.comma if self._mark == "," else found.point

    def _value(self, row: Row, axis: int, cell: str) -> float:
        column, found = self._chosen[axis], number(cell)
        if found and not self._mark and found.point != found.comma:
            self._mark = settle_mark(self._table, self._layout, row, column)
        value = found and (found.comma if self._mark == "," else found.point)
        if found and value is not None and abs(value) <= LARGEST:
            self._note_unit(axis, found.unit, row.line)
            return value
        if value is not None:
            why = f"is too large. Values must lie between -{LARGEST:g} and {LARGEST:g}"
        elif found:
            why = f"does not fit the decimal mark in use, {self._mark!r}. Use one mark throughout"
        elif _DATE.match(cell):
            why = "is a date or a time. Turn it into a number, such as days from the start"
        else:
            why = "is not a plain number. Write it like 12.5 or -3, or delete it"
        raise ValueError(f"Line {row.line}, {column}: {quote(cell)} {why}.")

    def _note_unit(self, axis: int, unit: str, line: int) -> None:
        self._units[axis][unit] = min(line, self._units[axis].get(unit, line))

    def _refuse_overflow(self, row: Row) -> None:
        """Extra cells are harmless if they are words, but an extra number means a shifted row."""
        width = len(self._names)
        if len(row.cells) > width and count_numbers(row.cells[self._numeric_width :]):
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} cells where {width} were expected: "
                f"{quote(' | '.join(row.cells))}. If a separator has split one cell in two, as a "
                "comma does to 12,5 or 1,200, put that cell in quotation marks or write it "
                "without. Otherwise give every column a name."
            )

    def _drop_codes(self, column: Column, values: Array, missing: Sequence[float] | None) -> None:
        for code in list(stray_codes(values) if missing is None else missing):
            lines = np.flatnonzero(values == code).tolist()
            if missing is None and code > 0:
                raise ValueError(
                    f"Line {lines[0]}, {column}: {code:g} is far from the other values, and is "
                    f"often a code for 'missing'. Add missing=[{code:g}] to lr.load to leave "
                    "such rows out, or missing=[] to keep them."
                )
            values[lines] = np.nan
            why = f"{column} has {code:g}, taken as a code for 'missing'"
            self._left_out |= dict.fromkeys(lines, why)

    def _refuse_extras(self, last_lines: list[int]) -> None:
        if self._heading and self._heading.line < last_lines[-1]:
            raise ValueError(
                f"Line {self._heading.line}, {quote(' | '.join(self._heading.cells))}, looks like "
                "the header of another table. Keep one table in the file, or delete that line if "
                "the rows above and below belong together."
            )
        if summary := unlabelled_summary(self._values, last_lines):
            raise ValueError(
                f"Line {summary[0]} equals the {summary[1]} of the rows above it, in both columns. "
                "Delete it or, if it is a real example, move it to the top of the table."
            )
