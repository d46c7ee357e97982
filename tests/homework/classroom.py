"""Notebooks as students hand them in, and the commands that a teacher types."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from linreg_cli.homework.sandbox import bubblewrap
from linreg_cli.main import main
from linreg_lib.support.bundled import SOLUTIONS

needs_sandbox = pytest.mark.skipif(
    not bubblewrap.is_available(), reason="bubblewrap is not installed, or may not run here"
)

HW1_POINTS = {
    "rule_scores": 2,
    "change_units": 2,
    "fit_square": 2,
    "small_tree_masses": 2,
    "fit_weighted_slope": 3,
    "curve_gradient": 3,
    "fit_curve": 3,
    "tree_on_the_line": 1,
    "two_diameters": 2,
}


class Notebook:
    """A solved assignment to edit. Cells are named by their nbgrader ids, and edits chain."""

    def __init__(self, student_id="example", homework="hw1"):
        self.json = json.loads((SOLUTIONS / f"{homework}.ipynb").read_bytes())
        self.cells = self.json["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        self.replace("student_id", '"example"', repr(student_id))

    def cell(self, name):
        return next(
            c for c in self.cells if c["metadata"].get("nbgrader", {}).get("grade_id") == name
        )

    def set(self, name, source):
        """`{}` in `source` stands for what the cell holds now."""
        self.cell(name)["source"] = source.replace("{}", self.cell(name)["source"])
        return self

    def replace(self, name, old, new):
        assert old in self.cell(name)["source"]
        self.cell(name)["source"] = self.cell(name)["source"].replace(old, new)
        return self

    def add(self, source, after=None, kind="code", **nbgrader):
        cell = {
            "cell_type": kind,
            "id": f"added-{len(self.cells)}",
            "source": source,
            "metadata": {},
        }
        if kind == "code":
            cell |= {"outputs": [], "execution_count": None}
        if nbgrader:
            roles = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
            cell["metadata"]["nbgrader"] = roles | nbgrader
        place = self.cells.index(self.cell(after)) + 1 if after else len(self.cells)
        self.cells.insert(place, cell)
        return self

    def drop(self, *names):
        for name in names:
            self.cells.remove(self.cell(name))
        return self

    def edit(self, change):
        change(self)
        return self

    def __bytes__(self):
        return json.dumps(self.json).encode()

    def save(self, path):
        return save(path, self)


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(content))
    return path


def save_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return path


def linreg(*words):
    main([str(word) for word in words])


def grade(submissions, out, *options, homework="hw1"):
    """Grade, and return the rows of grades.csv by student."""
    linreg("grade", homework, submissions, "--out", out, *options)
    return {row["student"]: row for row in read_csv(Path(out) / "grades.csv")}


def read_csv(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def lost(row):
    """Return the questions of hw1 on which a graded row is short of full marks."""
    assert row["status"] == "graded", row["note"]
    return {name for name, points in HW1_POINTS.items() if float(row[name]) != points}
