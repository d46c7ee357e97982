"""Each kind of exception that a beginner meets is recognised from Python's real wording."""

import math

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks.diagnosis.exceptions import EXPLANATIONS

SLIPS = {
    "missing_import": ["numpy.sum(x)"],
    "missing_prefix": ["mean(x)", "standardise(x)"],
    "raise_left": ["raise 2 * x"],
    "ln": ["np.ln(x)"],
    "undefined_name": ["X", "2 * m"],
    "unset_variable": ["total += 1"],
    "caret": ["x ^ 2", "1.5 ^ 2"],
    "uses_none": ["print(x) / 2", "[].append(1)[0]"],
    "leftover_dots": ["m = ...; 2 * m"],
    "integer_array": ["t = np.array([0, 0]); t -= 0.5"],
    "array_called": ["theta(0)", "x.shape()"],
    "number_called": ["m = 2; m(x)", "theta[1](x)", "sum = 0.0; sum(x)"],
    "function_not_called": ["x - x.mean", "len[x]", "np.sum[x]", "2 * predict"],
    "loop_over_number": ["for i in len(x): pass", "sum(x[0])"],
    "unpacking": ["for u, v in x, y: pass", "for i, v in x: pass"],
    "array_brackets": ["np.array(1.0, 2.0)", "np.zeros(2, 1)"],
    "not_a_count": ["range(x)", "range(x.shape)", "range(len(x) / 2)"],
    "value_as_index": ["x[x[0]]", "list(x)[x[0]]", "x[x]"],
    "index_into_number": ["x[0][0]", "len(x)[0]"],
    "axis": ["np.sum(x, 2)"],
    "not_a_matrix": ["np.linalg.inv(x @ x)", "np.linalg.lstsq(x, y)"],
    "singular_matrix": ["np.linalg.inv(np.ones((2, 2)))", "np.linalg.inv(np.c_[x, y])"],
    "two_dimensions": ["x[:, 0]", "x.shape[1]"],
    "empty_list": ["h = []; h[0] = 1"],
    "index_out_of_range": ["theta[2]", "list(x)[len(x)]"],
    "tuple_assignment": ["t = (0, 0); t[0] = 1"],
    "number_as_array": ["h = 0; h[0] = 1", "len(x[0])"],
    "list_arithmetic": ["0.5 * list(x)", "list(x) ** 2", "1 / x.shape", "list(x) + 1"],
    "array_for_number": ["math.pow(x, 2)", "float(x)", "x[0] = y"],
    "array_condition": ["if x > 0: pass"],
    "shape_mismatch": ["theta * x", "theta @ x", "np.dot(theta, x)", "x.reshape(2, 1)"],
    "wrong_arguments": ["predict(theta)", "lr.gradient(x, y, theta)"],
    "array_append": ["x.append(1)"],
    "no_such_attribute": ["x.length", "np.sqr(x)", "list(x).mean()"],
    "division_by_zero": ["1 / 0"],
    "overflow": ["10.0 ** 400"],
}


@pytest.mark.parametrize(
    ("cause", "line"), [(cause, line) for cause, lines in SLIPS.items() for line in lines]
)
def test_a_slip_is_named(cause, line):
    notebook = {"np": np, "lr": lr, "math": math, "predict": lr.predict}
    exec(f"def cost(theta, x, y):\n {line}", notebook)
    assert lr.check(notebook["cost"]).mistake == cause


def test_every_explanation_is_tried_here_or_with_the_guard():
    guarded = {"input", "exit", "interrupted", "recursion", "memory"}
    assert {name for name, _, _ in EXPLANATIONS} | {"missing_prefix"} == {*SLIPS, *guarded}
