"""What counts for each student, as a function of the files alone, with notes for the teacher."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from ..editions.assignment import Assignment
from ..running.scorecard import Scorecard
from ..storage import safe_name, show_mark
from ..submissions.students import Student
from ..submissions.written import ELSEWHERE
from .people import people
from .receipts import ScoredFile
from .rubric import RubricLine

_MOST_NAMED = 5
UNDATED = "Nothing shows which of their versions is newer, so the last one that you gave counts."


@dataclass
class Row:
    """One student or team. `key` survives a spreadsheet, which `name` may not."""

    key: str
    name: str
    student: Student  # as the platform last named them
    counted: ScoredFile  # the one that counts, with any written answers that only `sources` have
    sources: dict[str, ScoredFile]  # the file in which each written answer is to be read
    marks: dict[str, float]  # automatic ones, by question
    notes: list[str]
    written: dict[str, float | None] = field(default_factory=dict)
    by_hand: float | None = None  # typed in place of the automatic marks
    held: dict[str, str] = field(default_factory=dict)  # why a typed mark cannot be used as it is
    comment: str = ""
    comments: dict[str, str] = field(default_factory=dict)  # by question
    # Which rubric lines each answer earned, if they add up to its mark.
    lines: dict[str, dict[RubricLine, bool]] = field(default_factory=dict)

    @property
    def platform_id(self) -> str:
        return self.student.platform_id

    @property
    def graded(self) -> bool:
        return not self.counted.reason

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


def roster(assignment: Assignment, files: list[ScoredFile]) -> list[Row]:
    """Return a row for each student, in order of name."""
    rows: dict[str, Row] = {}
    for own in people(assignment, files):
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


def marks(assignment: Assignment, scorecard: Scorecard) -> dict[str, float]:
    """Return the automatic marks of a file, or none if it was not graded."""
    questions = [] if scorecard.reason else assignment.questions
    return {q.name: q.points * scorecard.results[q.name].passed for q in questions}


def best_of(assignment: Assignment, files: list[ScoredFile]) -> ScoredFile:
    """Return the file with the highest mark. Among equals, the fullest and then the newest."""

    def merit(scored: ScoredFile) -> tuple[object, ...]:
        answered = len(scored.written.keys() - {ELSEWHERE})
        earned = sum(marks(assignment, scored).values())
        is_notebook = scored.file.lower().endswith(".ipynb")
        # A zip of the whole course has our solved copy in it, beside the student's own.
        standing = assignment.solved_id not in scored.ids, not scored.reason
        return *standing, earned, answered, is_notebook, scored.submission, scored.saved

    return max(reversed(files), key=merit)


def sources(assignment: Assignment, files: list[ScoredFile]) -> dict[str, ScoredFile]:
    """Return where each written answer is: in the best notebook, unless only another has it."""
    best = best_of(assignment, files)
    order = [best, *(a for a in reversed(files) if assignment.solved_id not in a.ids)]
    return {
        question.name: next((a for a in order if question.name in a.written), best)
        for question in assignment.written
    }


def _newest(files: list[ScoredFile]) -> list[ScoredFile]:
    """Return the notebooks of one person's newest submission that has any to grade."""
    current: list[ScoredFile] = []
    seen: dict[str, int] = {}  # the number that Canvas gave each content, or 0
    uploads, last_download = {0}, ""
    for _, group in groupby(files, key=lambda scored: scored.submission):
        together = list(group)
        upload = max(scored.student.attachment for scored in together)
        # Canvas's numbers show an old download for what it is, and a return to earlier work too.
        is_older = upload not in uploads and upload < max(uploads)
        download = max(scored.downloaded for scored in together)
        is_older |= "" < download < last_download
        last_download = max(last_download, download)
        fresh = [
            scored
            for scored in together
            if not scored.reason
            and (
                scored.chosen
                or scored.digest not in seen
                or 0 < seen[scored.digest] < scored.student.attachment
                or any(scored.digest == other.digest for other in current)
            )
        ]
        if fresh and not (is_older and current):
            current = fresh
        uploads.add(upload)
        seen |= {a.digest: max(seen.get(a.digest, 0), a.student.attachment) for a in together}
    return current or [a for a in files if a.submission == files[-1].submission]


