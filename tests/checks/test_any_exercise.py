"""What holds for every exercise: the course's, and one that a teacher adds."""

import json
import subprocess
import sys
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import linreg_lib as lr
from linreg_lib.checks import (
    Choice,
    Function,
    Number,
    Outcome,
    call,
    exercises,
    find,
    plain,
    register,
)
from linreg_lib.checks.probes import examples
from linreg_lib.checks.result import FIRST_MISTAKES

FUNCTIONS = [e for e in exercises().values() if isinstance(e, Function)]
BY_HAND = [e for e in exercises().values() if isinstance(e, Number | Choice)]


def behaving_as(function):
    """Return a caller that gives a function's values, without noting that it is the library's."""
    return lambda args: replace(call(function, args), library=[], parameters=[], unused=[])


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda e: e.name)
def test_the_reference_passes_and_each_listed_mistake_is_caught_and_named(exercise):
    assert all(exercise.judge(behaving_as(exercise.reference), seed) for seed in range(3))
    for mistake in exercise.mistakes:
        result = exercise.judge(behaving_as(mistake.gives), seed=1)
        assert result.status == "wrong", mistake.name
        assert result.mistake, mistake.name


LEAVES = st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3)
JUNK = st.recursive(
    LEAVES | st.sampled_from([..., len, 1j, b"a", {1, 2}, {"type": "set", "items": 1}, 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
    max_leaves=6,
)
NUMBERS = st.recursive(st.floats(-9, 9), lambda inner: st.lists(inner, max_size=3), max_leaves=5)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(FUNCTIONS), st.lists(JUNK | NUMBERS, min_size=1, max_size=2), st.booleans())
def test_a_check_never_raises_whatever_a_function_returns(exercise, values, sometimes_right):
    def caller(args):
        choices = [*values, *[call(exercise.reference, args).value] * sometimes_right]
        return Outcome(choices[len(json.dumps(args)) % len(choices)])

    result = exercise.judge(caller)
    assert result.message and result._repr_html_()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(BY_HAND), JUNK)
def test_a_value_gets_the_same_verdict_after_a_trip_through_json(exercise, value):
    assert exercise.judge(json.loads(json.dumps(plain(value)))) == exercise.check(value)


STUDENT = """
import dataclasses, json, sys
from linreg_lib.checks import call

def fit_slope(x, y):
    return (x @ y) / (y @ y)

for line in sys.stdin:
    print(json.dumps(dataclasses.asdict(call(fit_slope, json.loads(line)))), flush=True)
"""


def test_a_function_in_another_process_is_judged_from_its_outcomes_alone():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STUDENT], **pipes) as student:

        def caller(args):
            print(json.dumps(args), file=student.stdin, flush=True)
            return Outcome(**json.loads(student.stdout.readline()))

        assert find("fit_slope").judge(caller, seed=123).mistake == "over_yy"


def test_the_seed_decides_the_inputs_and_a_right_answer_needs_few_calls():
    def inputs(seed):
        seen = []
        find("fit_slope").judge(
            lambda args: seen.append(args) or Outcome(lr.fit_slope(*args)), seed
        )
        return seen

    assert inputs(1) == inputs(1) != inputs(2)
    assert len(inputs(1)) < 30


def test_a_malformed_outcome_is_refused():
    with pytest.raises(TypeError):
        Outcome(**asdict(Outcome()) | {"helpers": [1]})


def spread(x, scale):
    return (x - x.mean()) * scale, x.std()


def leans_right(x, limit):
    return bool(x.mean() - np.median(x) > limit)


