"""Workings for lesson 4: two parameters."""

import numpy as np

from ...support.inputs import Array
from .properties import agrees_with_a_nudge, lowest_cost
from .shared import gradient_of

PRACTICE = {
    "line_as_point": "intercept",
    "partial_in_v": "partial",
    "signs_at_s": "contour",
    "one_example_gradient": "gradient",
    "gradient": "gradient",
}
PROPERTIES = {"gradient": agrees_with_a_nudge, "fit_line": lowest_cost}


def line_as_point() -> list[str]:
    low, high, run = 22, 28, 2
    return [
        f"Here x is in decimetres above 30 cm. So 30 cm is x = 0, and 50 cm is x = {run}.",
        f"θ₀ is the prediction at x = 0. θ₁ is the rise, from {low} to {high}, divided by the run.",
        f"Give the intercept first: ({low}, ({high} − {low}) / {run}).",
    ]


def partial_in_v() -> list[str]:
    u, v = 3, 2
    return [
        "Hold u still. Then 5u² is only a fixed number in front of v³, and it stays as it is.",
        "The derivative of v³ is 3v². So the partial derivative is 5u² × 3v².",
        f"Put in u = {u} and v = {v}: 5 × {u}² × 3 × {v}².",
    ]


def signs_at_s() -> list[str]:
    return [
        "Inside S's ring the cost is lower than at S, and outside it the cost is higher.",
        "Step right from S. If that takes you outside, ∂J/∂θ₀ is positive. If inside, negative.",
        "Step up from S, and read the sign of ∂J/∂θ₁ in the same way.",
        "The step that cuts more squarely across the ring has the larger derivative.",
    ]


def one_example_gradient() -> list[str]:
    x, y, theta0, theta1 = 3, 20, 10, 2
    h = theta0 + theta1 * x
    return [
        f"The prediction is h({x}) = {theta0} + {theta1} × {x} = {h}.",
        f"The error is the prediction minus the truth, {h} − {y}. Keep its sign.",
        f"∂J/∂θ₀ is the error, and ∂J/∂θ₁ is the error times x: ({h} − {y}, ({h} − {y}) × {x}).",
    ]


def gradient(theta: Array, x: Array, y: Array) -> list[str]:
    both, steps = gradient_of(theta, x, y)
    return [*steps, f"Return the two in one array: {both}."]


def fit_line(x: Array, y: Array) -> list[str]:
    products, squares = x * y, x**2
    x_bar, y_bar, mean_xy, mean_xx = np.mean([x, y, products, squares], axis=1)
    top, bottom = mean_xy - x_bar * y_bar, mean_xx - x_bar**2
    slope = top / bottom
    return [
        f"The mean of x is x̄ = {x_bar}, and the mean of y is ȳ = {y_bar}.",
        f"The products xy are {products}, with the mean {mean_xy}.",
        f"The squares x² are {squares}, with the mean {mean_xx}.",
        "Gathering the terms with θ₁ gives θ₁ × (mean of x² − x̄²) = mean of xy − x̄ȳ.",
        f"So θ₁ = ({mean_xy} − {x_bar} × {y_bar}) / ({mean_xx} − {x_bar}²) = "
        f"{top} / {bottom} = {slope}.",
        f"Then θ₀ = ȳ − θ₁x̄ = {y_bar} − {slope} × {x_bar} = {y_bar - slope * x_bar}. Return "
        "the intercept first.",
    ]
