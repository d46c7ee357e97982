"""A typed mark belongs to the answer that was read, and to the maximum that it was out of.

The sheet holds the marks. Beside it we note which file each answer was last shown from, and, when a
mark first appears, which file and maximum it was given for. Nothing but the teacher changes that.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..editions.assignment import Assignment
from ..storage import read_mark, show_mark
from .folder import RECORD, Folder, read_json, write_json
from .marks_sheet import BY_HAND, COMMENT, LINES, NAME, MarksSheet
from .receipts import ScoredFile
from .row import Row
from .rubric import Rubric, RubricLine, read_rubric

UNKNOWN = -1
"""In place of a file's number, when the answer that was read is gone."""

IsSame = Callable[[int, ScoredFile, str], bool]
"""Whether the file with a number and another file have the same answer for a column."""


class Given(NamedTuple):
    """A mark as it was last seen in the sheet, and what it is for."""

    mark: float
    oks: int  # how often "ok" follows it
    read: int  # the number of a file
    out_of: float


class TypedMarks:
    """`shown` and `given` are by a student's key, and then by column."""

    def __init__(self, folder: Folder) -> None:
        self._path = folder.path / RECORD / "marked.json"
        stored = read_json(self._path)
        self.shown: dict[str, dict[str, int]] = stored.get("shown", {})
        self.given: dict[str, dict[str, Given]] = {
            key: {column: Given(*given) for column, given in own.items()}
            for key, own in stored.get("given", {}).items()
        }
        self._lines: dict[str, list[RubricLine]] = {
            name: [RubricLine(*line) for line in own]
            for name, own in stored.get("lines", {}).items()
        }

    def save(self) -> None:
        write_json(self._path, {"shown": self.shown, "given": self.given, "lines": self._lines})

    def rubrics(self, assignment: Assignment) -> dict[str, Rubric]:
        """Return each question's rubric, and note which line each number now stands for."""
        found = {
            q.name: read_rubric(q.rubric, q.points, self._lines.get(q.name, []))
            for q in assignment.written
        }
        self._lines |= {name: rubric.lines for name, rubric in found.items() if rubric.lines}
        return found

    def give(self, row: Row, column: str, mark: float, maximum: float) -> None:
        """Note that a mark is for the answer in this row, whatever has been handed in since."""
        given = Given(mark, 0, _source(row, column).number, maximum)
        self.given.setdefault(row.key, {})[column] = given

    def show(self, rows: list[Row]) -> None:
        """Note that marks which appear from now on are for these rows' answers."""
        for row in rows:
            shown = {column: _source(row, column).number for column in _columns(row)}
            self.shown |= {part.key: shown for part in row.parts}

    def has_news(self, row: Row, is_same: IsSame) -> bool:
        """Return whether an answer with no mark is not the one that was last shown."""
        shown = self.shown.get(row.key, {})
        marked = {name for part in row.parts for name in self.given.get(part.key, {})}
        unmarked = (shown.keys() & row.sources.keys()) - marked
        return not all(is_same(shown[name], row.sources[name], name) for name in unmarked)

    def usable(
        self, row: Row, column: str, sheet: MarksSheet, is_same: IsSame
    ) -> tuple[float | None, str]:
        """Return the mark in a cell, if it holds one, and why it is held, if it is."""
        if not (cells := sheet.cells(row, column)):
            return None, ""
        maximum, given = sheet.maxima[column], self._given(row, column, sheet)
        if given is None or not 0 <= given.mark <= maximum:
            return None, (
                f"{NAME} gives {column} {' and '.join(map(repr, sorted(set(cells))))}, but it "
                f"needs one number from 0 to {show_mark(maximum)}."
            )
        if given.out_of != maximum:
            return given.mark, (
                f"You marked {column} out of {show_mark(given.out_of)}, and it is now out of "
                f"{show_mark(maximum)}."
            )
        if not is_same(given.read, _source(row, column), column):
            return given.mark, f"Changed since you marked it: {column}."
        return given.mark, ""

    def fill(
        self, row: Row, sheet: MarksSheet, is_same: IsSame, rubrics: dict[str, Rubric]
    ) -> None:
        """Give a row its comments, and each mark whose answer `is_same` as the one read."""
        row.comment = "\n".join(sheet.cells(row, "comment"))
        usable = {}
        for column in _columns(row):
            mark, why = self.usable(row, column, sheet, is_same)
            if why:
                row.held[column] = why
                remedy = "" if mark is None else _remedy(column, mark, sheet.cells(row, column))
                row.notes.append(f"{why} {remedy}".strip())
                continue
            usable[column] = mark
            if rubric := rubrics.get(column):
                row.comments[column] = sheet.text(row, COMMENT.format(column))
                if mark == rubric.mark(ticked := ticks(sheet, row, column)):
                    row.lines[column] = rubric.lines_earned(ticked)
        row.written = {question: usable.get(question) for question in row.sources}
        row.by_hand = usable.get(BY_HAND)
        if row.by_hand is not None:
            row.notes.append(f"Its auto_total is the one that you typed under {BY_HAND}.")
        elif not row.graded and any(sheet.cells(row, column) for column in row.sources):
            row.notes.append(f"For a total, type the rest of its mark under {BY_HAND} in {NAME}.")

    def _given(self, row: Row, column: str, sheet: MarksSheet) -> Given | None:
        """Return a student's one mark. Rows that the teacher joined must agree on it."""
        marked = [part for part in row.parts if sheet.cells(part, column)]
        found = [given for part in marked if (given := self._observe(part, column, sheet))]
        if len(found) < len(marked) or len({given.mark for given in found}) > 1:
            return None
        # Prefer a mark that was given for the file that now counts.
        counting = _source(row, column).number
        return max(found, key=lambda given: given.read == counting)

    def _observe(self, row: Row, column: str, sheet: MarksSheet) -> Given | None:
        """Return the one mark in a student's cells, and note it if it is new or newly confirmed."""
        parts = [re.split(r"(?i)\s*ok", cell) for cell in sheet.cells(row, column)]
        marks = {None if any(rest) else read_mark(number) for number, *rest in parts}
        if len(marks) > 1 or (mark := marks.pop()) is None:
            return None
        oks, own = max(map(len, parts)) - 1, self.given.setdefault(row.key, {})
        if (before := own.get(column)) and before.mark == mark and before.oks >= oks:
            own[column] = before._replace(oks=oks)
        else:
            read = self.shown.get(row.key, {}).get(column, _source(row, column).number)
            own[column] = Given(mark, oks, read, sheet.out_of(column))
        return own[column]


def ticks(sheet: MarksSheet, row: Row, question: str) -> set[int]:
    """Return the numbers of the rubric lines that are ticked for an answer."""
    return set(map(int, re.findall(r"[0-9]{1,9}", sheet.text(row, LINES.format(question)))))


def _columns(row: Row) -> list[str]:
    return [*row.sources, BY_HAND]


def _source(row: Row, column: str) -> ScoredFile:
    return row.sources.get(column, row.counted)


def _remedy(column: str, mark: float, cells: list[str]) -> str:
    oks = max(cell.lower().count("ok") for cell in cells)
    confirmed = show_mark(mark) + " ok" * (oks + 1)
    other = "Empty the cell, type another mark," if column == BY_HAND else "Type another mark,"
    return f"{other} or “{confirmed}” to keep this one."
