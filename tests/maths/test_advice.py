"""What a run says to try is better than what was done, and its forecast comes true."""

import re

import numpy as np
import pytest

import linreg_lib as lr

pytestmark = pytest.mark.filterwarnings("error")

PATIENCE = 20_000
X, Y = [1, 2, 3, 4, 5], np.array([2, 4, 5, 4, 5])


def said(run):
    return " ".join(repr(run).split())


def any_attempt(seed):
    rng = np.random.default_rng(seed)
    m = rng.integers(3, 30)
    x = (rng.normal(size=m) + rng.choice([0, 1, 2, 5])) * rng.choice([0.3, 1, 1, 3])
    y = rng.choice([0, 5, 1.8e9]) + rng.normal(0, 3) * x + rng.choice([0, 1]) * rng.normal(size=m)
    options = {"average": rng.random() < 0.5, "slope_only": rng.random() < 0.2}
    share = rng.choice([10 ** rng.uniform(-3, 0), rng.uniform(0.8, 1.1), 1], p=[0.5, 0.45, 0.05])
    alpha = share * lr.max_learning_rate(x, **options)
    options["tol"] = rng.choice([1e-2, 1e-6, 1e-6, 1e-15])
    return x, y, rng.normal(0, 5, 2) * rng.choice([0, 1]), alpha, rng.choice([1, 20, 500]), options


@pytest.mark.parametrize("seed", range(150))
def test_following_the_advice_is_better(seed):
    x, y, start, alpha, steps, options = any_attempt(seed)

    def steps_taken(x, start, alpha):
        run = lr.gradient_descent(x, y, start, alpha, PATIENCE, **options)
        return run.steps if run.status == "converged" else np.inf

    run = lr.gradient_descent(x, y, start, alpha, steps, **options)
    why, _, cure = said(run).partition("Try: ")
    assert bool(cure) == (run.status != "converged")
    if forecast := re.search(r"about ([\d,]+) more", why):
        promised, left = int(forecast[1].replace(",", "")), steps_taken(x, run.theta, alpha)
        assert 0.7 * min(promised - 1, PATIENCE) <= left
        assert left <= 1.2 * promised + 1 or promised > PATIENCE / 1.2
    if cure == "more steps.":
        assert forecast
    if rate := re.match(r"α = (\S+),", cure):
        better = lr.gradient_descent(x, y, start, float(rate[1]), PATIENCE, **options)
        if better.status == "converged":
            assert better.steps < steps_taken(x, start, alpha)
        else:
            same = lr.gradient_descent(x, y, start, alpha, PATIENCE, **options)
            best = np.array(run.bowl.best())
            assert np.hypot(*(better.theta - best)) < np.hypot(*(same.theta - best))
    if rate := re.search(r"descend at α = (\S+),", cure):
        z = lr.standardise(x)[0]
        assert steps_taken(z, (0, 0), float(rate[1])) < steps_taken(x, start, alpha)


def test_a_rate_near_the_limit_is_kept_when_half_the_limit_is_slower():
    assert said(lr.gradient_descent(X, Y, (0, 0), 0.16, 50)).endswith("Try: more steps.")


@pytest.mark.parametrize(("shift", "tol"), [(0, 1e-15), (1.8e9, None)])
def test_a_run_that_only_rounding_keeps_from_the_minimum_has_converged(shift, tol):
    assert lr.gradient_descent(X, Y + shift, (0, 0), 0.1, 5000, tol=tol).status == "converged"


def test_a_stalled_run_is_not_promised_an_end():
    run = lr.gradient_descent(X, Y + 1.8e9, (1.8e9, 0), 0.002, 100_000)
    assert (run.path[-1] == run.path[-1000]).all()
    assert "lost in rounding" in said(run) and "more would" not in said(run)
