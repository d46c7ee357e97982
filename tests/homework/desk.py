"""The teacher's desk: a judge that runs nothing, and a spreadsheet to type marks in."""

import csv
import re
from contextlib import contextmanager, nullcontext
from threading import Thread
from unittest.mock import patch

from linreg_cli.homework.marking.server import Server
from linreg_cli.homework.running import batch
from linreg_cli.homework.running.scorecard import Scorecard
from linreg_lib.checks import Result
from tests.homework.classroom import Notebook, linreg, read_csv

WRITTEN = ["general_slope", "who_decides", "two_best_lines"]


def fake_judge(monkeypatch):
    """Call right every answer that is there. Return a list that gains an id for each file run."""
    judged = []

    def judge(assignment, cells, *_):
        code = "\n".join(cell.source for cell in cells if cell.kind == "code")
        ids = re.findall(r"(?m)^student_id = ['\"](\w+)", code)
        judged.append(ids)
        results = {
            question.name: Result(
                question.name, "right" if question.is_defined_in(code) else "wrong"
            )
            for question in assignment.questions
        }
        return Scorecard(results=results, ids=ids)

    monkeypatch.setattr(batch, "judge", judge)
    monkeypatch.setattr(batch, "Sandbox", lambda **_: nullcontext())
    monkeypatch.setattr(batch, "verify_solutions", lambda *_: None)
    return judged


def work(student_id, text="Mine.", *, worse=False):
    """Return hw1 with this text as every written answer. It earns 20.

    If it is `worse`, it earns 17, and gets a note that its saved outputs show the lost answer.
    """
    notebook = Notebook(student_id)
    for name in WRITTEN:
        notebook.set(name, text)
    return notebook.drop("fit_curve") if worse else notebook


def sheet(out):
    return {line["student"]: line for line in read_csv(out / "written_marks.csv")}


def type_in(out, student, encoding="utf-8-sig", **cells):
    """Type in a student's line, under the headings that begin with these names."""
    lines = sheet(out)
    for name, text in cells.items():
        (heading,) = (heading for heading in lines[student] if heading.split()[0] == name)
        lines[student][heading] = text
    with (out / "written_marks.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, lines[student])
        writer.writeheader()
        writer.writerows(lines.values())


def mark(out, *students, each="1"):
    for student in students or sheet(out):
        type_in(out, student, **dict.fromkeys(WRITTEN, each))


@contextmanager
def serving(desk):
    with Server(desk) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server
        finally:
            server.shutdown()


def open_to_mark(out):
    """Run `linreg mark`, and press Ctrl-C at once. Return the rows of grades.csv by student."""
    with (
        patch.object(Server, "serve_forever", side_effect=KeyboardInterrupt),
        patch("signal.signal"),
    ):
        linreg("mark", out, "--no-browser")
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


def column(rows, name="total"):
    return {student: row[name] for student, row in rows.items()}
