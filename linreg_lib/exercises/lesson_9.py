"""Lesson 9: the standard tools."""

from functools import partial

import numpy as np

from ..checks import Drawing, Function, Mistake, Number
from ..checks.drawing import Label
from ..checks.probes import FALLING_LINE, SIGNED_X, SIGNED_Y, line_and_examples
from ..datasets import load
from ..least_squares import fit_line
from ..model import predict
from ..scaling import standardise
from ..support.inputs import Array
from .formulas import best_theta, design_gradient

GRADIENT = "lesson 9, “The gradient in one line”"
SECOND = "lesson 9, “A second feature”"
DRAW = "lesson 9, “Draw it yourself”"

_HUGE = 100
"""No one starts a run this far out, when the best parameters are all below 1."""

_SIGNED_TABLE = [[1.0, x] for x in SIGNED_X]


def _problem(rng: np.random.Generator, m: int) -> tuple[Array, Array, Array]:
    """Return θ, a design matrix and y. More examples bring more features."""
    _, x, y = line_and_examples(rng, m)
    while True:
        X = np.column_stack([np.ones(m), x, rng.integers(-4, 5, (m, min(m // 4, 2)))])
        if np.linalg.cond(X) < 200:
            return rng.choice([-2.0, -0.5, 1.5, 3.0], X.shape[1], replace=False), X, y


def _run(rng: np.random.Generator, m: int) -> tuple[Array, Array, Array, float, int]:
    theta, X, y = _problem(rng, m)
    return X, y, theta, float(f"{0.5 * m / np.sum(X**2):.1g}"), m - 2


def _descent(x: Array, y: Array, theta: Array, alpha: float, steps: int) -> Array:
    for _ in range(steps):
        theta = theta - alpha * design_gradient(theta, x, y)
    return theta


def _r_squared(y: Array, predictions: Array) -> float:
    return float(1 - np.mean((predictions - y) ** 2) / np.var(y))


def _truth_and_predictions(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    theta, x, y = line_and_examples(rng, m)
    return y, predict(theta, x)


def _trees() -> tuple[Array, Array]:
    trees = load("black_cherry")
    return trees.x, trees.y


def _timber(diameters: Array, heights: Array) -> tuple[Array, Array]:
    """Return the design matrix for two features of the trees, and the trees' volumes."""
    X = np.column_stack([np.ones_like(diameters), diameters, heights])
    return X, load("black_cherry", y="volume_m3").y


def _residuals(sign: int = 1, against: str = "prediction") -> tuple[Array, Array]:
    diameters, heights = _trees()
    X, volumes = _timber(diameters, heights)
    predicted = X @ best_theta(X, volumes)
    across = {"prediction": predicted, "truth": volumes, "diameter": diameters}
    return across[against], sign * (volumes - predicted)


def _how_the_run_ended(theta: Array) -> str:
    """Tell a run on the standardised features that has diverged from one that is unfinished."""
    if not np.all(np.abs(theta) < _HUGE):
        return (
            "Your run has diverged: its θ has grown huge, or on to inf or nan. On `X_scaled`, a "
            "smaller learning rate will settle."
        )
    X, volumes = _timber(*(z for z, _, _ in map(standardise, _trees())))
    gap = theta - best_theta(X, volumes)
    # Too long a step overshoots where the bowl is steepest, so that is where the gap ends up.
    steepest = np.linalg.eigh(X.T @ X).eigenvectors[:, -1]
    if abs(gap @ steepest) > 0.99 * np.linalg.norm(gap):
        return (
            "Your run is swinging from one side of the minimum to the other. Use a smaller "
            "learning rate."
        )
    return (
        "This θ is not at the minimum. If it comes from your loop on `X_scaled` and `volumes`, "
        "the run is unfinished: double the steps until θ stops changing."
    )


EXERCISES = [
    Number(
        "product_by_hand",
        (6, 16),
        where="lesson 9, “A column of ones”",
        explanation="A row of X goes in, and one prediction comes out.",
        mistakes=[
            Mistake("no_intercept", (-4, 6), "The 1 in each row multiplies θ₀, so add that too."),
            Mistake("sign", (26, 28), "θ₂ is negative, so its term is taken away."),
            Mistake("columns", (20, 18, -16), "Add along each row, and not down each column."),
        ],
    ),
    Function(
        "matrix_gradient",
        design_gradient,
        _problem,
        cases=[(FALLING_LINE, _SIGNED_TABLE, SIGNED_Y)],
        where=GRADIENT,
    ),
    Function(
        "normal_equations",
        best_theta,
        lambda rng, m: _problem(rng, m)[1:],
        cases=[(_SIGNED_TABLE, SIGNED_Y)],
        where=GRADIENT,
    ),
    Function(
        "matrix_descent",
        _descent,
        _run,
        cases=[(_SIGNED_TABLE, SIGNED_Y, [-350.0, 420.0], 0.02, 3)],
        where=SECOND,
        forbidden=("gradient_descent",),
    ),
    Number(
        "volume_theta",
        (0.854348, 0.411565, 0.060225),
        parts=("θ₀", "θ₁", "θ₂"),
        tolerance=0.001,
        otherwise=_how_the_run_ended,
        where=SECOND,
        explanation="One standard deviation of diameter adds 0.41 m³, and one of height only 0.06. "
        "Standardised features can be compared like this.",
        mistakes=[
            Mistake("unscaled", (-1.6421, 0.0525, 0.0315), "That fit is not for `X_scaled`."),
        ],
    ),
    Function(
        "r_squared",
        _r_squared,
        _truth_and_predictions,
        cases=[(SIGNED_Y, SIGNED_X)],
        where="lesson 9, “How much does it explain?”",
        mistakes=[
            Mistake(
                "share_left",
                lambda y, h: 1 - _r_squared(y, h),
                "That is the share of the error that is left. R² is the share that is removed.",
            ),
        ],
    ),
    Drawing(
        "fit_plot",
        _trees,
        lambda: fit_line(*_trees()),
        labels=[
            Label(r"diam|dbh|width|thick|across", r"height|\bvolume\b|^y$"),
            Label(r"height|tall", r"diam|\bvolume\b|^x$"),
        ],
        where=DRAW,
        explanation="31 trees, and a line that rises through them from 21.6 m to 25.5 m.",
    ),
    Drawing(
        "residual_plot",
        _residuals,
        lambda: (0, 0),
        labels=[
            Label(r"predict|fitted|estimat", r"resid|error|diam"),
            Label(r"r[eé]sid|error|miss|minus|less|differ|left|[-−–]", r"predict|diam|\bvolume\b"),
        ],
        where=DRAW,
        explanation="The dots make a shallow U: the model predicts too little for the smallest and "
        "the largest trees. Volume multiplies width by height, so logarithms would suit it better.",
        mistakes=[
            Mistake("errors", partial(_residuals, -1), "Those are h − y. A residual is y − h."),
            Mistake("truth", partial(_residuals, 1, "truth"), "Put h across the page, not y."),
            Mistake("x", partial(_residuals, 1, "diameter"), "Put h across the page, not x."),
        ],
    ),
    Number(
        "standing_volume",
        0.919964,
        where="lesson 9, “scikit-learn”",
        explanation="Collect, fit, predict: the three steps of lesson 1.",
        mistakes=[
            Mistake("columns", 0.668388, "Give the columns in the same order as for the fit.")
        ],
    ),
]
