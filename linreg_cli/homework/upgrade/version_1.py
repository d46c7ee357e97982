"""Upgrade a marks folder of format version 1, which kept what each file earned but not the file.

Its records become receipts with no copy. When the same file comes again, the receipt gets it.
"""

import hashlib
import re
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from ..cells import Ungradable, read_cells, typed_id
from ..editions.assignment import Assignment, load
from ..marks.edition import keep_assignment
from ..marks.folder import NO_FILE, Folder, read_json, scorecard_from
from ..marks.intake import keep_copies
from ..marks.marks_sheet import BY_HAND
from ..marks.people import key_for
from ..marks.receipts import Receipt, ScoredFile
from ..marks.typed import UNKNOWN, TypedMarks
from ..marks.versions import best_of, marks, sources
from ..storage import read_sheet
from ..submissions.platforms import named_by_platform
from ..submissions.written import ELSEWHERE, Handout
from .version_2 import student_from

Record = dict[str, Any]

_STOCK = read_json(Path(__file__).with_name("version_1.json"))
"""For hw1 and hw2: the solved notebook's digest, and a `_sum` of each line of the handout."""

_EDITED = "It was graded before the assignment was edited. Grade its folder or zip again."
_CUT_SHORT = "\n\n(Cut short here. The rest is in the notebook.)"


def their_edition(out: Path, given: Assignment | None) -> Assignment | None:
    """Return the assignment that last graded the folder, if it is a stock one or the one given."""
    edition = _last_edition(_records(out))
    for name, stock in _STOCK.items():
        if stock["digest"] == edition:
            return load(name)
    if given and edition in ("", hashlib.sha256(given.path.read_bytes()).hexdigest()):
        return given
    return None


def upgrade(out: Path, assignment: Assignment) -> None:
    """Write a receipt for each record. They are saved last, so a stopped run can be repeated."""
    folder, records = Folder(out), _records(out)
    editions = ("", _last_edition(records))
    runs: dict[str, int] = {}
    submissions: dict[tuple[str, str], int] = {}
    files_of = defaultdict(list)
    for number, (record, key) in enumerate(zip(records, _keys(records, assignment), strict=True)):
        student = student_from(record["student"])
        if named := named_by_platform(PurePosixPath(record["file"]).parts):
            student = replace(student, upload=named[0].upload)
        receipt = Receipt(
            number=number,
            run=runs.setdefault(record["arrived"], number),
            submission=submissions.setdefault((record["arrived"], key), number),
            key=key,
            student=student,
            file=record["file"],
            saved=record["saved"],
            digest=NO_FILE + (record["digest"] or key_for(record["reason"])),
            typed_id=None if record["reason"] else "".join(record["ids"][:1]),
        )
        scorecard = scorecard_from(record)
        if record["edition"] not in editions:
            scorecard = replace(scorecard, warning=_EDITED)
        folder.receipts.append(receipt)
        folder.keep_scorecard(receipt.digest, "", scorecard)
        if scorecard.reason or all(q.name in scorecard.results for q in assignment.questions):
            files_of[key].append(ScoredFile(**vars(receipt), **vars(scorecard)))
    _note_what_was_shown(folder, assignment, files_of)
    folder.replace_pages([f"feedback/{page.name}" for page in out.glob("feedback/*.html")])
    if their_edition(out, assignment):
        keep_assignment(folder, assignment)
    folder.save()


def _records(out: Path) -> list[Record]:
    """Return what version 1 recorded, oldest first."""
    records = map(read_json, out.glob(".attempts/*.json"))
    return sorted(records, key=lambda record: (record["arrived"], record["file"]))


def _last_edition(records: list[Record]) -> str:
    return next((record["edition"] for record in reversed(records) if record["edition"]), "")


def _keys(records: list[Record], assignment: Assignment) -> list[str]:
    """Return the key that version 1 gave to each record's student."""
    students = [student_from(record["student"]) for record in records]
    ids: defaultdict[str, list[str]] = defaultdict(list)
    for student, record in zip(students, records, strict=True):
        own = ids[student.identity]
        own += [typed for typed in record["ids"][:1] if typed not in (assignment.solved_id, *own)]
    keys = []
    for student, record in zip(students, records, strict=True):
        own, typed = ids[student.identity], [*record["ids"], record["file"]][0]
        most_ids = 2 if student.platform else 1  # a second id was only a slip, on a platform
        is_other = len(own) > most_ids and typed != own[0]
        keys.append(key_for(f"{student.identity}/{typed}" if is_other else student.identity))
    return keys


