"""What must hold on any training set."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import linreg_lib as lr
from linreg_lib.bowl import Bowl
from linreg_lib.support.forecast import steps_to_within


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    m = draw(st.integers(2, 40))
    x = np.linspace(-1, 1, m) * rng.uniform(0.5, 3) + rng.normal(0, 0.1, m) + rng.uniform(-2, 2)
    y = rng.normal(0, 5) + rng.normal(0, 3) * x + rng.normal(size=m)
    return x, y, rng.normal(0, 10, 2), draw(st.booleans())


def on_any_problem(test):
    return settings(derandomize=True, max_examples=40, deadline=None)(given(problems())(test))


@on_any_problem
def test_gradient_matches_finite_differences(problem):
    x, y, theta, average = problem
    rises = [
        lr.cost(theta + nudge, x, y, average=average)
        - lr.cost(theta - nudge, x, y, average=average)
        for nudge in 0.01 * np.eye(2)
    ]
    assert lr.gradient(theta, x, y, average=average) == approx(np.array(rises) / 0.02, abs=1e-6)


@on_any_problem
def test_the_surface_is_the_cost_at_each_grid_point(problem):
    x, y, theta, average = problem
    theta0s, theta1s = theta[0] + np.arange(3), theta[1] + np.arange(2)
    want = [[lr.cost((a, b), x, y, average=average) for a in theta0s] for b in theta1s]
    assert lr.cost_surface(x, y, theta0s, theta1s, average=average) == approx(np.array(want))


@on_any_problem
def test_descent_follows_the_formulas_step_by_step(problem):
    x, y, theta, average = problem
    alpha = 0.3 * lr.max_learning_rate(x, average=average)
    run = lr.gradient_descent(x, y, theta, alpha, 5, average=average)
    assert run.path.shape == (6, 2)
    for row, cost in zip(run.path, run.costs, strict=True):
        assert row == approx(theta)
        assert cost == approx(lr.cost(theta, x, y, average=average))
        theta = theta - alpha * lr.gradient(theta, x, y, average=average)


@on_any_problem
def test_the_rate_limit_from_both_sides(problem):
    x, y, theta, average = problem
    design = np.column_stack([np.ones_like(x), x])
    limit = 2 / np.linalg.eigvalsh(design.T @ design / (len(x) if average else 1)).max()
    assert lr.max_learning_rate(x, average=average) == approx(limit)
    below = lr.gradient_descent(x, y, theta, 0.99 * limit, 10**5, average=average, tol=1e-9)
    assert below.status == "converged"
    assert below.theta == approx(np.polyfit(x, y, 1)[::-1], abs=1e-6)
    above = lr.gradient_descent(x, y, theta, 1.01 * limit, 10**5, average=average)
    assert above.status == "diverged"
    assert above.costs[-1] > 1e6 * above.costs[0]


@on_any_problem
def test_the_forecast_counts_the_steps_that_a_real_run_takes(problem):
    x, y, theta, average = problem
    alpha = 0.8 * lr.max_learning_rate(x, average=average)
    run = lr.gradient_descent(x, y, theta, alpha, 10**5, average=average, tol=1e-6)
    near = np.linalg.norm(run.path - np.polyfit(x, y, 1)[::-1], axis=1) <= 0.01
    assert steps_to_within(Bowl.of(x, y, average=average), theta, alpha, 0.01) == near.argmax()


@on_any_problem
def test_unstandardising_keeps_the_line(problem):
    x, _, theta, _ = problem
    z, mean, sd = lr.standardise(x)
    assert lr.predict(lr.unstandardise(theta, mean, sd), x) == approx(theta[0] + theta[1] * z)
