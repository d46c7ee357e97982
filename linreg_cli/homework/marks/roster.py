"""From files to people: which attempt counts for each student, and what the teacher should know."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ..editions.assignment import Assignment
from ..storage import show_mark
from ..submissions.written import ELSEWHERE
from .attempts import Attempt

_MOST_NAMED = 5


@dataclass
class Row:
    """One student. `key` survives a spreadsheet, which `name` may not."""

    key: str
    name: str
    platform_id: str
    attempt: Attempt
    marks: dict[str, float]  # automatic ones, by question
    notes: list[str]
    written: dict[str, float | None] = field(default_factory=dict)
    comment: str = ""

    @property
    def graded(self) -> bool:
        return not self.attempt.reason

    @property
    def page(self) -> str:
        """Where the feedback page is, in the marks folder."""
        safe = re.sub(r"[^\w ()@.,'-]", "_", self.name)[:50].strip(" .")
        return f"feedback/{safe}.html" if safe == self.name else f"feedback/{safe}_{self.key}.html"

    @property
    def auto_total(self) -> float | None:
        return sum(self.marks.values()) if self.graded else None

    @property
    def total(self) -> float | None:
        """The final mark, once every written answer has one."""
        marked = [mark for mark in self.written.values() if mark is not None]
        if self.auto_total is None or len(marked) < len(self.written):
            return None
        return self.auto_total + sum(marked)


def roster(assignment: Assignment, attempts: Iterable[Attempt]) -> list[Row]:
    """Return a row for each student, in order of name."""
    files: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: (attempt.arrived, attempt.file)):
        if not attempt.reason and any(q.name not in attempt.results for q in assignment.questions):
            attempt = replace(attempt, reason="It was graded before a question was added.")
        files[attempt.student.identity].append(attempt)
    rows = [row for own in files.values() for row in _rows(assignment, own)]
    names = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if names[row.name.casefold()] > 1:
            row.name += f" ({row.platform_id or ' '.join(row.attempt.ids) or row.key})"
    _flag_ids(assignment, rows)
    return sorted(rows, key=lambda row: (row.name.casefold(), row.key))


def _rows(assignment: Assignment, attempts: list[Attempt]) -> Iterator[Row]:
    """Yield one row, unless the ids typed in the notebooks show that they are several people's."""
    student = attempts[0].student
    ids = list(dict.fromkeys(typed for attempt in attempts for typed in attempt.ids[:1]))
    ids = [typed for typed in ids if typed != assignment.solved_id]
    # When a platform says who handed it in, a second id is only a slip.
    if len(ids) <= (2 if student.platform_id else 1):
        yield _row(assignment, student.identity, student.name, student.platform_id, attempts)
        return
    people: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        people[attempt.ids[0] if attempt.ids else attempt.file].append(attempt)
    for typed, own in people.items():
        first = typed == ids[0]
        identity = student.identity if first else f"{student.identity}/{typed}"
        row = _row(assignment, identity, student.name, student.platform_id * first, own)
        row.notes.append("Notebooks with different ids came under this name, and each has a row.")
        yield row


def _row(
    assignment: Assignment, identity: str, name: str, platform_id: str, attempts: list[Attempt]
) -> Row:
    best = best_of(assignment, attempts)
    notes = list(_notes(assignment, best))
    others = [
        f"{other.file} ({other.reason or show_mark(sum(marks(assignment, other).values()))})"
        for other in attempts
        if other is not best and (other.file, other.digest) != (best.file, best.digest)
    ]
    if others:
        notes.append(f"Used {best.file}. Also handed in: {_some(others)}.")
    key = "k" + hashlib.sha256(identity.encode()).hexdigest()[:10]
    # A written answer that only another of their notebooks has must still reach the teacher.
    spare = {
        question: f"*From {other.file}:*\n\n{text}"
        for other in attempts
        if assignment.solved_id not in other.ids
        for question, text in other.written.items()
    }
    fullest = replace(best, written=spare | best.written)
    return Row(key, name, platform_id, fullest, marks(assignment, best), notes)


def _notes(assignment: Assignment, attempt: Attempt) -> Iterator[str]:
    if attempt.reason:
        yield attempt.reason
    if attempt.student.late:
        yield "Late."
    if attempt.edition not in ("", assignment.digest):
        yield "It was graded before the assignment was edited. Grade its folder or zip again."
    if attempt.results and not any(result.attempted for result in attempt.results.values()):
        yield "No automatic question was attempted. Is it the blank copy?"
    if gone := [name for name in attempt.once_right if not attempt.results[name]]:
        yield f"Its saved outputs show {_some(gone)} as right, but its code does not give that."
    if attempt.missing_modules:
        yield f"It imports {_some(attempt.missing_modules)}, which the grader does not have."


def best_of(assignment: Assignment, attempts: list[Attempt]) -> Attempt:
    """Return the attempt with the highest mark. Among equals, the fullest and then the newest."""

    def merit(attempt: Attempt) -> tuple[object, ...]:
        answered = len(attempt.written.keys() - {ELSEWHERE})
        earned = sum(marks(assignment, attempt).values())
        is_notebook = attempt.file.lower().endswith(".ipynb")
        # A zip of the whole course has our solved copy in it, beside the student's own.
        standing = assignment.solved_id not in attempt.ids, not attempt.reason
        return *standing, earned, answered, is_notebook, attempt.arrived, attempt.saved

    return max(reversed(attempts), key=merit)


def marks(assignment: Assignment, attempt: Attempt) -> dict[str, float]:
    """Return the automatic marks of an attempt, or none if it was not graded."""
    questions = [] if attempt.reason else assignment.questions
    return {q.name: q.points * attempt.results[q.name].passed for q in questions}


def _flag_ids(assignment: Assignment, rows: list[Row]) -> None:
    users: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        for typed in row.attempt.ids:
            users[typed].append(row.name)
    for row in rows:
        if row.graded and assignment.is_personal and not row.attempt.ids:
            row.notes.append("No student id was typed.")
        for typed in row.attempt.ids:
            if others := [name for name in users[typed] if name != row.name]:
                row.notes.append(f"Same student id ({typed}) as {_some(others)}.")
            if typed == assignment.solved_id:
                row.notes.append("Its student id is the one in the solutions.")


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
