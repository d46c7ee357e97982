"""Write grades.csv, and pack the feedback pages for the platform that the class came from."""

import io
import re
import zipfile
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import as_text, safe_name, show_mark, write, write_sheet
from .gradebook import Gradebook, Moodle
from .roster import Row, some


def write_grades(assignment: Assignment, rows: list[Row], out: Path) -> None:
    """Write a line for each student."""
    automatic = [question.name for question in assignment.questions]
    written = [question.name for question in assignment.written]
    header = ["student", "status", "auto_total", *automatic, *written, "total", "note"]
    lines = (_line(row, automatic) for row in rows)
    write_sheet(out / "grades.csv", [[*header, "student_id", "file"], *lines])


def _line(row: Row, automatic: list[str]) -> list[str]:
    marks = [row.auto_total, *map(row.marks.get, automatic), *row.written.values(), row.total]
    texts = [" ".join(row.notes), " ".join(row.counted.ids), row.counted.file]
    status = "graded" if row.graded else "not graded"
    return [as_text(row.name), status, *map(show_mark, marks), *map(as_text, texts)]


def write_feedback_zip(
    assignment: Assignment, rows: list[Row], book: Gradebook | None, out: Path
) -> list[str]:
    """Pack the pages under names that Canvas or Moodle knows. Return messages for the teacher."""
    prefixes = {row.key: _prefixes(row, book) for row in rows}
    if any(prefixes.values()):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for row in rows:
                for prefix in prefixes[row.key]:
                    archive.write(out / row.page, f"{prefix}_{assignment.name}-feedback.html")
        write(out / "feedback.zip", content.getvalue())
    else:
        (out / "feedback.zip").unlink(missing_ok=True)
    messages = []
    if any(row.student.from_moodle for row in rows) and not isinstance(book, Moodle):
        messages.append(
            "For Moodle's feedback.zip, give its grading worksheet with --gradebook. Only that "
            "shows who is who: the download does not tell a team from a student."
        )
    if any(row.student.attachment for row in rows):
        messages.append(
            "Canvas names each page in feedback.zip after the student's own file. Tell the class "
            "to download it and change its ending to .html."
        )
    if any(prefixes.values()) and (left := [row.name for row in rows if not prefixes[row.key]]):
        messages.append(f"Not in feedback.zip, so send their pages yourself: {some(left)}.")
    return messages


def _prefixes(row: Row, book: Gradebook | None) -> list[str]:
    """Return how the name of a page must begin, for each person that it goes to."""
    student = row.student
    if not student.from_moodle:
        # Canvas reads the first two numbers as the user and a file of their latest submission.
        name = re.sub(r"\W|_", "", student.name)
        name = f"group{name}" if name.isdigit() else name
        return [f"{name}_{student.platform_id}_{student.attachment}"] * bool(student.attachment)
    if not isinstance(book, Moodle):  # a team's number would be taken for some participant's
        return []
    return [
        f"{safe_name(book.name(line)).replace('_', ' ')}_{book.number(line)}_assignsubmission_file"
        for line in book.lines_of[row.key]
    ]
