"""What counts for each student, as a function of the attempts alone, with notes for the teacher."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import safe_name, show_mark
from ..submissions.students import Student
from ..submissions.written import ELSEWHERE
from .attempts import Attempt, Outcome
from .people import people
from .rubric import Line

_MOST_NAMED = 5
UNDATED = "Nothing shows which of their versions is newer, so the last one that you gave counts."


@dataclass
class Row:
    """One student or team. `key` survives a spreadsheet, which `name` may not."""

    key: str
    name: str
    student: Student  # as the platform last named them
    attempt: Attempt  # the one that counts, with any written answers that only `sources` have
    sources: dict[str, Attempt]  # the file in which each written answer is to be read
    marks: dict[str, float]  # automatic ones, by question
    notes: list[str]
    written: dict[str, float | None] = field(default_factory=dict)
    by_hand: float | None = None  # typed in place of the automatic marks
    held: dict[str, str] = field(default_factory=dict)  # why a typed mark cannot be used as it is
    comment: str = ""
    comments: dict[str, str] = field(default_factory=dict)  # by question
    lines: dict[str, dict[Line, bool]] = field(default_factory=dict)  # if they add up to its mark

    @property
    def platform_id(self) -> str:
        return self.student.platform_id

    @property
    def graded(self) -> bool:
        return not self.attempt.reason

    @property
    def page(self) -> str:
        """Where the feedback page is, in the marks folder."""
        safe = safe_name(self.name)
        return f"feedback/{safe}.html" if safe == self.name else f"feedback/{safe}_{self.key}.html"

    @property
    def auto_total(self) -> float | None:
        return sum(self.marks.values()) if self.graded and self.by_hand is None else self.by_hand

    @property
    def total(self) -> float | None:
        """The final mark, once every written answer has one."""
        marked = [mark for mark in self.written.values() if mark is not None]
        if self.auto_total is None or self.held or len(marked) < len(self.written):
            return None
        return self.auto_total + sum(marked)


def roster(assignment: Assignment, attempts: list[Attempt]) -> list[Row]:
    """Return a row for each student, in order of name."""
    rows: dict[str, Row] = {}
    for own in people(assignment, attempts):
        first = own[0]
        key = first.key or key_for(first.student.identity)
        if key in rows:
            key = key_for(f"{first.student.identity}/{first.number}")
        rows[key] = _row(assignment, key, own)
    _tell_apart(list(rows.values()))
    _flag_ids(assignment, list(rows.values()))
    return sorted(rows.values(), key=lambda row: (row.name.casefold(), row.key))


def key_for(identity: str) -> str:
    return "k" + hashlib.sha256(identity.encode()).hexdigest()[:10]


def marks(assignment: Assignment, outcome: Outcome) -> dict[str, float]:
    """Return the automatic marks of a file, or none if it was not graded."""
    questions = [] if outcome.reason else assignment.questions
    return {q.name: q.points * outcome.results[q.name].passed for q in questions}


def best_of(assignment: Assignment, attempts: list[Attempt]) -> Attempt:
    """Return the attempt with the highest mark. Among equals, the fullest and then the newest."""

    def merit(attempt: Attempt) -> tuple[object, ...]:
        answered = len(attempt.written.keys() - {ELSEWHERE})
        earned = sum(marks(assignment, attempt).values())
        is_notebook = attempt.file.lower().endswith(".ipynb")
        # A zip of the whole course has our solved copy in it, beside the student's own.
        standing = assignment.solved_id not in attempt.ids, not attempt.reason
        return *standing, earned, answered, is_notebook, attempt.submission, attempt.saved

    return max(reversed(attempts), key=merit)


def sources(assignment: Assignment, attempts: list[Attempt]) -> dict[str, Attempt]:
    """Return where each written answer is: in the best notebook, unless only another has it."""
    best = best_of(assignment, attempts)
    order = [best, *(a for a in reversed(attempts) if assignment.solved_id not in a.ids)]
    return {
        question.name: next((a for a in order if question.name in a.written), best)
        for question in assignment.written
    }


def _newest(attempts: list[Attempt]) -> list[Attempt]:
    """Return the notebooks of one person's newest submission that has any to grade."""
    current: list[Attempt] = []
    seen: dict[str, int] = {}  # the number that Canvas gave each content, or 0
    uploads, last_download = {0}, ""
    for _, group in groupby(attempts, key=lambda attempt: attempt.submission):
        files = list(group)
        upload = max(attempt.student.attachment for attempt in files)
        # Canvas's numbers show an old download for what it is, and a return to earlier work too.
        is_older = upload not in uploads and upload < max(uploads)
        download = max(attempt.downloaded for attempt in files)
        is_older |= "" < download < last_download
        last_download = max(last_download, download)
        fresh = [
            attempt
            for attempt in files
            if not attempt.reason
            and (
                attempt.chosen
                or attempt.digest not in seen
                or 0 < seen[attempt.digest] < attempt.student.attachment
                or any(attempt.digest == other.digest for other in current)
            )
        ]
        if fresh and not (is_older and current):
            current = fresh
        uploads.add(upload)
        seen |= {a.digest: max(seen.get(a.digest, 0), a.student.attachment) for a in files}
    return current or [a for a in attempts if a.submission == attempts[-1].submission]


