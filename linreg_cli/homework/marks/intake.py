"""Take in what was handed in: keep each distinct file, and list each new submission."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from ..cells import Ungradable, read_cells, typed_id
from ..editions.assignment import Assignment
from ..running.scorecard import Scorecard
from ..storage import safe_name, write
from ..submissions.files import File, list_files
from ..submissions.students import Student, owners
from ..submissions.written import Handout
from . import version_1
from .folder import HANDED_IN, Folder
from .receipts import Receipt

MOST_KEPT_BYTES = 500_000_000
"""How much is kept of one submission."""


def take_in(folder: Folder, source: Path, assignment: Assignment) -> None:
    """Add to the folder's receipts. A submission that it has already is not added again."""
    if source.resolve().is_relative_to((folder.path / HANDED_IN).resolve()):
        return _choose(folder, source)
    files = list_files(source, ignored={folder.path.resolve(), assignment.path.resolve()})
    if not files:
        raise ValueError(f"There are no submissions in {source}.")
    gathered = defaultdict(list)
    id_in = partial(_typed_id, assignment, Handout(assignment))
    for file, (student, place) in owners(files, assignment.name, id_in).items():
        gathered[student.name, student.platform_id, place].append((file, student))
    submissions = [_keep(folder, own) for own in gathered.values()]
    version_1.attach_files(folder, assignment, submissions)

    known = defaultdict(list)
    for receipt in folder.receipts:
        known[receipt.submission].append(receipt)
    seen = {_version(own): own for own in known.values() if not own[0].chosen}
    run = len(folder.receipts)
    for own in sorted(submissions, key=lambda own: max(receipt.saved for receipt in own)):
        if earlier := seen.get(_version(own)):
            for receipt in earlier:  # an extension can have been granted since
                student = replace(receipt.student, late=own[0].student.late)
                folder.receipts[receipt.number] = replace(receipt, student=student)
        else:
            seen[_version(own)] = _add(folder, own, run)


def _version(submission: list[Receipt]) -> Hashable:
    """Return what stays the same, however a submission is packed and whenever it is downloaded."""
    return frozenset((replace(one.student, late=False), one.digest) for one in submission)


def _add(folder: Folder, submission: list[Receipt], run: int) -> list[Receipt]:
    first = len(folder.receipts)
    for number, receipt in enumerate(submission, first):
        folder.receipts.append(replace(receipt, number=number, submission=first, run=run))
    return folder.receipts[first:]


def _choose(folder: Folder, copy: Path) -> None:
    """Make a version that was kept count again."""
    kept = copy.resolve().relative_to(folder.path.resolve()).as_posix()
    found = [receipt for receipt in folder.receipts if receipt.kept == kept]
    if not found:
        raise ValueError(f"{copy} is not one of the files that were kept. Name the one to count.")
    _add(folder, [replace(found[-1], chosen=True, downloaded="")], len(folder.receipts))


def _keep(folder: Folder, files: list[tuple[File, Student]]) -> list[Receipt]:
    """Copy one submission's files into the folder, notebooks first, and return their receipts."""
    receipts, room = [], MOST_KEPT_BYTES
    for file, student in sorted(files, key=lambda pair: not pair[0].name.endswith(".ipynb")):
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
        receipt = Receipt(student=student, file=file.name, saved=file.saved, digest=digest)
        receipts.append(replace(receipt, downloaded=file.downloaded, kept=kept))
    return receipts


def _typed_id(assignment: Assignment, handout: Handout, file: File) -> str | None:
    """Return the id that a notebook shows, or None if it is not a student's answer to this."""
    try:
        cells = read_cells(file.read())
    except Ungradable:
        return ""
    typed = typed_id(cells)
    is_solved = bool(typed) and typed == assignment.solved_id
    return typed if handout.is_answered_by(cells) and not is_solved else None
