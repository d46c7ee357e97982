"""Workings for lesson 1: supervised learning."""

from ...datasets import load
from ...support.inputs import Array
from .shared import LINE_B

PRACTICE = {"third_example": "notation", "height_at_40": "prediction", "predict": "prediction"}
PROPERTIES: dict[str, object] = {}


def safer_prediction() -> list[str]:
    return [
        "A line can be trusted only where there are dots to hold it in place.",
        "Find 15 cm on the horizontal axis, and count the dots near it. Do the same at 35 cm.",
        "The safer prediction is the one with measured trees on both sides of it.",
    ]


def third_example() -> list[str]:
    trees = load("black_cherry")
    (x1, x2, *_), (y1, y2, *_) = trees.x, trees.y
    return [
        "The raised (3) is a row number, so you want the third tree's diameter and its height.",
        f"The first tree is ({x1:.1f}, {y1:.1f}), and the second is ({x2:.1f}, {y2:.1f}).",
        "Take the next number from the row marked x above, and the next from the row marked y.",
    ]


def better_hypothesis() -> list[str]:
    return [
        "The test is on the hidden trees, so a perfect score on these six counts for nothing.",
        "Follow each hypothesis between the dots, and read off the heights that it predicts.",
        "The hidden trees are much like the six. Which hypothesis keeps to heights like theirs?",
    ]


def regression_problems() -> list[str]:
    return [
        "A problem is regression if the thing to predict is a quantity. The input does not matter.",
        "The things to predict are an age in years, a kind of tree, and rainfall in millimetres.",
        'Keep each one that you could answer with a number. Write several letters as "x, y".',
    ]


def height_at_40() -> list[str]:
    (theta0, theta1), x = LINE_B, 40
    return [
        f"The hypothesis is h(x) = θ₀ + θ₁x. Here θ₀ = {theta0}, θ₁ = {theta1} and x = {x}.",
        f"Multiply x by the slope, and then add the intercept: {theta0} + {theta1} × {x}.",
    ]


def parameter_meaning() -> list[str]:
    theta0, theta1 = LINE_B
    return [
        f"The intercept, {theta0} m, is h at x = 0. No measured tree is anywhere near that thin.",
        f"The slope is {theta1} m of height for each centimetre of diameter. No time was measured.",
        "Which claim compares two diameters, for trees like the ones that were measured?",
    ]


def predict(theta: Array, x: Array) -> list[str]:
    theta0, theta1 = theta
    products = theta1 * x
    return [
        f"The intercept is `theta[0]`, here {theta0}. The slope is `theta[1]`, here {theta1}.",
        f"Multiply `x` by the slope. NumPy does that to every number at once: {products}.",
        f"Add the intercept to each, and return the array: {theta0 + products}.",
    ]
