"""Whatever happens in whatever order, the marks are those of a small model of the rules."""

import random
import shutil
from dataclasses import dataclass

import pytest

from linreg_cli.homework import rebuild
from linreg_cli.homework.marks.folder import Folder
from tests.homework.classroom import Notebook, grade, read_csv, save_zip
from tests.homework.desk import fake_judge, sheet, type_in, work

STUDENTS = {"a": 11, "b": 12}
EXPORT = "Student,ID,Section,hw1 (6)\n" + "".join(
    f"student{s},{n},A,\n" for s, n in STUDENTS.items()
)
STOPS = [
    (Folder, "save"),
    (Folder, "keep_scorecard"),
    (rebuild, "roster"),
    (rebuild.MarksSheet, "extend"),
    (rebuild, "write_reports"),
    (rebuild, "write_grades"),
    (rebuild, "write_feedback_zip"),
]


@dataclass(frozen=True)
class Version:
    serial: int
    text: str
    worse: bool


class Model:
    """The rules, for one written question."""

    def __init__(self):
        self.versions = {}  # by student, in the order in which they first came
        self.maximum = 3
        self.on_page = {}  # the answer that the teacher can read
        self.in_heading = 3
        self.typed = {}  # the cell, its mark, and the answer and maximum that it was for

    def receive(self, handed_in):
        for student, version in handed_in.items():
            if version not in self.versions.setdefault(student, []):
                self.versions[student].append(version)

    def publish(self):
        self.on_page = {student: own[-1].text for student, own in self.versions.items()}

    def total(self, student):
        newest = self.versions[student][-1]
        _, mark, *given_for = self.typed.get(student, (None, None))
        is_good = given_for == [newest.text, self.maximum]
        return str(20 - 3 * newest.worse + mark) if is_good else ""


class Term:
    """Does each thing both to a real marks folder and to the model."""

    def __init__(self, seed, path, monkeypatch):
        self.chance, self.path, self.monkeypatch = random.Random(seed), path, monkeypatch
        self.model, self.out = Model(), path / "out"
        self.serial, self.maximum, self.wording = 0, 3, ""
        self.uploaded, self.sources, self.unseen = {}, [], set()
        (path / "export.csv").write_text(EXPORT)

    def version(self):
        self.serial += 1
        return Version(
            self.serial, self.chance.choice(["Thick.", "Thin."]), self.chance.random() < 0.5
        )

    def upload(self):
        self.uploaded[self.chance.choice(list(STUDENTS))] = self.version()
        self.download()

    def download(self):
        self.sources.append((dict(self.uploaded), True))
        self.run(*self.sources[-1])

    def email(self):
        self.sources.append(({self.chance.choice(list(STUDENTS)): self.version()}, False))
        self.run(*self.sources[-1])

    def old_zip(self):
        self.run(*self.chance.choice(self.sources))

    def move(self):
        self.out = shutil.move(self.out, self.path / f"out-{self.chance.random()}")

    def reword(self):
        self.wording += " Be brief."

    def change_maximum(self):
        self.maximum = self.chance.choice([3, 6])

    def type_mark(self):
        # One cell changed twice with no run between is one change, or none.
        if students := sorted(self.model.on_page.keys() - self.unseen):
            student = self.chance.choice(students)
            cell, before, *_ = self.model.typed.get(student, ("", None))
            mark = self.chance.randint(0, 3)
            cell = f"{cell} ok" if mark == before else str(mark)
            type_in(
                self.out, f"student{student}", who_decides=cell, general_slope=0, two_best_lines=0
            )
            self.model.typed[student] = (
                cell,
                mark,
                self.model.on_page[student],
                self.model.in_heading,
            )
            self.unseen.add(student)

    def homework(self):
        notebook = Notebook()
        notebook.cell("who_decides")["metadata"]["nbgrader"]["points"] = self.maximum
        notebook.cells[notebook.cells.index(notebook.cell("who_decides")) - 1]["source"] += (
            f"\n\n{self.wording}"
        )
        return notebook.save(self.path / "mine" / "hw1.ipynb")

    def run(self, handed_in, from_canvas, may_stop=True):
        files = {
            f"student{s}_{STUDENTS[s]}_{(500 + v.serial) * from_canvas}_hw1.ipynb": work(
                s, worse=v.worse
            )
            .set("who_decides", v.text)
            .add(f"# saved {v.serial}", "data")
            for s, v in handed_in.items()
        }
        if self.chance.random() < 0.3:  # the same notebooks, in other company
            files |= {name.replace(".ipynb", ".png"): self.chance.randbytes(4) for name in files}
        source = save_zip(self.path / self.chance.choice(["dl.zip", "dl (1).zip", "a.zip"]), files)
        command = source, self.out, "--gradebook", self.path / "export.csv"
        reached = len(STOPS)
        with self.monkeypatch.context() as patch:
            if may_stop and self.chance.random() < 0.35:
                # A download that never came in would, if graded later, rightly count as older.
                is_new = any(v not in self.model.versions.get(s, []) for s, v in handed_in.items())
                reached = self.chance.randrange(1 if is_new else 0, len(STOPS))
                patch.setattr(*STOPS[reached], interrupt)
            try:
                rows = grade(*command, homework=self.homework())
                reached = len(STOPS)
            except SystemExit as stop:
                if stop.code != 130:
                    raise
        if reached > 0:
            self.model.receive(handed_in)
            self.model.maximum = self.maximum
        if reached > 2:
            self.unseen.clear()
        if reached > 3:
            self.model.in_heading = self.maximum
        if reached > 4:
            self.model.publish()
        if reached == len(STOPS):
            self.check(rows)

    def check(self, rows):
        expected = {f"student{s}": self.model.total(s) for s in self.model.versions}
        assert {name: row["total"] for name, row in rows.items()} == expected
        to_import = {
            line["Student"]: line["hw1 (6)"] for line in read_csv(self.out / "gradebook.csv")
        }
        assert to_import == {name: total for name, total in expected.items() if total}
        for student, (cell, *_) in self.model.typed.items():
            line = sheet(self.out)[f"student{student}"]
            assert line[f"who_decides (out of {self.maximum})"] == cell


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("seed", range(6))
def test_the_marks_are_the_models(seed, tmp_path, monkeypatch):
    fake_judge(monkeypatch)
    monkeypatch.setattr(rebuild, "write_reports", write_empty_pages)
    term = Term(seed, tmp_path, monkeypatch)
    term.upload()
    events = [term.upload, term.download, term.email, term.old_zip, term.type_mark] * 3
    events += [term.type_mark] * 4 + [term.move, term.reword, term.change_maximum]
    for _ in range(40):
        term.chance.choice(events)()
    term.run(*term.sources[0], may_stop=False)


def write_empty_pages(assignment, rows, out):
    (out / "feedback").mkdir(exist_ok=True)
    for row in rows:
        (out / row.page).touch()
    return []
