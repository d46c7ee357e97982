"""Lesson 5: gradient descent."""

from .. import Choice, Mistake, Number

ONE_PARAMETER = "lesson 5, “One parameter”"

EXERCISES = [
    Number(
        "one_step",
        3.44825,
        where=ONE_PARAMETER,
        explanation="One step has taken us from 3 to just past the minimum at 3.4188.",
        mistakes=[
            Mistake(
                "ascent", 2.55175, "That step went uphill. Subtracting a negative number adds."
            ),
            Mistake("step_only", 0.44825, "That is the step. The new θ₁ is the old one plus this."),
            Mistake("no_alpha", 451.25, "Multiply the derivative by α before you subtract it."),
            Mistake("alpha_only", 3.001, "The step is α times the derivative, not α alone."),
        ],
    ),
    Choice(
        "why_steps_shrink",
        "b",
        where=ONE_PARAMETER,
        explanation="So there is no need to reduce α as the run goes on.",
        wrong={
            "a": "Look at the loop: `alpha` is set once, and never changes.",
            "c": "The loop never mentions 3.4188. It knows only the derivative where it stands.",
        },
    ),
    Choice(
        "how_to_maximise",
        "a",
        where=ONE_PARAMETER,
        explanation="This is called gradient ascent. It is the same as descending on −J.",
        wrong={
            "b": "From any start, the update still moves downhill.",
            "c": "That changes the step's length but not its sign, so it still sets off downhill.",
        },
    ),
    Choice(
        "step_direction",
        "c",
        where="lesson 5, “Two parameters”",
        explanation="The gradient knows only the ground underfoot. That is why paths curve.",
        wrong={
            "a": "Extend the arrow: it misses the star. It would hit only if the contours were "
            "circles.",
            "b": "Along a contour the cost does not change, so such a step would gain nothing.",
        },
    ),
    Number(
        "simultaneous_step",
        (0.194, 3.659),
        parts=("θ₀", "θ₁"),
        tolerance=0.002,
        where="lesson 5, “Update both at once”",
        explanation="The gradient at (0, 0) is (−194, −3659).",
        mistakes=[
            Mistake(
                "sequential",
                (0.194, 3.648),
                "Your slope update uses the intercept you have just changed. Work out both "
                "derivatives at (0, 0) first.",
            ),
            Mistake(
                "mean_cost",
                (0.194 / 3, 3.659 / 3),
                "You divided by m. The sum cost has no 1/m.",
            ),
            Mistake(
                "ascent",
                (-0.194, -3.659),
                "Both derivatives are negative, and the update subtracts them.",
            ),
            Mistake("missing_x", (0.194, 0.194), "For θ₁, multiply each error by its x."),
            Mistake(
                "gradient", (-194, -3659), "That is the gradient. Now use it to take the step."
            ),
        ],
    ),
]
