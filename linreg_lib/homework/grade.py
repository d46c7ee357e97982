"""`linreg grade`: from a folder or a zip of submissions to marks and reports."""

from argparse import Namespace
from contextlib import closing
from functools import partial

from . import marks_sheet
from .assignment import load
from .attempts import load_attempts
from .batch import grade_all
from .gradebook import Gradebook
from .reports import write_reports
from .roster import marks, roster
from .sandbox import Sandbox
from .storage import show_mark


def grade(args: Namespace) -> None:
    """Grade the submissions, and report on them together with those graded into `out` before."""
    submissions, out, timeout = args.submissions, args.out, args.timeout
    assignment = load(args.homework)
    if not timeout > 0:
        raise ValueError("--timeout must be a number of seconds above 0.")
    if out.resolve() == submissions.resolve():
        raise ValueError("--out must be a folder of its own, not the one with the submissions.")
    book = Gradebook(args.gradebook, args.column, assignment) if args.gradebook else None
    new_sandbox = partial(Sandbox, isolated=not args.no_sandbox)
    with closing(grade_all(assignment, submissions, out, new_sandbox, timeout)) as attempts:
        for done, (count, attempt) in enumerate(attempts, 1):
            earned = show_mark(sum(marks(assignment, attempt).values()))
            outcome = attempt.reason or f"{earned} / {show_mark(assignment.auto_points)}"
            print(f"[{done}/{count}] {attempt.file}: {outcome}", flush=True)

    rows = roster(assignment, load_attempts(out).values())
    sheet = marks_sheet.MarksSheet(assignment, out)  # read last: the teacher may be typing in it
    messages = sheet.fill(rows)
    try:
        sheet.extend(rows)
    except OSError as error:
        messages.append(f"New students are missing from the sheet of written marks. {error}")
    write_reports(assignment, rows, out)
    messages += book.write(rows, out) if book else []

    graded = [row for row in rows if row.graded]
    print(f"\n{len(graded)} graded, {len(rows) - len(graded)} not graded.")
    if noted := sum(bool(row.notes) for row in rows):
        print(f"Read the notes on {noted} of them, in {out / 'grades.csv'} or on the class page.")
    if waiting := sum(row.total is None for row in graded):
        print(
            f"Without a total yet: {waiting}. Type their written marks into "
            f"{out / marks_sheet.NAME}, save it as CSV, and run this command again."
        )
    print(*messages, f"The class page is {out / 'class.html'}", sep="\n")
