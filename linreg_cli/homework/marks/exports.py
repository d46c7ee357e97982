"""Write grades.csv, and pack the feedback pages for the platform that the class came from."""

import io
import re
import zipfile
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import as_text, show_mark, write, write_sheet
from .roster import Row


def write_grades(assignment: Assignment, rows: list[Row], out: Path) -> None:
    """Write a line for each student."""
    automatic = [question.name for question in assignment.questions]
    written = [question.name for question in assignment.written]
    header = ["student", "status", "auto_total", *automatic, *written, "total", "note"]
    lines = (_line(row, automatic) for row in rows)
    write_sheet(out / "grades.csv", [[*header, "student_id", "file"], *lines])


def _line(row: Row, automatic: list[str]) -> list[str]:
    marks = [row.auto_total, *map(row.marks.get, automatic), *row.written.values(), row.total]
    texts = [" ".join(row.notes), " ".join(row.attempt.ids), row.attempt.file]
    status = "graded" if row.graded else "not graded"
    return [as_text(row.name), status, *map(show_mark, marks), *map(as_text, texts)]


def write_feedback_zip(assignment: Assignment, rows: list[Row], out: Path) -> None:
    """Pack the feedback pages under names from which Moodle can tell whose each is."""
    if own := [row for row in rows if row.platform_id and row.attempt.student.from_moodle]:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for row in own:
                prefix = f"{re.sub('[_/]', ' ', row.name)}_{row.platform_id}_assignsubmission_file"
                archive.write(out / row.page, f"{prefix}_{assignment.name}-feedback.html")
        write(out / "feedback.zip", content.getvalue())
