"""Open a marks folder of format version 1, which kept what each file earned but not the file.

Its records become receipts with no copy. When the same file comes again, the receipt gets it.
"The same" is judged by reading the file as version 1 did, against the handouts as they were then.
"""

import base64
import hashlib
import re
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from linreg_lib.support.bundled import SOLUTIONS

from ..cells import Cell, Ungradable, read_cells
from ..editions.assignment import Assignment, load
from ..storage import read_sheet
from ..submissions.students import Student
from .edition import is_stock, same_edition
from .folder import Folder, read_json, scorecard_from
from .marks_sheet import BY_HAND
from .receipts import Receipt, ScoredFile
from .roster import best_of, key_for, sources
from .typed import UNKNOWN, TypedMarks

_PREFIX = "version1-"
_EDITED = "It was graded before the assignment was edited. Grade its folder or zip again."
_STUB = "*Double-click this cell and replace this sentence with your answer.*"
_IMAGE_TYPES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp"}


def records(folder: Folder) -> list[dict[str, Any]]:
    """Return what version 1 recorded, oldest first, unless the folder has been upgraded."""
    paths = [] if folder.receipts else (folder.path / ".attempts").glob("*.json")
    return sorted(map(read_json, paths), key=lambda record: (record["arrived"], record["file"]))


def is_their_edition(assignment: Assignment, records: list[dict[str, Any]]) -> bool:
    """Return whether the last file to be graded was graded by this assignment."""
    edition = _last_edition(records)
    if edition in ("", hashlib.sha256(assignment.path.read_bytes()).hexdigest()):
        return True
    names = stock_names(records)
    if is_stock(assignment):
        return names == [assignment.name]
    return any(same_edition(assignment, load(str(SOLUTIONS / f"{name}.ipynb"))) for name in names)


def stock_names(records: list[dict[str, Any]]) -> list[str]:
    """Return the name of the stock assignment that the folder was last graded by, if any."""
    return [name for name, own in _handouts().items() if own["digest"] == _last_edition(records)]


def _last_edition(records: list[dict[str, Any]]) -> str:
    return next((record["edition"] for record in reversed(records) if record["edition"]), "")


def upgrade(folder: Folder, assignment: Assignment, records: list[dict[str, Any]]) -> None:
    """Give the folder a receipt for each record, and note which answers its pages showed."""
    runs: dict[str, int] = {}
    submissions: dict[tuple[str, str], int] = {}
    ids: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for record in records:
        typed_ids = [typed for typed in record["ids"][:1] if typed != assignment.solved_id]
        ids[Student(**record["student"]).identity] |= dict.fromkeys(typed_ids)
    rows = defaultdict(list)
    for number, record in enumerate(records):
        student = Student(**record["student"])
        identity, own_ids = student.identity, list(ids[student.identity])
        typed_id = [*record["ids"], record["file"]][0]
        if len(own_ids) > (2 if student.platform_id else 1) and typed_id != own_ids[0]:
            identity += f"/{typed_id}"
        if upload := re.search(rf"_{re.escape(student.platform_id)}_(\d+)_", record["file"]):
            student = replace(student, attachment=int(upload[1]) * (not student.from_moodle))
        receipt = Receipt(
            number=number,
            run=runs.setdefault(record["arrived"], number),
            submission=submissions.setdefault((record["arrived"], student.identity), number),
            student=student,
            file=record["file"],
            saved=record["saved"],
            digest=_PREFIX + (record["digest"] or key_for(record["reason"])),
            key=key_for(identity),
        )
        scorecard = scorecard_from(record)
        if record["edition"] not in ("", _last_edition(records)):
            scorecard = replace(scorecard, warning=_EDITED)
        folder.receipts.append(receipt)
        folder.keep_scorecard(receipt.digest, "", scorecard)
        if scorecard.reason or all(q.name in scorecard.results for q in assignment.questions):
            rows[receipt.key].append(ScoredFile(**vars(receipt), **vars(scorecard)))

    typed, held = TypedMarks(folder), _held(folder)
    for key, own in rows.items():
        shown = sources(assignment, own) | {BY_HAND: best_of(assignment, own)}
        typed.shown[key] = {column: scored.number for column, scored in shown.items()}
        typed.shown[key] |= dict.fromkeys(held.get(shown[BY_HAND].file, []), UNKNOWN)
    typed.save()
    folder.replace_pages([f"feedback/{page.name}" for page in folder.path.glob("feedback/*.html")])


