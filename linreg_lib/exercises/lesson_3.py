"""Lesson 3: the calculus solution."""

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import AWKWARD, examples
from ..least_squares import fit_slope
from .mistakes import fit_slope as wrong

DERIVATIVE = "lesson 3, “The derivative points the way”"
SOLVE = "lesson 3, “Set the derivative to zero”"

EXERCISES = [
    Choice(
        "negative_derivative",
        "a",
        where=DERIVATIVE,
        explanation="To go downhill, move against the sign of the derivative.",
        wrong={
            "b": "Slide to the left of the bottom, where the derivative is negative, and then a "
            "little further left. What happens to J?",
            "c": "The derivative is not the cost. It says how the cost is changing, and it is not "
            "zero here, so the cost can still change.",
        },
    ),
    Number(
        "derivative_at_3",
        -448.25,
        where=DERIVATIVE,
        explanation="It is negative, so the best slope is larger than 3.",
        mistakes=[
            Mistake("cost", 114.125, "That is J(3) itself. Differentiate before you put in 3."),
            Mistake(
                "no_two", 535.125 * 3 - 3659, "The derivative of θ₁² is 2θ₁. The 2 is missing."
            ),
            Mistake("kept_constant", 5826.75, "6275 does not change with θ₁: its derivative is 0."),
            Mistake("no_linear_term", 3210.75, "The term −3659θ₁ has a derivative too."),
            Mistake(
                "kept_theta",
                3210.75 - 3659 * 3,
                "The derivative of −3659θ₁ is a plain number, with no θ₁ left in it.",
            ),
        ],
    ),
    Number(
        "best_slope",
        3659 / 1070.25,
        where=SOLVE,
        explanation="So these people are about 3.42 times as tall as their knees.",
        mistakes=[
            Mistake("no_two", 3659 / 535.125, "Differentiating θ₁² brings down a factor of 2."),
            Mistake("upside_down", 1070.25 / 3659, "The fraction is upside down."),
        ],
    ),
    Choice(
        "why_not_zero",
        "a",
        where=SOLVE,
        explanation="The best cost is zero only if the model can hit every point. With real "
        "measurements it almost never can.",
        wrong={
            "b": "More digits would not change the 20.26. Could any tilt of this line remove the "
            "miss on the left and the miss on the right together?",
            "c": "J is a parabola, and a parabola has only one flat spot.",
        },
    ),
    Choice(
        "one_term",
        "c",
        where="lesson 3, “The general solution”",
        explanation="The 2 cancels the ½, and the derivative of the inside is x.",
        wrong={
            "a": "The chain rule also multiplies by the derivative of the inside, θ₁x − y.",
            "b": "That differentiates with respect to x. Here θ₁ is the variable, and x is fixed.",
            "d": "The square does bring down a 2, but there is a ½ in front.",
        },
    ),
    Choice(
        "better_fit",
        "c",
        where="lesson 3, “What this cannot do”",
        explanation="The algorithm did its job. The model was too narrow.",
        wrong={
            "a": "The formula is exact: no other slope has a lower cost.",
            "b": "More trees would fill in the same cloud, and the line would still be pinned to "
            "the origin.",
        },
    ),
    Function(
        "fit_slope",
        fit_slope,
        examples,
        where="lesson 3, “The general solution”",
        cases=[(x, y) for _, x, y in AWKWARD],
        mistakes=wrong.MISTAKES,
        factors=wrong.FACTORS,
    ),
    Number(
        "cost_nearby",
        194.78,
        tolerance=0.25,
        where=DERIVATIVE,
        explanation="The true cost is 194.83. To go downhill, move against the sign of the "
        "derivative.",
        mistakes=[
            Mistake("wrong_way", 207.22, "The cost rises to the right, and 3.99 is to the left."),
            Mistake("change_only", 6.22, "That is the size of the change. What is the new cost?"),
            Mistake("change", -6.22, "That is the change in the cost. What is the new cost?"),
            Mistake("whole_unit", -421, "622 is the change for a whole unit of θ₁. We move less."),
        ],
    ),
    Number(
        "height_ratios",
        (2.5, 25.25 / 21.5),
        parts=("the ratio through the origin", "the ratio for line B"),
        where="lesson 3, “What this cannot do”",
        explanation="Every line through the origin gives 2.5, whatever its slope, and real trees "
        "are nothing like that. The algorithm did its job. The model was too narrow.",
        mistakes=[
            Mistake("thin_over_thick", (0.4, 21.5 / 25.25), "Put the thick tree's height on top."),
            Mistake("no_intercept", (2.5, 2.5), "Line B's predictions include its intercept."),
        ],
    ),
]
