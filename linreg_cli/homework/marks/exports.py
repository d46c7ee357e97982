"""Write grades.csv, and pack the feedback pages for the platform that the class came from."""

import io
import re
import zipfile
from collections import Counter
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import as_text, safe_name, show_mark, write, write_sheet
from ..submissions.platforms import CANVAS, MOODLE, NO_NUMBER
from .gradebook import Gradebook
from .gradebook_formats import Moodle
from .roster import some
from .row import Row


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
    prefixes = {row.key: prefix for row in rows if (prefix := _prefix(row, book))}
    platforms = {row.student.platform for row in rows}
    messages = []
    if MOODLE in platforms and not isinstance(book, Moodle):
        messages.append(
            "For Moodle's feedback.zip, give its grading worksheet with --gradebook. It confirms "
            "whose each number is, so that no page goes to the wrong student."
        )
    if not prefixes:
        (out / "feedback.zip").unlink(missing_ok=True)
        return messages

    content, left_out, uses = io.BytesIO(), [], Counter(prefixes.values())
    with zipfile.ZipFile(content, "w") as archive:
        for row in rows:
            if uses[prefixes.get(row.key, "")] == 1:  # two rows can have names alike by chance
                name = f"{prefixes[row.key]}_{assignment.name}-feedback.html"
                archive.write(out / row.page, name)
            else:
                left_out.append(row.name)
    write(out / "feedback.zip", content.getvalue())
    if CANVAS in platforms:
        messages.append(
            "Canvas names each page in feedback.zip after the student's own file. Tell the class "
            "to download it and change its ending to .html."
        )
    if left_out:
        messages.append(f"Not in feedback.zip, so send their pages yourself: {some(left_out)}.")
    return messages


def _prefix(row: Row, book: Gradebook | None) -> str:
    """Return how the name of a row's page must begin, or "" if the platform cannot deliver it."""
    student = row.student
    if student.platform == CANVAS and student.upload:
        # Canvas reads the first two numbers as the user and a file of their latest submission.
        name = re.sub(r"\W|_", "", student.name)
        name = f"group{name}" if name.isdigit() else name
        return f"{name}_{student.platform_id}_{student.upload}"
    # Moodle takes back the number that its download had: a participant's, or a team's.
    has_number = student.platform == MOODLE and student.platform_id != NO_NUMBER
    if has_number and isinstance(book, Moodle) and book.confirms(row):
        name = safe_name(student.name).replace("_", " ")
        return f"{name}_{student.platform_id}_assignsubmission_file"
    return ""
