"""The teacher's solution is the key: editions, made as a teacher makes them in JupyterLab."""

import copy
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import mistune
import nbformat
import numpy as np
import pytest

import linreg_lib as lr
from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.running.runner import judge
from linreg_cli.homework.submissions.written import Handout
from linreg_lib.samples import your_sample
from linreg_lib.support.bundled import DATA
from tests.homework.classroom import Notebook, grade, linreg, needs_sandbox
from tests.homework.teacher import asking, filled, function, hidden, solved

GUIDE = (Path(__file__).parents[2] / "docs" / "assignments.md").read_text(encoding="utf-8")
RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from linreg_lib.checks import Result

shell, said = InteractiveShell.instance(), {}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        ran = shell.run_cell("".join(cell["source"]))
        ran.raise_error()
        if isinstance(ran.result, Result):
            said[ran.result.name] = ran.result.message
json.dump(said, open("said.json", "w"))
"""


def self_checks(notebook, folder):
    """Run a notebook from top to bottom in IPython, and return what each check said last."""
    path = notebook.save(folder / "running.json")
    ran = subprocess.run([sys.executable, "-c", RUN_CELLS, path], cwd=folder, capture_output=True)
    assert ran.returncode == 0, ran.stdout.decode()[-2000:] + ran.stderr.decode()
    return json.loads((folder / "said.json").read_text())


def guides_edition(folder):
    """Make each edit that the guide lists, and paste each cell that it shows."""
    part = GUIDE.split("## A private edition")[1].split("\n## ")[0]
    notebook = Notebook()
    for name, old, new in re.findall(r"(?m)^\| `(\w+)` \| `(.+?)` \| `(.+?)` \|", part):
        notebook.replace(name, old, new)
    for kind, source in re.findall(r"(?ms)^```(markdown|py)\n(.*?)\n```", part):
        notebook.add(source, kind="code" if kind == "py" else kind)
    path = notebook.save(folder / "private" / "hw1.ipynb")
    shutil.copy(DATA / "black_cherry.csv", path.with_name("cherries.csv"))
    return path


@needs_sandbox
def test_the_guides_private_edition(tmp_path, capsys):
    mine = guides_edition(tmp_path)
    linreg("assign", mine, "--out", tmp_path / "handout")
    assert re.findall(r"(?ms)^```text\n(.*?)\n```", GUIDE)[0] in capsys.readouterr().out
    assert {path.name for path in (tmp_path / "handout").iterdir()} == {"hw1.ipynb", "cherries.csv"}
    text = (tmp_path / "handout" / "hw1.ipynb").read_text(encoding="utf-8")
    for secret in ("25 * x", "x**5", "np.sqrt", "SOLUTION", "assert", "Rubric", "fit_line(cherr"):
        assert secret not in text

    trees, cherries = your_sample("rainforest", "ada"), lr.load("black_cherry", y="volume_m3")
    errors = [25 * x - y for x, y in zip(trees.x, trees.y, strict=True)]
    scores = sum(e * e for e in errors) / 60, sum(map(abs, errors)) / 30
    volume = np.polyval(np.polyfit(cherries.x, cherries.y, 1), 40)
    ada = filled(
        json.loads(text),
        {
            "student_id": 'student_id = "Ada"',
            "rule_scores": f"rule_scores = {scores[0]:.4g}, {scores[1]:.4g}",
            "fit_square": "def fit_square(x, y):\n    return y @ x**2.5 / sum(x**5)",
            "volume_at_40": f"volume_at_40 = {volume:.4g}",
            "typical_miss": "def typical_miss(t, x, y):\n    return (2 * lr.cost(t, x, y)) ** 0.5",
            "change_units": "def change_units(t, a, b):\n    return t[0] * b, t[1] * b * a",
        },
    )
    said = self_checks(ada, tmp_path / "handout")
    assert [name for name in said if "✗" in said[name]] == ["change_units"]
    changed = ("rule_scores", "fit_square", "volume_at_40", "typical_miss")
    assert all("answer given" in said[name] for name in changed)
    assert "not attempted" in said["small_tree_masses"]

    ada.save(tmp_path / "class" / "ada.ipynb")
    Notebook("bo").save(tmp_path / "class" / "published.ipynb")
    rows = grade(tmp_path / "class", tmp_path / "marks", homework=mine)
    assert "practice sample" not in capsys.readouterr().out
    assert [rows["ada"][name] for name in changed] == ["2", "2", "1", "2"]
    assert [rows["published"][name] for name in (*changed, "small_tree_masses")] == ["0"] * 5
    assert rows["published"]["auto_total"] == "14"
    assert "question_15_which_is_safer" in rows["ada"]
    page = (tmp_path / "marks" / "feedback" / "ada.html").read_text(encoding="utf-8")
    assert "Your slope grows when the x values grow" in page


@needs_sandbox
def test_changed_data_change_every_personal_answer_and_no_function(tmp_path, mark):
    rows = [f"{d},{w},0" for d, w in zip(range(5, 65), np.arange(60) ** 1.7 + 3, strict=True)]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "oaks.csv").write_text("\n".join(["girth,wood,plot", *rows]))
    mine = '"data/oaks.csv", student_id, x="girth", y="wood"'
    edition = Notebook().replace("data", '"rainforest", student_id', mine)
    assignment = load(str(edition.save(tmp_path / "mine.ipynb")))
    keyed = [question.name for question in assignment.questions if question.is_teachers_own]
    assert keyed == ["rule_scores", "small_tree_masses", "two_diameters"]
    assert list(assignment.files) == ["data/oaks.csv"]

    code = "rule_scores = np.mean((20 * x - y) ** 2) / 2, np.mean(abs(20 * x - y))"
    assert mark(edition, "rule_scores", code)
    assert not mark(
        edition, "rule_scores", f"x, y = (t := your_sample('rainforest', 's1')).x, t.y\n{code}"
    )
    theirs = f"rule_scores = {assignment.own_numbers('s1')['rule_scores']}"
    assert mark(edition, "rule_scores", theirs)
    assert not mark(edition, "rule_scores", theirs, student="s2")


CHANGES = {
    "a third parameter": (
        "curve_gradient",
        function(
            "curve_gradient(theta, x, y)",
            "e = theta[0] + theta[1] * x + theta[2] * x**2 - y\n"
            "    return [np.mean(e * x**k) for k in range(3)]",
        )
        + hidden(
            "curve_gradient([1.5, 2, -3], [1, 2, 7], [4, 1, 9])",
            "curve_gradient([0.5, -1, 2], [3, -2, 5, 4], [2, 8, 1, 3])",
        ),
        "def curve_gradient(t, x, y):\n    A = np.vander(x, 3, True)\n"
        "    return A.T @ (A @ t - y) / len(x)",
    ),
    "only for positive data": (
        "fit_square",
        function("fit_square(x, y)", "return np.mean(np.log(y) - 2 * np.log(x))"),
        "def fit_square(x, y):\n    return np.log(np.prod((y / x**2) ** (1 / len(x))))",
    ),
    "only for large data": (
        "fit_square",
        function(
            "fit_square(x, y)",
            "k = (x < 4000) | (x == min(x)); return np.sum(x[k]**2 * y[k]) / np.sum(x[k]**4)",
        )
        + hidden(
            "fit_square([3, 4000.0, 8], [2, 9, 5])",
            "fit_square([3999.5, 2, 5000.0], [7, 9, 5])",
            "fit_square([6000.0, 4500.0, 9000.0], [7, 9, 5])",
        ),
        "def fit_square(x, y):\n    k = x <= max(3999.999, x.min())\n"
        "    return np.polyfit([*x[k]**2, *-x[k]**2], [*y[k], *-y[k]], 1)[0]",
    ),
    "by the library": (
        "fit_square",
        function("fit_square(x, y)", "return lr.fit_slope(x**3, y)"),
        "def fit_square(x, y):\n    return lr.fit_slope(x * x * x, y)",
    ),
    "another letter": (
        "tree_on_the_line",
        solved('tree_on_the_line = {"b", "d"}'),
        'tree_on_the_line = "D, B"',
    ),
    "fewer numbers": (
        "two_diameters",
        solved("line = lr.fit_line(y, x)\ntwo_diameters = lr.predict(line, 900)\nprint(line)"),
        "two_diameters = np.polyval(np.polyfit(y, x, 1), 900)",
    ),
}


@needs_sandbox
@pytest.mark.parametrize(("name", "solution", "right"), CHANGES.values(), ids=CHANGES)
def test_a_changed_solution_earns_the_mark_and_the_published_one_does_not(
    mark, name, solution, right
):
    edition = Notebook().set(name, solution)
    assert mark(edition, name, right).passed
    assert mark(edition, name, Notebook().cell(name)["source"]).status == "wrong"


NEW = {
    "a function of columns": (
        function("new(guess, truth)", "return np.mean(np.abs(guess - truth))")
        + hidden("new([1, 5, 2], [3, 4, 9])", "new(20 * x, truth=y)"),
        "def new(a, b):\n    return sum(abs(p - q) for p, q in zip(a, b)) / len(a)",
        "def new(a, b):\n    return abs(np.mean(a - b))",
    ),
    "a function of a matrix": (
        function("new(X, y)", "return np.linalg.solve(X.T @ X, X.T @ y)")
        + hidden("new([[1, 2], [1, 5], [1, 7]], [3, 4, 9])", "new([[2, 1], [0, 3]], [1, 8])"),
        "def new(X, y):\n    return np.linalg.lstsq(X, y)[0]",
        "def new(X, y):\n    return X.T @ y",
    ),
    "a loop": (
        solved(
            "_heavy = []\nfor mass in y:\n    if mass > 100:\n"
            "        _heavy.append(mass)\nnew = len(_heavy)"
        ),
        "new = np.sum(y > 100)",
        "new = np.sum(y > 100) + 1",
    ),
    "a word": (solved('new = "diverges"'), 'new = " Diverges"', 'new = "converges"'),
    "a letter": (solved('new = "b"'), 'new = "(B)"', 'new = "a"'),
}


@needs_sandbox
@pytest.mark.parametrize(("solution", "right", "wrong"), NEW.values(), ids=NEW)
def test_a_typed_question_is_marked_by_its_solution(mark, solution, right, wrong):
    edition = asking("### Question 13: More [2 marks]\n\nGive `new`.", solution)
    assert mark(edition, "new", right).passed
    assert mark(edition, "new", wrong).status == "wrong"


@pytest.mark.parametrize("renamed_in_check", [0, 1, 2, 4])
@pytest.mark.parametrize("above", [False, True])
def test_copied_cells_make_a_question_of_their_own(tmp_path, renamed_in_check, above):
    notebook = Notebook()
    first = notebook.cells.index(notebook.cell("rule_scores")) - 1
    text, answer, check = pasted = copy.deepcopy(notebook.cells[first : first + 3])
    text["source"] = "### Question 1b: A steeper rule"
    answer["source"] = answer["source"].replace("rule_scores", "steeper").replace("20", "30")
    check["source"] = check["source"].replace("rule_scores", "steeper", renamed_in_check)
    place = first if above else first + 3
    notebook.cells[place:place] = pasted
    assignment = load(str(notebook.save(tmp_path / "mine.ipynb")))
    found = {(q.name, q.title, q.points, q.is_teachers_own) for q in assignment.questions[:2]}
    assert found == {
        ("rule_scores", "Question 1: A rule of thumb", 2, False),
        ("steeper", "Question 1b: A steeper rule", 2, True),
    }
    cells = assignment.handout_cells()
    assert 'lr.check("steeper", steeper)' in [cell.source for cell in cells]
    ids = [cell.grade_id for cell in cells if cell.grade_id]
    assert len(ids) == len(set(ids))


def test_a_question_typed_between_another_and_its_check_takes_neither_ones_points(tmp_path):
    notebook = Notebook().add(solved("new = x.max()"), "fit_square")
    notebook.add("### Question 4b: The thickest (5 points)", "fit_square", kind="markdown")
    questions = load(str(notebook.save(tmp_path / "mine.ipynb"))).questions[2:4]
    assert [(q.name, q.points, q.title[:11]) for q in questions] == [
        ("fit_square", 2, "Question 4:"),
        ("new", 5, "Question 4b"),
    ]


def test_the_teacher_can_run_their_edition_to_the_end(tmp_path):
    said = self_checks(Notebook().replace("rule_scores", "20 * x", "25 * x"), tmp_path)
    assert "✓" in said["two_diameters"]


@needs_sandbox
def test_the_key_gets_the_id_as_the_students_own_code_did(mark):
    edition = Notebook().add("z = np.random.default_rng(list(student_id.encode())).normal(size=9)")
    edition.add("### Question 13 (1 point)", kind="markdown").add(solved("new = np.mean(z)"))
    assert mark(edition, "new", "new = sum(z) / 9", student="AB 12")


@needs_sandbox
def test_data_that_change_down_the_page_are_protected_where_they_stand(sandbox, tmp_path):
    edition = Notebook().add("x, y = lr.load('galton').x, lr.load('galton').y")
    assignment = load(str(edition.save(tmp_path / "mine.ipynb")))
    cells = read_cells(bytes(edition.add("y = 2 * y", "data")))
    assert all(judge(assignment, cells, sandbox, 20).results.values())


@needs_sandbox
@pytest.mark.parametrize(
    ("seeding", "rng"),
    [("rng = np.random.default_rng(3)", "rng"), ("np.random.seed(3)", "np.random")],
)
def test_earlier_random_draws_bear_on_the_key(mark, seeding, rng):
    edition = asking("### Q (2 points)", solved("level = np.mean(second)"))
    edition.add(f"{seeding}\nfirst = {rng}.normal(size=5)\nsecond = {rng}.normal(size=9)", "data")
    assert mark(edition, "level", "level = sum(second) / 9")


@needs_sandbox
def test_a_helper_that_the_teacher_changed_is_not_held_to_the_published_one(mark):
    cubed = "def fit_square(x, y):\n    return x**3 @ y / sum(x**6)"
    edition = Notebook().set("fit_square", solved(cubed))
    wrong = f"{cubed}\ndef fit_curve(x, y):\n    return 0, fit_square(x, y)"
    assert mark(edition, "fit_curve", wrong).mistake != "earlier_exercise"


@needs_sandbox
def test_an_assignment_can_be_typed_into_a_new_notebook(tmp_path):
    (tmp_path / "oaks.csv").write_text("girth,mass\n1,2\n2,5\n4,7\n")
    notebook = Notebook()
    notebook.cells.clear()
    notebook.add("# Week 3 (3 points)", kind="markdown")
    notebook.add("import pandas as pd\n\noaks = pd.read_csv('oaks.csv')\noaks.head()")
    notebook.add("**Question 1 – 3 pts**\n\nSet `ratio`.", kind="markdown")
    notebook.add(solved("total = oaks.mass.sum()\nratio = total / oaks.girth.sum()\nratio"))
    linreg("assign", notebook.save(tmp_path / "week3.ipynb"), "--out", tmp_path / "out")
    handout = json.loads((tmp_path / "out" / "week3.ipynb").read_text(encoding="utf-8"))
    nbformat.validate(handout)
    assert "total" not in json.dumps(handout)
    student = filled(handout, {"ratio": "ratio = 14 / 7"})
    assert "answer given" in self_checks(student, tmp_path / "out")["ratio"]
    student.save(tmp_path / "class" / "ada.ipynb")
    rows = grade(tmp_path / "class", tmp_path / "marks", homework=tmp_path / "week3.ipynb")
    assert rows["ada"]["total"] == "3"


def test_a_heading_sets_the_points_and_a_written_question_can_be_copied_or_typed(tmp_path):
    notebook = Notebook()
    for cell in notebook.cells:
        cell["source"] = cell["source"].replace("A square law\n", "A square law (1.5 points)\n")
    notebook.add("### Question 13: Again (written)", kind="markdown")
    notebook.cells.append(copy.deepcopy(notebook.cell("who_decides")))
    notebook.add(f"### Question 14: Why? (2 points)\n\nSay.\n\n{solved('SECRET')}", kind="markdown")
    assignment = load(str(notebook.save(tmp_path / "mine.ipynb")))
    square = assignment.questions[2]
    assert (square.title, square.points, square.is_teachers_own) == (
        "Question 4: A square law",
        1.5,
        False,
    )
    assert [(w.name, w.points, w.title) for w in assignment.written[3:]] == [
        ("question_13_again", 3, "Question 13: Again"),
        ("question_14_why", 2, "Question 14: Why?"),
    ]
    assert assignment.written[4].rubric.strip() == "SECRET"
    assert "SECRET" not in json.dumps(assignment.handout)


def test_a_solution_that_is_only_reworded_keeps_the_courses_check(tmp_path):
    notebook = Notebook().replace("fit_square", "np.sum(x**4)", "np.dot(x**2, x**2)")
    notebook.replace("rule_scores", "20 * x - y", "y - x * 20.0")
    assert not any(
        q.is_teachers_own for q in load(str(notebook.save(tmp_path / "mine.ipynb"))).questions
    )


@needs_sandbox
def test_new_options_do_not_get_the_old_ones_reasons(mark):
    edition = Notebook()
    assert (
        "partial derivatives" in mark(edition, "tree_on_the_line", 'tree_on_the_line = "b"').reason
    )
    for cell in edition.cells:
        cell["source"] = cell["source"].replace("The best line tilts", "The intercept doubles")
    edition.replace("tree_on_the_line", '"ac"', '{"a", "c"}')
    assert mark(edition, "tree_on_the_line", 'tree_on_the_line = "b"').reason.strip() == "Not (b)."


@needs_sandbox
@pytest.mark.parametrize(
    "tries",
    [
        "for c in 'abcd':\n    if lr.check('new', c).passed:\n        new = c",
        "del marked_later\nfor c in 'abcd':\n    if lr.check('new', c):\n        new = c",
        "\n".join(f"new = '{c}'\nlr.check('new', new)" for c in "abcd"),
        "new = 'a'\n" + "\n".join(f"lr.check('new', '{c}')" for c in "abcd"),
    ],
)
def test_trying_every_letter_earns_nothing(mark, tries):
    assert not mark(asking("### Question 13 (1 point)", solved('new = "b"')), "new", tries)


@pytest.mark.parametrize(
    ("homework", "answer"), [("hw1", "small_tree_masses"), ("hw2", "huber_gradient")]
)
def test_the_page_carries_on_when_an_answer_borrows_x_and_y(tmp_path, homework, answer):
    notebook = Notebook("ada", homework).set(answer, "{}\nx, y = 8, 20")
    assert all("✓" in message for message in self_checks(notebook, tmp_path).values())


def test_plain_text_working_has_a_place_where_markdown_leaves_it_alone():
    assignment = load("hw1")
    cells = assignment.handout_cells()
    assert Handout(assignment).answers(cells) == {}
    place, working = assignment.written[0].cell, "a = sum(x**2)\nb = sum(x*y) / sum(x**2)"
    typed = re.sub("Put plain-text.*", working, cells[place].source)
    cells[place] = replace(cells[place], source=typed)
    for text in (typed, Handout(assignment).answers(cells)["general_slope"]):
        assert f"{working}\n</code></pre>" in mistune.html(text)


@needs_sandbox
def test_work_on_one_edition_is_not_quietly_graded_by_another(tmp_path):
    mine = Notebook().replace("rule_scores", "20 * x", "25 * x").save(tmp_path / "hw1.ipynb")
    for name, edition in {"private": str(mine), "stock": "hw1"}.items():
        work = filled(load(edition).handout, {"student_id": f"student_id = {name!r}"})
        work.save(tmp_path / "class" / f"{name}.ipynb")
    rows = grade(tmp_path / "class", tmp_path / "by_name")
    assert (rows["private"]["auto_total"], rows["stock"]["auto_total"]) == ("", "0")
    assert "a private edition of hw1" in rows["private"]["note"]
    rows = grade(tmp_path / "class", tmp_path / "by_path", homework=mine)
    assert ["this edition's handout" in row["note"] for row in rows.values()] == [False, True]


def test_a_stock_handout_says_the_same_of_every_choice(tmp_path):
    def said(letters):
        handout = filled(
            load("hw1").handout, {"tree_on_the_line": f"tree_on_the_line = {letters!r}"}
        )
        return self_checks(handout, tmp_path)["tree_on_the_line"]

    assert said("ac") == said("b") != said("...")


@pytest.mark.parametrize(
    ("edition", "message"),
    [
        (asking("### Question 13: Free", solved("new = 1")), "earns no points"),
        (asking("### Question 13 (2 points)", "new = 1  # with no markers"), "but no solution"),
        (Notebook().add(solved("new = 1"), "fit_square"), "earns no points"),
        (asking("### Two (2 points)\n`a` and `b`", solved("a = 1\nb = 2")), "this sets a, b"),
        (asking("### Q (2 points)", solved("new = nothing")), "fails with NameError"),
        (asking("### Q (2 points)", solved("new = {'a': 1}")), "a value of type dict"),
        (asking("### Q (2 points)", solved("new = 1 / int(x[0] < 20)")), "For the id '2027"),
        (asking("### Q (2 points)", function("new(x)", "return 1")), "no example calls"),
        (asking("### Q (2 points)", solved("new = np.random.rand()")), "seed any random"),
        (asking("### Q (2 points)", solved("new = np.loadtxt('key.txt')")), "Only your solution"),
        (asking("### Q (2 points)", solved("new = open('key' + '.txt').read()")), "in one piece"),
        (Notebook().add("np.loadtxt('../beside/key.txt')"), "Put the file beside"),
        (Notebook().set("rule_scores", solved("rule_scores = (14808, 142.3)")), "is typed in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_edition_that_could_not_be_marked_is_refused(tmp_path, edition, message):
    mine = edition.save(tmp_path / "beside" / "mine.ipynb")
    mine.with_name("key.txt").write_text("42")
    with pytest.raises(SystemExit, match=message):
        linreg("assign", mine, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
