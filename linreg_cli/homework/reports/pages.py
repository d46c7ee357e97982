"""Write a feedback page for each student, the page about the class, and its pages of answers."""

import statistics
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..editions.assignment import Assignment, Written
from ..marks.row import Row
from ..storage import show_mark, write
from ..submissions.written import ELSEWHERE
from .answer import teachers_html
from .copying import Likeness, SharedText, alike_prose
from .prose import to_html
from .reader import Reader, Reading
from .reteach import reteach
from .style import POLICY, style_sheet

_ANSWERS_TO_A_PAGE = 20

_pages = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_prose = lru_cache(maxsize=256)(to_html)
_pages.filters.update(mark=show_mark, prose=_prose, link=quote, plain=lambda t: t.replace("`", ""))
_pages.globals.update(policy=POLICY, elsewhere=ELSEWHERE)


def write_reports(assignment: Assignment, rows: list[Row], out: Path) -> list[str]:
    """Write every page. Return what the teacher should know."""
    reader = Reader(assignment, out)
    starts = range(0, len(rows), _ANSWERS_TO_A_PAGE)
    batches = [rows[start : start + _ANSWERS_TO_A_PAGE] for start in starts]
    stale = set(out.glob("answers/*.html"))
    students, code = [], {}
    guides = [
        (q, teachers_html(q.prompt, assignment, q), teachers_html(q.rubric, assignment, q))
        for q in assignment.written
    ]
    for number, batch in enumerate(batches, 1):  # a batch at a time, as photos are large
        readings = [(row, reader.read(row)) for row in batch]
        for path, page in _pages_about(assignment, guides, readings, number, batches):
            write(out / path, page)
            stale.discard(out / path)
        for row, reading in readings:
            code[row.name] = reading.published_code
            if row.graded:
                students.append((row.counted.results, reading.first_mistakes))
    for old in stale:
        old.unlink()

    graded = [row for row in rows if row.graded]
    inputs = [(row.name, row.counted.digest, row.counted.written) for row in graded]
    copying = reader.remember(inputs, lambda: _copying(assignment, reader, graded, code))
    reader.forget_the_rest()
    median = statistics.median(row.auto_total or 0 for row in graded) if graded else None
    tallies = [
        (question, Counter(results[question.name].status for results, _ in students))
        for question in assignment.questions
    ]
    page = _render(
        "class.html",
        formulas=False,
        assignment=assignment,
        rows=rows,
        graded=graded,
        median=median,
        tallies=tallies,
        topics=reteach(assignment, students),
        copying=copying,
    )
    write(out / "class.html", page)
    if not copying["count"]:
        return []
    return [
        f"Possible copying, from the published solutions or between students: {copying['count']}. "
        "The class page shows the evidence, and no mark is changed."
    ]


def _copying(
    assignment: Assignment, reader: Reader, rows: list[Row], code: dict[str, list[SharedText]]
) -> dict[str, Any]:
    """Return how many likenesses there are, and the part of the class page that shows them."""
    answers = {row.name: row.counted.written for row in rows}
    found = alike_prose(answers, reader.published.prose, reader.published.handout)
    pairs = [likeness for likeness in found if likeness.other is not None]
    text = {likeness.student: likeness.evidence for likeness in found if likeness.other is None}
    solutions = [
        Likeness(name, None, evidence)
        for name in answers
        if (evidence := text.get(name, []) + code[name])
    ]
    titles = {q.name: q.title for q in assignment.questions}
    titles |= {q.name: q.title for q in assignment.written} | {ELSEWHERE: "Text elsewhere"}
    template = _pages.get_template("copying.html")
    html = template.render(solutions=solutions, pairs=pairs, titles=titles)
    return {"count": len(solutions) + len(pairs), "html": html}


def _pages_about(
    assignment: Assignment,
    guides: list[tuple[Written, Markup, Markup]],
    readings: list[tuple[Row, Reading]],
    number: int,
    batches: list[list[Row]],
) -> Iterator[tuple[str, bytes]]:
    """Yield the path and the content of each page that shows one batch of students."""
    for row, reading in readings:
        earned = [line.text for lines in row.lines.values() for line in lines if lines[line]]
        shown = [*map(_prose, [row.comment, *row.comments.values(), *earned])]
        shown += reading.answers.values()
        formulas = any("<math" in html for html in shown)
        values = {"assignment": assignment, "row": row, "answers": reading.answers}
        yield row.page, _render("feedback.html", formulas=formulas, **values)
    for place, (question, prompt, rubric) in enumerate(guides, 1):
        values = {"assignment": assignment, "question": question, "place": place}
        values |= {"prompt": prompt, "rubric": rubric}
        values |= {"readings": readings, "number": number, "batches": batches}
        yield f"answers/{place}-{number}.html", _render("answers.html", formulas=True, **values)


def _render(name: str, *, formulas: bool, **values: object) -> bytes:
    page = _pages.get_template(name).render(style=style_sheet(formulas=formulas), **values)
    return page.encode(errors="replace")
