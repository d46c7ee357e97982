"""The sheet in which the teacher types written marks. We add to it, and change no cell."""

import re
from collections import defaultdict
from pathlib import Path

from ..editions.assignment import Assignment, Written
from ..storage import as_text, read_mark, read_sheet, show_mark, write_sheet
from .roster import Row

NAME = "written_marks.csv"


class MarksSheet:
    """Columns are found by heading and rows by key, so the teacher may sort and add to both."""

    def __init__(self, assignment: Assignment, out: Path) -> None:
        self._path, self._questions = out / NAME, assignment.written
        table, self._separator = read_sheet(self._path) if self._path.exists() else ([], ",")
        self._header, *self._lines = table or [[]]
        if self._header and not {"student", "key"} & set(self._names()):
            raise ValueError(
                f"The first row of {self._path} needs the headings `student` and `key`, each in a "
                "column of its own. If the spreadsheet shows them in one, use Text to Columns."
            )

    def fill(self, rows: list[Row]) -> list[str]:
        """Give each row its marks and comment. Return warnings about lines that fit nobody."""
        found, strays = self._match(rows)
        for row in rows:
            for question in self._questions:
                typed = {self._cell(line, question.name) for line in found[row.key]} - {""}
                row.written[question.name] = _mark(question, typed, row.notes)
            comments = (self._cell(line, "comment") for line in found[row.key])
            row.comment = "\n".join(filter(None, comments))
        return [
            f"{NAME} has marks for {self._cell(line, 'student')!r}, who is not in this class."
            for line in strays
            if any(self._cell(line, question.name) for question in self._questions)
        ]

    def extend(self, rows: list[Row]) -> None:
        """Add any missing students and questions. If none is missing, leave the file alone."""
        headings = {q.name: f"{q.name} (out of {show_mark(q.points)})" for q in self._questions}
        wanted = {"student": "student"} | headings | {"comment": "comment", "key": "key"}
        columns = [heading for name, heading in wanted.items() if name.lower() not in self._names()]
        found, _ = self._match(rows)
        new = [row for row in rows if row.graded and not found[row.key]]
        if not self._questions or not (columns or new):
            return
        gap = max([len(self._header), *map(len, self._lines)]) - len(self._header)
        self._header += [""] * gap + columns
        for row in new:
            cells = {"student": as_text(row.name), "key": row.key}
            self._lines.append([cells.get(name, "") for name in self._names()])
        # With the mark, Excel saves it as UTF-8 again, whatever language the comments are in.
        write_sheet(self._path, [self._header, *self._lines], self._separator, bom=True)

    def _names(self) -> list[str]:
        return [re.sub(r"\(out of.*", "", heading).strip().lower() for heading in self._header]

    def _cell(self, line: list[str], name: str) -> str:
        return dict(zip(self._names(), line, strict=False)).get(name.lower(), "").strip()

    def _match(self, rows: list[Row]) -> tuple[defaultdict[str, list[list[str]]], list[list[str]]]:
        keys = {row.key for row in rows}
        by_name = {name: row.key for row in rows for name in (row.name, as_text(row.name))}
        found: defaultdict[str, list[list[str]]] = defaultdict(list)
        strays: list[list[str]] = []
        for line in self._lines:
            # The name decides if it can, since sorting only some columns leaves the keys behind.
            key = by_name.get(self._cell(line, "student"), self._cell(line, "key"))
            (found[key] if key in keys else strays).append(line)
        return found, strays


def _mark(question: Written, typed: set[str], notes: list[str]) -> float | None:
    marks = {read_mark(text) for text in typed}
    mark = marks.pop() if len(marks) == 1 else None
    if typed and (mark is None or not 0 <= mark <= question.points):
        notes.append(
            f"{NAME} gives {question.name} {' and '.join(map(repr, sorted(typed)))}, but it needs "
            f"one number from 0 to {show_mark(question.points)}."
        )
        return None
    return mark