def _held(folder: Folder) -> dict[str, list[str]]:
    """Return, by file, the questions whose marks the last run held back."""
    with suppress(OSError, ValueError, IndexError):
        lines, _ = read_sheet(folder.path / "grades.csv")
        notes = {line[-1]: re.search(r"marked it: (.*?)\. Read", line[-3]) for line in lines}
        return {file: note[1].split(", ") for file, note in notes.items() if note}
    return {}


def lacks_file(receipt: Receipt) -> bool:
    """Return whether all that is known of a file is what version 1 recorded."""
    return receipt.digest.startswith(_PREFIX)


def attach_files(folder: Folder, assignment: Assignment, submissions: list[list[Receipt]]) -> None:
    """Give each receipt that lacks its file the one of its name with the same id and answers."""
    lacking = defaultdict(list)
    for old in filter(lacks_file, folder.receipts):
        lacking[PurePosixPath(old.file).name].append(old)
    for new in (receipt for own in submissions for receipt in own):
        near = lacking[PurePosixPath(new.file).name]
        same = [
            old
            for old in near
            if (old.file == new.file or old.student.identity == new.student.identity)
            and _could_be(folder, assignment, old, new)
        ]
        for old in same:  # of two versions that read alike, this can be only the last
            if old.digest == same[-1].digest and old.student.identity == same[-1].student.identity:
                found = replace(old, student=new.student, digest=new.digest, kept=new.kept)
                folder.receipts[old.number] = found
                near.remove(old)


def _could_be(folder: Folder, assignment: Assignment, old: Receipt, new: Receipt) -> bool:
    if not (scorecard := folder.scorecard(old.digest)[1]):
        return False
    try:
        cells = read_cells((folder.path / new.kept).read_bytes()) if new.kept else []
    except Ungradable:
        cells = []
    if scorecard.reason:
        return not cells or "none of" in scorecard.reason
    code = "".join("".join(cell.source for cell in cells).split()).casefold()
    has_id = all("".join(typed.split()).casefold() in code for typed in scorecard.ids[:1])
    return bool(cells) and has_id and answers(assignment, cells) == scorecard.written


def answers(assignment: Assignment, cells: list[Cell]) -> dict[str, str]:
    """Return the written answers that version 1 found in a notebook. This must never change."""
    if stock := is_stock(assignment) and _handouts().get(assignment.name):
        printed, places = [set(map(int, sums.split())) for sums in stock["cells"]], stock["written"]
    else:
        lines = (cell.source.splitlines() for cell in assignment.handout_cells())
        printed = [{_sum(line) for line in own if line.strip()} for own in lines]
        places = {question.name: question.cell for question in assignment.written}
    uses = Counter(line for own in printed for line in own)
    marks = {line: place for place, own in enumerate(printed) for line in own if uses[line] == 1}
    owners = {place + step: name for step in (-1, 0) for name, place in places.items()}
    found, owner = defaultdict(list), ""
    for cell in cells:
        added, skipped, source = defaultdict(list), set(), cell.source
        for stub in (_STUB, _STUB.strip("*"), "YOUR ANSWER HERE"):
            source = source.replace(stub, "")
        for line in source.splitlines():
            if len(line.strip()) >= 12 and (place := marks.get(_sum(line))) is not None:
                owner, skipped = owners.get(place, ""), printed[place]
            if _sum(line) not in skipped:
                added[owner].append(line)
        for near, own in added.items():
            if text := "\n".join(own).strip():
                names = {near, cell.grade_id} & places.keys()
                is_code = cell.kind == "code"
                for name in names or ([] if is_code else [""]):
                    found[name].append(_linked(f"````\n{text}\n````" if is_code else text, cell))
    cut = "\n\n(Cut short here. The rest is in the notebook.)"
    texts = {name: "\n\n".join(parts) for name, parts in found.items()}
    return {name: text[:20_000] + cut * (len(text) > 20_000) for name, text in texts.items()}


def _linked(text: str, cell: Cell) -> str:
    for name, versions in cell.attachments.items():
        for kind, extension in reversed(_IMAGE_TYPES.items()):
            with suppress(KeyError, TypeError, ValueError):
                digest = hashlib.sha256(base64.b64decode("".join(versions[kind]))).hexdigest()
                for link in (name, quote(name)):
                    text = text.replace(f"attachment:{link}", f"images/{digest[:16]}.{extension}")
    return text


def _sum(line: str) -> int:
    return zlib.crc32(line.strip().encode())


@cache
def _handouts() -> dict[str, Any]:
    """For hw1 and hw2: the solved notebook's digest, and a `_sum` of each line of the handout."""
    return read_json(Path(__file__).with_name("version_1.json"))
