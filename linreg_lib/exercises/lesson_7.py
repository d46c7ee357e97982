"""Lesson 7: convergence."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import FALLING_LINE, SIGNED_X, examples, line_and_examples
from ..scaling import standardise, unstandardise
from ..support.inputs import Array


def _has_converged(derivatives: Array, tolerance: float) -> bool:
    return bool(np.all(np.abs(derivatives) < tolerance))


def _derivatives_and_tolerance(rng: np.random.Generator, m: int) -> tuple[Array, float]:
    """Return derivatives of either sign, each well inside or well outside the tolerance."""
    tolerance = rng.choice([0.001, 0.01, 0.1])
    sizes = rng.choice([0.1, 0.2, 0.4, 3, 50], 2) * rng.choice([-1, 1], 2)
    return (tolerance * sizes).round(6), tolerance


def _scaled(
    x: Array,
    spread: Callable[[Array], Any] = np.std,
    z: Callable[..., Array] = lambda x, mean, sd: (x - mean) / sd,
) -> tuple[Array, float, float]:
    """Standardise x, with a `spread` or a formula for `z` that may be mistaken."""
    mean, sd = x.mean(), spread(x)
    return z(x, mean, sd), mean, sd


def _line_mean_and_sd(rng: np.random.Generator, m: int) -> tuple[Array, float, float]:
    theta, _, _ = line_and_examples(rng, m)
    return (
        theta,
        float(rng.choice([7, 11, 13]) if m % 2 else -6.5),
        float(rng.choice([4, 5, 8]) if m < 7 else 0.32),
    )


# A yes or no tells little, so wrong rules can be told apart only by trying every pair of these.
_DERIVATIVES = (-500.0, -0.15, -0.09, 0.0002, 0.09, 0.15)

# For each condition in the clinic: what a run that has it looks like.
_SIGNS = {
    "a": "A healthy run levels off, and ends with every derivative within 0.001 of zero.",
    "b": "A slow run's cost is still falling steadily, and its slope drifts without a zigzag.",
    "c": "An oscillating run's slope zigzags, while its cost falls.",
    "d": "A diverging run's cost rises, while its slope swings ever more widely.",
    "e": "With the wrong sign the cost rises, and the slope runs away without a zigzag.",
    "f": "In a false finish the cost levels off, although the gradient is not near zero.",
}


def _run_in_clinic(number: int, condition: str) -> Choice:
    wrong = {
        letter: f"{sign} That is not what these graphs show."
        for letter, sign in _SIGNS.items()
        if letter != condition
    }
    where = "lesson 7, “The clinic”"
    return Choice(
        f"run_{number}", condition, where=where, explanation=_SIGNS[condition], wrong=wrong
    )


EXERCISES = [
    Choice(
        "flat_curve",
        "c",
        where="lesson 7, “The false finish”",
        explanation="A flat curve can mean that we have arrived, or that we are hardly moving.",
        wrong={
            "a": "The curve above was flat with an intercept of 0.18. The best one is 48.",
            "b": "This cost is a bowl with a single minimum, and the gradient here is not zero.",
        },
    ),
    Function(
        "has_converged",
        _has_converged,
        _derivatives_and_tolerance,
        cases=[(pair, 0.1) for pair in product(_DERIVATIVES, repeat=2)],
        where="lesson 7, “A better rule”",
        mistakes=[
            Mistake(
                "no_abs",
                lambda g, tolerance: np.all(g < tolerance),
                "A large negative derivative passes your test. Compare sizes, without the signs.",
            ),
            Mistake(
                "any",
                lambda g, tolerance: np.any(np.abs(g) < tolerance),
                "You stop when either derivative is small. Both have to be.",
            ),
            Mistake(
                "first_only",
                lambda g, tolerance: _has_converged(g[0], tolerance),
                "Only the first derivative is being tested.",
            ),
            Mistake(
                "second_only",
                lambda g, tolerance: _has_converged(g[1], tolerance),
                "Only the second derivative is compared with the tolerance. Each needs a "
                "comparison of its own: `and` joins two whole comparisons.",
            ),
            Mistake(
                "abs_of_max",
                lambda g, tolerance: _has_converged(g.max(), tolerance),
                "Remove the signs before you take the largest, or a large negative one is missed.",
            ),
            Mistake(
                "cancelling",
                lambda g, tolerance: _has_converged(g.sum(), tolerance),
                "You add the derivatives, so a positive and a negative one can cancel.",
            ),
            Mistake(
                "combined",
                lambda g, tolerance: np.hypot(*g) < tolerance,
                "You test the two derivatives together. That is a sound rule too, but a stricter "
                "one. Here, compare each with the tolerance on its own.",
            ),
            Mistake(
                "all_before_comparing",
                lambda g, tolerance: np.all(g) < tolerance,
                "`np.all` turns the derivatives into one True or False before you compare. Put the "
                "comparison inside its brackets.",
            ),
            Mistake(
                "reversed",
                lambda g, tolerance: not _has_converged(g, tolerance),
                "Your True and False are the wrong way round.",
            ),
        ],
    ),
    Choice(
        "best_origin",
        "b",
        where="lesson 7, “Move the origin”",
        explanation="With x̄ = 0, the best intercept is ȳ whatever the slope.",
        wrong={
            "a": "That helps a great deal, but every x is still on one side, so raising the slope "
            "still raises the average prediction. Keep dragging.",
            "c": "Then every x is negative, and the valley tilts the other way.",
        },
    ),
    Function(
        "standardise",
        standardise,
        lambda rng, m: examples(rng, m)[:1],
        cases=[[SIGNED_X]],
        parts=("z", "the mean", "the standard deviation"),
        where="lesson 7, “Standardise”",
        mistakes=[
            Mistake(
                "no_brackets",
                lambda x: _scaled(x, z=lambda x, mean, sd: x - mean / sd),
                "Only the mean is being divided. Python divides before it subtracts, so the "
                "subtraction needs brackets.",
            ),
            Mistake(
                "variance",
                lambda x: _scaled(x, spread=np.var),
                "That spread is the variance. The standard deviation is its square root.",
            ),
            Mistake(
                "m_minus_one",
                lambda x: _scaled(x, spread=lambda x: x.std(ddof=1)),
                "Your standard deviation divides by m − 1, as some statistics books do. This "
                "lesson's divides by m.",
            ),
            Mistake(
                "not_centred",
                lambda x: _scaled(x, z=lambda x, mean, sd: x / sd),
                "Your z is divided by the spread, but it is not centred.",
            ),
            Mistake(
                "not_scaled",
                lambda x: _scaled(x, z=lambda x, mean, sd: x - mean),
                "Your z is centred, but it is not divided by the spread.",
            ),
            Mistake(
                "measured_afterwards",
                lambda x: (standardise(x)[0], 0.0, 1.0),
                "You return the mean and standard deviation of z. Work them out from x, before "
                "you change it.",
            ),
            Mistake(
                "only_z",
                lambda x: standardise(x)[0],
                "Your z is right. Return the mean and the standard deviation after it.",
            ),
        ],
    ),
    Function(
        "unstandardise",
        unstandardise,
        _line_mean_and_sd,
        cases=[(FALLING_LINE, 3.0, 2.5)],
        parts=("θ₀", "θ₁"),
        where="lesson 7, “Convert back”",
        mistakes=[
            Mistake(
                "intercept_unchanged",
                lambda t, mean, sd: unstandardise(t, 0, sd),
                "The slope is right, but the intercept changes too: a is the line's height at the "
                "mean of x, and θ₀ is its height at x = 0.",
            ),
            Mistake(
                "intercept_sign",
                lambda t, mean, sd: unstandardise(t, -mean, sd),
                "The slope is right. In the intercept, check the sign of the term with the mean.",
            ),
            Mistake(
                "old_slope_in_intercept",
                lambda t, mean, sd: unstandardise(t, mean * sd, sd),
                "The slope is right. In the formula for z, the mean is divided by s as well.",
            ),
            Mistake(
                "times_sd",
                lambda t, mean, sd: unstandardise(t, mean, 1 / sd),
                "You multiplied the slope by s. Look at where s stands in the formula for z.",
            ),
            Mistake(
                "as_if_data",
                lambda t, mean, sd: t * sd + mean,
                "That would turn a z back into an x. The parameters convert differently: put the "
                "formula for z into a + bz, and multiply out the brackets.",
            ),
        ],
    ),
    *(_run_in_clinic(number, letter) for number, letter in enumerate("cefbdadf", start=1)),
    Number(
        "steps_at_this_pace",
        58_072,
        tolerance=1000,
        where="lesson 7, “The false finish”",
        explanation="And the pace will only get slower. A flat curve can mean that we have "
        "arrived, or that we are hardly moving.",
        mistakes=[
            Mistake("no_alpha", 58, "A step is α times the derivative, not the derivative itself."),
            Mistake("alpha_only", 48_200, "A step is α times the derivative, not α alone."),
        ],
    ),
    Number(
        "moved_origin",
        (65.1, 0.9),
        parts=("θ₀", "θ₁"),
        where="lesson 7, “Move the origin”",
        explanation="It is the same line. But its intercept now lies among the data, so tilting "
        "the line hardly changes the best intercept.",
        mistakes=[
            Mistake("wrong_way", (30.9, 0.9), "x = 0 is now a 19-inch knee. What was h(19)?"),
            Mistake("no_slope", (67, 0.9), "Each of those 19 inches adds only θ₁ to the height."),
            Mistake("unchanged", (48, 0.9), "That predicts 48 inches for a 19-inch knee."),
        ],
    ),
]
