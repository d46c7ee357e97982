"""Workings for lesson 3: the calculus solution."""

from functools import partial

from ...model import predict
from ...support.inputs import Array
from .properties import lowest_cost
from .shared import LINE_B, SUM_XY, S

PRACTICE = {"derivative_at_3": "derivative", "best_slope": "minimum", "fit_slope": "best_slope"}
PROPERTIES = {"fit_slope": partial(lowest_cost, intercept=False)}


def cost_nearby() -> list[str]:
    cost, derivative, change = 201, 622, -0.01
    return [
        f"The derivative says that J changes by {derivative} for each whole unit of θ₁.",
        f"θ₁ changes by only {change}, so J changes by about {derivative} × {change}.",
        f"Add that change to the old cost: {cost} + {derivative} × {change}.",
    ]


def derivative_at_3() -> list[str]:
    return [
        f"Take one term at a time. The derivative of θ₁² is 2θ₁, so {S / 2}θ₁² gives {S}θ₁.",
        f"The term −{SUM_XY}θ₁ gives −{SUM_XY}. The last term is a constant, so it gives 0.",
        f"So dJ/dθ₁ = {S}θ₁ − {SUM_XY}. Put in 3 for θ₁: {S} × 3 − {SUM_XY}.",
    ]


def best_slope() -> list[str]:
    return [
        f"At the lowest point the derivative is zero, so {S}θ₁ − {SUM_XY} = 0.",
        f"Add {SUM_XY} to both sides, to get {S}θ₁ = {SUM_XY}.",
        f"Divide both sides by the number in front of θ₁: {SUM_XY} / {S}.",
    ]


def why_not_zero() -> list[str]:
    return [
        "J adds up squares, and no square is negative. So J is zero only if every error is zero.",
        "Every error is zero only if the line passes through every point.",
        "Look at the figure above. Could any tilt of a line through the origin do that?",
    ]


def one_term() -> list[str]:
    return [
        "The inside is θ₁x − y. The chain rule gives ½ × 2 × (inside) × (the inside's derivative).",
        "The ½ and the 2 cancel, which leaves (θ₁x − y) × (the inside's derivative).",
        "Only θ₁ varies. When θ₁ grows by 1, by how much does θ₁x − y grow?",
    ]


def fit_slope(x: Array, y: Array) -> list[str]:
    products, squares = x * y, x**2
    top, bottom = products.sum(), squares.sum()
    return [
        "The derivative is Σ(θ₁x − y)x, which splits into θ₁ × Σx² − Σxy. Find those two sums.",
        f"Multiply each x by its own y: {products}. These add up to Σxy = {top}.",
        f"Square each x: {squares}. These add up to Σx² = {bottom}.",
        f"The derivative is zero when {bottom}θ₁ = {top}, so θ₁ = Σxy / Σx² = {top / bottom}.",
    ]


def height_ratios() -> list[str]:
    (theta0, theta1), thin, thick = LINE_B, 20, 50
    short, tall = predict(LINE_B, [thin, thick])
    return [
        f"Through the origin, the heights are {thick}θ₁ and {thin}θ₁. In their ratio, θ₁ cancels.",
        f"Line B predicts h({thick}) = {theta0} + {theta1} × {thick} = {tall}, and in the same "
        f"way h({thin}) = {short}.",
        f"Put the thick tree on top each time: ({thick} / {thin}, {tall} / {short}).",
    ]
