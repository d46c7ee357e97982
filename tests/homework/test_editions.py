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
from linreg_cli.homework.sandbox.server import Sandbox
from linreg_cli.homework.submissions.written import Handout
from linreg_lib.samples import your_sample
from linreg_lib.support.bundled import DATA
from tests.homework.classroom import Notebook, grade, linreg, needs_sandbox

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


def solved(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def function(head, body):
    return f"def {head}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def asking(heading, code):
    return Notebook().add(heading, kind="markdown").add(code)


def filled(handout, answers):
    """Return a student's copy of a handout, with code in place of the stubs that start so."""
    notebook = Notebook()
    notebook.json = copy.deepcopy(handout)
    notebook.cells = notebook.json["cells"]
    for start, code in answers.items():
        (cell,) = [c for c in notebook.cells if re.match(rf"(def )?{start}\b", c["source"])]
        cell["source"] = code
    return notebook


def self_checks(notebook, folder):
    """Run a notebook from top to bottom in IPython, and return what each check said last."""
    path = notebook.save(folder / "running.json")
    ran = subprocess.run([sys.executable, "-c", RUN_CELLS, path], cwd=folder, capture_output=True)
    assert ran.returncode == 0, ran.stdout.decode()[-2000:] + ran.stderr.decode()
    return json.loads((folder / "said.json").read_text())


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as box:
        yield box


@pytest.fixture
def mark(sandbox, tmp_path):
    """Return a function that grades some code as the answer to an edition's question."""

    def result(edition, name, code, student="s1"):
        assignment = load(str(edition.save(tmp_path / "mine.ipynb")))
        answers = {"student_id": f"student_id = {student!r}", name: code}
        cells = read_cells(bytes(filled(assignment.handout, answers)))
        return judge(assignment, cells, sandbox, 20).results[name]

    return result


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
    keyed = [question.name for question in assignment.questions if question.keyed]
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
        solved('tree_on_the_line = "bd"'),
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
    "columns by no known name": (
        function("new(guess, truth)", "return np.mean(np.abs(guess - truth))"),
        "def new(a, b):\n    return sum(abs(p - q) for p, q in zip(a, b)) / len(a)",
        "def new(a, b):\n    return abs(np.mean(a - b))",
    ),
    "a number beside columns": (
        function("new(x, y, cap)", "return np.mean(np.minimum(np.abs(x - y), cap))"),
        "def new(x, y, cap):\n    return np.mean([min(abs(e), cap) for e in x - y])",
        "def new(x, y, cap):\n    return np.mean(abs(x - y))",
    ),
    "a column that could be a number": (
        function("new(estimate, y)", "return np.mean(np.abs(estimate - y))"),
        "def new(h, y):\n    return sum(abs(h - y)) / len(h)",
        "def new(h, y):\n    return abs(np.mean(h - y))",
    ),
    "a number that would cancel": (
        function("new(x, y, weight)", "return np.sum(weight * x * y) / np.sum(weight * x * x)"),
        "def new(x, y, w):\n    return (w * x) @ y / ((w * x) @ x)",
        "def new(x, y, w):\n    return x @ y / (x @ x)",
    ),
    "a slope called theta": (
        function("new(theta, x, y)", "return np.mean((theta * x - y) ** 2) / 2"),
        "def new(t, x, y):\n    return lr.cost((0, t), x, y)",
        "def new(t, x, y):\n    return lr.cost((t, 0), x, y)",
    ),
    "a slope called w": (
        function("new(x, w, b)", "return w * x + b"),
        "def new(x, w, b):\n    return [w * value + b for value in x]",
        "def new(x, w, b):\n    return b * x + w",
    ),
    "a power": (
        function("new(x, y, p)", "return np.sum(x**p * y) / np.sum(x ** (2 * p))"),
        "def new(x, y, p):\n    return lr.fit_slope(x**p, y)",
        "def new(x, y, p):\n    return lr.fit_slope(x * p, y)",
    ),
    "a matrix": (
        function("new(X, y)", "return np.linalg.solve(X.T @ X, X.T @ y)"),
        "def new(X, y):\n    return np.linalg.lstsq(X, y)[0]",
        "def new(X, y):\n    return X.T @ y",
    ),
    "only numbers": (
        function("new(a, b)", "return np.hypot(a, b)"),
        "def new(a, b):\n    import math\n    return math.sqrt(a * a + b * b)",
        "def new(a, b):\n    return a + b",
    ),
    "shown by a call": (
        function("new(guess, y)", "return np.max(guess - y)") + "\n\nnew(20 * x, y)",
        "def new(h, y):\n    return max(a - b for a, b in zip(h, y))",
        "def new(h, y):\n    return max(abs(h - y))",
    ),
    "a threshold": (
        function("new(x)", "return np.sum(x > 500)"),
        "def new(x):\n    return len([v for v in x if v > 500])",
        "def new(x):\n    return 0",
    ),
    "a loop": (
        solved(
            "_heavy = []\nfor mass in y:\n    if mass > 100:\n"
            "        _heavy.append(mass)\nnew = len(_heavy)"
        ),
        "new = np.sum(y > 100)",
        "new = np.sum(y > 100) + 1",
    ),
    "zero but for rounding": (
        solved("new = np.mean(lr.predict(lr.fit_line(x, y), x) - y)"),
        "new = 0",
        "new = 0.1",
    ),
    "a word": (solved('new = "diverges"'), 'new = " Diverges"', 'new = "converges"'),
    "letters": (solved('new = "a, c"'), 'new = "CA"', 'new = "a"'),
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
    found = {(q.name, q.title, q.points, q.keyed) for q in assignment.questions[:2]}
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
    assert (square.title, square.points, square.keyed) == ("Question 4: A square law", 1.5, False)
    assert [(w.name, w.points, w.title) for w in assignment.written[3:]] == [
        ("question_13_again", 3, "Question 13: Again"),
        ("question_14_why", 2, "Question 14: Why?"),
    ]
    assert assignment.written[4].rubric.strip() == "SECRET"
    assert "SECRET" not in json.dumps(assignment.handout)


def test_a_solution_that_is_only_reworded_keeps_the_courses_check(tmp_path):
    notebook = Notebook().replace("fit_square", "np.sum(x**4)", "np.dot(x**2, x**2)")
    notebook.replace("rule_scores", "20 * x - y", "y - x * 20.0")
    assert not any(q.keyed for q in load(str(notebook.save(tmp_path / "mine.ipynb"))).questions)


@needs_sandbox
def test_new_options_do_not_get_the_old_ones_reasons(mark):
    edition = Notebook()
    assert (
        "partial derivatives" in mark(edition, "tree_on_the_line", 'tree_on_the_line = "b"').reason
    )
    for cell in edition.cells:
        cell["source"] = cell["source"].replace("The best line tilts", "The intercept doubles")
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
        (asking("### Q (2 points)", function("new(x)", "return 1")), "always returns the same"),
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
