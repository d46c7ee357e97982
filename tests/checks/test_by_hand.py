"""Exercises whose answer is a number or a letter."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from linreg_lib.checks import Choice, Mistake, Number

COST = Number(
    "j", 114.125, mistakes=[Mistake("no_half", 228.25, "Halve it.")], explanation="So it is."
)
STEP = Number("step", (0.194, 3.659), parts=("θ₀", "θ₁"))
ONE = Choice("one", "b", wrong={"a": "Too high.", "c": "Too low."})
TWO = Choice("two", "bc", wrong={"a": "No minimum.", "d": "No."})


@pytest.mark.parametrize(
    "value",
    [
        *(114.125, 114.1, 114, np.float32(114.125), Fraction(913, 8), Decimal("114.13")),
        *([114.125], np.array([[114.125]]), pd.Series([114.125])),
    ],
)
def test_a_number_may_be_of_any_type_and_rounded_to_three_figures(value):
    assert COST.check(value).message == "✓ j: right\nSo it is."


@pytest.mark.parametrize(
    ("exercise", "value", "cause"),
    [
        (COST, 228.25, "no_half"),
        (COST, 228, "no_half"),
        (COST, -114.125, "sign"),
        (COST, 110, "rounded"),
        (COST, 11.4125, "power_of_ten"),
        (COST, "114.125", "text"),
        (COST, (114, 125), "comma"),
        (COST, None, "none"),
        (COST, True, "wrong_type"),
        (COST, len, "wrong_type"),
        (COST, float("nan"), "not_finite"),
        (COST, [], "wrong_count"),
        (COST, 115, None),
        (COST, 114.6, None),
        (COST, 114.4, None),
        (COST, 113.7, None),
        (COST, (1 / v for v in [0]), "wrong_type"),
        (COST, 0, None),
        (STEP, (3.659, 0.194), "swapped"),
        (Number("three", (0, 152, 20)), (0, 20, 152), "swapped"),
        (STEP, (0.194, -3.659), "sign"),
        (STEP, (0.2, 3.7), "rounded"),
        (STEP, (0, 194, 3, 659), "comma"),
        (STEP, 3.659, "wrong_count"),
        (STEP, (0.194, 3.648), None),
        (Number("m", 286_565), 286_566, None),
        (Number("zero", 0.0), 0.01, None),
        (Number("near", (1.0, 100.0), tolerance=(0.01, 2)), (1.03, 101), None),
        (ONE, "a", "chose_a"),
        (ONE, "ab", "several"),
        (ONE, "z", "not_an_option"),
        (ONE, 2, "not_an_option"),
        (ONE, None, "not_an_option"),
        (TWO, "b", "incomplete"),
        (TWO, "abc", "chose_a"),
    ],
)
def test_a_wrong_answer_gets_its_own_cause(exercise, value, cause):
    result = exercise.check(value)
    assert (result.status, result.mistake) == ("wrong", cause)


def test_the_wrong_part_is_named_and_the_answer_is_kept_back():
    message = STEP.check((0.194, 3.648)).message
    assert "Work out θ₁ again. The rest is right." in message
    assert "3.659" not in message


@pytest.mark.parametrize(
    "value", ["bc", "CB", " b, c ", "(b) and (c)", "B & C.", ["c", "b"], {"b", "c"}, "options b c"]
)
def test_letters_may_be_typed_in_any_form(value):
    assert TWO.check(value).passed


def test_a_wrong_option_gets_its_own_reason():
    assert ONE.check("C").reason == "Not (c). Too low."


@pytest.mark.parametrize(
    ("exercise", "value"), [(COST, ...), (STEP, (0.194, ...)), (ONE, ...), (ONE, ""), (ONE, "...")]
)
def test_dots_are_not_an_attempt(exercise, value):
    assert not exercise.check(value).attempted


def test_an_exercise_that_contradicts_itself_is_refused():
    with pytest.raises(ValueError, match="would pass"):
        Number("n", 3.659, mistakes=[Mistake("near", 3.66, "")])
    with pytest.raises(ValueError, match="not also in"):
        Choice("c", "a", wrong={"a": ""})


def test_a_number_that_is_cut_short_gets_a_true_reason():
    slope = Number("slope", 3659 / 1070.25)
    assert "Round it to the nearest" in slope.check(3.41).reason
    assert "three significant figures" in slope.check(3.4).reason
    assert all(slope.check(value) for value in (3.42, 3.419, 3.418, 3659 / 1070))
