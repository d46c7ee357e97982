"""Mistakes that anyone can make in any exercise, built from that exercise's own reference.

Each reason describes what was seen in the results. It does not guess at the code behind them.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..evidence import Evidence
from ..exercise import Mistake
from ..values import flat, plain

OF_THE_RESULT = [
    Mistake("whole_numbers", np.trunc, "Your result has lost its fractions."),
    Mistake("whole_numbers", np.floor, "Your result has lost its fractions."),
    Mistake("absolute", np.abs, "Your result has lost its sign. It can rightly be negative."),
    Mistake("upside_down", np.reciprocal, "Your result is one over the right one."),
    Mistake("square_root", np.sqrt, "Your result is the square root of the right one."),
    Mistake("squared", np.square, "Your result is the square of the right one."),
]


def general_slips(evidence: Evidence) -> Iterator[Mistake]:
    """Yield the reference with its result mishandled in some common way."""
    reference, first = evidence.reference, evidence.trials[0]
    if isinstance(first.wanted, bool):
        reason = "Your function says `True` when it should say `False`, and the other way round."
        yield Mistake("inverted", partial(_changed, np.logical_not, reference), reason)
        return
    if evidence.parts:
        reason = f"The values are in the wrong order. Return {', then '.join(evidence.parts)}."
        yield Mistake("swapped", lambda *args, **_: list(reference(*args))[::-1], reason)
    for name, change, reason in OF_THE_RESULT:
        yield Mistake(name, partial(_changed, change, reference), reason)


def _changed(
    change: Callable[..., Any], reference: Callable[..., Any], *args: Any, **_: bool
) -> Any:
    return change(flat(plain(reference(*args))))
