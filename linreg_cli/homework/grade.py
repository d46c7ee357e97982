"""`linreg grade`: from a folder or a zip of submissions to marks and reports."""

import math
import shlex
import shutil
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from .editions.assignment import Assignment, load
from .marks import gradebook, joins, marks_sheet
from .marks.edition import is_folders_edition, keep_assignment
from .marks.folder import OTHER_EDITION, Folder, is_old, locked
from .marks.gradebook_formats import read_gradebook
from .marks.intake import take_in
from .marks.roster import DOUBT, UNDATED, some
from .marks.scoring import can_grade
from .rebuild import EXPORT, ClassMarks, rebuild
from .storage import write

_KEPT = (
    "The automatic marks stay as they were. Before this edition can grade anything, it must say "
    "more about what earns a mark. Run `linreg assign` on it to see the lines to add."
)


def grade(args: Namespace) -> None:
    """Add the submissions to the marks folder, and report on everything that is in it."""
    assignment = load(args.homework)
    out = args.out or Path(f"{assignment.name}-marks")
    args.submissions.stat()
    if args.timeout is not None and not 0 < args.timeout < math.inf:
        raise ValueError("--timeout must be a number of seconds above 0.")
    if out.resolve() == args.submissions.resolve():
        raise ValueError("--out must be a folder of its own, not the one with the submissions.")
    is_first = not out.exists()
    try:
        _receive(args, assignment, out)
        class_marks = rebuild(out, assignment, isolated=not args.no_sandbox)
    except (OSError, ValueError):
        if is_first and not (out / marks_sheet.NAME).exists():  # a refusal leaves nothing behind
            shutil.rmtree(out, ignore_errors=True)
        raise
    report(class_marks)


def _receive(args: Namespace, assignment: Assignment, out: Path) -> None:
    """Record in the folder all that this command was given."""
    book = None
    if args.gradebook:
        if args.gradebook.resolve() == (out / gradebook.NAME).resolve():
            raise ValueError(f"{args.gradebook} is the file that this writes. Give your export.")
        book = read_gradebook(args.gradebook, args.column, assignment)

    with locked(out):
        if is_old(out):
            from .upgrade.steps import upgrade_to_grade

            upgrade_to_grade(out, assignment, args.submissions, new_edition=args.new_edition)
        folder = Folder.open(out)
        is_new = _is_new_edition(assignment, folder)
        if is_new and not args.new_edition:
            raise ValueError(OTHER_EDITION.format(out))
        take_in(folder, args.submissions, assignment)
        if not can_grade(folder, assignment):
            print(_KEPT)
        if is_new:
            assignment.require_vetted()
            _withdraw_marks(folder)
        keep_assignment(folder, assignment)
        folder.seconds = args.timeout or folder.seconds
        if book:
            write(folder.record / EXPORT, args.gradebook.read_bytes())
            folder.column = book.title
        folder.save()  # from here on, any run finishes what this one began


def _is_new_edition(assignment: Assignment, folder: Folder) -> bool:
    """A folder has no edition until something in it has been graded."""
    scorecards = (folder.scorecard(receipt.digest)[1] for receipt in folder.receipts)
    has_marks = any(one.ids or one.results or one.written for one in filter(None, scorecards))
    return has_marks and not is_folders_edition(assignment, folder)


def _withdraw_marks(folder: Folder) -> None:
    """Withdraw every mark, so that none outlasts its edition for want of a file to grade."""
    (folder.record / EXPORT).unlink(missing_ok=True)  # its column may be another assignment's
    (folder.path / gradebook.NAME).unlink(missing_ok=True)
    for receipt in folder.receipts:
        scorecard = folder.scorecard(receipt.digest)[1]
        if scorecard and not scorecard.reason:
            folder.keep_scorecard(receipt.digest, "", replace(scorecard, results={}, once_right=[]))


def report(class_marks: ClassMarks) -> None:
    """Print how the class stands, and what is left to do."""
    rows, out = class_marks.rows, class_marks.out
    graded = [row for row in rows if row.graded]
    print(f"\n{len(graded)} graded, {len(rows) - len(graded)} not graded.")
    if noted := sum(bool(row.notes) for row in rows):
        print(f"Read the notes on {noted} of them, in {out / 'grades.csv'} or on the class page.")
    if waiting := sum(row.total is None for row in graded):
        print(
            f"Without a total yet: {waiting}. Run `linreg mark {shlex.quote(str(out))}`. Or type "
            f"in {out / marks_sheet.NAME}, save it as CSV UTF-8, and grade again."
        )
    if held := [row.name for row in rows if row.held]:
        print(f"Typed marks are held back, as the notes explain, for {some(held)}.")
    if undated := [row.name for row in rows if UNDATED in row.notes]:
        print(f"Check the versions of {some(undated)}. {UNDATED} The notes name the others.")
    if in_doubt := [row.name for row in rows if DOUBT in row.notes]:
        print(
            f"Some rows may be one student's, as their notes explain: {some(in_doubt)}. To join "
            f"rows, write their names on one line of {out / joins.NAME}, with commas between."
        )
    unset = [
        question.name
        for question in class_marks.assignment.questions
        if not any(row.counted.results[question.name].attempted for row in graded)
    ]
    if len(graded) > 1 and unset:
        print(
            f"Nobody attempted {', '.join(unset)}. If you handed out an edited copy, give its path "
            f"in place of {class_marks.assignment.name}, with --new-edition."
        )
    print(*class_marks.messages, f"The class page is {out / 'class.html'}", sep="\n")
