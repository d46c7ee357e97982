"""The command's arguments, and the folder that it writes."""

import argparse
import re
import secrets
from pathlib import Path

from ..private import keep_private

MOST_VERSIONS = 100
FOLDERS = ("papers", "keys", "banks")


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `quiz` to `linreg`."""
    purpose = "make quiz papers with fresh numbers, their keys, and banks for Canvas and Moodle"
    parser = subparsers.add_parser("quiz", help=purpose, description=purpose)
    parser.add_argument("--lessons", default="1-8", help="such as 3, 1-4 or 2,5-7 (default: 1-8)")
    parser.add_argument("--versions", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument("--questions", type=int, metavar="N", help="default: one of each kind")
    parser.add_argument("--seed", type=int, help="repeat the quiz whose key gives this seed")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="a folder for it")
    parser.set_defaults(run=run)


def read_lessons(text: str) -> list[int]:
    """Return [2, 5, 6, 7] for "2,5-7"."""
    lessons: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d\d?)\s*(?:[-–]\s*(\d\d?)\s*)?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise ValueError(f"--lessons takes lessons such as 3, 1-4 or 2,5-7, not {text!r}.")
        lessons.update(span)
    return sorted(lessons)


def run(args: argparse.Namespace) -> None:
    """Make every file before writing any, so that a failure leaves no half of a quiz."""
    lessons, out = read_lessons(args.lessons), args.out
    if not 1 <= args.versions <= MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {MOST_VERSIONS}, not {args.versions}.")
    for name in FOLDERS:
        if (out / name).exists():
            raise ValueError(
                f"{out / name} exists already, and may be an earlier quiz's. Choose another --out."
            )
    try:
        from . import banks, papers, questions
    except ModuleNotFoundError as error:
        raise ValueError(
            f"`linreg quiz` needs the teacher's packages, and {error.name} is missing. In the "
            'course\'s folder, run: python -m pip install ".[teacher]"'
        ) from None
    seed = secrets.randbits(64) if args.seed is None else args.seed
    quiz = questions.set_quiz(lessons, args.versions, args.questions, seed)
    files = {"banks/canvas.zip": banks.canvas(quiz), "banks/moodle.xml": banks.moodle(quiz)}
    for version in range(1, args.versions + 1):
        files[f"papers/paper_{version}.html"] = papers.page(quiz, version, key=False)
        files[f"keys/key_{version}.html"] = papers.page(quiz, version, key=True)
    for name in FOLDERS:
        (out / name).mkdir(parents=True)
    keep_private(out / "keys")
    keep_private(out / "banks")
    for name, content in files.items():
        (out / name).write_bytes(content)
    print(f"{quiz.title}. Questions: {len(quiz.questions)}. Versions: {args.versions}.")
    print(f"To print and hand out: {out / 'papers'}")
    print(f"To keep private: {out / 'keys'}, and {out / 'banks'} for Canvas and Moodle")