@pytest.fixture
def teachers():
    register(
        Function(
            "spread",
            spread,
            lambda rng, m: (examples(rng, m)[0], rng.integers(2, 9) + 0.5),
            parts=("the deviations", "the spread"),
        )
    )
    register(Function("leans", leans_right, lambda rng, m: (examples(rng, m)[0], rng.normal())))
    register(
        Function("verdict", lambda x: "up" if x > 0 else "down", lambda rng, m: [rng.normal()])
    )
    yield
    for name in ("spread", "leans", "verdict"):
        del exercises()[name]


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("spread", lambda x, scale: spread(x, scale)[::-1], "swapped"),
        ("spread", lambda x, scale: spread(x, scale)[0], "shape"),
        ("spread", lambda x, scale: spread(x, 2.0), "ignores_argument"),
        ("spread", lambda x, scale: spread(x, -scale), "sign"),
        ("spread", lambda x, scale: (spread(x, scale)[0], x.std(ddof=1)), "m_minus_one"),
        ("spread", lambda x, scale: spread(np.r_[9, x[1:]], scale), "skips_first_example"),
        ("spread", lambda x, scale: [np.abs(part) for part in spread(x, scale)], "absolute"),
        ("spread", lambda x, scale: (spread(x, scale), x.fill(0))[0], "changes_argument"),
        ("leans", lambda x, limit: not leans_right(x, limit), "inverted"),
        ("leans", lambda x, limit: leans_right(x, 0), "ignores_argument"),
        ("leans", lambda x, limit: x - np.median(x) > limit, "shape"),
        ("leans", lambda x, limit: str(leans_right(x, limit)), "text"),
        ("leans", lambda x, limit: True, "constant"),
        ("leans", lambda x, limit: leans_right(x, limit) or None, "no_return"),
        ("verdict", lambda x: "up", None),
    ],
)
def test_a_teachers_exercise_is_diagnosed_with_no_mistakes_listed(teachers, name, answer, cause):
    result = lr.check(name, answer)
    assert (result.status, result.mistake) == ("wrong", cause)


def test_one_call_does_not_show_that_a_result_is_constant():
    exercise = Function("double", lambda n: 2 * n, None, cases=[[4.0]], vary=False)
    result = exercise.check(lambda n: n + 1)
    assert (result.status, result.mistake) == ("wrong", None)


def test_a_teachers_exercise_passes_its_right_answer(teachers):
    assert lr.check(spread).passed
    assert lr.check("leans", partial(leans_right)).passed
    assert lr.check("verdict", lambda v: ["down", "up"][v > 0]).passed


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("grdient", 1), "Did you mean `gradient`?"),
        ((lambda: 1,), "give its name"),
        ((np.ones(3),), "without calling it"),
        ((3.5, "cost"), "name of the exercise first"),
    ],
)
def test_a_misused_check_says_how_to_use_it(args, words):
    result = lr.check(*args)
    assert not result.passed
    assert words in result.message


def test_the_learners_text_stays_text_and_the_page_is_repeatable():
    def cost(theta, x, y):
        raise ValueError("<img src=x> & `<b>`")

    pages = [lr.check(cost)._repr_html_(), lr.check(cost)._repr_html_()]
    pages += [lr.check("<b>`<img>`", 1)._repr_html_(), BY_HAND[0].check("`<img>`")._repr_html_()]
    assert pages[0] == pages[1]
    assert "&lt;img src=x&gt; &amp;" in pages[0]
    assert not any(tag in page for page in pages for tag in ("<img", "<b>", "<style"))


def test_the_first_mistake_is_kept_unseen_in_the_output(teachers):
    def shown(answer):
        return DisplayFormatter().format(lr.check("leans", answer))

    FIRST_MISTAKES.pop("leans", None)
    assert shown(leans_right)[1] == {"linreg": {"exercise": "leans"}}
    shown(lambda x, limit: not leans_right(x, limit))
    shown(lambda x, limit: True)
    page, metadata = shown(leans_right)
    assert metadata["linreg"]["first"]["mistake"] == "inverted"
    assert set(page) == {"text/plain", "text/html"}
    assert "other way round" in metadata["linreg"]["first"]["reason"]
    assert "other way round" not in repr(page)
