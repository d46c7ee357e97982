"""Harder calls catch wrong answers to a teacher's exercise, and keep what its inputs promise."""

import re

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import Function
from linreg_lib.checks.probes import examples, line_and_examples


def tame(rng, m):
    return rng.permutation(m) + 1.0, rng.uniform(1, 9, m).round(1), 2


def lagged(x, y, k):
    return np.sum(x * y) / k


@pytest.mark.parametrize(
    "answer",
    [
        lambda x, y, k: np.sum(x * y) / 2,
        lambda x, y, k: sum(u * v for u, v in dict(zip(x, y, strict=True)).items()) / k,
        lambda x, y, k: np.sum(x * y.round(1)) / k,
        lambda x, y, k: np.sum(x * np.maximum(y, 0.9)) / k,
        lambda x, y, k: np.sum((x * y)[:20]) / k,
    ],
)
def test_tame_inputs_hide_nothing(answer):
    assert not Function("lagged", lagged, tame).check(answer)
    assert Function("lagged", lagged, tame, vary=False).check(answer)


@pytest.mark.parametrize("name", ["x", "theta", "errors", "change", "w"])
def test_an_array_is_negative_only_if_the_exercise_shows_it_so_whatever_its_name(name):
    reference = eval(f"lambda {name}: np.sum({name})")

    def positive(rng, m):
        return examples(rng, m)[:1]

    def answer(values):  # This is wrong only if every value is negative.
        return np.sum(values) if values.max() > 0 else 0

    assert Function("total", reference, positive).check(answer)
    shown = Function("total", reference, positive, cases=[[[-1.0, 2.0]]])
    assert shown.check(answer).mistake == "negative_values"


def filled_in(x, y, k):
    halves = np.zeros_like(x)
    halves[:] = x / k
    return halves @ y


def test_whole_numbers_arrive_as_an_array_of_integers():
    result = Function("lagged", lagged, tame).check(filled_in)
    assert result.mistake == "whole_numbers"
    assert re.search(r"x=np.array\(\[[\d, ]+\]\)", result.example)


def test_a_right_formula_that_numpy_refuses_on_integers_passes():
    assert lr.check("fit_slope", lambda x, y: (x @ y) * (x @ x) ** -1)


def test_a_reference_that_needs_floats_is_not_held_against_a_right_answer():
    assert Function("lagged", filled_in, tame).check(lagged)


PROMISED = {
    "weights are positive": (
        lambda x, w: np.sum(w * abs(x)),
        lambda x, w: np.sum(abs(w * x)),
        examples,
    ),
    "a divisor is positive": (
        lambda x, y: np.mean(abs(x - y) / y),
        lambda x, y: np.mean(abs((x - y) / y)),
        examples,
    ),
    "x is sorted": (
        lambda x: x[-1] - x[0],
        lambda x: np.ptp(x),
        lambda rng, m: [np.sort(examples(rng, m)[0])],
    ),
    "y is a label": (
        lambda x, y: x @ y,
        lambda x, y: x[y == 1].sum(),
        lambda rng, m: (examples(rng, m)[0], np.resize([1.0, 0.0], m)),
    ),
    "a column is ones": (
        lambda theta, X: X @ theta,
        lambda theta, X: theta[0] + theta[1] * X[:, 1],
        lambda rng, m: ((c := line_and_examples(rng, m))[0], np.c_[np.ones(m), c[1]]),
    ),
    "there is no tie": (
        lambda x, y: y[np.argmin(x)] + y[np.argmax(x)],
        lambda x, y: y[::-1][np.argmin(x[::-1])] + y[::-1][np.argmax(x[::-1])],
        examples,
    ),
    "k is less than m": (
        lambda y, k: y[:k].mean(),
        lambda y, k: sum(y[:k]) / k,
        lambda rng, m: (examples(rng, m)[1], 2),
    ),
}


@pytest.mark.parametrize("promise", PROMISED)
def test_a_right_answer_may_rely_on_what_the_inputs_promise(promise):
    reference, answer, inputs = PROMISED[promise]
    result = Function("own", reference, inputs).check(answer)
    assert result.passed, result


def test_the_example_is_a_problem_with_one_answer():
    def fit_curve(x, y):
        a, b, p, q = np.sum(x**2), np.sum(x**3), x @ y, x**2 @ y
        return np.linalg.solve([[a, b], [b, b]], [p, q])

    call = "".join(lr.check(fit_curve).example.splitlines()[:-2])
    assert eval(call, {"np": np, "fit_curve": lambda x, y: len(set(x))}) > 2
