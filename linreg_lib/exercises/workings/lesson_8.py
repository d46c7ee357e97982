"""Workings for lesson 8: back to the forest."""

from functools import partial

import numpy as np

from ...datasets import load
from ...least_squares import fit_line
from ...model import predict
from ...support.inputs import Array
from .properties import MISS, lies_on_the_log_line, miss_everywhere
from .shared import errors_of, squares_of

PRACTICE = {
    "two_trees": "prediction",
    "rmse": "rmse",
    "sapling_mass": "prediction",
    "predict_mass": "power",
}
PROPERTIES = {
    "rmse": partial(miss_everywhere, "The RMSE is the size of a typical miss", MISS),
    "predict_mass": lies_on_the_log_line,
}


def _learned(name: str) -> tuple[float, float]:
    data = load(name)
    return fit_line(data.x, data.y)


def two_trees() -> list[str]:
    theta0, theta1 = _learned("black_cherry")
    return [
        f"`height_line` has the intercept {theta0} and the slope {theta1}.",
        f"Put each diameter into θ₀ + θ₁x: ({theta0} + {theta1} × 15, {theta0} + {theta1} × 35).",
    ]


def rmse(theta: Array, x: Array, y: Array) -> list[str]:
    errors, first_steps = errors_of(theta, x, y)
    total, next_steps = squares_of(errors)
    mean = total / x.size
    return [
        *first_steps,
        *next_steps,
        f"Divide by m = {x.size} to get their mean, {mean}. There is no ½ here.",
        f"Take the square root last: {mean**0.5}.",
    ]


def miss_removed() -> list[str]:
    line, rival = 1.82, 1.95
    return [
        f"In the row of averages, the line misses by {line} m and the rival by {rival} m.",
        f"So the line removes {rival} − {line} metres of the rival's miss.",
        f"Write that as a percentage of the rival's miss: 100 × ({rival} − {line}) / {rival}.",
    ]


def anscombe_line() -> list[str]:
    return [
        "Rule out any set whose dots follow a curve, since the line misses them in a pattern.",
        "Cover the oddest dot in each other set. Rule it out if the line would then change much.",
        "In the set that is left, the dots are scattered evenly on both sides of the line.",
    ]


def sapling_mass() -> list[str]:
    theta0, theta1 = _learned("rainforest")
    return [
        f"The line for mass is `mass_line`, with the intercept {theta0} and the slope {theta1}.",
        f"Put the diameter into θ₀ + θ₁x, and keep the result's sign: {theta0} + {theta1} × 5.",
    ]


def predict_mass(log_line: Array, diameter: Array) -> list[str]:
    theta0, theta1 = log_line
    logs = np.log(diameter)
    log_masses = predict(log_line, logs)
    return [
        f"The line's feature is ln(diameter), so take `np.log` of each diameter: {logs}.",
        f"Apply the line to those, as {theta0} + {theta1} × ln(diameter): {log_masses}.",
        f"Those are ln(mass). Undo the logarithm with `np.exp`: {np.exp(log_masses)}.",
    ]
