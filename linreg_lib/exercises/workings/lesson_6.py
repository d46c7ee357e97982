"""Workings for lesson 6: the learning rate."""

from ...support.inputs import Array
from .shared import S

PRACTICE = {
    "why_cost_rises": "outcome",
    "one_step_rate": "gap",
    "breaking_rate": "limit",
    "two_factors": "gap",
    "four_row_limit": "limit",
    "rate_limit": "limit",
}
PROPERTIES: dict[str, object] = {}

FACTOR = f"Each step multiplies the gap by the factor 1 − αS, and on the three rows S = {S}."


def why_cost_rises() -> list[str]:
    return [
        "In the last panel, follow the first arrow. It sets off downhill, towards the minimum.",
        "Now see where it lands. Is that on the same side? Is it lower than where it began?",
        "Higher up the curve is steeper, so the next step is longer, and the same happens again.",
    ]


def one_step_rate() -> list[str]:
    return [
        FACTOR,
        "To leave no gap at all, the factor must be 0. So 1 − αS = 0, which means αS = 1.",
        f"Divide both sides by S: 1 / {S}.",
    ]


def breaking_rate() -> list[str]:
    return [
        FACTOR,
        "As α grows, the factor falls. Once it is below −1, each gap is larger than the last.",
        "So at the limit 1 − αS = −1, which means αS = 2.",
        f"Divide both sides by S: 2 / {S}.",
    ]


def two_factors() -> list[str]:
    return [FACTOR, f"Put in each α, and keep the signs: (1 − 0.0006 × {S}, 1 − 0.0018 × {S})."]


def four_row_limit() -> list[str]:
    knee = 18.9
    return [
        "The limit is 2/S, where S adds up the square of each x. The heights play no part.",
        f"On the three rows S = {S}, and the new knee adds {knee}² to it.",
        f"Divide 2 by the whole of the new S: 2 / ({S} + {knee}²).",
    ]


def twice_the_data() -> list[str]:
    return [
        "With every row entered twice, a sum over the rows doubles, and a mean stays the same.",
        "So one cost's derivative doubles, which halves its limit. The other's does not change.",
        f"The sum cost's limit was 2/S = {2 / S:.3g}. Is each rate still under its own limit?",
    ]


def rate_limit(x: Array) -> list[str]:
    squares = x**2
    mean = squares.mean()
    return [
        "With the mean cost the factor is 1 − α × S/m, and at the limit it is −1.",
        f"Square each x: {squares}. S is their sum, so S/m is their mean, {mean}.",
        f"1 − α × {mean} = −1 when α = 2 / {mean} = {2 / mean}.",
    ]


def limit_in_centimetres() -> list[str]:
    cm = 2.54
    return [
        "The limit is 2 divided by the mean of x².",
        f"Each x becomes {cm}x, so each x² becomes {cm}x × {cm}x, and their mean grows as much.",
        f"The limit is divided by whatever that mean is multiplied by: {cm} × {cm}.",
    ]
