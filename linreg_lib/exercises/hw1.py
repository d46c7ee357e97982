"""Homework 1: lessons 1 to 4, carried to curves, weights and other units."""

from typing import Any

import numpy as np

from ..checks.choice import Choice
from ..checks.exercise import Mistake
from ..checks.function import Function
from ..checks.personal import Personal
from ..checks.probes import FALLING_LINE, SIGNED, SIGNED_X, SIGNED_Y, examples, line_and_examples
from ..least_squares import fit_line, fit_slope
from ..model import cost, gradient
from ..support.inputs import Array
from .formulas import best_theta, design_gradient, errors_of, mean_size

_SLOPE = "lesson 3, “The general solution”"
_RULE = (0, 20)  # 20 kg for each cm of diameter


def _change_units(theta: Array, x_factor: float, y_factor: float) -> Array:
    return theta * (y_factor, y_factor / x_factor)


def _line_and_factors(rng: np.random.Generator, m: int) -> tuple[Any, ...]:
    theta, _, _ = line_and_examples(rng, m)
    return theta, *rng.choice([0.25, 4.0, 5.0, 10.0], 2, replace=False)


def _fit_square(x: Array, y: Array) -> float:
    return fit_slope(x**2, y)


def _fit_weighted_slope(x: Array, y: Array, w: Array) -> float:
    weighted = w * x
    return float(weighted @ y / (weighted @ x))


def _weighted_examples(rng: np.random.Generator, m: int) -> tuple[Array, Array, Array]:
    return *examples(rng, m), rng.permutation(np.resize([0.5, 2.0, 5.0], m))


def _curve_terms(x: Array) -> Array:
    """Return what multiplies each parameter in h = θ₀x + θ₁x², as a design matrix."""
    return np.column_stack([x, x**2])


def _curve_gradient(theta: Array, x: Array, y: Array) -> Array:
    return design_gradient(theta, _curve_terms(x), y)


def _fit_curve(x: Array, y: Array) -> Array:
    return best_theta(_curve_terms(x), y)


def _rule_scores(x: Array, y: Array) -> tuple[float, float]:
    return cost(_RULE, x, y), mean_size(errors_of(_RULE, x, y))


def _two_diameters(x: Array, y: Array) -> tuple[float, float]:
    (theta0, theta1), (intercept, slope) = fit_line(x, y), fit_line(y, x)
    return (1200 - theta0) / theta1, intercept + slope * 1200


