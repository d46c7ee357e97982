"""Workings for lesson 5: gradient descent."""

from ...descent import gradient_descent as descend
from ...support.inputs import Array
from ..lesson_5 import _climb
from .properties import steps_downhill, steps_uphill
from .shared import HEIGHTS, KNEES, SUM_XY, S, gradient_of, repeats, update_of

PRACTICE = {
    "one_step": "step",
    "later_step": "step",
    "climb": "step",
    "step_on_bowl": "direction",
    "simultaneous_step": "both_at_once",
    "one_update": "both_at_once",
    "gradient_descent": "both_at_once",
}
PROPERTIES = {
    "climb": steps_uphill,
    "one_update": steps_downhill,
    "gradient_descent": steps_downhill,
}


def one_step() -> list[str]:
    slope, alpha = 3, 0.001
    derivative = S * slope - SUM_XY
    return [
        f"The derivative at θ₁ = {slope} is {S} × {slope} − {SUM_XY} = {derivative}.",
        f"The update subtracts α times the derivative from θ₁: {slope} − {alpha} × {derivative}.",
    ]


def later_step() -> list[str]:
    step, derivative, later = 0.3, -15, 2
    alpha = -step / derivative
    return [
        f"Every step is −α times the derivative. So the first tells us {step} = −α × {derivative}.",
        f"That makes α = {alpha}, and α stays the same throughout a run.",
        f"The later step is −α times the later derivative: −{alpha} × {later}.",
    ]


def climb(price: float, alpha: float, steps: int) -> list[str]:
    derivative = 12 - 2 * price
    return [
        f"The derivative of 12p − p² is 12 − 2p. At p = {price}, that is {derivative}.",
        "Descent subtracts α times the derivative. To go uphill, add it instead.",
        f"So the price becomes {price} + {alpha} × {derivative} = {_climb(price, alpha, 1)}.",
        repeats(steps, _climb(price, alpha, steps)),
    ]


def step_on_bowl() -> list[str]:
    theta0, theta1, alpha = 3, 1, 0.1
    second = 9 * theta1
    return [
        "The 2 from each square cancels the ½. So ∂J/∂θ₀ = θ₀, and ∂J/∂θ₁ = 9θ₁.",
        f"At ({theta0}, {theta1}), those derivatives are {theta0} and {second}.",
        "Subtract α times each from its own parameter: "
        f"({theta0} − {alpha} × {theta0}, {theta1} − {alpha} × {second}).",
    ]


def simultaneous_step() -> list[str]:
    alpha, errors = 0.001, -HEIGHTS
    first = errors.sum()
    return [
        f"At (0, 0) every prediction is 0, so the errors are {errors}.",
        f"∂J/∂θ₀ is their sum, {first}.",
        f"Multiply those same errors by their x, to get {errors * KNEES}. ∂J/∂θ₁ is the sum of "
        f"these, −{SUM_XY}.",
        f"Subtract α times each from 0: (0 − {alpha} × {first}, 0 − {alpha} × −{SUM_XY}).",
    ]


def one_update(x: Array, y: Array, theta: Array, alpha: float) -> list[str]:
    gradient, steps = gradient_of(theta, x, y)
    _, update = update_of(theta, alpha, gradient)
    return [*steps, f"Both derivatives came from the same errors, at the old θ. {update}"]


def gradient_descent(x: Array, y: Array, theta: Array, alpha: float, steps: int) -> list[str]:
    run = descend(x, y, theta, alpha, steps)
    return [*one_update(x, y, theta, alpha), repeats(steps, run.theta)]
