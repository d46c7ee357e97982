"""The check points at the learner's own line, and does no harm in looking for it."""

import json
import random
import sys
from dataclasses import asdict

import matplotlib.pyplot as plt
import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import Answer, Function, Result, find, respond
from linreg_lib.checks.probes import line_and_examples
from linreg_lib.checks.repair import search
from tests.checks.answer_files import run_cell

SLIP = """
def destination(a, b, c):
    θ = (c - b) / (b - a)
    return (c + θ * b) / (1 - θ) if 1 < 2 else "<b>"
"""


def marked(result):
    return result.line[slice(*result.span)]


def test_the_part_is_marked_in_text_and_on_the_page_with_no_correction():
    result = lr.check(run_cell(SLIP)["destination"])
    assert result.line == 'return (c + θ * b) / (1 - θ) if 1 < 2 else "<b>"'
    assert f"    {result.line}\n              ^\n" in result.message
    assert "operator" in result.slip
    page = result._repr_html_()
    assert ">+</mark>" in page and "&lt;b&gt;" in page
    assert "c - θ" not in result.message + page
    assert "cannot tell" not in result.message
    assert Result(**json.loads(json.dumps(asdict(result)))) == result


def graded(name, source):
    notebook, requests = run_cell(source), []

    def ask(request):
        requests.append(request[0])
        reply = respond(json.loads(json.dumps(request)), notebook[name], notebook, [source])
        return json.loads(json.dumps(reply))

    return find(name).judge(Answer(ask), 5, grading=True), requests


def test_a_grader_gets_the_line_only_where_no_cause_is_named():
    assert marked(graded("destination", SLIP)[0]) == "+"
    result, requests = graded("rate_limit", "def rate_limit(x): return 1 / np.mean(x**2)")
    assert (result.mistake, result.line, set(requests)) == ("one_step", None, {"call"})
    assert graded("best_slope", "best_slope = 3659/2*535.125")[0].mistake == "brackets"


def test_a_teachers_exercise_needs_nothing_more():
    def reference(theta, x, y):
        return np.max(np.abs(theta[0] + theta[1] * x - y))

    def worst(theta, x, y):
        misses = lr.predict(theta, x) - y
        return np.min(np.abs(misses))

    assert marked(Function("worst", reference, line_and_examples).check(worst)) == "np.min"


def test_a_wrong_earlier_exercise_gets_its_own_line():
    notebook = run_cell("def predict(theta, x):\n    return theta[0] - theta[1] * x\n")
    run_cell("def cost(t, x, y):\n    return np.mean((predict(t, x) - y) ** 2) / 2\n", notebook)
    result = lr.check(notebook["cost"])
    assert (result.mistake, marked(result)) == ("earlier_exercise", "-")


def test_an_edit_that_only_makes_up_for_the_fault_is_not_shown():
    def gradient_descent(x, y, theta, alpha, steps):
        for _ in range(steps):
            e = theta[0] + theta[1] * x - y
            slopes = np.array([np.mean(e), np.mean(e * x)]) * len("ab")
            theta = theta - alpha * slopes
        return theta

    assert lr.check(gradient_descent).line.startswith("slopes =")


def test_a_step_the_wrong_way_is_marked_and_not_the_derivative():
    def climb(price, alpha, steps):
        for _ in range(steps):
            price = price - alpha * (12 - 2 * price)
        return price

    assert lr.check(climb).span == (14, 15)


def test_one_slip_that_raises_is_not_called_two():
    notebook = run_cell("def fit_slope(x, y):\n    return np.sum(xy) / np.sum(x**2)\n")
    result = lr.check(notebook["fit_slope"])
    assert (result.line, result.slip) == ("return np.sum(xy) / np.sum(x**2)", "")


