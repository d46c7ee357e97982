"""Homework 2: lessons 5 to 8, carried to a new cost, a new model and new tests."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..bowl import Bowl, max_learning_rate
from ..checks.choice import Choice
from ..checks.exercise import Mistake
from ..checks.function import Function
from ..checks.personal import Personal
from ..checks.probes import (
    FALLING_LINE,
    SIGNED,
    SIGNED_X,
    SIGNED_Y,
    SMALL,
    examples,
    line_and_examples,
)
from ..least_squares import fit_line
from ..model import gradient, predict
from ..scaling import unstandardise
from ..support.inputs import Array
from .formulas import errors_of, mean_size

_LIMIT = "lesson 6, “Find the limit”"
_TESTING = "lesson 8, “Is the line any good?”"
_LARGE_TARGETS = ([4.0, 5.0, 7.0], [600.0, 850.0, 900.0])
_CAP_CASE = ([1.0, 2.0], [1.0, 2.0, 4.0, 5.0], [8.0, 4.5, 10.0, 6.0])  # errors -5, 0.5, -1, 5


def _huber_gradient(
    theta: Array,
    x: Array,
    y: Array,
    delta: float,
    cap: Callable[[Array, float], Array] = lambda errors, delta: np.clip(errors, -delta, delta),
) -> Array:
    pulls = cap(errors_of(theta, x, y), delta)
    return np.array([pulls.mean(), np.mean(pulls * x)])


def _huber_descent(
    x: Array, y: Array, theta: Array, alpha: float, steps: int, delta: float
) -> Array:
    for _ in range(steps):
        theta = theta - alpha * _huber_gradient(theta, x, y, delta)
    return theta


def _one_after_the_other(
    x: Array, y: Array, theta: Array, alpha: float, steps: int, delta: float
) -> Array:
    for moving in np.tile(np.eye(2), (steps, 1)):
        theta = theta - alpha * moving * _huber_gradient(theta, x, y, delta)
    return theta


def _descent_inputs(rng: np.random.Generator, m: int) -> tuple[Any, ...]:
    theta, x, y = line_and_examples(rng, m)
    return x, y, theta, rng.choice([0.05, 0.1]), m - 2, rng.choice([3.0, 4.0])


def _square_rate_limit(x: Array) -> float:
    return max_learning_rate(x**2, slope_only=True)


def _square_plan(x: Array, y: Array) -> tuple[float, float]:
    one_step = _square_rate_limit(x) / 2
    return one_step, math.log(0.01, 1 - 1e-9 / one_step)


def _final_costs(x: Array, y: Array, rates: Array, steps: int) -> Array:
    bowl, thetas = Bowl.of(x, y), np.zeros((2, len(rates)))
    for _ in range(steps):  # every run at once, a column each
        thetas -= rates * bowl.gradient(*thetas)
    return np.asarray(bowl.cost(*thetas))


def _best_place(x: Array, y: Array, rates: Array, steps: int) -> np.intp:
    return np.argmin(_final_costs(x, y, rates, steps))


def _best_rate(x: Array, y: Array, rates: Array, steps: int) -> float:
    return float(rates[_best_place(x, y, rates, steps)])


def _rates_to_try(rng: np.random.Generator, m: int) -> tuple[Any, ...]:
    x, y = examples(rng, m)
    x, y = (x - x.min() - 2, y - 20) if m == 7 else (x, y / 1000 if m == 12 else y)
    steps, limit = min(m - 1, 8), max_learning_rate(x)
    # The largest stable rate swings to and fro, so it is not the best.
    shares = np.r_[rng.choice([0.01, 0.03, 0.1, 0.3], 2, replace=False), 0.995, 1.5]
    digits = 3
    if m > 4:  # a close race, which only the right runs judge rightly
        grid = np.linspace(0.4, 0.98, 200)
        shares = grid[_best_place(x, y, grid * limit, steps)] + [-0.004, 0, 0.004]
        digits = 4
    rates = [float(f"{rate:.{digits}g}") for rate in shares * limit]
    return x, y, rng.permutation(rates), steps


def _destination(a: float, b: float, c: float) -> float:
    factor = (c - b) / (b - a)
    return (c - factor * b) / (1 - factor)


def _three_values(rng: np.random.Generator, m: int) -> list[float]:
    best, error = rng.integers(2, 9) * {7: -9, 12: 9}.get(m, 1), rng.choice([-10, 10, 20])
    factor = rng.choice([0.6, 0.8, 0.9]) * (-1 if m == 5 else 1)
    return [round(float(best + error * factor**step), 4) for step in range(3)]


def _from_unit_range(theta: Array, low: float, high: float) -> tuple[float, float]:
    return unstandardise(theta, low, high - low)


def _line_and_range(rng: np.random.Generator, m: int) -> tuple[Any, ...]:
    theta, x, _ = line_and_examples(rng, m)
    low = {4: -2.5, 12: -20.25}.get(m, x.min())
    return theta, low, low + rng.choice([4, 5, 10])


def _left_out_errors(x: Array, y: Array) -> Array:
    lines = [fit_line(np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    return np.array([predict(line, xi) for line, xi in zip(lines, x, strict=True)]) - y


def _rms(errors: Array) -> float:
    return math.sqrt(np.mean(errors**2))


def _held_back_test(x: Array, y: Array, rival: slice = slice(20)) -> tuple[float, ...]:
    errors = errors_of(fit_line(x[:20], y[:20]), x, y)
    guess = y[rival].mean()
    return _rms(errors[:20]), _rms(errors[20:]), _rms(guess - y[20:]), guess


EXERCISES = [
    Function(
        "huber_gradient",
        lambda theta, x, y, delta: _huber_gradient(theta, x, y, delta),
        lambda rng, m: (*line_and_examples(rng, m), rng.choice([2.0, 3.0])),
        cases=[(*_CAP_CASE, 2.0), (*SIGNED, 2.0), (*SMALL, 0.05)],
        forbidden=("gradient",),
        parts=("∂J/∂θ₀", "∂J/∂θ₁"),
        where="lesson 4, “The partial derivatives of J”",
        mistakes=[
            Mistake(
                "no_cap",
                lambda theta, x, y, delta: gradient(theta, x, y),
                "That is the gradient of the squared error. Beyond δ, an error pulls no harder.",
            ),
            Mistake(
                "capped_on_one_side",
                partial(_huber_gradient, cap=np.minimum),
                "You cap the large positive errors, but large negative ones still pull in full.",
            ),
            Mistake(
                "sign_lost",
                partial(_huber_gradient, cap=lambda e, delta: np.where(abs(e) > delta, delta, e)),
                "Every large error pulls the same way. What is the derivative of |e| for e < 0?",
            ),
            Mistake(
                "no_delta",
                partial(_huber_gradient, cap=lambda e, d: np.where(abs(e) > d, np.sign(e), e)),
                "Your large errors pull with size 1. Differentiate δ(|e| − δ/2) again.",
            ),
        ],
    ),
    Function(
        "huber_descent",
        _huber_descent,
        _descent_inputs,
        cases=[
            (SIGNED_X, SIGNED_Y, FALLING_LINE, 0.05, 3, 2.0),
            (*_LARGE_TARGETS, [350.0, 42.0], 0.01, 3, 200.0),
        ],
        parts=("θ₀", "θ₁"),
        forbidden=("gradient_descent", "descend"),
        where="lesson 5, “The whole algorithm”",
        mistakes=[
            Mistake(
                "not_simultaneous",
                _one_after_the_other,
                "Your slope update uses the intercept you have just changed. Compute both "
                "derivatives first.",
            ),
            Mistake(
                "no_cap",
                lambda x, y, theta, alpha, steps, delta: _huber_descent(
                    x, y, theta, alpha, steps, math.inf
                ),
                "This goes down the squared error cost: δ plays no part.",
            ),
            Mistake(
                "uphill",
                lambda x, y, theta, alpha, steps, delta: _huber_descent(
                    x, y, theta, -alpha, steps, delta
                ),
                "Your steps go uphill. The gradient points the way that J rises.",
            ),
            Mistake(
                "gradient_once",
                lambda x, y, theta, alpha, steps, delta: _huber_descent(
                    x, y, theta, alpha * steps, 1, delta
                ),
                "Every step uses the gradient at the start. Work it out again inside the loop.",
            ),
        ],
    ),
    Function(
        "square_rate_limit",
        _square_rate_limit,
        lambda rng, m: (examples(rng, m)[0] / 2,),
        cases=[[SIGNED_X]],
        forbidden=("max_learning_rate",),
        where=_LIMIT,
        mistakes=[
            Mistake(
                "straight_line",
                partial(max_learning_rate, slope_only=True),
                "That is the limit for h = θx. Here x² stands wherever x stood.",
            ),
            Mistake(
                "one_step_rate",
                lambda x: _square_rate_limit(x) / 2,
                "At that rate the error vanishes in one step. At the limit it changes sign and "
                "keeps its size.",
            ),
            Mistake(
                "sum_for_mean",
                lambda x: max_learning_rate(x**2, slope_only=True, average=False),
                "That is the limit for the sum cost. This one has 1/m in front.",
            ),
        ],
    ),
    Personal(
        "square_plan",
        "rainforest",
        _square_plan,
        parts=("the one-step rate", "the number of steps"),
        where=_LIMIT,
        mistakes=[
            Mistake(
                "limit_for_one_step",
                lambda x, y: np.multiply(_square_plan(x, y), (2, 1)),
                "Your first number is the limit. One step is enough when the factor is zero.",
            ),
        ],
    ),
    Function(
        "best_rate",
        _best_rate,
        _rates_to_try,
        cases=[(*_LARGE_TARGETS, [0.001, 0.03, 0.01], 3)],
        where="lesson 6, “Choosing α in practice”",
        mistakes=[
            Mistake(
                "largest_stable",
                lambda x, y, rates, steps: max(rates[rates < max_learning_rate(x)]),
                "That is the largest rate that does not diverge. Just under the limit, descent "
                "swings from side to side and gains little. Compare the final costs.",
            ),
            Mistake(
                "returns_cost",
                lambda *args: min(_final_costs(*args)),
                "That is the lowest cost. Return the rate that reached it.",
            ),
            Mistake(
                "returns_position",
                _best_place,
                "That is the position of the best rate in the list. Return the rate itself.",
            ),
        ],
    ),
    Function(
        "destination",
        _destination,
        _three_values,
        cases=[(0.0137, 0.0291, 0.0404), (-0.0043, -0.0117, -0.0096)],
        where=_LIMIT,
        mistakes=[
            Mistake(
                "next_step",
                lambda a, b, c: c + (c - b) ** 2 / (b - a),
                "That is where the next step lands. The run has all the later steps to take too.",
            ),
            Mistake(
                "distance_left",
                lambda a, b, c: _destination(a, b, c) - c,
                "That is the distance still to go. Return the place where the run ends.",
            ),
        ],
    ),
    Choice(
        "which_bug",
        "c",
        where="lesson 7, “The clinic”",
        explanation="A sum is m times a mean, so more data makes the same α a longer step.",
        wrong={
            "a": "With the wrong sign the cost rises at any rate, on 30 children as on 934.",
            "b": "Updating in turn changes the path, but not in a way that depends on m.",
            "d": "Standardising would help, but all 934 have about the same heights as the 30, "
            "and the mean cost's limit depends on the heights, not on how many there are.",
        },
    ),
    Function(
        "from_unit_range",
        _from_unit_range,
        _line_and_range,
        cases=[(FALLING_LINE, 2.0, 6.0)],
        parts=("θ₀", "θ₁"),
        forbidden=("unstandardise",),
        where="lesson 7, “Convert back”",
        mistakes=[
            Mistake(
                "intercept_unchanged",
                lambda theta, low, high: unstandardise(theta, 0, high - low),
                "Your intercept is still the prediction at u = 0, which is x = low. It must be "
                "the prediction at x = 0.",
            ),
            Mistake(
                "old_slope_in_intercept",
                lambda theta, low, high: (theta[0] - theta[1] * low, theta[1] / (high - low)),
                "Your intercept uses the slope per unit of u, but `low` is a value of x.",
            ),
        ],
    ),
    Personal(
        "held_back_test",
        "galton",
        _held_back_test,
        parts=(
            "the training error",
            "the line's test error",
            "the rival's test error",
            "the rival's prediction",
        ),
        where=_TESTING,
        mistakes=[
            Mistake(
                "no_root",
                lambda x, y: np.power(_held_back_test(x, y), (2, 2, 2, 1)),
                "Those are mean squared errors, in square inches. RMSE is in inches.",
            ),
            *(
                Mistake(
                    "rival_saw_test_set",
                    partial(_held_back_test, rival=rows),
                    "Your rival's mean includes the test children. It may learn only from the "
                    "first 20, as the line did.",
                )
                for rows in (slice(None), slice(20, None))
            ),
        ],
    ),
    Function(
        "leave_one_out",
        lambda x, y: _rms(_left_out_errors(x, y)),
        examples,
        cases=[(SIGNED_X, SIGNED_Y)],
        where=_TESTING,
        mistakes=[
            Mistake(
                "nothing_left_out",
                lambda x, y: _rms(errors_of(fit_line(x, y), x, y)),
                "That is the training error: the line has seen each example that it is tested on.",
            ),
            Mistake(
                "root_too_early",
                lambda x, y: mean_size(_left_out_errors(x, y)),
                "That is the mean size of the errors. Square them all, take the mean, and take "
                "one root at the end.",
            ),
            Mistake(
                "no_root",
                lambda x, y: np.mean(_left_out_errors(x, y) ** 2),
                "That is the mean squared error. Take its square root.",
            ),
        ],
    ),
]