def _row(assignment: Assignment, key: str, attempts: list[Attempt]) -> Row:
    counting = _newest(attempts)
    best, found = best_of(assignment, counting), sources(assignment, counting)
    spare = {
        question: f"*From {other.file}:*\n\n{other.written[question]}"
        for question, other in found.items()
        if other is not best
    }
    names = (attempt.student for attempt in reversed(attempts))
    student = max(names, key=lambda student: (not student.anonymous, student.attachment))
    notes = [*_notes(assignment, best), *_other_files(assignment, best, attempts)]
    fullest = replace(best, written=spare | best.written)
    return Row(key, student.name, student, fullest, found, marks(assignment, best), notes)


def _notes(assignment: Assignment, attempt: Attempt) -> Iterator[str]:
    yield from filter(None, [attempt.reason, attempt.warning])
    if attempt.student.late:
        yield "Late."
    if attempt.chosen:
        yield "You chose this version."
    if attempt.results and not any(result.attempted for result in attempt.results.values()):
        yield "No automatic question was attempted. Is it the blank copy?"
    if gone := [name for name in attempt.once_right if not attempt.results[name]]:
        yield f"Its saved outputs show {some(gone)} as right, but its code does not give that."
    if attempt.missing_modules:
        yield f"It imports {some(attempt.missing_modules)}, which the grader does not have."


def _other_files(assignment: Assignment, best: Attempt, attempts: list[Attempt]) -> Iterator[str]:
    def named(attempt: Attempt) -> str:
        return "/".join(Path(attempt.kept).parts[-4:]) or attempt.file

    def described(attempt: Attempt) -> str:
        earned = show_mark(sum(marks(assignment, attempt).values()))
        return f"{named(attempt)} ({attempt.reason or earned})"

    others = {(a.digest, a.kept or a.file): a for a in attempts if a.digest != best.digest}
    newest = [a for a in attempts if a.submission == attempts[-1].submission > best.submission]
    if newest and all(attempt.reason for attempt in newest):
        yield "What they handed in last could not be graded, so their earlier work counts."
    rivals = [a for a in others.values() if not a.reason and a.submission != best.submission]
    if not best.chosen and not all(_is_dated(best, rival) for rival in rivals):
        yield UNDATED
    if others:
        listed = sorted(
            others.values(), key=lambda attempt: (bool(attempt.reason), -attempt.number)
        )
        yield f"Used {named(best)}. Also handed in: {some(list(map(described, listed)))}."


def _is_dated(one: Attempt, other: Attempt) -> bool:
    """Return whether Canvas's numbers or Moodle's dates tell which of two files is newer."""
    numbers = one.student.attachment, other.student.attachment
    return any(a and b and a != b for a, b in (numbers, (one.downloaded, other.downloaded)))


def _tell_apart(rows: list[Row]) -> None:
    """Add to each name that is shared the first of a number, an id and a key that is not."""
    namesakes = defaultdict(list)
    for row in rows:
        namesakes[row.name.casefold()].append(row)
    for group in (group for group in namesakes.values() if len(group) > 1):
        options = [[row.platform_id, " ".join(row.attempt.ids), row.key] for row in group]
        uses = Counter(label for labels in options for label in set(labels))
        for row, labels in zip(group, options, strict=True):
            label = next(label for label in labels if label and uses[label] == 1)
            row.name += f" ({label})"
            if label != row.platform_id:
                row.notes.append(
                    "Other work came under this name, with nothing to show that it is the same "
                    "person's, and has its own row."
                )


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
                row.notes.append(f"Same student id ({typed}) as {some(others)}.")
            if typed == assignment.solved_id:
                row.notes.append("Its student id is the one in the solutions.")


def some(names: list[str]) -> str:
    """Return the first few names, and how many more there are."""
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
