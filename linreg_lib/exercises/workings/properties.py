"""Things that every right answer does, tested on the learner's own function.

`yours` is that function, with its result as one row of numbers. Each test returns what to tell
the learner, which is nothing if the function passes it. A result of the wrong shape raises
ValueError, and then nothing is said either.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...model import predict
from ...support.inputs import Array

Yours: TypeAlias = Callable[..., Array]

NUDGE = 0.001
"""The nudge of lesson 4's finite differences."""

RUN = 2 * NUDGE
"""From one nudge below a value to one above it."""

NEARBY = 0.1
"""The share of the way from the learner's θ to the best one. The bowl is sure to be lower there."""

MISS = 3
"""Its square, its double and half of its square are all different numbers."""


def _differ(got: Array, wanted: ArrayLike) -> bool:
    return not np.allclose(got, wanted, rtol=1e-4)


def _design(x: Array) -> Array:
    """Return x with a column of ones, unless it is a design matrix already."""
    return x if x.ndim == 2 else np.vander(x, 2, increasing=True)


def _cost(theta: Array, X: Array, y: Array) -> float:
    cost: float = np.mean((X @ theta - y) ** 2) / 2
    return cost


def lowest_cost(yours: Yours, x: Array, y: Array, intercept: bool = True) -> list[str]:
    """No θ near the best one has a lower cost."""
    X = _design(x) if intercept else x.reshape(-1, 1)
    theta = yours(x, y)
    best, *_ = np.linalg.lstsq(X, y)
    if not _differ(theta, best):
        return []
    nearby = theta + NEARBY * (best - theta)
    # The sum of the squared errors is the same whichever cost the lesson uses.
    squares, fewer = (2 * y.size * _cost(each, X, y) for each in (theta, nearby))
    return [
        f"Your θ is not the best: {nearby} fits better, since its sum of squared errors is "
        f"smaller by {squares - fewer}. Use the lesson's formula, which gives the best θ exactly."
    ]


def _rises(theta: Array, x: Array, y: Array) -> Iterator[tuple[str, float]]:
    """Yield each parameter's name, and how far the cost rises when it moves by `RUN`."""
    X = _design(x)
    for subscript, nudge in zip("₀₁₂₃", NUDGE * np.eye(theta.size), strict=False):
        yield f"θ{subscript}", _cost(theta + nudge, X, y) - _cost(theta - nudge, X, y)


def agrees_with_a_nudge(yours: Yours, theta: Array, x: Array, y: Array) -> list[str]:
    """Each partial derivative is the rise in the cost divided by the run."""
    derivatives = yours(theta, x, y).reshape(theta.shape)
    for (name, rise), derivative in zip(_rises(theta, x, y), derivatives, strict=False):
        if _differ(derivative, rise / RUN):
            return [
                f"A derivative is a rise divided by a run. Move {name} from {NUDGE} below its "
                f"value to {NUDGE} above, and the mean cost changes by {rise}. So ∂J/∂{name} is "
                f"{rise} / {RUN} = {rise / RUN}, but yours is {derivative}."
            ]
    return []


def steps_downhill(
    yours: Yours, x: Array, y: Array, theta: Array, alpha: float, *steps: int
) -> list[str]:
    """One step moves each parameter by −α times its own derivative, as a nudge measures it."""
    one_step = [1] if steps else []
    results = yours(x, y, theta, alpha, *one_step).reshape(theta.shape)
    for (name, rise), start, result in zip(_rises(theta, x, y), theta, results, strict=False):
        derivative = rise / RUN
        move = -alpha * derivative
        if _differ(result - start, move):
            return [
                f"{name} starts at {start}, where the mean cost has ∂J/∂{name} = {derivative}. So "
                f"one step must add −{alpha} × {derivative} = {move}, and reach {start + move}. "
                f"Asked for one step, your function returns {result} for {name}."
            ]
    return []


def steps_uphill(yours: Yours, price: float, alpha: float, _: int) -> list[str]:
    """One step moves the price by α times the profit's derivative."""
    (result,) = yours(price, alpha, 1)
    derivative = 12 - 2 * price
    if not _differ(result - price, alpha * derivative):
        return []
    return [
        f"The price starts at {price}, where the profit's derivative is {derivative}. So one step "
        f"uphill must add {alpha} × {derivative} to it. Asked for one step, your function returns "
        f"{result}."
    ]


def lies_on_the_log_line(yours: Yours, log_line: Array, diameter: Array) -> list[str]:
    """The logarithm of a prediction is on the line, above the logarithm of its diameter."""
    mass, *_ = yours(log_line, diameter)
    log_diameter = np.log(diameter[0])
    on_line = predict(log_line, log_diameter)
    if not _differ(mass, np.exp(on_line)):
        return []
    return [
        f"The line takes ln(diameter), and gives ln(mass). For the first tree it takes "
        f"{log_diameter}, and gives {on_line}. But that is not the logarithm of your mass, {mass}."
    ]


def miss_everywhere(
    rule: str, wanted: float, yours: Yours, theta: Array, x: Array, _: Array
) -> list[str]:
    """A line that misses every point by the same amount has a score that needs no adding up."""
    (got,) = yours(theta, x, predict(theta, x) - MISS)
    if not _differ(got, wanted):
        return []
    return [
        f"Take a line that passes {MISS} above every point. {rule}, so it must be {wanted}. "
        f"For such a line, yours gives {got}."
    ]


def from_none_to_all(yours: Yours, y: Array, _: Array) -> list[str]:
    """R² is 1 for perfect predictions, and 0 for predicting the mean."""
    for share, predictions, what in ((1, y, "y itself"), (0, 0 * y + y.mean(), "the mean of y")):
        (got,) = yours(y, predictions)
        if _differ(got, share):
            return [f"If the predictions are {what}, R² must be {share}. Yours gives {got}."]
    return []


def steep_ground(yours: Yours, _: Array, tolerance: float) -> list[str]:
    """A run has not converged where both derivatives are large, however alike they are."""
    for steep in ([500.0, 500.0], [-500.0, -500.0], [500.0, -500.0]):
        if yours(steep, tolerance):
            return [
                f"Try another call. If the derivatives are {steep}, the run has not "
                "converged. Yours says that it has. What matters is how far each one is from zero."
            ]
    return []
