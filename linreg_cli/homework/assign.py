"""`linreg assign`: write the student's copy, once it is known to grade rightly."""

import hashlib
import json
from argparse import Namespace
from pathlib import Path

from linreg_lib.checks import Function, Number
from linreg_lib.checks.personal import EXACT
from linreg_lib.checks.values import flat, plain

from .cells import Cell, Ungradable, read_cells
from .editions.assignment import Question, load
from .editions.kinds import ByExample, Keyed
from .running.verify import verify
from .storage import show_mark, write

_STAMP = "linreg_handout"


def assign(args: Namespace) -> None:
    """Write the student's copy of the homework, and list its questions."""
    assignment = load(args.homework)
    verify(assignment)
    path = args.out / assignment.path.name
    taken = [] if not path.exists() or _is_untouched(path) else [path]
    if not path.exists():  # beside an earlier handout, they are only its earlier data
        data = {args.out / name: content for name, content in assignment.files.items()}
        taken = [file for file in data if file.exists() and file.read_bytes() != data[file]]
    for file in taken:
        raise ValueError(f"{file} exists, and may have work in it. Move it, or give another --out.")
    assignment.handout["metadata"][_STAMP] = _fingerprint(assignment.handout_cells())
    write(path, [json.dumps(assignment.handout, indent=1, ensure_ascii=False), "\n"])
    for name, content in assignment.files.items():
        write(args.out / name, content)
    for question in assignment.questions:
        print(f"{show_mark(question.points):>5}  {question.name} (automatic){_key(question)}")
    for written in assignment.written:
        print(f"{show_mark(written.points):>5}  {written.name} (written)")
    print(f"{show_mark(assignment.points):>5}  in all")
    print("Hand out", " with ".join(map(str, [path, *(args.out / n for n in assignment.files)])))


def _key(question: Question) -> str:
    """Say that the teacher's own solution marks a question, and what it accepts."""
    if not isinstance(question.exercise, Keyed):
        return ""
    said = ": your solution is the key"
    match question.exercise.for_id(""):
        case ByExample(calls=calls):
            return f"{said}, on your {len(calls)} examples"
        case Function():
            return f"{said}, on the course's inputs"
        case Number(answer=key, tolerance=list(margins)) if not question.is_personal:
            ranges = map(_range, flat(plain(key)), margins)
            return f"{said}, and it accepts {', then '.join(ranges)}"
    return said


def _range(number: float, margin: float) -> str:
    low, high = (f"{end:.5g}" for end in (number - margin, number + margin))
    return f"{number:.10g}" if margin == EXACT else f"{low} to {high}"


def _is_untouched(path: Path) -> bool:
    """Return whether a file is an earlier student's copy that nobody has typed in."""
    content = path.read_bytes()
    try:
        return _fingerprint(read_cells(content)).encode() in content
    except Ungradable:
        return False


def _fingerprint(cells: list[Cell]) -> str:
    return hashlib.sha256(repr([cell.source for cell in cells]).encode()).hexdigest()
