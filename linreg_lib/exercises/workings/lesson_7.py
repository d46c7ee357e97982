"""Workings for lesson 7: convergence."""

from ...scaling import standardise as z_mean_and_sd
from ...support.inputs import Array
from .properties import steep_ground

PRACTICE = {
    "moved_origin": "convert_back",
    "standardise": "standardise",
    "unstandardise": "convert_back",
    **{f"run_{number}": "clinic" for number in "12345678"},
}
PROPERTIES = {"has_converged": steep_ground}


def steps_at_this_pace() -> list[str]:
    best, reached, alpha, size = 48.38, 0.18, 0.001, 0.83
    distance, pace = best - reached, alpha * size
    return [
        f"The intercept still has {best} − {reached} = {distance} to go.",
        f"One step moves it by α times the size of its derivative, {alpha} × {size} = {pace}.",
        f"Divide the distance by the length of one step: {distance} / {pace}.",
    ]


def has_converged(derivatives: Array, tolerance: float) -> list[str]:
    sizes = abs(derivatives)
    are_small = sizes < tolerance
    return [
        f"Remove the signs, to get the size of each derivative: {sizes}.",
        f"Ask of each size, on its own, whether it is less than {tolerance}: {are_small}.",
        f"The run has converged only if both answers are True. So return {are_small.all()}.",
    ]


def moved_origin() -> list[str]:
    theta0, theta1, origin = 48, 0.9, 19
    return [
        f"The new intercept is the prediction at the new x = 0, which is a {origin}-inch knee.",
        "One more inch of knee adds as much height as before, so the slope does not change.",
        f"Use the old line for that knee, and keep the slope: ({theta0} + {theta1} × {origin}, "
        f"{theta1}).",
    ]


def standardise(x: Array) -> list[str]:
    z, mean, sd = z_mean_and_sd(x)
    return [
        f"The mean of x is x̄ = {mean}.",
        f"Subtract it from each x: {x - mean}.",
        f"Square those, take their mean, and take its square root. That is s = {sd}.",
        f"Divide each x − x̄ by s, to get z = {z}.",
        "Return z, x̄ and s, in that order.",
    ]


def unstandardise(theta: Array, mean: float, sd: float) -> list[str]:
    a, b = theta
    slope = b / sd
    return [
        f"Put z = (x − x̄) / s into a + bz. Here that is {a} + {b} × (x − {mean}) / {sd}.",
        f"Whatever multiplies x is the new slope: θ₁ = b / s = {b} / {sd} = {slope}.",
        f"The rest is the new intercept: θ₀ = a − θ₁x̄ = {a} − {slope} × {mean} = "
        f"{a - slope * mean}. Return it first.",
    ]


def _diagnosis() -> list[str]:
    return [
        "Does the cost rise? Then the run is diverging if its slope swings from side to side, and "
        "it has the wrong sign if its slope runs off one way.",
        "If the cost falls, does the slope keep zigzagging? Then the run is oscillating.",
        "If not, is the cost still falling steadily at the end? Then the run is slow.",
        "If the cost has levelled off, read the gradient at the end. The run is healthy if both "
        "derivatives are within the tolerance of zero. Otherwise it is a false finish.",
    ]


run_1 = run_2 = run_3 = run_4 = run_5 = run_6 = run_7 = run_8 = _diagnosis
