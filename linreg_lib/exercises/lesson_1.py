"""Lesson 1: supervised learning."""

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import AWKWARD, line_and_examples
from ..model import predict
from .mistakes import predict as wrong

HYPOTHESIS = "lesson 1, “A straight-line hypothesis”"

EXERCISES = [
    Choice(
        "safer_prediction",
        "b",
        where="lesson 1, “How tall is that tree?”",
        explanation="Several measured trees are near 35 cm, and none is thinner than 21 cm. "
        "At 15 cm we can only hope that the pattern carries on.",
        wrong={
            "a": "That may be true of trees, but can this data tell you? Find the thinnest tree "
            "that was measured.",
            "c": "A line runs on for ever, but the evidence for it does not. See where the dots "
            "stop.",
        },
    ),
    Number(
        "third_example",
        (22.352, 19.2024),
        parts=("x", "y"),
        tolerance=0.06,
        where="lesson 1, “Words and symbols”",
        explanation="In Python the third example is `x[2]` and `y[2]`, because it counts from 0.",
        mistakes=[
            Mistake(
                "counted_from_zero",
                (26.67, 21.9456),
                "That is the fourth tree. Python's `x[3]` counts from 0, but x⁽³⁾ counts from 1.",
            ),
            Mistake("second_example", (21.844, 19.812), "That is the second tree, x⁽²⁾ and y⁽²⁾."),
        ],
    ),
    Choice(
        "better_hypothesis",
        "a",
        where="lesson 1, “Fitting is not enough”",
        explanation="A perfect score on the training set says little about new trees.",
        wrong={
            "b": "The curve is perfect on trees whose heights we already know. Look at what it "
            "predicts between them.",
            "c": "They learned from the same trees, but their predictions differ by metres. "
            "Which predictions look more like real trees?",
        },
    ),
    Choice(
        "regression_problems",
        "ac",
        where="lesson 1, “Other problems of the same shape”",
        explanation="Age and rainfall are quantities. The input can be anything.",
        wrong={
            "b": "In B the input is a number, but the thing to predict is one of two categories. "
            "That is classification."
        },
    ),
    Number(
        "height_at_40",
        24,
        where=HYPOTHESIS,
        explanation="19 m, plus 0.125 m for each of 40 cm.",
        mistakes=[
            Mistake("no_intercept", 5, "That is θ₁x alone. The intercept has to be added."),
            Mistake(
                "swapped",
                760.125,
                "You multiplied x by the intercept. θ₀ comes first, and only θ₁ multiplies x.",
            ),
            Mistake("added_first", 765, "Only the slope multiplies x. Add the intercept after."),
        ],
    ),
    Choice(
        "parameter_meaning",
        "b",
        where=HYPOTHESIS,
        explanation="The slope is 0.125 m per cm, and 8 × 0.125 = 1. The intercept only sets how "
        "high the line sits: it is not the height of any real tree.",
        wrong={
            "a": "The formula does give 19 m at x = 0, but no seedling is 19 m tall. The line "
            "was fitted to trees over 21 cm across, and says nothing reliable near 0.",
            "c": "Nobody measured time. The slope's units are metres of height per centimetre of "
            "diameter.",
        },
    ),
    Function(
        "predict",
        predict,
        lambda rng, m: line_and_examples(rng, m)[:2],
        where="lesson 1, “A straight-line hypothesis”",
        cases=[(theta, x) for theta, x, _ in AWKWARD],
        mistakes=wrong.MISTAKES,
    ),
]
