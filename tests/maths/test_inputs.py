"""What the mathematics accepts, and what it tells a beginner about the rest."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_lib as lr

pytestmark = pytest.mark.filterwarnings("error")

# Each call, with its value worked by hand for x = (10, 20, 30) and y = (21, 41, 61).
CALLS = {
    "cost": (lambda x, y: lr.cost((0, 2), x, y), 0.5),
    "gradient": (lambda x, y: lr.gradient((0, 2), x, y), [-1, -20]),
    "fit_slope": (lr.fit_slope, 2860 / 1400),
    "fit_line": (lr.fit_line, (1, 2)),
    "cost_surface": (lambda x, y: lr.cost_surface(x, y, [0, 1], [2])[0], [0.5, 0]),
    "descent": (lambda x, y: lr.gradient_descent(x, y, (0, 2), 0.001, 1).theta, [0.001, 2.02]),
}

FORMS = {
    "list": list,
    "tuple": tuple,
    "floats": lambda v: np.array(v, dtype=float),
    "int8": lambda v: np.array(v, dtype=np.int8),
    "fractions": lambda v: [Fraction(n) for n in v],
    "series": lambda v: pd.Series(v, index=v),
    "nullable": lambda v: pd.Series(v, dtype="Int64"),
    "column": lambda v: np.array(v, dtype=float).reshape(-1, 1),
    "frame": pd.DataFrame,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", CALLS)
def test_any_container_works_and_is_left_alone(name, form):
    call, want = CALLS[name]
    x, y = FORMS[form]([10, 20, 30]), FORMS[form]([21, 41, 61])
    assert call(x, y) == approx(want)
    assert call(x, [21, 41, 61]) == approx(want)
    assert np.ravel(x).tolist() == [10, 20, 30] and np.ravel(y).tolist() == [21, 41, 61]


def test_descent_leaves_its_start_alone():
    start = np.zeros(2)
    lr.gradient_descent([1, 2], [3, 5], start, 0.1, 3)
    assert start.tolist() == [0, 0]


def test_one_x_gives_one_number():
    assert f"{lr.predict((1, 2), 3):.1f}" == "7.0"


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    ("x", "complaint"),
    [
        ([1, 2], "x has length 2 and y has length 3"),
        ([], "x is empty"),
        ([1, np.nan, 3], r"x\[1\] is NaN"),
        (np.ma.masked_equal([1, -999, 3], -999), r"x\[1\] is NaN"),
        ([1, 2, -np.inf], r"x\[2\] is infinite"),
        ([1, 2, 1e200], r"x\[2\] is 1e\+200"),
        (["1", "2", "3"], "x contains text"),
        (pd.Series(["a", "b", "c"]), "x contains text"),
        ([1, None, 3], "contains None"),
        ([1, 2j, 3], "only numbers"),
        (..., "Replace the dots"),
        ([[1, 2], [3, 4], [5, 6]], r"shape is \(3, 2\)"),
        ([[1, 2], [3], 4], "lists inside a list"),
    ],
)
def test_bad_data_is_named(name, x, complaint):
    with pytest.raises(ValueError, match=complaint):
        CALLS[name][0](x, [1, 2, 3])


@pytest.mark.parametrize("x", [[5], [0, 0], [0.1] * 3, [1e9 / 3] * 1001])
def test_one_value_of_x_has_no_best_line_but_has_a_cost(x):
    y = np.arange(len(x))
    for call in (lr.fit_line, CALLS["descent"][0], lambda x, y: lr.standardise(x)):
        with pytest.raises(ValueError, match="Every x is the same"):
            call(x, y)
    assert lr.cost_surface(x, y, [0], [0])[0, 0] == approx(np.mean(y**2) / 2)


def test_a_slope_through_the_origin_needs_only_one_x_away_from_zero():
    assert lr.fit_slope([2, 2], [3, 5]) == 2
    with pytest.raises(ValueError, match=r"Every x is the same \(0\)"):
        lr.fit_slope([0, 0], [3, 5])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"theta": 3}, "theta must be two numbers"),
        ({"alpha": -0.1}, "alpha must be one number above zero"),
        ({"alpha": "0.1"}, "alpha must be one number above zero"),
        ({"steps": 0.01}, "steps must be a whole number"),
        ({"steps": 10**12}, "from 0 to 10,000,000"),
        ({"tol": np.nan}, "tol must be one number above zero"),
    ],
)
def test_bad_settings_are_named(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        lr.gradient_descent([1, 2], [3, 5], **{"theta": (0, 0), "alpha": 0.1, "steps": 5} | change)


def test_a_huge_grid_is_refused():
    with pytest.raises(ValueError, match="100,000,000 points"):
        lr.cost_surface([1, 2], [3, 5], np.zeros(10**5), np.zeros(10**5))


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, linreg_lib; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "anywidget", "IPython", "nbgrader", "pandas"}
