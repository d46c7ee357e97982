"""What the marking page shows and changes. It knows a student only by their key."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..editions.assignment import Written
from ..marks.folder import Folder, is_old, locked
from ..marks.journal import Cells, Journal
from ..marks.marks_sheet import BY_HAND, COMMENT, LINES, NAME, MarksSheet
from ..marks.roster import some
from ..marks.row import Row
from ..marks.typed import TypedMarks, ticks
from ..rebuild import rebuild
from ..reports.answer import teachers_html
from ..reports.reader import Reader
from ..storage import read_mark, show_mark
from ..submissions.written import ELSEWHERE

Json = dict[str, Any]
MOST_COMMENT = 20_000
"""Characters: well within the 32,767 that a cell holds in Excel."""


class Refused(ValueError):
    """A change that it is no use trying again."""


class Desk:
    """The answers are those of the last `finish`. The marks are read afresh from the sheet."""

    def __init__(self, out: Path, *, isolated: bool = True) -> None:
        self._out, self._isolated, self._journal, self._warning = out, isolated, Journal(out), ""
        if is_old(out):
            from ..upgrade.steps import upgrade_to_mark

            with locked(out):
                upgrade_to_mark(out)
        if not Folder.open(out).homework:
            raise ValueError(f"{out} is not a marks folder. Give one that `linreg grade` wrote.")
        self.finish()

    def finish(self) -> Json:
        """Refresh the totals, the reports and the gradebook. Return what is left to do."""
        self.class_marks = rebuild(self._out, isolated=self._isolated)
        rows = self.class_marks.rows
        self._rows = {row.key: row for row in sorted(rows, key=lambda row: row.key)}
        self._reader = Reader(self.class_marks.assignment, self._out)
        notes = list(self.class_marks.messages)
        by_hand = [row.name for row in rows if row.auto_total is None or BY_HAND in row.held]
        if by_hand:
            notes.append(
                f"The code of {some(by_hand)} needs a mark from you, under {BY_HAND} in {NAME}."
            )
        totals = sum(row.total is not None for row in rows)
        return {"totals": totals, "students": len(rows), "folder": str(self._out), "notes": notes}

    def everything(self) -> Json:
        """Return each question, with the state of every answer to it."""
        assignment = self.class_marks.assignment
        with self._sheet() as (sheet, typed):
            questions = [
                self._guide(q)
                | {"states": [self._state(sheet, typed, q.name, r) for r in self._rows.values()]}
                for q in assignment.written
            ]
        return {"name": assignment.name, "questions": questions, "warning": self._warning}

    def answer(self, question: str, key: str) -> Json:
        """Return one answer as HTML, with what is needed to judge it."""
        row = self._rows[key]
        source = row.sources[question]
        answers = self._reader.answers(source)
        together = [one for one in self.class_marks.files if one.submission == source.submission]
        kept = [one for one in together if one.kept]
        return {
            "version": self._version(question, row),
            "html": answers.get(question, ""),
            "elsewhere": answers.get(ELSEWHERE, ""),
            "reason": source.reason,
            "files": [
                f"file/{one.number}/file-{n}{Path(one.kept).suffix}"
                for n, one in enumerate(kept, 1)
            ],
            "numbers": list(self._numbers(question, row)) if row.graded else [],
        }

    def _numbers(self, question: str, row: Row) -> Iterator[tuple[str, str, bool]]:
        """Yield the right answers for a student's sample, the nearest above the question first."""
        assignment = self.class_marks.assignment
        numbers = assignment.own_numbers("".join(row.counted.ids[:1]))
        place = next(q.cell for q in assignment.written if q.name == question)
        above = "\n".join(cell.source for cell in assignment.solved[:place])
        earlier = [q for q in assignment.questions if q.is_defined_in(above)]
        for q in earlier[::-1] + [q for q in assignment.questions if q not in earlier]:
            if text := numbers.get(q.name):
                parts, values = getattr(q.exercise, "parts", ()), text.strip("[]").split(", ")
                if len(parts) == len(values):
                    text = "\n".join(map("{}: {}".format, parts, values))
                yield q.title.replace("`", ""), text, row.counted.results[q.name].passed

    def file(self, number: int) -> bytes:
        return Path(self.class_marks.files[number].kept).read_bytes()

    def report(self, name: str) -> bytes:
        pages = [self._out / "class.html", *self._out.glob("answers/*.html")]
        pages += [self._out / row.page for row in self.class_marks.rows]
        return {page.relative_to(self._out).as_posix(): page for page in pages}[name].read_bytes()

    def change(self, question: str, key: str, version: str, **change: Any) -> Json:
        """Save one key press, on top of whatever another tab or a spreadsheet has saved."""
        row = self._rows.get(key)
        if not row or question not in row.sources or version != self._version(question, row):
            raise Refused("That answer or its rubric has just changed. Please read it again.")
        with self._sheet() as (sheet, typed):
            cells = self._cells(sheet, question, row, **change)
            sheet.record(row, cells)  # first, so that a crash cannot confirm the old mark
            if text := cells.get(question):
                typed.give(row, question, float(text), sheet.maxima[question])
            state = self._state(sheet, typed, question, row)
        return {"state": state, "warning": self._warning}

    def _cells(
        self,
        sheet: MarksSheet,
        question: str,
        row: Row,
        *,
        tick: list[int] | None = None,
        untick: list[int] | None = None,
        mark: str | None = None,
        comment: str | None = None,
        was: str = "",
    ) -> Cells:
        rubric, cells = self.class_marks.rubrics[question], {}
        if comment is not None:
            if len(comment) > MOST_COMMENT:
                raise Refused(f"A comment can have at most {MOST_COMMENT:,} characters.")
            now = sheet.text(row, COMMENT.format(question))
            known = "".join((was + comment).split())
            unseen = [part for part in now.split("\n\n") if "".join(part.split()) not in known]
            cells[COMMENT.format(question)] = "\n\n".join([*unseen, comment])
        if tick is not None or untick is not None:
            ticked = ticks(sheet, row, question) - {*(untick or ())} | {*(tick or ())}
            numbers = [line.number for line in rubric.lines if line.number in ticked]
            cells[LINES.format(question)] = " ".join(f"#{number}" for number in numbers)
            cells[question] = show_mark(rubric.mark(ticked)) if numbers else ""
        if mark is not None:
            value = read_mark(mark)
            if mark and (value is None or not 0 <= value <= rubric.maximum):
                raise Refused(f"The mark must be a number from 0 to {show_mark(rubric.maximum)}.")
            cells[question] = show_mark(value)
        return cells

    @contextmanager
    def _sheet(self) -> Iterator[tuple[MarksSheet, TypedMarks]]:
        with locked(self._out):
            sheet = MarksSheet(
                self.class_marks.assignment, self.class_marks.rows, self._out, self._journal
            )
            typed = TypedMarks(Folder(self._out))
            yield sheet, typed
            typed.save()
            try:
                sheet.save()
                self._warning = ""
            except OSError:  # as when Excel has it open on Windows
                self._warning = f"Your marks are saved, and will reach {NAME} once it is closed."

    def _guide(self, question: Written) -> Json:
        def html(text: str) -> str:
            return teachers_html(text, self.class_marks.assignment, question)

        rubric = self.class_marks.rubrics[question.name]
        return {
            "name": question.name,
            "title": question.title,
            "points": question.points,
            "prompt": html(question.prompt),
            "model": html(rubric.rest),
            "lines": [line._asdict() | {"html": html(line.text)} for line in rubric.lines],
        }

    def _state(self, sheet: MarksSheet, typed: TypedMarks, question: str, row: Row) -> Json:
        mark, held = typed.usable(row, question, sheet, self.class_marks.is_same)
        return {
            "key": row.key,
            "version": self._version(question, row),
            "mark": mark,
            "held": held,
            "ticks": sorted(ticks(sheet, row, question)),
            "comment": sheet.text(row, COMMENT.format(question)),
        }

    def _version(self, question: str, row: Row) -> str:
        return f"{row.sources[question].number}-{self.class_marks.assignment.digest[:8]}"