def _row(assignment: Assignment, key: str, files: list[ScoredFile]) -> Row:
    counting = _newest(files)
    best, found = best_of(assignment, counting), sources(assignment, counting)
    spare = {
        question: f"*From {other.file}:*\n\n{other.written[question]}"
        for question, other in found.items()
        if other is not best
    }
    names = (scored.student for scored in reversed(files))
    student = max(names, key=lambda student: (not student.anonymous, student.attachment))
    notes = [*_notes(assignment, best), *_other_files(assignment, best, files)]
    fullest = replace(best, written=spare | best.written)
    return Row(key, student.name, student, fullest, found, marks(assignment, best), notes)


def _notes(assignment: Assignment, scored: ScoredFile) -> Iterator[str]:
    yield from filter(None, [scored.reason, scored.warning])
    if scored.student.late:
        yield "Late."
    if scored.chosen:
        yield "You chose this version."
    if scored.results and not any(result.attempted for result in scored.results.values()):
        yield "No automatic question was attempted. Is it the blank copy?"
    if gone := [name for name in scored.once_right if not scored.results[name]]:
        yield f"Its saved outputs show {some(gone)} as right, but its code does not give that."
    if scored.missing_modules:
        yield f"It imports {some(scored.missing_modules)}, which the grader does not have."


def _other_files(
    assignment: Assignment, best: ScoredFile, files: list[ScoredFile]
) -> Iterator[str]:
    def named(scored: ScoredFile) -> str:
        return "/".join(Path(scored.kept).parts[-4:]) or scored.file

    def described(scored: ScoredFile) -> str:
        earned = show_mark(sum(marks(assignment, scored).values()))
        return f"{named(scored)} ({scored.reason or earned})"

    others = {(a.digest, a.kept or a.file): a for a in files if a.digest != best.digest}
    newest = [a for a in files if a.submission == files[-1].submission > best.submission]
    if newest and all(scored.reason for scored in newest):
        yield "What they handed in last could not be graded, so their earlier work counts."
    rivals = [a for a in others.values() if not a.reason and a.submission != best.submission]
    if not best.chosen and not all(_is_dated(best, rival) for rival in rivals):
        yield UNDATED
    if others:
        listed = sorted(others.values(), key=lambda scored: (bool(scored.reason), -scored.number))
        yield f"Used {named(best)}. Also handed in: {some(list(map(described, listed)))}."


def _is_dated(one: ScoredFile, other: ScoredFile) -> bool:
    """Return whether Canvas's numbers or Moodle's dates tell which of two files is newer."""
    numbers = one.student.attachment, other.student.attachment
    return any(a and b and a != b for a, b in (numbers, (one.downloaded, other.downloaded)))


def _tell_apart(rows: list[Row]) -> None:
    """Add to each name that is shared the first of a number, an id and a key that is not."""
    namesakes = defaultdict(list)
    for row in rows:
        namesakes[row.name.casefold()].append(row)
    for group in (group for group in namesakes.values() if len(group) > 1):
        options = [[row.platform_id, " ".join(row.counted.ids), row.key] for row in group]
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
        for typed in row.counted.ids:
            users[typed].append(row.name)
    for row in rows:
        if row.graded and assignment.is_personal and not row.counted.ids:
            row.notes.append("No student id was typed.")
        for typed in row.counted.ids:
            if others := [name for name in users[typed] if name != row.name]:
                row.notes.append(f"Same student id ({typed}) as {some(others)}.")
            if typed == assignment.solved_id:
                row.notes.append("Its student id is the one in the solutions.")


def some(names: list[str]) -> str:
    """Return the first few names, and how many more there are."""
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
