"""Work out every row from a marks folder alone, and write the reports."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .editions.assignment import Assignment
from .marks import joins, marks_sheet
from .marks.edition import kept_assignment
from .marks.exports import write_feedback_zip, write_grades
from .marks.folder import Folder, locked
from .marks.gradebook_formats import read_gradebook
from .marks.journal import Journal
from .marks.marks_sheet import BY_HAND, MarksSheet
from .marks.receipts import ScoredFile
from .marks.roster import roster, some
from .marks.row import Row
from .marks.rubric import Rubric
from .marks.scoring import score_all
from .marks.typed import UNKNOWN, IsSame, TypedMarks
from .reports.pages import write_reports
from .submissions.written import ELSEWHERE

EXPORT = "export.csv"


@dataclass
class ClassMarks:
    """A class as it stands, and what the teacher should be told."""

    out: Path
    assignment: Assignment
    rows: list[Row]
    messages: list[str]
    files: list[ScoredFile]
    rubrics: dict[str, Rubric]
    is_same: IsSame


def rebuild(
    out: Path, assignment: Assignment | None = None, *, isolated: bool = True
) -> ClassMarks:
    """Rewrite the totals, the pages and the files to upload, from nothing but the folder.

    Any file that has not been graded yet is graded first. Giving the folder's `assignment` only
    saves reading it again.
    """
    folder = Folder.open(out)
    assignment = assignment or kept_assignment(folder)
    files = score_all(folder, assignment, isolated=isolated)
    joined = joins.read_joins(out)
    rows = roster(assignment, files, joined)
    export = folder.record / EXPORT
    book = read_gradebook(export, folder.column, assignment) if export.exists() else None
    if book:
        book.match(rows)
    with locked(out):  # the sheet is read last, since the teacher may be typing in it
        if len(Folder.open(out).receipts) != len(folder.receipts):
            raise ValueError(f"Another command is grading into {out}. Run this again after it.")
        sheet, typed = MarksSheet(assignment, rows, out, Journal(out)), TypedMarks(folder)
        is_same, rubrics = partial(_is_same, files), typed.rubrics(assignment)
        for row in rows:
            typed.fill(row, sheet, is_same, rubrics)
        typed.save()
        messages = [
            f"{marks_sheet.NAME} has marks for {name!r}, who is not in this class."
            for name in sheet.strays()
        ]
        messages += [
            f"{joins.NAME} has {cell!r}, which fits no row and no student in your gradebook. Write "
            "each name as grades.csv has it."
            for cell in joins.unused(joined, rows, set(book.entries) if book else set())
        ]
        if changed := [row.name for row in rows if typed.has_news(row, is_same)]:
            messages.append(
                f"Answers that had no mark yet have changed for {some(changed)}. If you have "
                "marked them in a sheet that is not saved, read them again."
            )
        try:
            sheet.extend()
            sheet.save()
        except OSError as error:
            messages.append(f"The sheet of written marks could not be brought up to date. {error}")
        folder.replace_pages([row.page for row in rows])
        messages += write_reports(assignment, rows, out)
        typed.show(rows)
        typed.save()
        write_grades(assignment, rows, out)
        messages += [book.write(rows, out)] if book else []
        messages += write_feedback_zip(assignment, rows, book, out)
    return ClassMarks(out, assignment, rows, messages, files, rubrics, is_same)


def _is_same(files: list[ScoredFile], number: int, now: ScoredFile, column: str) -> bool:
    """Return whether an answer is what it was in the file with this number.

    Both are read in the same way, so a change in how answers are read changes neither.
    """
    if number == UNKNOWN or number >= len(files):  # gone, or it came after these were read
        return False
    read = files[number]
    if now.reason:  # the teacher read the files themselves
        before, after = (
            {other.digest for other in files if other.submission == scored.submission}
            for scored in (read, now)
        )
        return before == after
    if read.digest == now.digest:
        return True
    if read.reason or column == BY_HAND:
        return False
    found = read.written, files[now.number].written
    was, is_now = (answers.get(column, answers.get(ELSEWHERE, "")).split() for answers in found)
    return was == is_now
