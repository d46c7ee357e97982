"""`linreg assign`: write the student's copy, once it is known to grade rightly."""

import hashlib
import json
from argparse import Namespace
from pathlib import Path

from .editions.assignment import load
from .editions.verify import verify
from .storage import show_mark, write
from .submissions.notebook import Cell, Ungradable, read_cells

_STAMP = "linreg_handout"


def assign(args: Namespace) -> None:
    """Write the student's copy of the homework, and list its questions."""
    assignment = load(args.homework)
    verify(assignment)
    path = args.out / assignment.path.name
    if path.exists() and not _is_untouched(path):
        raise ValueError(f"{path} exists, and may have work in it. Move it, or give another --out.")
    assignment.handout["metadata"][_STAMP] = _fingerprint(assignment.handout_cells())
    write(path, [json.dumps(assignment.handout, indent=1, ensure_ascii=False), "\n"])
    for kind, questions in (("automatic", assignment.questions), ("written", assignment.written)):
        for question in questions:
            print(f"{show_mark(question.points):>5}  {question.name} ({kind})")
    print(f"{show_mark(assignment.points):>5}  in all\nHand out {path}")


def _is_untouched(path: Path) -> bool:
    """Return whether a file is an earlier student's copy that nobody has typed in."""
    content = path.read_bytes()
    try:
        return _fingerprint(read_cells(content)).encode() in content
    except Ungradable:
        return False


def _fingerprint(cells: list[Cell]) -> str:
    return hashlib.sha256(repr([cell.source for cell in cells]).encode()).hexdigest()
