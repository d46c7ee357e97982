"""Answers as learners write them get the cause, and the line, that each one has pinned to it."""

import re
from functools import partial

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import Answer, call, find, respond
from tests.checks.answer_files import ANSWERS


def having(test):
    return pytest.mark.parametrize("key", [key for key, answer in ANSWERS.items() if test(answer)])


@having(lambda answer: answer.cause == "right")
def test_an_unusual_right_answer_passes_whatever_the_seed(key):
    exercise, caller = find(ANSWERS[key].exercise), partial(call, ANSWERS[key].function())
    for seed in range(3):
        result = exercise.judge(caller, seed)
        assert result.passed, result


@having(lambda answer: answer.cause != "right" and not answer.lines("# <- shown"))
def test_a_wrong_answer_gets_its_cause(key):
    answer = ANSWERS[key]
    function = answer.function()

    def ask(request):  # with no search, for speed
        return [] if request[0] == "sources" else respond(request, function, function.__globals__)

    result = find(answer.exercise).judge(Answer(ask))
    assert (result.status, result.mistake or "-") == ("wrong", answer.cause)


@having(lambda answer: answer.lines("# <- shown"))
def test_a_wrong_answer_gets_its_cause_and_its_line(key):
    answer = ANSWERS[key]
    result = lr.check(answer.exercise, answer.function())
    assert (result.status, result.mistake or "-") == ("wrong", answer.cause)
    assert result.line in answer.lines("# <- shown")


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("fit_slope.grid_of_slopes", "not near enough"),
        ("fit_line.intercept_is_ratio_of_means", "The fault is in the intercept"),
        ("matrix_descent.two_entries_only", "right when `theta` has two values"),
        ("matrix_gradient.star_for_both_products", "The matrix product is `@`"),
        ("gradient.adds_into_integers", "holds whole numbers"),
    ],
)
def test_what_was_seen_is_described(key, words):
    answer = ANSWERS[key]
    assert words in lr.check(answer.exercise, answer.function()).message


@pytest.mark.parametrize(
    "key", ["has_converged.compares_the_two", "rmse.spread_of_errors", "fit_line.short_descent"]
)
def test_another_method_is_given_no_line(key):
    answer = ANSWERS[key]
    assert lr.check(answer.exercise, answer.function()).line is None


def first_two_only(X, y):
    theta = np.linalg.solve(X.T @ X / len(y), X.T @ y)
    return theta[0], theta[1]


def nan_for_most(theta, x):
    return x * np.nan if len(x) > 3 else np.sin(x) * theta[0] * theta[1]


def nothing_for_many(theta, x):
    return None if len(x) > 4 else theta[0] - theta[1] * x


@pytest.mark.parametrize(
    ("name", "function", "reason", "example"),
    [
        ("normal_equations", first_two_only, "three values", r"should give: .+,.+,"),
        ("predict", nan_for_most, "holds nan", "yours gives: .*nan"),
        ("predict", nothing_for_many, "`None` for others", "yours gives: None"),
    ],
)
def test_the_example_is_the_call_that_the_reason_describes(name, function, reason, example):
    """Each of these is also wrong on the smallest call, but in another way."""
    result = lr.check(name, function)
    assert reason in result.reason
    assert re.search(example, result.example)
