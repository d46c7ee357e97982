"""Code that hangs, floods, asks or exits gets feedback, and leaves nothing behind."""

import builtins
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import guard

ENDLESS = {
    "empty": "while True: pass",
    "counter": "i = 0\nwhile i < len(x):\n total = x[i]",
    "printing": "while True: print('a' * 1000)",
    "growing list": "a = [1]\nfor v in a: a.append(v)",
    "doubling array": "while True: x = np.append(x, x)",
    "except Exception": "while True:\n try: 1 / 0\n except Exception: pass",
    "bare except": "while True:\n try:\n  while True: z = 1\n except: pass",
    "kept error": "k = []\nwhile 1:\n try:\n  while 1: pass\n except BaseException as e: k += [e]",
    "swallowed": "try:\n while True: z = 1\nexcept: return 0",
    "finally": "try:\n while True: z = 1\nfinally:\n while True: z = 2",
    "helper": "def spin():\n while True: z = 1\nwhile True:\n try: spin()\n except: pass",
    "generator": "import itertools\nreturn sum(v for v in itertools.count())",
    "sleeping": "import time\nwhile True: time.sleep(0.05)",
}


def cost_with(body):
    notebook = {"np": np, "lr": lr}
    exec("def cost(theta, x, y):\n " + body.replace("\n", "\n "), notebook)
    return notebook["cost"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guard, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(guard, "SLOW_SECONDS", 0.5)


@pytest.mark.parametrize("kind", ENDLESS)
def test_an_endless_loop_is_stopped_and_nothing_is_left(kind, impatient, capsys):
    def state():
        return sys.gettrace(), sys.stdout, builtins.input, threading.active_count()

    before = state()
    assert lr.check(cost_with(ENDLESS[kind])).mistake == "endless_loop"
    assert state() == before
    assert not tracemalloc.is_tracing()
    assert capsys.readouterr() == ("", "")


def test_checks_work_on_other_threads_at_once(impatient):
    bodies = [ENDLESS["bare except"], "return np.mean((lr.predict(theta, x) - y) ** 2)"] * 2
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lr.check, map(cost_with, bodies))
    assert [result.mistake for result in results] == ["endless_loop", "no_half"] * 2


def test_a_very_slow_machine_does_not_fail_a_right_answer(monkeypatch):
    """The time allowed has run out before the answer starts."""
    monkeypatch.setattr(guard, "BUSY_SECONDS", 0)
    slow = "for i in range(10_000): pass\nreturn np.mean((lr.predict(theta, x) - y) ** 2) / 2"
    assert lr.check(cost_with(slow)).passed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return float(input('J? '))", "input"),
        ("exit()", "exit"),
        ("import sys\nsys.exit(3)", "exit"),
        ("return cost(theta, x, y)", "recursion"),
        ("return np.ones((10**8, 10**8))", "memory"),
        ("raise KeyboardInterrupt", "interrupted"),
        ("raise ValueError('no')", "exception"),
        ("class Odd(Exception):\n def __str__(self): 1 / 0\nraise Odd", "exception"),
        ("lr.check(cost)", "exception"),
        ("import itertools\nreturn itertools.count()", "wrong_type"),
    ],
)
def test_other_accidents_get_feedback_without_our_code_in_it(body, cause):
    result = lr.check(cost_with(body))
    assert result.mistake == cause
    assert "linreg_lib" not in result.message


def test_an_error_shows_the_learners_own_line():
    def cost(theta, x, y):
        return theta[2] * x

    assert lr.check(cost).example.endswith("at your line: return theta[2] * x")


def test_printing_and_warning_do_not_spoil_a_right_answer(capsys, recwarn):
    body = (
        "import sys, warnings\nprint('a' * 10**6)\nprint('b', file=sys.stderr)\n"
        "warnings.warn('c')\nnp.float64(1) / 0\nbreakpoint()\n"
        "return np.mean((lr.predict(theta, x) - y) ** 2) / 2"
    )
    assert lr.check(cost_with(body)).passed
    assert capsys.readouterr() == ("", "")
    assert not recwarn


def test_a_real_kernel_survives_and_shows_only_the_verdicts():
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    bodies = {
        "exit()": "exit",
        "input()": "input",
        "while True: display(x); print(x)": "endless_loop",
        "return theta[5]": "index_out_of_range",
        # The kernel asks this of its publisher for every message, even in the middle of a check.
        "get_ipython().display_pub.set_parent; x[99]": "index_out_of_range",
    }
    cells = ["import linreg_lib as lr, linreg_lib.checks.guard as guard; guard.MANY_LINES = 200"]
    cells += [f"def cost(theta, x, y):\n    {body}\nlr.check(cost).mistake" for body in bodies]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook)
    shown = [[out.data["text/plain"] for out in cell.outputs] for cell in notebook.cells[1:]]
    assert shown == [[repr(cause)] for cause in bodies.values()]


def test_a_slow_import_does_not_fail_a_right_answer(impatient, tmp_path, monkeypatch):
    slow = "import time\nfor _ in range(12): time.sleep(0.06)\nfor _ in range(60_000): pass"
    (tmp_path / "slow_package.py").write_text(slow)
    monkeypatch.syspath_prepend(tmp_path)
    body = "import slow_package\nreturn np.mean((lr.predict(theta, x) - y) ** 2) / 2"
    assert lr.check(cost_with(body)).passed


@pytest.mark.parametrize("broken", ["time", "_spins"])
def test_a_fault_in_the_guard_is_reported_as_ours(broken, monkeypatch):
    monkeypatch.setattr(guard, broken, None)
    result = lr.check(cost_with("return 1"))
    assert (result.attempted, result.mistake) == (False, None)
    assert "ours, not yours" in result.message
