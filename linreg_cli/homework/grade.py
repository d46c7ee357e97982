"""`linreg grade`: from a folder or a zip of submissions to marks and reports."""

from argparse import Namespace
from contextlib import closing
from functools import partial

from .editions.assignment import Assignment, load
from .marks import marks_sheet
from .marks.attempts import load_attempts
from .marks.exports import write_feedback_zip, write_grades
from .marks.gradebook import Gradebook
from .marks.roster import Row, marks, roster
from .reports.pages import write_reports
from .running.batch import grade_all
from .sandbox.server import Sandbox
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
    earlier = roster(assignment, load_attempts(out).values())
    with closing(grade_all(assignment, submissions, out, new_sandbox, timeout)) as attempts:
        for done, (count, attempt) in enumerate(attempts, 1):
            earned = show_mark(sum(marks(assignment, attempt).values()))
            outcome = attempt.reason or f"{earned} / {show_mark(assignment.auto_points)}"
            print(f"[{done}/{count}] {attempt.file}: {outcome}", flush=True)

    rows = roster(assignment, load_attempts(out).values())
    sheet = marks_sheet.MarksSheet(assignment, out)  # read last: the teacher may be typing in it
    messages = sheet.fill(rows) + _hold_rewritten(rows, earlier) + _unattempted(assignment, rows)
    try:
        sheet.extend(rows)
    except OSError as error:
        messages.append(f"New students are missing from the sheet of written marks. {error}")
    for renamed in {row.page for row in earlier} - {row.page for row in rows}:
        (out / renamed).unlink(missing_ok=True)  # it could be sent to a namesake
    write_reports(assignment, rows, out)
    write_grades(assignment, rows, out)
    write_feedback_zip(assignment, rows, out)
    messages += book.write(rows, out) if book else []

    graded = [row for row in rows if row.graded]
    print(f"\n{len(graded)} graded, {len(rows) - len(graded)} not graded.")
    if noted := sum(bool(row.notes) for row in rows):
        print(f"Read the notes on {noted} of them, in {out / 'grades.csv'} or on the class page.")
    if waiting := sum(row.total is None for row in graded):
        print(
            f"Without a total yet: {waiting}. Type their written marks into "
            f"{out / marks_sheet.NAME}, save it as CSV UTF-8, and run this command again."
        )
    print(*messages, f"The class page is {out / 'class.html'}", sep="\n")


def _hold_rewritten(rows: list[Row], earlier: list[Row]) -> list[str]:
    """Hold back, for this run, each mark that is older than its answer. Return warnings."""
    before = {row.key: row.attempt.written for row in earlier if row.graded}
    warnings = []
    for row in rows:
        was, now = before.get(row.key, row.attempt.written), row.attempt.written
        marked = [name for name, mark in row.written.items() if mark is not None]
        if changed := [name for name in marked if was.get(name) != now.get(name)]:
            row.written |= dict.fromkeys(changed)
            row.notes.append(
                f"Changed since you marked it: {', '.join(changed)}. Read it again, because the "
                "next run uses the mark that is in the sheet."
            )
            warnings.append(f"{row.name}: {row.notes[-1]}")
    return warnings


def _unattempted(assignment: Assignment, rows: list[Row]) -> list[str]:
    """Return a warning if the class seems to have been set other questions than these."""
    results = [row.attempt.results for row in rows if row.graded]
    names = [q.name for q in assignment.questions if not any(r[q.name].attempted for r in results)]
    if len(results) < 2 or not names:
        return []
    return [
        f"Nobody attempted {', '.join(names)}. If you handed out an edited copy, give its path in "
        f"place of {assignment.name}."
    ]
