"""Descent as the explorers run it: on the bowl, so that more data makes it no slower."""

from collections.abc import Callable

from ...bowl import Bowl
from ...descent import BLOWN_UP, descend
from ...support.inputs import Array


def walk(
    bowl: Bowl,
    start: tuple[float, float],
    alpha: float,
    steps: int,
    gradient: Callable[[float, float], tuple[float, float] | Array] | None = None,
) -> Array:
    """Return the path on the bowl's own gradient or on another. It ends early if J blows up."""
    ceiling = BLOWN_UP * (bowl.cost(*start) + bowl.margins(1)[0] ** 2)
    return descend(
        gradient or bowl.gradient, start, alpha, steps, until=lambda a, b: bowl.cost(a, b) > ceiling
    )
