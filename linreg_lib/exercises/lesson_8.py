"""Lesson 8: back to the forest."""

import numpy as np

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import SIGNED, examples, line_and_examples
from ..model import cost, predict
from ..support.inputs import Array
from .formulas import errors_of, mean_size

TESTING = "lesson 8, “Is the line any good?”"
WEIGHING = "lesson 8, “Weighing the forest”"


def _rmse(theta: Array, x: Array, y: Array) -> float:
    return float(np.sqrt(2 * cost(theta, x, y)))


def _predict_mass(log_line: Array, diameter: Array) -> Array:
    return np.exp(predict(log_line, np.log(diameter)))


def _power_law(rng: np.random.Generator, m: int) -> tuple[Array, Array]:
    theta = rng.choice([-1.5, -0.5, 0.5]), rng.choice([1.5, 2.25, 2.5])
    return np.array(theta), examples(rng, m)[0]


EXERCISES = [
    Number(
        "two_trees",
        (20.805, 23.335),
        parts=("the height at 15 cm", "the height at 35 cm"),
        tolerance=0.06,
        where="lesson 8, “The whole method”",
        explanation="A tree more than twice as thick is predicted to be only 2.5 m taller.",
        mistakes=[
            Mistake("no_intercept", (1.898, 4.428), "That is θ₁x alone. Add the intercept."),
            Mistake(
                "lesson_1_line",
                (20.9, 23.4),
                "Those come from lesson 1's line B. Use the θ that was just learned.",
            ),
        ],
    ),
    Function(
        "rmse",
        _rmse,
        line_and_examples,
        cases=[SIGNED],
        where=TESTING,
        mistakes=[
            Mistake(
                "no_root",
                lambda *args: _rmse(*args) ** 2,
                "That is the mean squared error, in squared units. The last step is missing.",
            ),
            Mistake(
                "extra_half",
                lambda *args: np.sqrt(cost(*args)),
                "There is a ½ under your square root. J has one, but the RMSE does not.",
            ),
            Mistake(
                "cost",
                cost,
                "Your result equals the cost J, which is half of the mean squared error. The RMSE "
                "is the square root of the mean squared error.",
            ),
            Mistake(
                "root_too_soon",
                lambda theta, x, y: mean_size(errors_of(theta, x, y)),
                "That is the mean size of the errors. Take the root after the mean, not before.",
            ),
            Mistake(
                "no_m",
                lambda theta, x, y: _rmse(theta, x, y) * np.sqrt(len(x)),
                "You added up the squared errors. The RMSE takes their mean.",
            ),
            Mistake(
                "m_outside_root",
                lambda theta, x, y: _rmse(theta, x, y) / np.sqrt(len(x)),
                "The division by m belongs inside the square root.",
            ),
            Mistake(
                "square_of_mean",
                lambda theta, x, y: abs(np.mean(errors_of(theta, x, y))),
                "You take the mean before squaring, so the errors cancel. Square each one first.",
            ),
        ],
    ),
    Choice(
        "held_out_verdict",
        "b",
        where=TESTING,
        explanation="The typical miss falls only from about 1.95 m to 1.82 m. With 31 trees, even "
        "that gain could be luck.",
        wrong={
            "a": "Compare it with the rival, which ignores the diameter altogether.",
            "c": "`learn` makes sure that it converged. The best line on the training trees can "
            "still lose on trees that it has not seen.",
        },
    ),
    Choice(
        "anscombe_line",
        "a",
        where="lesson 8, “Look at what is left over”",
        explanation="Set 2 is a curve, set 3 has an outlier, and in set 4 a single point decides "
        "the slope. Always plot the data.",
        wrong={
            "b": "Set 2 follows a smooth curve, which any straight line misses in a pattern.",
            "c": "Ten points of set 3 lie on a line, but not on this one: an outlier tilts it.",
            "d": "Cover the right-hand point of set 4, and nothing is left to suggest a slope.",
        },
    ),
    Number(
        "sapling_mass",
        -88.61,
        tolerance=0.5,
        where=WEIGHING,
        explanation="The line gives a negative mass to 14 of the 64 trees.",
        mistakes=[
            Mistake("no_intercept", 157.77, "That is θ₁x alone. Add the intercept."),
            Mistake("intercept_sign", 404.15, "The intercept is negative."),
            Mistake("clipped", 0, "A sensible answer, but it is not what the line says."),
            Mistake(
                "cherry_line",
                19.54,
                "That comes from the cherry trees' `height_line`. This line is `mass_line`.",
            ),
        ],
    ),
    Function(
        "predict_mass",
        _predict_mass,
        _power_law,
        where=WEIGHING,
        mistakes=[
            Mistake(
                "no_exp",
                lambda theta, d: predict(theta, np.log(d)),
                "That is the logarithm of the mass. Undo the logarithm to get kilograms.",
            ),
            Mistake(
                "no_log",
                lambda theta, d: np.exp(predict(theta, d)),
                "The line expects the logarithm of the diameter, and you gave it the diameter.",
            ),
            Mistake(
                "plain_line",
                predict,
                "The line works in logarithms. Convert on the way in, and again on the way out.",
            ),
            Mistake(
                "intercept_as_c",
                lambda theta, d: theta[0] * d ** theta[1],
                "The intercept is ln c, not c.",
            ),
            Mistake(
                "exp_of_each",
                lambda theta, d: np.exp(theta[0]) + d ** theta[1],
                "Undoing a logarithm turns a sum into a product. Apply `np.exp` to the whole sum.",
            ),
        ],
    ),
    Number(
        "miss_removed",
        6.7,
        tolerance=0.1,
        where=TESTING,
        explanation="The typical miss falls by only 13 cm in nearly 2 m.",
        mistakes=[
            Mistake("of_the_line", 7.14, "Divide by the rival's miss, and not by the line's."),
            Mistake("share_left", 93.3, "That is how much of the miss is left."),
            Mistake(
                "no_percentage",
                0.1,
                "Divide what is removed by the rival's miss, and multiply by 100.",
            ),
        ],
    ),
]
