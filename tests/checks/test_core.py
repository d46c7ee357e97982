"""What surrounds an answer to a core exercise: the other cost, helpers and the notebook."""

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import call, find
from tests.checks.answer_files import ANSWERS


def define(source, name):
    notebook = {"np": np, "lr": lr}
    exec(source, notebook)
    return notebook[name]


@pytest.mark.parametrize("name", ["cost", "gradient", "gradient_descent"])
def test_the_lectures_cost_passes_with_average_false(name):
    function = ANSWERS[f"{name}.no_m"].function()
    assert lr.check(function, average=False).passed
    assert "average=False" in lr.check(function).message


def test_mistakes_are_named_under_the_lectures_cost_too():
    def gradient_descent(x, y, theta, alpha, steps):
        a, b = theta
        for _ in range(steps):
            a -= alpha * np.sum(a + b * x - y)
            b -= alpha * np.sum((a + b * x - y) * x)
        return a, b

    averaged = ANSWERS["cost.ok_dot"].function()
    assert lr.check(gradient_descent, average=False).mistake == "sequential"
    assert lr.check(averaged, average=False).mistake == "other_convention"


def test_with_no_known_cause_a_small_example_is_shown():
    result = lr.check("cost", lambda theta, x, y: np.log(9 + true_cost(theta, x, y)))
    *code, wanted, got = result.example.splitlines()
    theta, x, y = eval("".join(code), {"np": np, "cost": lambda theta, x, y: (theta, x, y)})
    assert (result.mistake, len(x)) == (None, 3)
    assert wanted == f"should give: {true_cost(theta, x, y):g}"
    assert got == f"yours gives: {np.log(9 + true_cost(theta, x, y)):g}"


def true_cost(theta, x, y):
    return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["predict", "cost", "gradient", "fit_slope", "fit_line"])
def test_no_cause_is_invented_for_an_arbitrary_distortion(name, seed):
    a, b = np.random.default_rng(seed).uniform(0.3, 2, 2)
    exercise = find(name)

    def caller(args):
        outcome = call(exercise.reference, args)
        value = np.array(outcome.value)
        return type(outcome)(value + a * np.sin(b * value) + value**2 / 50)

    result = exercise.judge(caller, seed)
    assert (result.status, result.mistake) == ("wrong", None)


@pytest.mark.parametrize(
    "source",
    [
        "def cost(theta, x, y): return lr.cost(theta, x, y)",
        "from linreg_lib.model import cost as j\ndef cost(*args): return j(*args) * 1.0",
        "def inner(*args): return lr.cost(*args)\ncost = lambda *args: inner(*args)",
        "cost = lr.cost",
        "from functools import partial\ncost = partial(lr.cost, average=True)",
    ],
)
def test_calling_the_librarys_version_is_not_an_answer(source):
    assert lr.check("cost", define(source, "cost")).mistake == "delegated"


USES_PREDICT = "\ndef cost(theta, x, y): return np.mean((predict(theta, x) - y) ** 2) / 2"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError", "not written yet"),
        ("pass", "not written yet"),
        ("return theta[1] * x", "leave out the intercept"),
        ("print(theta[0] + theta[1] * x)", "prints, but returns nothing"),
    ],
)
def test_a_fault_in_an_earlier_exercise_is_traced_to_it(body, words):
    result = lr.check(define(f"def predict(theta, x): {body}{USES_PREDICT}", "cost"))
    assert (result.status, result.mistake) == ("wrong", "earlier_exercise")
    assert "your `predict`" in result.message
    assert words in result.message


def test_a_sound_helper_is_not_blamed():
    source = (
        "def predict(x, theta): return theta[0] + theta[1] * x\n"
        "def cost(theta, x, y): return np.mean((predict(x, theta) - y) ** 2)"
    )
    assert lr.check(define(source, "cost")).mistake == "no_half"
    assert lr.check(define(f"predict = lr.predict{USES_PREDICT}", "cost")).passed


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("m = 31\ndef cost(t, x, y): return np.sum((t[0] + t[1] * x - y) ** 2) / 2 / m", "fixed_m"),
        ("x = np.ones(9)\ndef cost(t, X, y): return np.sum(t[1] * x - y)", "outside_variable"),
        ("seen = []\ndef cost(t, x, y): seen.append(1); return len(seen)", "not_repeatable"),
        ("def cost(x, y, theta): return np.sum(theta[0] + theta[1] * x - y)", "signature"),
        ("def cost(theta): return 1", "signature"),
        ("def cost(theta, x, y): return thetta", "undefined_name"),
        ("cost = 4.5", "not_a_function"),
    ],
)
def test_faults_that_come_from_the_notebook_around_the_function(source, cause):
    assert lr.check("cost", define(source, "cost")).mistake == cause


@pytest.mark.parametrize(
    "body",
    ["raise NotImplementedError", "pass", "...", "'J.'", "'J.'\n pass", "'J.'\n ...", "return ..."],
)
def test_an_unwritten_function_is_not_attempted(body):
    result = lr.check(define(f"def cost(theta, x, y):\n {body}", "cost"))
    assert (result.attempted, result.passed, result.mistake) == (False, False, None)
