"""Lesson 2: the cost function."""

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import AWKWARD, line_and_examples
from ..model import cost
from .mistakes import cost as wrong

EXERCISES = [
    Choice(
        "error_direction",
        "a",
        where="lesson 2, “A problem small enough to do by hand”",
        explanation="x is known, so only y can be wrong. The error is in the units of y.",
        wrong={
            "b": "The shortest distance would slide the point sideways, as if we had got the knee "
            "wrong too. But the knee was measured, not predicted.",
            "c": "They are equal only for a flat line. Beside a steep line, a point can be close "
            "sideways and still far away vertically.",
        },
    ),
    Choice(
        "sensible_costs",
        "bc",
        where="lesson 2, “Three ways to keep score”",
        explanation="Both give their lowest score to the slope that really is closest.",
        wrong={
            "a": "Lower is better, and the signed cost's lowest score goes to the absurd slope."
        },
    ),
    Choice(
        "outlier_effect",
        "c",
        where="lesson 2, “What an outlier does”",
        explanation="A miss ten times as large counts a hundred times as much once it is squared, "
        "so one far point can outvote all the others.",
        wrong={
            "a": "Drag the point all the way down, and compare the two best slopes in the "
            "read-out.",
            "b": "Think about which cost punishes one very large miss more. That is the cost that "
            "will move the line to reduce it.",
        },
    ),
    Number(
        "cost_at_3",
        114.125,
        where="lesson 2, “The squared error cost”",
        explanation="(144 + 64 + 20.25) / 2 = 114.125.",
        mistakes=[
            Mistake("no_half", 228.25, "That is the sum of the squares. J has a factor in front."),
            Mistake(
                "mean_cost",
                228.25 / 6,
                "You divided by the number of rows as well. The sum cost has only the ½.",
            ),
            Mistake("mean_square", 228.25 / 3, "You divided by 3. The factor in front is ½."),
            Mistake(
                "slide_value",
                110.125,
                "Check the last row: the height is 66. The lecture's slide has 65 by mistake.",
            ),
            Mistake("square_of_sum", 300.125, "Square each error first, and then add them up."),
            Mistake("not_squared", -12.25, "Each error has to be squared before you add."),
            Mistake("absolute", 12.25, "You used the size of each error. This cost squares them."),
        ],
    ),
    Choice(
        "what_changes_the_curve",
        "b",
        where="lesson 2, “J is a function of θ”",
        explanation="The training set fixes the curve. A slope picks a point on it.",
        wrong={
            "a": "The curve already shows the cost of every slope. 3.7 is one point on it.",
            "c": "A prediction uses h, and leaves the training set as it was. J depends only on "
            "the training set and the slope.",
        },
    ),
    Function(
        "cost",
        cost,
        line_and_examples,
        where="lesson 2, “The cost of any line”",
        cases=AWKWARD,
        mistakes=wrong.MISTAKES,
        factors=wrong.FACTORS,
    ),
    Number(
        "three_scores",
        (0, 152, 20),
        parts=("the signed cost", "the squared cost", "the absolute cost"),
        where="lesson 2, “Three ways to keep score”",
        explanation="The signed cost calls the bad line perfect, because its misses cancel. The "
        "other two are not fooled.",
        mistakes=[
            Mistake(
                "signed_squares",
                (0, 48, 20),
                "A square is never negative. Python reads `-4**2` as `-(4**2)`.",
            ),
            Mistake("square_of_sum", (0, 0, 20), "Square each error first, and then add them up."),
            Mistake("size_of_sum", (0, 152, 0), "Remove each minus sign first, and then add up."),
        ],
    ),
    Number(
        "outlier_share",
        (0.6, 0.9),
        parts=("its share of the absolute cost", "its share of the squared cost"),
        where="lesson 2, “What an outlier does”",
        explanation="A miss six times as large counts 36 times as much once it is squared, so one "
        "far point can outvote all the others.",
        mistakes=[
            Mistake("against_the_rest", (1.5, 9), "Divide by the cost of all five misses."),
            Mistake("parts", (12, 144), "Those are its parts. Divide each by the whole cost."),
            Mistake(
                "share_squared", (0.6, 0.36), "Square each error, and only then find the share."
            ),
        ],
    ),
]
