"""The sheet in which the teacher types marks. Grading adds to it, and changes no typed cell."""

import re
from collections import defaultdict
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import as_text, read_mark, read_sheet, show_mark, write_sheet
from .journal import Cells, Journal
from .row import Row

NAME = "written_marks.csv"
BY_HAND = "auto_by_hand"
"""The column for a mark that stands in for the automatic ones, as for a PDF."""
LINES, COMMENT = "lines: {}", "comment: {}"
"""The columns for the rubric lines that an answer earned, and for the comment on it."""
_STAMP = "stamp"


class MarksSheet:
    """Columns are found by heading and rows by key, so the teacher may sort and add to both."""

    def __init__(
        self, assignment: Assignment, rows: list[Row], out: Path, journal: Journal
    ) -> None:
        self.maxima = {q.name: q.points for q in assignment.written}
        self.maxima[BY_HAND] = assignment.auto_points
        notes = [form.format(q.name) for q in assignment.written for form in (LINES, COMMENT)]
        self._guarded, self._journal = [*self.maxima, "comment", *notes], journal
        self._path, self._rows, self._changed = out / NAME, rows, False
        self._as_read = self._on_disk()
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
        self._parts = [part for row in rows for part in row.parts]
        by_name = {name: row.key for row in self._parts for name in (row.name, as_text(row.name))}
        self._own: defaultdict[str, list[list[str]]] = defaultdict(list)
        for line in self._lines:
            # The name decides if it can, since sorting only some columns leaves the keys behind.
            self._own[by_name.get(self._cell(line, "student"), self._cell(line, "key"))].append(
                line
            )
        journal.catch_up()
        for row in self._parts:
            if row.key in journal.versions:
                self._recover(row)

    def cells(self, row: Row, column: str) -> list[str]:
        """Return what is typed for a student in a column: nothing, or a cell from each line."""
        lines = [line for part in row.parts for line in self._own[part.key]]
        return [cell for line in lines if (cell := self._cell(line, column))]

    def text(self, row: Row, column: str) -> str:
        return "\n".join(dict.fromkeys(self.cells(row, column)))

    def out_of(self, column: str) -> float:
        """Return the maximum that a column's heading gives."""
        heading, maximum = self._header[self._columns[column.lower()]], self.maxima[column]
        said = read_mark(heading.partition("(out of")[2].strip(" )"))
        return maximum if said is None or said == round(maximum, 2) else said

    def strays(self) -> list[str]:
        """Return the names on lines that have marks, but fit nobody."""
        keys = {row.key for row in self._parts}
        lines = [line for key, own in self._own.items() if key not in keys for line in own]
        marked = [line for line in lines if any(self._cell(line, name) for name in self.maxima)]
        return [self._cell(line, "student") for line in marked]

    def extend(self) -> None:
        """Add the missing students and columns, and bring the maxima in the headings up to date."""
        written = [name for name in self.maxima if name != BY_HAND]
        by_hand = [] if all(row.graded for row in self._rows) else [BY_HAND]
        if not (written or by_hand or self._header):
            return
        for column in ["student", *written, "comment", "key", *by_hand]:
            self._place(column)
        for column, maximum in self.maxima.items():
            if column.lower() in self._columns and self.out_of(column) != maximum:
                self._header[self._place(column)], self._changed = self._heading(column), True
        for row in self._rows:
            self._lines_of(row)

    def record(self, row: Row, cells: Cells) -> None:
        """Change some of a student's cells. The journal has them at once, whatever `save` does."""
        first, *others = row.parts
        self._record(first, cells)
        for other in others:  # the teacher has now chosen, for all the rows that they joined
            self._record(other, dict.fromkeys(cells, ""))

    def _record(self, row: Row, cells: Cells) -> None:
        before = self._version(row)
        self._journal.keep(row.key, before, self.text(row, _STAMP))
        after = {name: text.strip() for name, text in (before | cells).items() if text.strip()}
        self._become(row, after, self._journal.keep(row.key, after))

    def save(self) -> None:
        """Write the sheet, unless that would change nothing."""
        if self._changed:
            if self._on_disk() != self._as_read:
                raise OSError(f"{self._path} has just been saved by something else.")
            # With the mark, Excel saves it as UTF-8 again, whatever language the comments are in.
            write_sheet(self._path, [self._header, *self._lines], self._separator, bom=True)

    def _on_disk(self) -> bytes | None:
        return self._path.read_bytes() if self._path.exists() else None

    def _recover(self, row: Row) -> None:
        """If a student's line is from an old copy of the sheet, put back what that never saw."""
        versions, found = self._journal.versions[row.key], self._version(row)
        stamp, latest = self.text(row, _STAMP), next(reversed(versions))
        if stamp != latest:
            opened, newest = versions.get(stamp, {}), versions[latest]
            merged = {
                column: text
                for column in [*found, *newest]
                if (text := self._merge(column, opened, found, newest))
            }
            latest = latest if merged == newest else self._journal.keep(row.key, merged)
            self._become(row, merged, latest)
        if stamp in versions:
            self._journal.keep(row.key, found, stamp)

    def _merge(self, column: str, *versions: Cells) -> str:
        """Where both changed a cell, keep both. Two marks are held until the teacher chooses."""
        opened, found, newest = (cells.get(column, "") for cells in versions)
        if not found or _alike(found, opened) or _alike(found, newest):
            return newest
        if not newest or _alike(newest, opened):
            return found
        return f"{found} or {newest}" if column in self.maxima else f"{newest}\n\n{found}"

    def _version(self, row: Row) -> Cells:
        return {column: text for column in self._guarded if (text := self.text(row, column))}

    def _become(self, row: Row, cells: Cells, stamp: str) -> None:
        for column in self._guarded:
            if self.text(row, column) != cells.get(column, ""):
                self._put(row, column, cells.get(column, ""))
        self._put(row, _STAMP, stamp)

    def _put(self, row: Row, column: str, text: str) -> None:
        """Make this the one cell that a student has in a column."""
        lines, place = self._lines_of(row), self._place(column)
        for number, line in enumerate(lines):
            line[place] = "" if number else as_text(text)
        self._changed = True

    def _lines_of(self, row: Row) -> list[list[str]]:
        """Return a student's lines, after adding one if need be."""
        if not self._own[row.key]:
            self._lines.append([""] * len(self._header))
            self._own[row.key].append(self._lines[-1])
            self._put(row, "student", row.name)
            self._put(row, "key", row.key)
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
        text = "" if place is None else line[place].strip()
        return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _alike(one: str, other: str) -> bool:
    """Return whether two cells differ by no more than a spreadsheet's way of writing them."""
    mark = read_mark(one)
    return one.split() == other.split() if mark is None else mark == read_mark(other)
