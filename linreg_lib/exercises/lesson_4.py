"""Lesson 4: two parameters."""

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import AWKWARD, examples, line_and_examples
from ..least_squares import fit_line
from ..model import gradient
from .mistakes import fit_line as wrong_line
from .mistakes import gradient as wrong_gradient

PARTIALS = "lesson 4, “Partial derivatives”"

EXERCISES = [
    Choice(
        "same_contour",
        "c",
        where="lesson 4, “The cost is a bowl”",
        explanation="A contour joins lines that are equally bad, each in its own way.",
        wrong={
            "a": "The slope is the vertical axis of the contour plot. P is high and R is low.",
            "b": "Compare the two lines at the left-hand edge of the data: they are metres apart.",
        },
    ),
    Number(
        "partial_in_v",
        540,
        where=PARTIALS,
        explanation="The partial derivative is 15u²v².",
        mistakes=[
            Mistake("other_variable", 240, "That is 10uv³, the derivative with respect to u."),
            Mistake(
                "not_differentiated",
                360,
                "That equals the function's own value. Differentiate v³, and leave 5u² as it is.",
            ),
            Mistake("no_three", 180, "Differentiating v³ brings down a factor of 3."),
            Mistake("power_kept", 1080, "Differentiating v³ also lowers its power by one."),
            Mistake("constant_dropped", 12, "5u² is a constant factor, so it stays in the answer."),
            Mistake("u_dropped", 60, "u² is a constant factor, like the 5, so it stays."),
        ],
    ),
    Choice(
        "signs_at_s",
        "bc",
        where=PARTIALS,
        explanation="A step to the right goes steeply downhill, and a step up goes gently uphill.",
        wrong={
            "a": "A step to the right from S moves towards the middle of the rings, where J is "
            "lower."
        },
    ),
    Number(
        "one_example_gradient",
        (-4, -12),
        parts=("∂J/∂θ₀", "∂J/∂θ₁"),
        where="lesson 4, “The partial derivatives of J”",
        explanation="The prediction is too low, so raising either parameter lowers the cost.",
        mistakes=[
            Mistake("y_minus_h", (4, 12), "The error is the prediction minus the truth, h(x) − y."),
            Mistake("prediction", (16, 48), "16 is the prediction. The error subtracts y from it."),
            Mistake("missing_x", (-4, -4), "The derivative for θ₁ has an extra factor."),
            Mistake("times_slope", (-4, -8), "The extra factor for θ₁ is x, not θ₁."),
            Mistake("extra_half", (-2, -6), "The ½ has already been cancelled by the 2."),
            Mistake("extra_two", (-8, -24), "The 2 from the square is cancelled by the ½."),
        ],
    ),
    Function(
        "gradient",
        gradient,
        line_and_examples,
        where="lesson 4, “The partial derivatives of J”",
        cases=AWKWARD,
        parts=wrong_gradient.PARTS,
        mistakes=wrong_gradient.FORMULAS + wrong_gradient.RESULTS,
        factors=wrong_gradient.FACTORS,
        clues=[wrong_gradient.returns_step],
    ),
    Function(
        "fit_line",
        fit_line,
        examples,
        where="lesson 4, “Solving for both parameters”",
        cases=[(x, y) for _, x, y in AWKWARD],
        parts=("the intercept θ₀", "the slope θ₁"),
        mistakes=wrong_line.MISTAKES,
        clues=[wrong_line.slope_then_intercept],
    ),
    Number(
        "line_as_point",
        (22, 3),
        parts=("θ₀", "θ₁"),
        where="lesson 4, “The cost is a bowl”",
        explanation="That point is inside P's contour, so this line has the lower cost.",
        mistakes=[
            Mistake("rise_only", (22, 6), "The line rises 6 m, but over more than one unit of x."),
            Mistake("per_centimetre", (22, 0.3), "That slope is per cm. Here x is in decimetres."),
            Mistake("plain_diameters", (13, 0.3), "Here x is in decimetres above 30 cm."),
            Mistake("predictions", (22, 28), "Those are two heights. θ₁ is a slope."),
        ],
    ),
]
