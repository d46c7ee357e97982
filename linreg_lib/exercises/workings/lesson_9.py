"""Workings for lesson 9: the standard tools."""

from ...support.inputs import Array
from ..formulas import best_theta, design_gradient
from ..lesson_9 import _descent
from .properties import agrees_with_a_nudge, from_none_to_all, lowest_cost, steps_downhill
from .shared import repeats, squares_of, update_of

PRACTICE = {
    "matrix_gradient": "gradient",
    "matrix_descent": "both_at_once",
    "residual_plot": "residual",
}
PROPERTIES = {
    "matrix_gradient": agrees_with_a_nudge,
    "normal_equations": lowest_cost,
    "matrix_descent": steps_downhill,
    "r_squared": from_none_to_all,
}

LABELS = "Say what each axis shows, with `ax.set_xlabel` for across and `ax.set_ylabel` for up."


def product_by_hand() -> list[str]:
    a, b, c = 10, 3, -2
    return [
        "Each row of X gives one prediction. Multiply its numbers by θ₀, θ₁ and θ₂, and add up.",
        f"The first row is 1, 2, 5: 1 × {a} + 2 × {b} + 5 × {c}.",
        f"The second row is 1, 4, 3: 1 × {a} + 4 × {b} + 3 × {c}.",
    ]


def matrix_gradient(theta: Array, X: Array, y: Array) -> list[str]:
    h = X @ theta
    errors = h - y
    return [
        f"`X @ theta` multiplies each row by θ and adds up, which gives the predictions: {h}.",
        f"Subtract y. The errors are {errors}.",
        f"Multiply the errors by each column of X, and add up. `X.T @` does that: {errors @ X}.",
        f"Divide by m = {y.size}. The gradient is {design_gradient(theta, X, y)}.",
    ]


def normal_equations(X: Array, y: Array) -> list[str]:
    return [
        f"The equations have the form Aθ = b. A is `X.T @ X`, which here is {X.T @ X}.",
        f"b is `X.T @ y`, which here is {X.T @ y}.",
        "Python cannot divide by a matrix, so give A and b to `np.linalg.solve`: "
        f"{best_theta(X, y)}.",
    ]


def matrix_descent(x: Array, y: Array, theta: Array, alpha: float, steps: int) -> list[str]:
    gradient = design_gradient(theta, x, y)
    _, update = update_of(theta, alpha, gradient)
    return [
        f"`matrix_gradient(theta, x, y)` gives a derivative for each column of x: {gradient}.",
        update,
        repeats(steps, _descent(x, y, theta, alpha, steps)),
    ]


def volume_theta() -> list[str]:
    return [
        "Your `gradient_descent` takes the design matrix, the targets, a start, α and the steps.",
        "The matrix is `X_scaled` and the targets are `volumes`. Start from `np.zeros(3)`.",
        "The features are standardised, so try lesson 7's rate of 0.5, for 100 steps.",
        "Double the steps. If θ stays the same, the run has converged, and θ is your answer.",
    ]


def r_squared(y: Array, predictions: Array) -> list[str]:
    errors, mean = predictions - y, y.mean()
    misses = mean - y
    (top, steps), (bottom, _) = squares_of(errors), squares_of(misses)
    return [
        f"The model's errors, each prediction minus its y, are {errors}.",
        *steps,
        f"The rival always predicts ȳ = {mean}, so its errors are {misses}.",
        f"Square those and add them up too: {bottom}.",
        f"R² is 1 minus the share that is left: 1 − {top} / {bottom} = {1 - top / bottom}.",
    ]


def fit_plot() -> list[str]:
    return [
        "`np.polyfit(trees.x, trees.y, 1)` gives the best line's slope, and then its intercept.",
        "Draw the dots with `ax.scatter`. It takes what goes across, and then what goes up.",
        "Give `ax.plot` the diameters, and the intercept plus the slope times the diameters.",
        LABELS,
    ]


def residual_plot() -> list[str]:
    return [
        "`np.linalg.lstsq(X_volume, volumes)[0]` is θ. The predictions are `X_volume` times θ.",
        "The residuals are `volumes` minus the predictions, in that order.",
        "Give `ax.scatter` the predictions and then the residuals, and add `ax.axhline(0)`.",
        LABELS,
    ]


def standing_volume() -> list[str]:
    return [
        "Each row of `measurements` is a diameter and then a height, so this tree is `[35, 23]`.",
        "A table is a list of rows, so one row needs a second pair of square brackets.",
        "Give that table to `volume_model.predict`. It returns one volume for each row.",
    ]
