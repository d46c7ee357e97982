"""Lesson 6: the learning rate."""

from functools import partial

import numpy as np

from ..bowl import max_learning_rate
from ..checks import Choice, Function, Mistake, Number
from ..checks.probes import SIGNED_X, examples

LIMIT = "lesson 6, “Find the limit”"
DATA = "lesson 6, “The limit belongs to the data”"

S = 1070.25
FOUR_ROW_S = S + 18.9**2

_slope_limit = partial(max_learning_rate, slope_only=True)

EXERCISES = [
    Choice(
        "why_cost_rises",
        "c",
        where="lesson 6, “Break it”",
        explanation="Higher up, the derivative is larger, so the next step is longer still.",
        wrong={
            "a": "The derivative does not depend on α. Every arrow sets off towards the minimum.",
            "b": "Exact arithmetic would do the same. Rounding is far too small to see here.",
        },
    ),
    Number(
        "one_step_rate",
        1 / S,
        tolerance=5e-6,
        where=LIMIT,
        explanation="At α = 1/S the factor is 0, so one step removes the whole gap.",
        mistakes=[
            Mistake("limit", 2 / S, "That makes the factor −1: the gap flips, and stays as large."),
            Mistake("upside_down", S, "You need α × S to equal 1, so α must be small."),
            Mistake("mean_cost", 3 / S, "That is for the mean cost. Here S is the sum of the x²."),
            Mistake("zero", 0, "It is the factor 1 − αS that must be 0. With α = 0 nothing moves."),
        ],
    ),
    Number(
        "breaking_rate",
        2 / S,
        where=LIMIT,
        explanation="The limit is 2/S = 0.00187, between our 0.0017 and 0.002.",
        mistakes=[
            Mistake(
                "overshoot",
                1 / S,
                "Above that rate the run overshoots, but at first the gap still shrinks in size.",
            ),
            Mistake("upside_down", S / 2, "The fraction is upside down: α must be small."),
            Mistake(
                "factor", -1, "That is the factor on the boundary. Now find the α that gives it."
            ),
            Mistake("mean_cost", 6 / S, "That is for the mean cost. Here S is the sum of the x²."),
        ],
    ),
    Choice(
        "faster_rate",
        "a",
        where=LIMIT,
        explanation="The factors are 0.36 and −0.93. The larger rate spends its length on "
        "overshooting.",
        wrong={
            "b": "Its steps are longer, but where do they land? Work out 1 − αS for each rate.",
            "c": "Being below the limit means that a run arrives. How soon depends on 1 − αS.",
        },
    ),
    Number(
        "four_row_limit",
        2 / FOUR_ROW_S,
        where=LIMIT,
        explanation="Another row makes S larger, so the limit falls.",
        mistakes=[
            Mistake("three_rows", 2 / S, "That is the limit for three rows. S has a new term now."),
            Mistake("not_squared", 2 / (S + 18.9), "S adds up x² for every example."),
            Mistake("used_y", 2 / (S + 62.9**2), "S uses the knee heights, x. It ignores y."),
            Mistake("one_step", 1 / FOUR_ROW_S, "That is the one-step rate, not the limit."),
            Mistake("mean_cost", 8 / FOUR_ROW_S, "That is for the mean cost. Here S is a sum."),
        ],
    ),
    Choice(
        "twice_the_data",
        "b",
        where=DATA,
        explanation="The sum S doubles, so its limit halves to 0.00093. A mean does not change.",
        wrong={
            "a": "The best slope is the same, but the limit depends on S. Does S stay the same?",
            "c": "The mean cost divides twice the sum by twice the m.",
            "d": "One of the two costs is exactly the same function as it was before.",
        },
    ),
    Function(
        "rate_limit",
        lambda x: _slope_limit(x),
        lambda rng, m: examples(rng, m)[:1],
        cases=[[SIGNED_X]],
        forbidden=("max_learning_rate",),
        where=DATA,
        mistakes=[
            Mistake(
                "one_step",
                lambda x: _slope_limit(x) / 2,
                "That is the rate that lands in one step, where the factor is 0. At the limit the "
                "factor is −1.",
            ),
            Mistake(
                "sum_cost",
                lambda x: _slope_limit(x, average=False),
                "That is the limit for the sum cost. For the mean cost, S/m takes the place of S.",
            ),
            Mistake(
                "square_of_mean",
                lambda x: _slope_limit(np.mean(x)),
                "You squared the mean of x. Square each x first.",
            ),
            Mistake(
                "typed_sum",
                lambda x: 2 * len(x) / S,
                "Your result does not depend on the values in x. Work S out from them: it is "
                "1070.25 only for the three rows.",
            ),
            Mistake("not_squared", lambda x: 2 / np.mean(x), "S adds up x² for every example."),
            Mistake(
                "m_on_wrong_side",
                lambda x: _slope_limit(x, average=False) / len(x),
                "Your result equals 2 / S, divided by m. Only S should be divided by m.",
            ),
            Mistake(
                "upside_down",
                lambda x: 1 / _slope_limit(x),
                "The fraction is upside down: larger x should give a smaller limit.",
            ),
        ],
    ),
    Number(
        "limit_in_centimetres",
        2.54**2,
        where=DATA,
        explanation="The limit depends on x², so it is divided by 2.54² = 6.45.",
        mistakes=[
            Mistake("not_squared", 2.54, "Each x is multiplied by 2.54. What happens to each x²?"),
            Mistake("doubled", 5.08, "Squaring 2.54 is not the same as doubling it."),
            Mistake(
                "multiplier",
                2.54**-2,
                "That is what the limit is multiplied by. The question asks what it is divided by.",
            ),
            Mistake(
                "unchanged", 1, "The limit depends on the numbers in x, and they have changed."
            ),
        ],
    ),
    Number(
        "two_factors",
        (1 - 0.0006 * S, 1 - 0.0018 * S),
        tolerance=0.005,
        parts=("the factor at 0.0006", "the factor at 0.0018"),
        where=LIMIT,
        explanation="The smaller rate wins: each step leaves 36% of the gap, against 93%. The "
        "larger one spends its length on overshooting.",
        mistakes=[
            Mistake("share_removed", (0.0006 * S, 0.0018 * S), "That is αS. The factor is 1 − αS."),
        ],
    ),
]
