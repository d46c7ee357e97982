"""Write grades.csv, a feedback page for each student, and the page about the class."""

import io
import re
import statistics
import zipfile
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from linreg_lib.checks import Result

from ..editions.assignment import Assignment
from ..marks.roster import Row
from ..storage import as_text, show_mark, write, write_sheet
from ..submissions.written import ELSEWHERE
from .prose import to_html

_MOST_MISTAKES = 10

_pages = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_pages.filters.update(mark=show_mark, prose=to_html)


def write_reports(assignment: Assignment, rows: list[Row], earlier: list[Row], out: Path) -> None:
    """Write all three, in place of those that were written about the `earlier` rows."""
    for renamed in set(map(_page_of, earlier)) - set(map(_page_of, rows)):
        (out / renamed).unlink(missing_ok=True)  # it could be sent to a namesake
    feedback = _pages.get_template("feedback.html")
    for row in rows:
        write(out / _page_of(row), feedback.generate(assignment=assignment, row=row))
    _zip_for_moodle(assignment, rows, out)
    graded = [row for row in rows if row.graded]
    page = _pages.get_template("class.html").generate(
        assignment=assignment,
        rows=rows,
        graded=graded,
        median=statistics.median(row.auto_total or 0 for row in graded) if graded else None,
        mistakes=_commonest_mistakes(graded),
        link=lambda row: quote(_page_of(row)),
        elsewhere=ELSEWHERE,
    )
    write(out / "class.html", page)
    automatic = [question.name for question in assignment.questions]
    written = [question.name for question in assignment.written]
    header = ["student", "status", "auto_total", *automatic, *written, "total", "note"]
    lines = (_line(row, automatic) for row in rows)
    write_sheet(out / "grades.csv", [[*header, "student_id", "file"], *lines])


def _zip_for_moodle(assignment: Assignment, rows: list[Row], out: Path) -> None:
    """Pack the feedback pages under names from which Moodle can tell whose each is."""
    if own := [row for row in rows if row.platform_id and row.attempt.student.from_moodle]:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for row in own:
                prefix = f"{re.sub('[_/]', ' ', row.name)}_{row.platform_id}_assignsubmission_file"
                archive.write(out / _page_of(row), f"{prefix}_{assignment.name}-feedback.html")
        write(out / "feedback.zip", content.getvalue())


def _line(row: Row, automatic: list[str]) -> list[str]:
    marks = [row.auto_total, *map(row.marks.get, automatic), *row.written.values(), row.total]
    texts = [" ".join(row.notes), " ".join(row.attempt.ids), row.attempt.file]
    status = "graded" if row.graded else "not graded"
    return [as_text(row.name), status, *map(show_mark, marks), *map(as_text, texts)]


def _page_of(row: Row) -> str:
    safe = re.sub(r"[^\w ()@.,'-]", "_", row.name)[:50].strip(" .")
    return f"feedback/{safe}.html" if safe == row.name else f"feedback/{safe}_{row.key}.html"


def _commonest_mistakes(rows: list[Row]) -> list[tuple[int, Result]]:
    """Return how many students made each named mistake, with one result that shows it."""
    made = defaultdict(list)
    for row in rows:
        for name in row.marks:
            if (result := row.attempt.results[name]).mistake:
                made[name, result.mistake].append(result)
    commonest = sorted(made.values(), key=len, reverse=True)[:_MOST_MISTAKES]
    return [(len(results), results[0]) for results in commonest]
