"""The data and the steps that several lessons' workings have in common."""

import numpy as np

from ...support.inputs import Array

KNEES, HEIGHTS = np.array([[17, 19, 20.5], [63, 65, 66]])
S = KNEES @ KNEES
SUM_XY = KNEES @ HEIGHTS
LINE_B = 19, 0.125


def errors_of(theta: Array, x: Array, y: Array) -> tuple[Array, list[str]]:
    """Return a line's errors, and the two steps that find them."""
    theta0, theta1 = theta
    h = theta0 + theta1 * x
    errors = h - y
    return errors, [
        f"Predict for each x, with h(x) = {theta0} + {theta1} × x. That gives {h}.",
        f"Subtract each y from its prediction. The errors are {errors}.",
    ]


def squares_of(errors: Array) -> tuple[float, list[str]]:
    """Return the sum of the squared errors, and the two steps that find it."""
    squares = errors**2
    total = squares.sum()
    return total, [f"Square each error: {squares}.", f"Add up the squares: {total}."]


def gradient_of(theta: Array, x: Array, y: Array) -> tuple[Array, list[str]]:
    """Return the gradient of the mean cost, and the steps that find it."""
    errors, steps = errors_of(theta, x, y)
    products = errors * x
    gradient = first, second = np.mean([errors, products], axis=1)
    return gradient, [
        *steps,
        f"∂J/∂θ₀ is the mean of the errors: {first}.",
        f"Multiply each error by its own x: {products}.",
        f"∂J/∂θ₁ is the mean of those products: {second}.",
    ]


def update_of(theta: Array, alpha: float, gradient: Array) -> tuple[Array, str]:
    """Return θ after one update, and the step that finds it."""
    new = theta - alpha * gradient
    arithmetic = f"{theta} − {alpha} × {gradient} = {new}"
    return new, f"Subtract α times the gradient from every parameter at once: {arithmetic}."


def repeats(steps: int, result: object) -> str:
    """Return the last step of a working whose first update has been worked out."""
    return (
        f"That is one update. Do it `steps` times, here {steps}, always starting from the newest "
        f"value and finding the derivative again there. After the loop, return {result}."
    )
