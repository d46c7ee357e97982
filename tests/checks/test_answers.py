"""Answers as learners write them get the cause, and the line, that each one has pinned to it."""

from functools import partial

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
