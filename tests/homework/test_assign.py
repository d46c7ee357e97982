"""Handing out our assignments, and the teacher's own edits of them."""

import json
import os
import subprocess
import sys

import pytest

from tests.homework.classroom import Notebook, grade, linreg, needs_sandbox

OWN_ANSWER = (
    "def spread(x):\n    ### BEGIN SOLUTION\n    return x.max() - x.min()\n    ### END SOLUTION"
)
OWN_TEST = """### BEGIN HIDDEN TESTS
from linreg_lib.checks import Function, register
register(Function("spread", lambda x: np.ptp(x), lambda rng, m: (rng.integers(1, 50, m),)))
assert lr.check(spread).passed
### END HIDDEN TESTS"""


def with_test(source):
    notebook = Notebook().add(OWN_ANSWER, solution=True, grade_id="spread")
    return notebook.add(source, grade=True, grade_id="spread_check", points=5)


@needs_sandbox
@pytest.mark.parametrize("homework", ["hw1", "hw2"])
def test_the_solved_notebook_earns_everything_and_the_handout_nothing(tmp_path, homework):
    linreg("assign", homework, "--out", tmp_path / "class")
    Notebook(homework=homework).save(tmp_path / "class" / "solved.ipynb")
    rows = grade(tmp_path / "class", tmp_path / "out", homework=homework)
    assert (rows["solved"]["auto_total"], rows[homework]["auto_total"]) == ("20", "0")
    assert "the one in the solutions" in rows["solved"]["note"]


def test_nothing_of_a_solution_is_handed_out(tmp_path):
    notebook = Notebook().add(
        "Task.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===", kind="markdown"
    )
    notebook.json["metadata"]["widgets"] = {"state": "SECRET"}
    notebook.cell("fit_square")["metadata"]["earlier"] = "SECRET"
    notebook.cell("data")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "SECRET"}
    ]
    notebook.set("who_decides", "![](attachment:a.png)")
    notebook.cell("who_decides")["attachments"] = {"a.png": {"image/png": "SECRET"}}
    linreg("assign", notebook.save(tmp_path / "mine.ipynb"), "--out", tmp_path / "out")
    handout = (tmp_path / "out" / "mine.ipynb").read_text(encoding="utf-8")
    for secret in ("SECRET", "Rubric", "Model answer", "x**4", "SOLUTION", "assert", "_mass_line"):
        assert secret not in handout
    sources = ["".join(cell["source"]) for cell in json.loads(handout)["cells"]]
    assert "two_diameters = ...  # replace the dots with your answer" in sources
    assert 'tree_on_the_line = "..."  # replace the dots with your answer' in sources


def test_a_handout_is_replaced_but_work_is_not(tmp_path):
    linreg("assign", "hw1", "--out", tmp_path)
    linreg("assign", "hw1", "--out", tmp_path)
    solved = Notebook().save(tmp_path / "hw1.ipynb")
    with pytest.raises(SystemExit, match="may have work in it"):
        linreg("assign", solved, "--out", tmp_path)
    assert solved.read_bytes() == bytes(Notebook())


@needs_sandbox
def test_an_edited_assignment_grades_as_edited(tmp_path):
    def edited():
        notebook = with_test(OWN_TEST).drop("fit_curve", "fit_curve_check", "who_decides")
        notebook.cell("fit_square_check")["metadata"]["nbgrader"]["points"] = 0.5
        return notebook

    mine = edited().save(tmp_path / "week3.ipynb")
    linreg("assign", mine, "--out", tmp_path / "class")
    assert "ptp" not in (tmp_path / "class" / "week3.ipynb").read_text(encoding="utf-8")
    edited().save(tmp_path / "class" / "right.ipynb")
    edited().replace("spread", " - x.min()", "").save(tmp_path / "class" / "wrong.ipynb")
    rows = grade(tmp_path / "class", tmp_path / "out", homework=mine)
    totals = {name: row["auto_total"] for name, row in rows.items()}
    assert totals == {"right": "20.5", "wrong": "15.5", "week3": "0"}
    assert {"fit_curve", "who_decides"}.isdisjoint(rows["right"])


@pytest.mark.parametrize(
    ("notebook", "message"),
    [
        (with_test("assert spread(np.array([1, 4])) == 3"), "an assert would run beside"),
        (
            Notebook().set("fit_square_check", "assert fit_square(x, y) > 0\n{}"),
            "test nothing else",
        ),
        (with_test(OWN_TEST.replace("### ", "# ").replace(" HIDDEN TESTS", "")), "shows students"),
        (Notebook().replace("fit_square", "BEGIN SOLUTION", "Begin solution"), "in capitals"),
        (Notebook().replace("fit_square", "### BEGIN SOLUTION", ""), "do not pair up"),
        (Notebook().replace("fit_square", "### END SOLUTION", ""), "no END SOLUTION"),
        (Notebook().add("lr.check(fit_square)"), "has no points"),
        (
            Notebook().add("lr.check(fit_square)", grade=True, grade_id="again", points=1),
            "is taken",
        ),
        (Notebook().drop("fit_square"), "never sets `fit_square`"),
        (with_test(OWN_TEST.replace("np.ptp", "np.max")), "do not earn full marks"),
        (Notebook().add('tree_on_the_line = "ac"'), "still hold the answer to tree_on_the_line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_not_grade_rightly_is_refused(tmp_path, notebook, message):
    with pytest.raises(SystemExit, match=message):
        linreg("assign", notebook.save(tmp_path / "mine.ipynb"), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_without_the_teachers_packages_checks_work_and_commands_say_what_to_install(tmp_path):
    code = (
        "import sys; sys.modules['psutil'] = None\n"
        "import linreg_lib as lr, linreg_cli.main\n"
        "assert lr.check('tree_on_the_line', 'ac').passed\n"
        "linreg_cli.main.main(['assign', 'hw1', '--out', sys.argv[1]])"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    assert done.stderr.startswith("linreg: `linreg assign` needs the teacher's packages")


def test_reading_an_assignment_imports_nothing_slow():
    code = (
        "import sys, linreg_cli.homework.grade\n"
        "from linreg_cli.homework.editions.assignment import load\n"
        "print(load('hw1').questions[2].title)\n"
        "print({'nbgrader', 'nbformat', 'IPython', 'matplotlib'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["Question 4: A square law", "set()"]


@needs_sandbox
def test_a_name_that_the_terminal_cannot_show_does_not_stop_grading(tmp_path):
    Notebook("a1").save(tmp_path / "in" / "Łucja.ipynb")
    command = "import linreg_cli.main as m; m.main(['grade', 'hw1', 'in'])"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, "-c", command], cwd=tmp_path, env=environment, check=True)
    assert "Łucja" in (tmp_path / "hw1-marks/grades.csv").read_text(encoding="utf-8")
