"""Write a feedback page for each student, and the page about the class."""

import statistics
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from linreg_lib.checks import Result

from ..editions.assignment import Assignment
from ..marks.roster import Row
from ..storage import show_mark, write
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


def write_reports(assignment: Assignment, rows: list[Row], out: Path) -> None:
    """Write every page."""
    feedback = _pages.get_template("feedback.html")
    for row in rows:
        write(out / row.page, feedback.generate(assignment=assignment, row=row))
    graded = [row for row in rows if row.graded]
    page = _pages.get_template("class.html").generate(
        assignment=assignment,
        rows=rows,
        graded=graded,
        median=statistics.median(row.auto_total or 0 for row in graded) if graded else None,
        mistakes=_commonest_mistakes(graded),
        link=lambda row: quote(row.page),
        elsewhere=ELSEWHERE,
    )
    write(out / "class.html", page)


def _commonest_mistakes(rows: list[Row]) -> list[tuple[int, Result]]:
    """Return how many students made each named mistake, with one result that shows it."""
    made = defaultdict(list)
    for row in rows:
        for name in row.marks:
            if (result := row.attempt.results[name]).mistake:
                made[name, result.mistake].append(result)
    commonest = sorted(made.values(), key=len, reverse=True)[:_MOST_MISTAKES]
    return [(len(results), results[0]) for results in commonest]
