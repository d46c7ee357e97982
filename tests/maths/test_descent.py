"""Gradient descent on the lecture's three rows: its steps, its verdicts and its advice."""

import re

import numpy as np
import pytest
from pytest import approx

import linreg_lib as lr

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.array([17, 19, 20.5]), np.array([63, 65, 66])


def three_rows(alpha, steps, **options):
    return lr.gradient_descent(X, Y, (0, 0), alpha, steps, average=False, **options)


def said(run):
    return " ".join(repr(run).split())


def test_the_update_is_simultaneous():
    assert three_rows(0.001, 1).theta == approx([0.194, 3.659])


@pytest.mark.parametrize("tol", [None, 0.1, 1e-3, 1e-9])
def test_the_false_finish_is_not_convergence(tol):
    run = three_rows(0.001, 1000, tol=tol)
    assert run.costs[5] == approx(20.10, abs=0.005)
    assert (run.status, run.steps) == ("out_of_steps", 1000)


@pytest.mark.parametrize(("x", "steps"), [(X, 286_565), (X - X.mean(), 7)])
def test_steps_to_come_within_one_percent(x, steps):
    alpha = lr.max_learning_rate(x, average=False) / 2
    path = lr.gradient_descent(x, Y, (0, 0), alpha, steps, average=False).path
    best = np.polyfit(x, Y, 1)[::-1]
    before, after = np.linalg.norm(path[-2:] - best, axis=1) / np.linalg.norm(best)
    assert after <= 0.01 < before


def test_slope_only_lands_in_one_step_and_diverges_above_twice_that_rate():
    assert lr.max_learning_rate(X, average=False, slope_only=True) == approx(2 / 1070.25)
    run = three_rows(1 / 1070.25, 50, slope_only=True, tol=1e-9)
    assert (run.status, run.steps) == ("converged", 1)
    assert run.theta == approx([0, 3659 / 1070.25])
    assert three_rows(2.001 / 1070.25, 50, slope_only=True).status == "diverged"
    assert three_rows(2 / 1070.25, 50, slope_only=True).costs == approx(6275)


def test_without_tol_every_step_is_taken():
    run = lr.gradient_descent([-1, 1], [1, 5], (0, 0), 1, 20)
    assert (run.status, run.steps, run.theta.tolist()) == ("converged", 20, [3, 2])


@pytest.mark.parametrize("y", [[0, 0, 0], [0.1, 0.1, 0.1], [2, 4, 6]])
def test_flat_and_perfect_data_converge(y):
    run = lr.gradient_descent([1, 2, 3], y, (1, 1), 0.2, 5000, tol=1e-6)
    assert run.status == "converged"
    assert lr.predict(run.theta, [1, 2, 3]) == approx(y, abs=1e-5)


@pytest.mark.parametrize("alpha", [0.002, 1, 1e30, 1e308])
@pytest.mark.parametrize("scale", [1, 1e9, 1e50])
def test_divergence_is_a_finite_result(alpha, scale):
    run = lr.gradient_descent(X * scale, Y, (0, 0), alpha, 10**6, average=False)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all() and np.isfinite(run.costs).all()
    assert said(run).startswith("Diverged")


def test_descend_works_on_any_function():
    assert lr.descend(lambda t: [2 * (t - 1)], 9, 0.25, 3).ravel().tolist() == [9, 5, 3, 2]
    assert lr.descend(lambda u, v, w: [v, u, w], (1, 2, 4), 0.5, 1)[1].tolist() == [0, 1.5, 2]
    assert np.isfinite(lr.descend(lambda t: [4 * t**3], 10, 1, 100)).all()


def test_one_parameter_may_have_a_bare_derivative():
    assert lr.descend(lambda u: 2 * u, 8, 0.25, 3).ravel().tolist() == [8, 4, 2, 1]


def test_a_gradient_that_overflows_ends_the_walk():
    assert np.isfinite(lr.descend(lambda u: 10 * u**9, 10, 1, 100)).all()


@pytest.mark.parametrize("result", [1.0, [1], (1, 2, 3), None, "12", [1, [2, 3]], [1j, 2]])
def test_a_gradient_that_returns_something_else_is_named(result):
    with pytest.raises(ValueError, match="gradient"):
        lr.descend(lambda u, v: result, (0, 0), 0.1, 3)


@pytest.mark.parametrize("huge", [10**400, -(10**400)], ids=["above", "below"])
def test_a_whole_number_too_large_for_a_float_is_refused(huge):
    for call, name in [
        (lambda: lr.fit_line([1, huge, 3], Y), r"x\[1\]"),
        (lambda: lr.predict((0, 1), huge), r"x\[0\]"),
        (lambda: lr.cost((0, huge), X, Y), r"theta\[1\]"),
        (lambda: three_rows(huge, 5), "alpha"),
        (lambda: three_rows(0.1, huge), "steps"),
        (lambda: three_rows(0.1, 5, tol=huge), "tol"),
    ]:
        with pytest.raises(ValueError, match=name):
            call()


@pytest.mark.parametrize(
    ("alpha", "slope_only", "cause"),
    [
        (0.002, False, "above this data's limit of 0.001864"),
        (0.001, False, "long thin valley"),
        (1e-6, True, "far below this data's limit of 0.001869"),
        (0.00186, True, "bounces"),
        (0.0005, True, "is below this data's limit"),
        (0.00093, True, "steps ran out"),
    ],
)
def test_a_run_names_its_trouble(alpha, slope_only, cause):
    assert cause in said(three_rows(alpha, 1, slope_only=slope_only))


def test_following_the_advice_converges():
    alpha = float(re.search(r"descend at α = ([\d.]+),", said(three_rows(0.001, 5)))[1])
    z, mean, sd = lr.standardise(X)
    run = lr.gradient_descent(z, Y, (0, 0), alpha, 100, average=False)
    assert run.status == "converged" and "Try" not in said(run)
    assert lr.unstandardise(run.theta, mean, sd) == approx((48.3784, 0.86486), rel=1e-5)


def test_a_run_as_near_as_floats_allow_has_converged_and_reports_its_real_cost():
    y = 1e12 + np.array([1, -1, -1, 1, 0.3, 0.3])
    run = lr.gradient_descent([-1, 1, -1, 1, -1, 1], y, (0, 0), 0.5, 100)
    assert run.status == "converged"
    assert "to 0.3433" in said(run)  # half the variance of y, as the best line is flat