EXERCISES = [
    Function(
        "change_units",
        _change_units,
        _line_and_factors,
        cases=[(FALLING_LINE, 4.0, 0.25)],
        parts=("θ₀", "θ₁"),
        where="lesson 1, “A straight-line hypothesis”",
        mistakes=[
            Mistake(
                "x_factor_multiplied",
                lambda theta, a, b: theta * (b, b * a),
                "Your slope grows when the x values grow. If every x is ten times as large and "
                "the predictions stay the same, what must have happened to the slope?",
            ),
            Mistake(
                "intercept_unchanged",
                lambda theta, a, b: theta * (1, b / a),
                "Your intercept is still in the old unit. It is a value of y, so it has y's unit.",
            ),
            Mistake(
                "slope_misses_y",
                lambda theta, a, b: theta * (b, 1 / a),
                "Your slope follows the unit of x but not the unit of y. Its unit has both in it.",
            ),
            Mistake(
                "factors_swapped",
                lambda theta, a, b: theta * (b, a / b),
                "Your slope's factors are upside down. Its unit is y per x.",
            ),
            Mistake(
                "one_factor_each",
                lambda theta, a, b: theta * (a, b),
                "θ₀ and θ₁ are not an x and a y. Write down the unit of each first.",
            ),
        ],
    ),
    Personal(
        "rule_scores",
        "rainforest",
        _rule_scores,
        parts=("J", "the mean absolute error"),
        where="lesson 2, “Three ways to keep score”",
        mistakes=[
            Mistake(
                "no_half",
                lambda x, y: np.multiply(_rule_scores(x, y), (2, 1)),
                "Your first number is the mean squared error. J has one more factor.",
            ),
            Mistake(
                "sum_for_mean",
                lambda x, y: np.multiply(_rule_scores(x, y), (len(x), 1)),
                "Your first number is the sum cost. Use the mean cost, which divides by m.",
            ),
            Mistake(
                "errors_cancel",
                lambda x, y: (cost(_RULE, x, y), abs(np.mean(errors_of(_RULE, x, y)))),
                "In your second number, errors of opposite signs cancel. Take each error's "
                "absolute value before the mean.",
            ),
        ],
    ),
    Function(
        "fit_square",
        _fit_square,
        examples,
        cases=[(SIGNED_X, SIGNED_Y)],
        forbidden=("fit_slope",),
        where=_SLOPE,
        mistakes=[
            Mistake(
                "straight_line",
                fit_slope,
                "That is the best slope for h = θx. Here the inside of the square is θx² − y, so "
                "the chain rule gives something else.",
            ),
            Mistake(
                "inner_derivative",
                lambda x, y: x @ y / np.sum(x**3),
                "You have multiplied each error by x. Differentiate the inside, θx² − y, with "
                "respect to θ, not x.",
            ),
            Mistake(
                "errors_sum_to_zero",
                lambda x, y: y.sum() / (x @ x),
                "That makes the errors add up to zero. The chain rule multiplies each error by "
                "the derivative of the inside first.",
            ),
            Mistake(
                "mean_of_ratios",
                lambda x, y: np.mean(y / x**2),
                "The mean of each tree's own ratio does not minimise J. Set dJ/dθ to zero.",
            ),
        ],
    ),
    Personal(
        "small_tree_masses",
        "rainforest",
        lambda x, y: (8 * fit_slope(x, y), 64 * _fit_square(x, y)),
        parts=("the line's prediction", "the square law's prediction"),
        where=_SLOPE,
        mistakes=[
            Mistake(
                "parameters_not_predictions",
                lambda x, y: (fit_slope(x, y), _fit_square(x, y)),
                "Those are the two fitted parameters. Put each into its hypothesis, with x = 8.",
            ),
            Mistake(
                "not_squared",
                lambda x, y: (8 * fit_slope(x, y), 8 * _fit_square(x, y)),
                "The square law multiplies its θ by x², and you have multiplied it by x.",
            ),
        ],
    ),
    Function(
        "fit_weighted_slope",
        _fit_weighted_slope,
        _weighted_examples,
        cases=[(SIGNED_X, SIGNED_Y, [0.5, 2.0, 5.0, 1.0, 2.0, 0.5])],
        forbidden=("fit_slope",),
        where=_SLOPE,
        mistakes=[
            Mistake("no_weights", lambda x, y, w: fit_slope(x, y), "The weights play no part."),
            Mistake(
                "weights_squared",
                lambda x, y, w: fit_slope(w * x, w * y),
                "Each weight counts twice over. In the cost it stands outside the square.",
            ),
            Mistake(
                "weights_in_one_sum",
                lambda x, y, w: (w * x) @ y / (x @ x),
                "Only one of your two sums has the weights. Multiply out the bracket again.",
            ),
        ],
    ),
    Function(
        "curve_gradient",
        _curve_gradient,
        line_and_examples,
        cases=[SIGNED],
        parts=("∂J/∂θ₀", "∂J/∂θ₁"),
        forbidden=("gradient",),
        where="lesson 4, “The partial derivatives of J”",
        mistakes=[
            Mistake(
                "straight_line",
                gradient,
                "That is the gradient for the straight line. Both the errors and the derivatives "
                "of the inside change with the hypothesis.",
            ),
            Mistake(
                "inner_derivatives_of_line",
                lambda theta, x, y: gradient((0, 0), x, y - _curve_terms(x) @ theta),
                "Your errors are right, but you multiply them by 1 and x, as for a straight line. "
                "What multiplies each parameter in this hypothesis?",
            ),
            Mistake(
                "sum_for_mean",
                lambda theta, x, y: _curve_gradient(theta, x, y) * len(x),
                "Those are sums. This cost has 1/m in front, and so do its derivatives.",
            ),
        ],
    ),
    Function(
        "fit_curve",
        _fit_curve,
        examples,
        cases=[(SIGNED_X, SIGNED_Y)],
        parts=("θ₀", "θ₁"),
        forbidden=("fit_line",),
        where="lesson 4, “Solving for both parameters”",
        mistakes=[
            Mistake(
                "one_at_a_time",
                lambda x, y: (fit_slope(x, y), _fit_square(x, y)),
                "Each parameter is fitted as if the other were zero. Both equations hold both "
                "unknowns, so solve them together.",
            ),
            Mistake(
                "divided_by_x",
                lambda x, y: fit_line(x, y / x),
                "Fitting a line to y/x minimises the errors in y/x. J is made of the errors in y.",
            ),
        ],
    ),
    Choice(
        "tree_on_the_line",
        "ac",
        where="lesson 4, “Solving for both parameters”",
        explanation="Its error is zero, so it adds nothing to any sum. Only m changes.",
        wrong={
            "b": "What does a tree with no error add to the sums in the two partial derivatives?",
            "d": "The sum cost is a plain sum of squared errors. What is the new one's?",
        },
    ),
    Personal(
        "two_diameters",
        "rainforest",
        _two_diameters,
        parts=("the first method's diameter", "the second's"),
        where="lesson 2, “A problem small enough to do by hand”",
        mistakes=[
            Mistake(
                "same_line_twice",
                lambda x, y: [_two_diameters(x, y)[0]] * 2,
                "Both numbers come from the first line. The second method needs a new fit, with "
                "mass as the feature.",
            ),
        ],
    ),
]
