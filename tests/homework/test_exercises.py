"""The assignments' exercises, against SciPy and scikit-learn, and each student's sample."""

import hashlib
import sys

import numpy as np
import pytest
from scipy.optimize import approx_fprime, curve_fit
from scipy.special import huber
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import linreg_lib as lr
from linreg_lib.checks import Answer, Function, Outcome, find, plain
from linreg_lib.checks.calling import arguments
from linreg_lib.checks.personal import Personal
from linreg_lib.exercises import hw1, hw2
from linreg_lib.samples import your_sample

EXERCISES = [*hw1.EXERCISES, *hw2.EXERCISES]
FUNCTIONS = [exercise for exercise in EXERCISES if isinstance(exercise, Function)]
PERSONAL = [exercise for exercise in EXERCISES if isinstance(exercise, Personal)]


def left_out(x, y):
    guesses = cross_val_predict(LinearRegression(), x[:, None], y, cv=LeaveOneOut())
    return np.sqrt(np.mean((guesses - y) ** 2))


OUTSIDE = {
    "fit_square": lambda x, y: curve_fit(lambda x, a: a * x**2, x, y)[0][0],
    "fit_weighted_slope": lambda x, y, w: (
        LinearRegression(fit_intercept=False).fit(x[:, None], y, w).coef_[0]
    ),
    "fit_curve": lambda x, y: np.polynomial.polynomial.polyfit(x, y, [1, 2])[1:],
    "curve_gradient": lambda theta, x, y: approx_fprime(
        theta, lambda t: np.mean((t[0] * x + t[1] * x**2 - y) ** 2) / 2
    ),
    "huber_gradient": lambda theta, x, y, delta: approx_fprime(
        theta, lambda t: huber(delta, t[0] + t[1] * x - y).mean()
    ),
    "leave_one_out": left_out,
}


@pytest.mark.parametrize("name", OUTSIDE)
def test_a_reference_agrees_with_an_outside_implementation(name):
    args = find(name).inputs(np.random.default_rng(1), 12)
    assert find(name).reference(*args) == pytest.approx(OUTSIDE[name](*args), rel=1e-4)


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda exercise: exercise.name)
def test_each_known_mistake_is_named_whatever_the_seed(exercise):

    for mistake in exercise.mistakes:
        for seed in range(10):
            result = exercise.judge(
                lambda args, m=mistake: Outcome(plain(m.gives(*arguments(args)))), seed
            )
            assert result.mistake == mistake.name


@pytest.mark.parametrize("exercise", PERSONAL, ids=lambda exercise: exercise.name)
def test_four_figures_pass_and_a_classmates_numbers_do_not(exercise):
    ids = [f"s{number}" for number in range(100)]
    samples = [your_sample(exercise.data, typed) for typed in ids]
    answers = [[float(f"{n:.4g}") for n in exercise.answer(s.x, s.y)] for s in samples]
    assert all(
        exercise.judge(Answer(Answer.of(answer).ask, typed))
        for answer, typed in zip(answers, ids, strict=True)
    )
    assert not any(
        exercise.judge(Answer(Answer.of(answer).ask, typed))
        for answer, typed in zip(answers[1:], ids, strict=False)
    )


def test_a_self_check_uses_the_notebooks_id(monkeypatch):
    x, y = (trees := your_sample("rainforest", "ab12")).x, trees.y
    answer = (np.mean((20 * x - y) ** 2) / 2, np.mean(abs(20 * x - y)))
    assert "student_id" in lr.check("rule_scores", answer).message
    monkeypatch.setattr(sys.modules["__main__"], "student_id", " AB 12", raising=False)
    assert lr.check("rule_scores", answer).passed
    assert lr.check("rule_scores", (2 * answer[0], answer[1])).mistake == "no_half"
    errors = 20 * (practice := your_sample("rainforest", ...)).x - practice.y
    stale = (np.mean(errors**2) / 2, np.mean(abs(errors)))
    your_sample("rainforest", "ab12")
    assert lr.check("rule_scores", stale).mistake == "practice_sample"


def test_right_code_on_stale_data_is_not_called_wrong(monkeypatch):
    trees = your_sample("rainforest", "mistyped")
    errors = 20 * trees.x - trees.y
    monkeypatch.setattr(sys.modules["__main__"], "student_id", "corrected", raising=False)
    for _ in ("before the data cell is run again", "before the answer's cell is"):
        result = lr.check("rule_scores", (np.mean(errors**2) / 2, np.mean(abs(errors))))
        assert result.status == "not_attempted"
        assert "Run the data cell again" in result.message
        your_sample("rainforest", "corrected")
    assert lr.check("rule_scores", (1, 2)).status == "wrong"


@pytest.mark.parametrize("typed", ["ab12", "AB12", " ab 12\u200b", "ａｂ１２"])
def test_the_sample_is_fixed_for_ever_by_the_id(typed):
    rows = sorted(range(934), key=lambda row: hashlib.sha256(b"ab12/%d" % row).digest())[:30]
    assert your_sample("galton", typed).y.tolist() == lr.load("galton").y[rows].tolist()