def test_edited_code_leaves_the_notebook_alone(capfd):
    source = (
        "log, table, calls = [], np.ones(3), 0\n"
        "def fit_curve(x, y):\n"
        "    global calls\n"
        "    calls += 1\n"
        "    log.append(len(x))\n"
        "    print(table)\n"
        "    rows = []\n"
        "    for v in x:\n"
        "        rows.append([v, v**3])\n"
        "    return np.linalg.lstsq(np.array(rows) / table[0], np.sin(y))[0]\n"
    )
    notebook, made = run_cell(source), []

    def ask(request):
        made.append(request[0])
        return respond(request, notebook["fit_curve"], notebook)

    find("fit_curve").judge(Answer(ask))
    assert made.count("rerun") > 5
    assert len(notebook["log"]) == notebook["calls"] == made.count("call")
    assert notebook["table"].tolist() == [1, 1, 1]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "effect",
    [
        "plt.figure()",
        "import time; time.sleep(0)",
        "sum(itertools.islice(itertools.count(), 3))",
    ],
)
def test_code_that_does_more_than_calculate_is_not_run_again(effect, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = run_cell("import itertools, matplotlib.pyplot as plt")
    run_cell(f"def predict(t, x):\n    {effect}\n    return t[0] - t[1] * x\n", notebook)
    figures, made = plt.get_fignums(), set()

    def ask(request):
        made.add(request[0])
        return respond(request, notebook["predict"], notebook)

    assert find("predict").judge(Answer(ask)).status == "wrong"
    assert "rerun" not in made
    assert plt.get_fignums() == figures


def searched(source, after_calls):
    """Check a wrong `predict`, doing something after each of its own calls but not the search's."""
    notebook = run_cell("import pandas as pd")
    function = run_cell(source, notebook)["predict"]

    def ask(request):
        reply = respond(request, function, notebook)
        if request[0] == "call":
            after_calls()
        return reply

    return find("predict").judge(Answer(ask))


@pytest.mark.parametrize(
    "effect",
    [
        "open('log', 'a').close()",
        "np.savetxt('log', x)",
        "x.tofile('log')",
        "x.dump('log')",
        "pd.DataFrame(x).to_string('log')",
    ],
)
def test_the_search_writes_no_file(effect, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"def predict(t, x):\n    {effect}\n    return t[0] - t[1] * x\n"
    assert searched(source, (tmp_path / "log").unlink).status == "wrong"
    assert list(tmp_path.iterdir()) == []


def test_the_search_leaves_the_random_state_alone():
    def seed():
        np.random.seed(1)  # noqa: NPY002
        random.seed(1)

    source = "def predict(t, x):\n    noise = np.random.rand()\n    return t[0] - t[1] * x\n"
    assert marked(searched(source, seed)) == "-"
    assert np.random.rand() == np.random.RandomState(1).rand()  # noqa: NPY002
    assert random.random() == random.Random(1).random()


def test_no_line_is_shown_when_two_are_about_as_likely():
    """Taking out the `* k` is only a little likelier than changing the 2 on the line above."""
    source = "def predict(theta, x):\n    k = 2\n    return theta[0] + theta[1] * x * k\n"
    result = lr.check(run_cell(source)["predict"])
    assert (result.status, result.line) == ("wrong", None)


def test_right_lines_are_not_blamed_because_adding_to_them_would_hide_a_later_fault():
    def fit_line(x, y):
        xb, yb = np.mean(x), np.mean(y)
        xyb = np.mean(x * y)
        xxb = np.mean(x * x)
        slope = (xyb - yb) / (xxb - xb)
        return yb - slope * xb, slope

    result = lr.check(fit_line)
    assert result.line in (None, "slope = (xyb - yb) / (xxb - xb)")
    assert "The slope is at fault" in result.reason


def test_the_search_is_bounded_by_a_count(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 100)
    result = lr.check(run_cell(SLIP)["destination"])
    assert (result.status, result.line) == ("wrong", None)


@pytest.mark.parametrize(
    ("name", "typed", "cause", "part"),
    [
        ("partial_in_v", "15*3^2*2^2", "caret", "^"),
        ("best_slope", "3659/2*535.125", "brackets", "2*535.125"),
        ("cost_at_3", "144 + 64 + 20.25 / 2", "brackets", "144 + 64 + 20.25"),
        ("four_row_limit", "2 / S + 18.9**2", "brackets", "S + 18.9**2"),
        ("height_at_40", "(19 + 0.125) * 40", "added_first", "(19 + 0.125)"),
        ("best_slope", "3659/535.125", "no_two", None),
        ("best_slope", "3659 - 535.125", None, None),
    ],
)
def test_a_number_typed_as_arithmetic(name, typed, cause, part):
    for cell in (
        f'{name} = {typed}\nr = lr.check("{name}", {name})',
        f'r = lr.check("{name}", {typed})',
    ):
        result = run_cell(f"S = 1070.25\n{cell}")["r"]
        assert (result.mistake, result.line and marked(result)) == (cause, part)


@pytest.mark.parametrize(
    "version",
    [
        "def f(x): return np.c_ @ x",
        "def f(x):\n a = []\n a.append(a)\n a.append(a)\n return np.argmax(a)",
        "def f(x):\n n = 3\n while x[0]: n = n * n",
        "def f(x):\n while True: pass",
        "def f(x):\n n = 99\n return n**n**n",
        "def f(x):\n n = 99\n return pow(n, pow(n, n))",
        "def f(x):\n n = 12\n return len([0] * n**8)",
        "def f(x):\n for _ in range(22): x = np.append(x, x)\n return 1",
        "def f(x):\n global a\n a = [1]\n for _ in range(22): a += a\n return 1",
        pytest.param(
            "def f(x): return np.ones(10_000 * 10_000).size",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the limit"),
        ),
    ],
)
def test_an_edit_that_would_never_finish_is_stopped(version):
    function = run_cell("def f(x): return np.sum(x)")["f"]
    [[value, _, _]] = respond(["rerun", "", [[version]], [[1.0, 2.0]], 300], function, {})
    assert value == {"type": "error"}
