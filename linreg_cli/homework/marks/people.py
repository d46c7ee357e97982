"""Give each new file the key of the student whose it is. Where there is doubt, it gets a new key.

A key is given once, and is kept in the file's receipt. Only the teacher joins two: see joins.py.
"""

import hashlib
from collections import defaultdict

from ..submissions.platforms import CANVAS
from .receipts import Receipt


class People:
    """Everyone that a marks folder knows, by the names under which their work has come."""

    def __init__(self, receipts: list[Receipt]) -> None:
        self._keys: set[str] = set()
        self._by_digest: defaultdict[str, list[Receipt]] = defaultdict(list)
        # Under each name, the last notebook of each student. Failing that, their first file.
        self._by_name: defaultdict[str, dict[str, Receipt]] = defaultdict(dict)
        for receipt in receipts:
            self.add(receipt)

    def add(self, receipt: Receipt) -> None:
        self._keys.add(receipt.key)
        self._by_digest[receipt.digest].append(receipt)
        for name in (receipt.student.identity, receipt.file):
            if receipt.typed_id is not None or receipt.key not in self._by_name[name]:
                self._by_name[name][receipt.key] = receipt

    def key_of(self, new: Receipt) -> str:
        """Return the key of the one student whose file this is, or else a new key."""
        namesakes = self._by_name[new.file] | self._by_name[new.student.identity]
        keys = [key for key, old in namesakes.items() if _is_same_student(new, old)]
        if len(keys) == 1:
            return keys[0]
        for old in self._by_digest[new.digest]:
            if _is_same_upload(new, old):
                return old.key
        key = key_for(new.student.identity)
        return key_for(f"{new.student.identity}/{new.number}") if key in self._keys else key


def key_for(identity: str) -> str:
    return "k" + hashlib.sha256(identity.encode()).hexdigest()[:10]


def _is_same_student(new: Receipt, old: Receipt) -> bool:
    """Return whether two files that came under one name are one student's."""
    platform = new.student.platform
    if platform not in ("", CANVAS):
        return True
    if new.typed_id and old.typed_id:
        return new.typed_id == old.typed_id
    came_together = new.run == old.run
    if not platform:
        return came_together
    # A class that names its files like stats_101_20271234_hw1.ipynb looks like one Canvas student.
    are_notebooks = None not in (new.typed_id, old.typed_id)
    return not (came_together and are_notebooks)


def _is_same_upload(new: Receipt, old: Receipt) -> bool:
    """Return whether two files with the same content are one file, and not a copy of it."""
    now, before = new.student, old.student
    if new.file == old.file:
        return True
    if now.platform == CANVAS:  # it names an anonymous student once their mark is posted
        return now.upload == before.upload and now.anonymous != before.anonymous
    return bool(now.platform) and now.platform_id == before.platform_id
