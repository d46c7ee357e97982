"""The mathematics against figures from outside it: the sources, NIST, SciPy and scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import linreg_lib as lr

X, Y = [17, 19, 20.5], [63, 65, 66]
NIST = Path(__file__).parents[1] / "data"
CERTIFIED = json.loads((NIST / "nist_certified.json").read_text())


def nist(name):
    return np.loadtxt(NIST / f"nist_{name.lower()}.csv", delimiter=",", skiprows=1).T


def test_the_worked_cost():
    assert lr.predict((0, 3), X).tolist() == [51, 57, 61.5]
    assert lr.cost((0, 3), X, Y, average=False) == 114.125
    assert lr.cost((0, 3), X, Y) == approx(114.125 / 3)


@pytest.mark.parametrize("slope", [-10, 0, 3, 3.5])
def test_the_lectures_polynomial_and_its_derivative(slope):
    polynomial = 535.125 * slope**2 - 3659 * slope + 6275
    assert lr.cost((0, slope), X, Y, average=False) == approx(polynomial)
    assert lr.cost_surface(X, Y, [0], [slope], average=False)[0, 0] == approx(polynomial)
    assert lr.gradient((0, slope), X, Y, average=False)[1] == approx(1070.25 * slope - 3659)


def test_the_three_rows():
    assert lr.fit_slope(X, Y) == approx(3659 / 1070.25)
    assert lr.fit_line(X, Y) == approx((48.3784, 0.86486), rel=1e-5)


def test_the_lectures_final_line_on_the_four_printed_rows():
    rows = lr.load("knee_height")
    assert lr.cost((39.75, 1.25), rows.x, rows.y, average=False) == approx(3.433125)


@pytest.mark.parametrize("seed", range(20))
def test_norris_to_thirteen_digits_in_any_row_order(seed):
    x, y = np.random.default_rng(seed).permutation(nist("Norris"), axis=1)
    want = CERTIFIED["Norris"]
    theta = lr.fit_line(x, y)
    assert theta == approx((want["theta0"], want["theta1"]), rel=1e-13, abs=0)
    assert 2 * lr.cost(theta, x, y, average=False) == approx(want["residual_sum_of_squares"])


@pytest.mark.parametrize("name", ["NoInt1", "NoInt2"])
def test_nist_through_the_origin(name):
    assert lr.fit_slope(*nist(name)) == approx(CERTIFIED[name]["theta1"], rel=1e-14, abs=0)


@pytest.mark.parametrize("m", [2, 31, 8192, 8193, 50_000])
def test_against_scipy_and_scikit_learn(m):
    rng = np.random.default_rng(m)
    x = rng.uniform(10, 60, m)
    y = 7 - 0.4 * x + rng.normal(size=m)
    theirs = linregress(x, y)
    assert lr.fit_line(x, y) == approx((theirs.intercept, theirs.slope), rel=1e-10)
    through_origin = LinearRegression(fit_intercept=False).fit(x[:, None], y)
    assert lr.fit_slope(x, y) == approx(through_origin.coef_[0], rel=1e-10)
    assert lr.standardise(x)[0] == approx(StandardScaler().fit_transform(x[:, None]).ravel())


def test_x_far_from_zero_loses_nothing():
    x = 1e9 + np.arange(10)
    y = 2 * np.arange(10) + np.array([1, -1, -1, 1, 0, 0, 1, -1, -1, 1])  # errors that cancel
    assert lr.fit_line(x, y) == approx((-2e9, 2), rel=1e-14)
    assert lr.cost_surface(x, y, [-2e9], [2])[0, 0] == approx(8 / 20)
