"""The sheet in which the teacher types marks. Grading adds to it, and changes no typed cell."""

import re
from collections import defaultdict
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import as_text, read_mark, read_sheet, show_mark, write_sheet
from .roster import Row

NAME = "written_marks.csv"
BY_HAND = "auto_by_hand"
"""The column for a mark that stands in for the automatic ones, as for a PDF."""


class MarksSheet:
    """Columns are found by heading and rows by key, so the teacher may sort and add to both."""

    def __init__(self, assignment: Assignment, rows: list[Row], out: Path) -> None:
        self.maxima = {q.name: q.points for q in assignment.written}
        self.maxima[BY_HAND] = assignment.auto_points
        self._path, self._rows, self._changed = out / NAME, rows, False
        table, self._separator = read_sheet(self._path) if self._path.exists() else ([], ",")
        self._header, *self._lines = table or [[]]
        names = [re.sub(r"\(out of.*", "", heading).strip().lower() for heading in self._header]
        self._columns = {name: place for place, name in enumerate(names)}
        if self._header and not {"student", "key"} & set(names):
            raise ValueError(
                f"The first row of {self._path} needs the headings `student` and `key`, each in a "
                "column of its own. If the spreadsheet shows them in one, use Text to Columns."
            )
        if twice := [name for name in self.maxima if names.count(name.lower()) > 1]:
            raise ValueError(f"{self._path} has two columns for {twice[0]}. Rename one of them.")
        by_name = {name: row.key for row in rows for name in (row.name, as_text(row.name))}
        self._own: defaultdict[str, list[list[str]]] = defaultdict(list)
        for line in self._lines:
            # The name decides if it can, since sorting only some columns leaves the keys behind.
            self._own[by_name.get(self._cell(line, "student"), self._cell(line, "key"))].append(
                line
            )

    def cells(self, row: Row, column: str) -> list[str]:
        """Return what is typed for a student in a column: nothing, or a cell from each line."""
        return [cell for line in self._own[row.key] if (cell := self._cell(line, column))]

    def out_of(self, column: str) -> float:
        """Return the maximum that a column's heading gives."""
        heading, maximum = self._header[self._columns[column.lower()]], self.maxima[column]
        said = read_mark(heading.partition("(out of")[2].strip(" )"))
        return maximum if said is None or said == round(maximum, 2) else said

    def strays(self) -> list[str]:
        """Return the names on lines that have marks, but fit nobody."""
        keys = {row.key for row in self._rows}
        lines = [line for key, own in self._own.items() if key not in keys for line in own]
        marked = [line for line in lines if any(self._cell(line, name) for name in self.maxima)]
        return [self._cell(line, "student") for line in marked]

    def extend(self) -> None:
        """Add the missing students and columns, and bring the maxima in the headings up to date."""
        written = [name for name in self.maxima if name != BY_HAND]
        by_hand = [BY_HAND] * (not all(row.graded for row in self._rows))
        if not (written or by_hand or self._header):
            return
        for column in ["student", *written, "comment", "key", *by_hand]:
            self._place(column)
        for column, maximum in self.maxima.items():
            if column.lower() in self._columns and self.out_of(column) != maximum:
                self._header[self._place(column)], self._changed = self._heading(column), True
        for row in self._rows:
            self._lines_of(row)

    def put(self, row: Row, column: str, text: str) -> None:
        """Make this the one cell that a student has in a column."""
        lines, place = self._lines_of(row), self._place(column)
        for number, line in enumerate(lines):
            line[place] = "" if number else as_text(text)
        self._changed = True

    def save(self) -> None:
        """Write the sheet, unless that would change nothing."""
        if self._changed:
            # With the mark, Excel saves it as UTF-8 again, whatever language the comments are in.
            write_sheet(self._path, [self._header, *self._lines], self._separator, bom=True)

    def _lines_of(self, row: Row) -> list[list[str]]:
        """Return a student's lines, after adding one if need be."""
        if not self._own[row.key]:
            self._lines.append([""] * len(self._header))
            self._own[row.key].append(self._lines[-1])
            self.put(row, "student", row.name)
            self.put(row, "key", row.key)
        return self._own[row.key]

    def _heading(self, column: str) -> str:
        maximum = self.maxima.get(column)
        return column if maximum is None else f"{column} (out of {show_mark(maximum)})"

    def _place(self, column: str) -> int:
        """Return where a column is, after adding it if need be."""
        if column.lower() not in self._columns:
            place = self._columns[column.lower()] = max(map(len, [self._header, *self._lines]))
            for line in [self._header, *self._lines]:
                line += [""] * (place + 1 - len(line))
            self._header[place], self._changed = self._heading(column), True
        return self._columns[column.lower()]

    def _cell(self, line: list[str], column: str) -> str:
        place = self._columns.get(column.lower())
        return "" if place is None else re.sub(r"^'(?=[-=+@])", "", line[place].strip())
