"""Take in what was handed in: keep each distinct file, and list each new submission."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..cells import Ungradable, read_cells, typed_id
from ..editions.assignment import Assignment
from ..running.scorecard import Scorecard
from ..storage import safe_name, write
from ..submissions.files import File, list_files
from ..submissions.platforms import Student
from ..submissions.students import owners
from ..submissions.written import Handout
from .folder import HANDED_IN, Folder
from .people import People
from .receipts import Receipt

MOST_KEPT_BYTES = 500_000_000
"""How much is kept of one submission."""


def take_in(folder: Folder, source: Path, assignment: Assignment) -> None:
    """Add to the folder's receipts. A submission that it has already is not added again."""
    if source.resolve().is_relative_to((folder.path / HANDED_IN).resolve()):
        return _choose(folder, source)
    submissions = _without_known(folder, keep_copies(folder, source, assignment))
    people, handout, run = People(folder.receipts), Handout(assignment), len(folder.receipts)
    for submission in sorted(submissions, key=lambda own: max(one.saved for one in own)):
        firsts: dict[str, int] = {}  # by key, as files that look like one student's may not be
        ids = {one: _typed_id(assignment, handout, folder.path / one.kept) for one in submission}
        # The notebooks go first, since they show whose the other files are.
        for receipt in sorted(submission, key=lambda one: ids[one] is None):
            number = len(folder.receipts)
            receipt = replace(receipt, number=number, run=run, typed_id=ids[receipt])
            key = people.key_of(receipt)
            receipt = replace(receipt, key=key, submission=firsts.setdefault(key, number))
            people.add(receipt)
            folder.receipts.append(receipt)


def keep_copies(folder: Folder, source: Path, assignment: Assignment) -> list[list[Receipt]]:
    """Copy every file into the marks folder, and return the receipts of each submission."""
    files = list_files(source, ignored={folder.path.resolve(), assignment.path.resolve()})
    if not files:
        raise ValueError(f"There are no submissions in {source}.")
    gathered = defaultdict(list)
    for file, (student, place) in owners(files, assignment.name).items():
        gathered[student.name, student.platform_id, place].append((file, student))
    return [_keep(folder, own) for own in gathered.values()]


def _without_known(folder: Folder, submissions: list[list[Receipt]]) -> list[list[Receipt]]:
    """Leave out the files of each earlier submission that has come again whole."""
    arrived = {sign: new for own in submissions for new in own for sign in _signs(new)}
    earlier = defaultdict(list)
    for old in folder.receipts:
        by_path, by_student, *_ = _signs(old)
        if not old.chosen:
            earlier[old.submission].append((old, arrived.get(by_path) or arrived.get(by_student)))
    known: set[Hashable] = set()
    for pairs in earlier.values():
        again = [(old, new) for old, new in pairs if new]
        if again == pairs:
            for old, new in again:
                known.update(_signs(old)[:2])
                student = replace(old.student, late=new.student.late)  # after an extension, say
                folder.receipts[old.number] = replace(old, student=student, kept=new.kept)
    return [own for own in submissions if any(known.isdisjoint(_signs(new)) for new in own)]


def _signs(receipt: Receipt) -> list[Hashable]:
    """Return the ways to know a file again: its content, with its path or with its student.

    The student counts by any part of their name too, since Ada may come again as late/Ada.
    """
    student = receipt.student
    names = [student.name, *student.name.split("/")]
    by_student = [(receipt.digest, name, student.platform_id, student.upload) for name in names]
    return [(receipt.digest, receipt.file), *by_student]


def _choose(folder: Folder, copy: Path) -> None:
    """Make a version that was kept count again."""
    kept = copy.resolve().relative_to(folder.path.resolve()).as_posix()
    found = [receipt for receipt in folder.receipts if receipt.kept == kept]
    if not found:
        raise ValueError(f"{copy} is not one of the files that were kept. Name the one to count.")
    number = len(folder.receipts)
    chosen = replace(found[-1], number=number, run=number, submission=number, chosen=True)
    folder.receipts.append(chosen)


def _keep(folder: Folder, files: list[tuple[File, Student]]) -> list[Receipt]:
    """Copy one submission's files into the folder, notebooks first, and return their receipts."""
    receipts, room = [], MOST_KEPT_BYTES
    for file, student in sorted(files, key=lambda pair: not pair[0].is_notebook):
        try:
            if room < 0:
                raise Ungradable(f"It came with over {MOST_KEPT_BYTES // 10**6} MB of other files.")
            content = file.read()
        except Ungradable as error:
            digest, kept = hashlib.sha256(str(error).encode()).hexdigest(), ""
            folder.keep_scorecard(digest, "", Scorecard(reason=str(error)))
        else:
            room -= len(content)
            digest, name = hashlib.sha256(content).hexdigest(), PurePosixPath(file.name)
            copy = f"{safe_name(name.stem)}.{safe_name(name.suffix)[:10]}"
            kept = f"{HANDED_IN}/{safe_name(student.name)}/{digest[:10]}/{copy}"
            write(folder.path / kept, content)
            (folder.path / kept).chmod(0o444)  # or Jupyter would save over one that is opened
        receipts.append(
            Receipt(
                student=student,
                file=file.name,
                saved=file.saved,
                downloaded=file.downloaded,
                digest=digest,
                kept=kept,
            )
        )
    return receipts


def _typed_id(assignment: Assignment, handout: Handout, copy: Path) -> str | None:
    """Return the id that a notebook shows, or None if it is not a student's answer to this."""
    try:
        cells = read_cells(copy.read_bytes())
    except (OSError, Ungradable):
        return None
    if typed := typed_id(cells):
        return None if typed == assignment.solved_id else typed
    return "" if handout.is_answered_by(cells) else None
