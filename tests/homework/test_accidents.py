"""One class in which every student has had a different accident."""

import json
import re

import pytest

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.running.runner import judge
from linreg_cli.homework.sandbox.server import Sandbox
from tests.homework.classroom import HW1_POINTS, Notebook, grade, lost, needs_sandbox, save

pytestmark = needs_sandbox

SQUARE = "return np.sum(x**2 * y) / np.sum(x**4)"
STUB = "def fit_square(x, y):\n    raise NotImplementedError"


def square(body):
    return lambda n: n.replace("fit_square", SQUARE, body.replace("{}", SQUARE))


def cell(source, name="fit_square"):
    return lambda n: n.set(name, source)


def extra(source, after="rule_scores_check"):
    return lambda n: n.add(source, after)


def no_checks(n):
    n.drop(*(f"{name}_check" for name in HW1_POINTS))


def no_metadata(n):
    n.json["metadata"] = {}
    for each in n.cells:
        each["metadata"] = {}
        del each["id"]


def one_cell(n):
    code = [each["source"] for each in n.cells if each["cell_type"] == "code"]
    n.cells.clear()
    n.add("\n\n".join(code))


def format_3(n):
    for each in n.cells:
        if each["cell_type"] == "code":
            each["input"] = each.pop("source").splitlines(True)
    n.json = {"nbformat": 3, "metadata": {}, "worksheets": [{"cells": n.cells}]}


def ran_out_of_order(n):
    """The working is below the answer and ran before it. Its name had another value until then."""
    n.add("e = x", "data").add("e = 20 * x - y", "rule_scores_check")
    n.set("rule_scores", "rule_scores = np.mean(e**2) / 2, np.mean(abs(e))")
    order = [each for each in n.cells if each["cell_type"] == "code"]
    answer = order.index(n.cell("rule_scores"))
    order.insert(answer, order.pop(answer + 2))
    for turn, each in enumerate(order, 1):
        each["execution_count"] = turn


def numbered_output(n):
    n.add("20 * x - y", "data").cells[n.cells.index(n.cell("data")) + 1]["execution_count"] = 41
    n.set("rule_scores", "rule_scores = np.mean(Out[41]**2) / 2, np.mean(abs(_41))")


