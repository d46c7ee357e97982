"""Make a row for each student from the files alone, with notes for the teacher."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import show_mark
from ..submissions.platforms import BLACKBOARD, COVER_SHEET
from . import joins
from .receipts import ScoredFile
from .row import Row
from .versions import best_of, marks, newest, sources

_MOST_NAMED = 5
_CODE_BELOW_RAISE = re.compile(
    r"(?m)^( +|\t+)raise NotImplementedError.*\n([ \t]*(#.*)?\n)*\1[^\s#]"
)
UNDATED = "Nothing shows which of their versions is newer, so the last one that you gave counts."
DOUBT = f"If they are one student, write their names on one line of {joins.NAME}."


def roster(assignment: Assignment, files: list[ScoredFile], lines: list[list[str]]) -> list[Row]:
    """Return a row for each student, in order of name. `lines` are the teacher's joins."""
    files_of = defaultdict(list)
    for scored in files:
        files_of[scored.key].append(scored)
    unjoined = [_row(assignment, key, own) for key, own in files_of.items()]
    _name_by_username([row for row in unjoined if row.student.platform == BLACKBOARD])
    _tell_apart(unjoined)
    rows = []
    for parts in joins.join(unjoined, lines):
        row = parts[0]
        if len(parts) > 1:
            keys = {part.key for part in parts}
            row = _row(assignment, row.key, [scored for scored in files if scored.key in keys])
            row.name, row.joined = parts[0].name, parts
            row.gradebook_ids = [given for part in parts for given in part.gradebook_ids]
        rows.append(row)
    _note_doubts(rows)
    return sorted(rows, key=lambda row: (row.name.casefold(), row.key))


def _row(assignment: Assignment, key: str, files: list[ScoredFile]) -> Row:
    counting = newest(assignment, files)
    best = best_of(assignment, counting)
    found = sources(assignment, best, counting)
    spare = {
        question: f"*From {other.file}:*\n\n{other.written[question]}"
        for question, other in found.items()
        if other is not best
    }
    students = [scored.student for scored in reversed(files)]
    student = max(students, key=lambda one: (bool(one.platform), not one.anonymous, one.upload))
    notes = [*_notes(assignment, best), *_other_files(assignment, best, files)]
    fullest = replace(best, written=spare | best.written)
    name = student.name if student.platform else files[0].student.name
    return Row(key, name, student, fullest, found, marks(assignment, best), notes)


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
    if unreached := _unreached(assignment, scored):
        yield (
            f"In {some(unreached)}, the code below “raise NotImplementedError” never runs, so it "
            "earned nothing. Read it, in case marks are owed."
        )
    if scored.missing_modules:
        yield f"It imports {some(scored.missing_modules)}, which the grader does not have."
    if assignment.solved_id in scored.ids:
        yield "Its student id is the one in the solutions."
    if assignment.is_personal and not scored.reason and not scored.ids:
        yield "No student id was typed."


def _unreached(assignment: Assignment, scored: ScoredFile) -> list[str]:
    """Return the questions that count as blank, but have code below the handout's `raise` line."""
    blank = {name for name, result in scored.results.items() if not result.attempted}
    cells = scored.cells() if blank else []
    code = "\n".join(cell.source for cell in cells if _CODE_BELOW_RAISE.search(cell.source))
    return [q.name for q in assignment.questions if q.name in blank and q.is_defined_in(code)]


def _other_files(
    assignment: Assignment, best: ScoredFile, files: list[ScoredFile]
) -> Iterator[str]:
    def named(scored: ScoredFile) -> str:
        return "/".join(Path(scored.kept).parts[-4:]) or scored.file

    def described(scored: ScoredFile) -> str:
        earned = show_mark(sum(marks(assignment, scored).values()))
        return f"{named(scored)} ({scored.reason or earned})"

    last = [scored for scored in files if scored.submission == files[-1].submission]
    came_later = last[0].run > best.run or last[0].order > best.order
    if came_later and all(scored.reason for scored in last):
        yield "What they handed in last could not be graded, so their earlier work counts."
    others = {
        named(scored): scored
        for scored in files
        if scored.digest != best.digest and not COVER_SHEET.search(scored.file)
    }
    if not best.chosen and any(_is_undated(best, other) for other in others.values()):
        yield UNDATED
    if others:
        listed = sorted(others.values(), key=lambda scored: (bool(scored.reason), -scored.number))
        yield f"Used {named(best)}. Also handed in: {some(list(map(described, listed)))}."


def _is_undated(best: ScoredFile, other: ScoredFile) -> bool:
    """Return whether another notebook is another version, which could be the newer one."""
    if other.reason or other.submission == best.submission:
        return False
    return other.order == best.order or 0 in (other.order, best.order)


def _name_by_username(rows: list[Row]) -> None:
    """Blackboard puts a title before each username. The title is the part that they all share."""
    shared = commonprefix([row.student.platform_id for row in rows])  # noqa: RUF071 (not paths)
    title, _, _ = shared.rpartition("_")
    for row in rows:
        row.name = row.student.platform_id.removeprefix(f"{title}_")


def _tell_apart(rows: list[Row]) -> None:
    """Add to each name that is shared the first of a number, an id and a key that is not."""
    namesakes = defaultdict(list)
    for row in rows:
        namesakes[row.name.casefold()].append(row)
    for group in (group for group in namesakes.values() if len(group) > 1):
        options = [[row.student.platform_id, " ".join(row.counted.ids), row.key] for row in group]
        uses = Counter(label for labels in options for label in set(labels))
        for row, labels in zip(group, options, strict=True):
            label = next(label for label in labels if label and uses[label] == 1)
            row.name += f" ({label})"


def _note_doubts(rows: list[Row]) -> None:
    """Tell the teacher of the rows that have something in common, and may be one student's."""
    sharers = defaultdict(list)
    for row in rows:
        for what in _traits(row):
            sharers[what].append(row.name)
    for row in rows:
        notes = []
        for what, leaves_doubt in _traits(row).items():
            if leaves_doubt and len(sharers[what]) > 1:
                others = [name for name in sharers[what] if name != row.name]
                notes.append(f"Same {what} as {some(others)}.")
        if notes:
            row.notes += [*notes, DOUBT]


def _traits(row: Row) -> dict[str, bool]:
    """Return what a row could share with another, and whether that would leave it in doubt."""
    student, ids = row.student, row.counted.ids
    folder = student.name.rpartition("/")[0]
    return {
        **{f"student id ({typed})": True for typed in ids},
        f"number in {student.platform} ({student.platform_id})": bool(student.platform),
        f"name ({student.name.casefold()})": not student.platform,
        f"folder ({folder})": bool(folder) and not ids,
    }


def some(names: list[str]) -> str:
    """Return the first few names, and how many more there are."""
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
