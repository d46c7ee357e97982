"""Workings for lesson 2: the cost function."""

from functools import partial

import numpy as np

from ...support.inputs import Array
from .properties import MISS, miss_everywhere
from .shared import HEIGHTS, KNEES, errors_of, squares_of

PRACTICE = {"error_direction": "error", "cost_at_3": "sum_cost", "cost": "mean_cost"}
PROPERTIES = {
    "cost": partial(miss_everywhere, "The cost is half of the mean squared error", MISS**2 / 2)
}


def error_direction() -> list[str]:
    return [
        "You measure a knee, so x is known exactly. The only thing that you guess is the height.",
        "So the only thing that can be wrong is the height, and heights run up and down the page.",
    ]


def three_scores() -> list[str]:
    a, b, c = 10, -4, -6
    return [
        f"The signed cost adds the errors as they are: {a} + {b} + {c}.",
        f"The squared cost squares each error, and then adds: {a}² + ({b})² + ({c})².",
        f"The absolute cost drops each minus sign, and then adds: {a} + {-b} + {-c}.",
    ]


def outlier_share() -> list[str]:
    sizes = *_, last = np.abs([2, -2, 2, -2, 12])
    squares = *_, last_square = sizes**2
    absolute, squared = sizes.sum(), squares.sum()
    return [
        f"The sizes of the misses are {sizes}, which add up to {absolute}.",
        f"Their squares are {squares}, which add up to {squared}.",
        f"Divide each last part by its whole: ({last} / {absolute}, {last_square} / {squared}).",
    ]


def cost_at_3() -> list[str]:
    errors, first_steps = errors_of(np.array([0, 3]), KNEES, HEIGHTS)
    total, next_steps = squares_of(errors)
    return [*first_steps, *next_steps, f"The sum cost is half of that: {total} / 2."]


def what_changes_the_curve() -> list[str]:
    return [
        "The curve already shows the cost of every slope, so a new slope is a point on it.",
        "Each of those costs is worked out from the x and y of the training set, and nothing else.",
        "So the curve moves only if the training set changes. Which option changes it?",
    ]


def cost(theta: Array, x: Array, y: Array) -> list[str]:
    errors, first_steps = errors_of(theta, x, y)
    total, next_steps = squares_of(errors)
    m = x.size
    last = f"There are m = {m} examples. Divide by 2m: {total} / (2 × {m}) = {total / (2 * m)}."
    return [*first_steps, *next_steps, last]
