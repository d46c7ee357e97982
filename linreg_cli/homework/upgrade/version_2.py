"""Upgrade a marks folder of format version 2, which worked out afresh whose each file was.

Now each receipt has its student's key. The old rules are not needed to find it: the folder noted,
under each key, the files that its pages showed and that its marks were typed for.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..marks.folder import RECORD, Folder, read_json
from ..marks.people import key_for
from ..marks.receipts import Receipt
from ..marks.typed import TypedMarks
from ..submissions.files import as_digits
from ..submissions.platforms import CANVAS, MOODLE, Student


def upgrade(out: Path) -> None:
    """Rewrite the list of receipts. That is the last step, so a run that stops can be repeated."""
    fields = read_json(out / RECORD / "folder.json")
    folder = Folder(out, fields["homework"], fields["seconds"], fields["column"])
    folder.scorecards.mkdir(exist_ok=True)
    for path in folder.record.glob("outcomes/*"):
        path.replace(folder.scorecards / path.name)
    receipts = [_receipt(folder, stored) for stored in fields["receipts"]]
    folder.receipts = _with_keys(receipts, TypedMarks(folder).shown)
    folder.save()


def student_from(stored: dict[str, Any]) -> Student:
    """Return a student as versions 1 and 2 stored them."""
    platform = MOODLE if stored["from_moodle"] else CANVAS
    number, upload = stored["platform_id"], stored.get("attachment", 0)
    return Student(stored["name"], platform if number else "", number, stored["late"], upload)


def _receipt(folder: Folder, stored: dict[str, Any]) -> Receipt:
    scorecard = folder.scorecard(stored["digest"])[1]
    changed: dict[str, Any] = {
        "student": student_from(stored["student"]),
        "downloaded": as_digits(stored["downloaded"]),
        "typed_id": "".join(scorecard.ids[:1]) if scorecard and not scorecard.reason else None,
    }
    return Receipt(**stored | changed)


def _with_keys(receipts: list[Receipt], shown: dict[str, dict[str, int]]) -> list[Receipt]:
    """Give each receipt the key that was noted for it, or else that of the one most like it."""
    noted = {number: key for key in reversed(shown) for number in shown[key].values()}
    keyed = [replace(one, key=noted[one.number]) for one in receipts if one.number in noted]
    for receipt in reversed(receipts):
        if receipt.number not in noted:
            # It has no row yet if the run that took it in was stopped.
            key = key_for(f"{receipt.student.identity}/{receipt.number}")
            related = [other for other in keyed if _are_related(receipt, other)]
            if related and key not in shown:
                key = max(related, key=partial(_likeness, receipt)).key
            keyed.append(replace(receipt, key=key))
    return sorted(keyed, key=lambda receipt: receipt.number)


def _are_related(receipt: Receipt, other: Receipt) -> bool:
    """Return whether two files have what version 2 needed, at the least, to join them."""
    one, another = receipt.student, other.student
    if one.upload and (one.upload, receipt.digest) == (another.upload, other.digest):
        return True
    return (one.platform_id or one.identity) == (another.platform_id or another.identity)


def _likeness(receipt: Receipt, other: Receipt) -> tuple[bool, ...]:
    """Return the signs by which version 2 chose among namesakes, strongest first."""
    return (
        receipt.student.identity == other.student.identity,
        bool(receipt.typed_id) and receipt.typed_id == other.typed_id,
        receipt.submission == other.submission,
        receipt.digest == other.digest,
        other.key == key_for(receipt.student.identity),  # a key was made from the first file
        receipt.file == other.file,
    )