def _note_what_was_shown(
    folder: Folder, assignment: Assignment, files_of: dict[str, list[ScoredFile]]
) -> None:
    """Note which answers the typed marks are for. Version 1 showed the file with the most marks."""
    typed, held = TypedMarks(folder), _held(folder)
    for key, files in files_of.items():
        earned = {scored.number: sum(marks(assignment, scored).values()) for scored in files}
        most = max(earned.values())
        best = best_of(assignment, [scored for scored in files if earned[scored.number] == most])
        shown = sources(assignment, best, files) | {BY_HAND: best}
        typed.shown[key] = {column: scored.number for column, scored in shown.items()}
        typed.shown[key] |= dict.fromkeys(held.get(best.file, []), UNKNOWN)
    typed.save()


def _held(folder: Folder) -> dict[str, list[str]]:
    """Return, by file, the questions whose marks the last run held back."""
    held = {}
    with suppress(OSError, ValueError):
        for *_, note, _, file in read_sheet(folder.path / "grades.csv")[0]:
            if questions := re.search(r"marked it: (.*?)\. Read", note):
                held[file] = questions[1].split(", ")
    return held


def attach_files(out: Path, assignment: Assignment, source: Path) -> None:
    """Give each receipt that lacks its file the one of its name with the same id and answers."""
    folder, handout = Folder.open(out), Handout(assignment)
    lacking = defaultdict(list)
    for old in folder.receipts:
        if old.digest.startswith(NO_FILE):
            lacking[PurePosixPath(old.file).name].append(old)
    if not lacking or source.resolve().is_relative_to(out.resolve()):
        return
    printed = _printed_lines(assignment)
    for new in (receipt for own in keep_copies(folder, source, assignment) for receipt in own):
        near = lacking[PurePosixPath(new.file).name]
        same = [old for old in near if _could_be(folder, handout, printed, old, new)]
        for old in same:  # of two versions that read alike, this can be only the last
            if (old.digest, old.key) == (same[-1].digest, same[-1].key):
                folder.receipts[old.number] = replace(old, digest=new.digest, kept=new.kept)
                near.remove(old)
    folder.save()


def _could_be(
    folder: Folder, handout: Handout, printed: set[int], old: Receipt, new: Receipt
) -> bool:
    """Return whether a file has the student, the id and the answers that version 1 recorded."""
    has_name = old.file == new.file or old.student.identity == new.student.identity
    if not has_name or not (scorecard := folder.scorecard(old.digest)[1]):
        return False
    try:
        cells = read_cells((folder.path / new.kept).read_bytes())
    except (OSError, Ungradable):
        return bool(scorecard.reason)
    if scorecard.reason:
        return "none of" in scorecard.reason
    answers = handout.answers(cells)
    for question in (answers.keys() | scorecard.written.keys()) - {ELSEWHERE}:
        then, cut, _ = scorecard.written.get(question, "").partition(_CUT_SHORT)
        then, now = _own_words(then, printed), _own_words(answers.get(question, ""), printed)
        if then != (now[: len(then)] if cut else now):
            return False
    return typed_id(cells) in ("", *scorecard.ids) or not scorecard.ids


def _printed_lines(assignment: Assignment) -> set[int]:
    """Return a `_sum` of each line of the handout, as it is now and as it was then."""
    now = {_sum(line) for cell in assignment.handout_cells() for line in cell.source.splitlines()}
    then = " ".join(_STOCK.get(assignment.name, {}).get("cells", []))
    return now | set(map(int, then.split()))


def _own_words(answer: str, printed: set[int]) -> str:
    """Version 1 cut the handout's lines out of an answer, even where the student quoted them."""
    return "".join(line.strip() for line in answer.splitlines() if _sum(line) not in printed)


def _sum(line: str) -> int:
    return zlib.crc32(line.strip().encode())