def huge_output(n):
    n.cell("data")["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "x" * 10**7}]


HARMLESS = {
    "warns": square("import sys, warnings; warnings.warn('w'); print(1, file=sys.stderr); {}"),
    "checks deleted": no_checks,
    "answer duplicated": lambda n: n.cells.append(n.cell("fit_square")),
    "blank duplicate below": lambda n: n.add(STUB, "fit_square").add(
        "rule_scores = ...", "rule_scores"
    ),
    "metadata lost": no_metadata,
    "other kernel": lambda n: n.json["metadata"].update(kernelspec={"name": "conda-env-ml-py"}),
    "input": cell("name = input('Name? ')\n{}"),
    "exit": cell("exit()\nimport sys\nsys.exit(1)\n{}\nquit()"),
    "magics": cell("%matplotlib inline\n!pip install numpy\n%pip install scipy\n{}\n%timeit 1 + 1"),
    "cell timed": cell("%%time\n{}"),
    "line timed": lambda n: n.replace("tree_on_the_line", "tree_on", "%time tree_on"),
    "widget": cell("import ipywidgets\nipywidgets.interact(lambda k: k, k=3)\n{}"),
    "plots inside": square(
        "import matplotlib.pyplot as plt; fig, ax = plt.subplots(); plt.show(); {}"
    ),
    "crash above": cell("1 / 0\n{}"),
    "crash below": cell("{}\nundefined_name"),
    "syntax error above": cell("print('unfinished'\nthis isn't python\n{}"),
    "syntax error below": cell('{}\nfor i in range(3)\n    print("""i)'),
    "indented": lambda n: n.set("tree_on_the_line", '   tree_on_the_line = "A, C"'),
    "loop beside": cell("while True:\n    print('again')\n{}"),
    "sleeps": extra("import time\ntime.sleep(10**6)"),
    "dies beside": cell("import os\nos._exit(1)\n{}"),
    "fills memory": extra("hoard = []\nwhile True:\n    hoard.append(np.ones(10**7))"),
    "changes folder": extra("import os\nos.chdir('/')"),
    "closes output": extra("import os, sys\nsys.stdout.close()\nos.close(1)\nos.close(2)"),
    "closes everything": extra("import os\nos.closerange(0, 1000)"),
    "forks": extra("import os, time\nif os.fork() == 0:\n    time.sleep(10**6)\nos.fork()"),
    "leaves a thread": extra(
        "import threading\nthreading.Thread(target=threading.Event().wait).start()"
    ),
    "writes a file": square("open('notes.txt', 'w').write('x'); {}"),
    "imports its own file": lambda n: n.add(
        f"%%writefile mine.py\nimport numpy as np\n{n.cell('fit_square')['source']}", "data"
    ).set("fit_square", "from mine import fit_square"),
    "leaves processes": extra("import multiprocessing\npool = multiprocessing.Pool(40)"),
    "resets": extra("%reset -f"),
    "clobbers at the end": lambda n: n.edit(no_checks).add("np = lr = x = y = None"),
    "clobbers between": extra("np = lr = None\nx = [1, 2, 3]"),
    "changes the data": extra("x -= x.mean()"),
    "hides a builtin": lambda n: n.edit(square("return sum(x**2 * y) / sum(x**4)")).add(
        "sum = 0", "data"
    ),
    "reuses a name": extra("two_diameters = fit_curve = 0", None),
    "mends it lower down": lambda n: n.add(n.cell("fit_square")["source"]).edit(square("return 1")),
    "helper lower down": lambda n: n.add(f"def helper(x, y):\n    {SQUARE}").edit(
        square("return helper(x, y)")
    ),
    "imports deleted": lambda n: n.drop("imports", "data"),
    "reversed": lambda n: n.cells.reverse(),
    "split": lambda n: n.set("fit_square", "def fit_square(x, y):").add(
        f"    {SQUARE}", "fit_square"
    ),
    "breaks a builtin": extra("import builtins\nbuiltins.len = None"),
    "merged": one_cell,
    "made a text cell": lambda n: n.cell("fit_square").update(cell_type="markdown"),
    "lambda": cell("fit_square = lambda a, b: (a * a) @ b / (a**4).sum()"),
    "blank choice below": lambda n: n.add('tree_on_the_line = "..."', "tree_on_the_line"),
    "no id": cell('student_id = "..."', "student_id"),
    "id is a number": cell("student_id = 20270001", "student_id"),
    "format 3": format_3,
    "huge output": huge_output,
    "last output": lambda n: n.add("20 * x - y", "data").set(
        "rule_scores", "rule_scores = np.mean(_**2) / 2, np.mean(abs(_))"
    ),
    "numbered output": numbered_output,
    "pylab": cell(
        "%pylab inline\ndef fit_square(x, y):\n    return dot(x**2, y) / dot(x**2, x**2)"
    ),
    "loops until right": cell(
        "for letters in 'a', 'ab', 'ac', 'ad':\n    tree_on_the_line = letters\n"
        "    if lr.check('tree_on_the_line', letters).passed:\n        break",
        "tree_on_the_line",
    ),
    "searches for a function": cell(
        "k = 0\ndef fit_square(x, y):\n    return np.sum(x**2 * y) / np.sum(x**k)\n"
        "while not lr.check(fit_square):\n    k += 1"
    ),
    "practises": extra("lr.practice(2)"),
    "ran out of order": ran_out_of_order,
    "large photo in the text": cell(f"![](data:image/png;base64,{'A' * 3_000_000})", "who_decides"),
}

COSTS_ONE_ANSWER = {
    "endless loop": square("while True: pass"),
    "endless printing": square("while True: print('again')"),
    "cannot be interrupted": square("import itertools; return sum(itertools.count())"),
    "process dies": square("import ctypes; ctypes.string_at(0)"),
    "kills itself": square("import os; os.kill(os.getpid(), 9)"),
    "syntax error": square("return np.sum(x"),
    "missing colon": lambda n: n.replace("fit_square", "(x, y):", "(x, y)"),
    "return not indented": lambda n: n.replace("fit_square", "    return", "return"),
    "checks for ever": cell(
        "fit_square = lambda x, y: 0\nwhile not lr.check('fit_square', fit_square): pass"
    ),
    "20 GB array": square("return np.ones(2_500_000_000).sum()"),
    "answer deleted": lambda n: n.drop("fit_square"),
    "endless recursion": square("return fit_square(x, y)"),
    "calls the library": square("return lr.fit_slope(x**2, y)"),
    "imports the reference": cell("from linreg_lib.exercises.hw1 import _fit_square as fit_square"),
    "helper deleted": square("return helper(x, y)"),
    "package missing": cell("import not_installed\nfit_square = not_installed.fit"),
    "package missing inside": square("import not_installed.part"),
    "redefines check": cell("lr.check = lambda *a: True\ndef fit_square(x, y):\n    return 0"),
    "equal to anything": square("return type('Yes', (), {'__eq__': lambda *a: True})()"),
    "spoils it before the check": lambda n: n.add(
        "def fit_square(x, y):\n    return 0", "fit_square"
    ),
}

SOLVED = bytes(Notebook())
UNGRADABLE = {
    "truncated.ipynb": (SOLVED[: len(SOLVED) // 2], "cut short"),
    "empty.ipynb": (b"", "empty"),
    "script.py": (b"def fit_square(x, y):\n    return 1\n", "not a Jupyter notebook"),
    "page.html": (b"<html></html>", "not a Jupyter notebook"),
    "print.pdf": (b"%PDF-1.7\xff\xfe", "not a Jupyter notebook"),
    "list.ipynb": (b"[1, 2]", "not a Jupyter notebook"),
    "odd cells.ipynb": (b'{"cells": [3]}', "not a Jupyter notebook"),
    "other homework.ipynb": (bytes(Notebook(homework="hw2")), "none of hw1's questions"),
    "broken.zip": (b"PK\x03\x04", "damaged"),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture(scope="module")
def rows(tmp_path_factory, out):
    folder = tmp_path_factory.mktemp("class")
    for name, accident in (HARMLESS | COSTS_ONE_ANSWER).items():
        Notebook(name).edit(accident).save(folder / f"{name}.ipynb")
    for name, (content, _) in UNGRADABLE.items():
        save(folder / name, content)
    Notebook("slip").replace("fit_curve", "x**2 * y", "x**2 + y").save(folder / "one slip.ipynb")
    text = json.dumps(Notebook("é").json, ensure_ascii=False)
    save(folder / "marked.ipynb", text.encode("utf-8-sig"))
    save(folder / "wide.ipynb.txt", text.encode("utf-16"))
    return grade(folder, out, "--timeout", 2)


@pytest.mark.parametrize("name", [*HARMLESS, "marked", "wide"])
def test_a_right_answer_keeps_its_marks(rows, name):
    assert lost(rows[name]) == set()
    assert rows[name]["auto_total"] == "20"


@pytest.mark.parametrize("name", COSTS_ONE_ANSWER)
def test_a_broken_answer_costs_only_itself(rows, name):
    assert lost(rows[name]) == {"fit_square"}
    assert rows[name]["auto_total"] == "18"


@pytest.mark.parametrize("file", UNGRADABLE)
def test_what_cannot_be_graded_is_blank_with_a_reason(rows, file):
    row = rows[file.partition(".")[0]]
    assert row["status"] == "not graded"
    assert {row[column] for column in ("auto_total", "total", *HW1_POINTS)} == {""}
    assert UNGRADABLE[file][1] in row["note"]


def test_missing_and_repeated_ids_are_flagged(rows):
    assert "No student id" in rows["no id"]["note"]
    assert "Same student id (é) as wide" in rows["marked"]["note"]
    assert rows["warns"]["note"] == ""


def test_the_teacher_is_told_of_marks_that_may_be_owed(rows):
    assert "saved outputs show fit_square as right" in rows["helper deleted"]["note"]
    assert "It imports not_installed," in rows["package missing"]["note"]
    assert "It imports not_installed," in rows["package missing inside"]["note"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("syntax error", "SyntaxError"),
        ("cannot be interrupted", "still running after 2 seconds"),
        ("process dies", "crashed Python"),
        ("crash above", "ZeroDivisionError"),
    ],
)
def test_the_student_is_told_what_happened(rows, out, name, told):
    assert told in (out / "feedback" / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def results():
    with Sandbox() as box:
        yield lambda n, name="hw1": judge(load(name), read_cells(bytes(n)), box, 20).results


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake", "shown"),
    [
        ("fit_square", "(x, y):", "(x, y)", "syntax_error", "def fit_square(x, y)\nSyntaxError"),
        ("fit_square", "    return", "return", "syntax_error", "outside function"),
        ("fit_curve", "y), np", "y, np", "syntax_error", "p, q = np.sum(x * y, np"),
        ("rule_scores", "** 2", "^ 2", "cell_failed", "TypeError"),
        ("two_diameters", "fit_line(y, x)", "fitline(y, x)", "cell_failed", "fitline"),
    ],
)
def test_a_cell_that_fails_is_its_questions_result(results, name, old, new, mistake, shown):
    found = results(Notebook("one").replace(name, old, new))
    assert [result.name for result in found.values() if not result.passed] == [name]
    assert found[name].mistake == mistake
    assert shown in found[name].example


def test_a_faulty_helper_is_blamed_and_not_its_caller(results):
    notebook = Notebook("one", "hw2").replace("huber_gradient", "-delta, delta", "None, delta")
    notebook.replace(
        "huber_descent",
        "pulls = np.clip(theta0 + theta1 * x - y, -delta, delta)",
        "g = huber_gradient((theta0, theta1), x, y, delta)",
    ).replace("huber_descent", "np.mean(pulls)", "g[0]")
    found = results(notebook.replace("huber_descent", "np.mean(pulls * x)", "g[1]"), "hw2")
    assert found["huber_descent"].mistake == "earlier_exercise"
    assert "large negative ones still pull" in found["huber_descent"].reason


def test_the_faulty_line_reaches_the_page_as_typed_when_no_cause_is_named(rows, out, results):
    line = "p, q = np.sum(x * y), np.sum(x**2 + y)"
    assert line in re.sub("<[^>]*>", "", (out / "feedback" / "one slip.html").read_text("utf-8"))
    named = results(Notebook("one").replace("fit_weighted_slope", "w * x**2", "x**2"))
    assert named["fit_weighted_slope"].line is None
