"""The same notebooks under plain nbgrader, whose real kernel must agree with our runner."""

import os
import shutil
import subprocess
import sys

import pytest
from nbgrader.api import Gradebook

from linreg_lib.support.bundled import SOLUTIONS
from tests.homework.classroom import Notebook, grade, needs_sandbox

SLIPS = {
    "hw1": ("fit_weighted_slope", "w * x**2", "x**2"),
    "hw2": ("destination", "(1 - r)", "(1 + r)"),
}


@needs_sandbox
@pytest.mark.parametrize("homework", SLIPS)
def test_nbgrader_gives_the_same_marks(tmp_path, monkeypatch, homework):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)  # for alembic
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")

    def nbgrader(command):
        words = [sys.executable, "-m", "nbgrader", command, homework]
        limit = ["--Execute.timeout=300"] * (command == "autograde")
        done = subprocess.run(words + limit, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def handed_in(student):
        return tmp_path / "submitted" / student / homework / f"{homework}.ipynb"

    shutil.copytree(
        SOLUTIONS,
        tmp_path / "source" / homework,
        ignore=lambda _, names: set(names) - {f"{homework}.ipynb"},
    )
    nbgrader("generate_assignment")
    shutil.copytree(tmp_path / "release", tmp_path / "submitted" / "untouched")
    Notebook("one", homework).save(handed_in("right"))
    Notebook("two", homework).replace(*SLIPS[homework]).save(handed_in("slip"))
    nbgrader("autograde")

    ours = grade(tmp_path / "submitted", tmp_path / "out", homework=homework)
    assert (ours["right"]["auto_total"], ours["untouched"]["auto_total"]) == ("20", "0")
    assert ours["slip"][SLIPS[homework][0]] == "0"
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db") as book:
        for student, row in ours.items():
            grades = book.find_submission_notebook(homework, homework, student).grades
            theirs = {
                g.name.removesuffix("_check"): g.score for g in grades if g.name.endswith("_check")
            }
            assert theirs == {name: float(row[name]) for name in theirs}
            assert sum(theirs.values()) == float(row["auto_total"])
