"""Explain a result that has the wrong form: nothing at all, not numbers, or the wrong shape."""

import numpy as np

from ..evidence import Evidence, Trial
from ..exercise import Cause
from ..values import Plain, flat, is_numeric, leaves, show
from ..wording import count, listing

WRONG_TYPES = {
    "set": "Curly brackets make a set, which keeps no order. Use round or square brackets.",
    "dict": "Return the values themselves, without names.",
    "function": "Call it, with round brackets, and return what it gives.",
    "method": "Call it, with round brackets, and return what it gives.",
    "builtin_function_or_method": "A method needs its round brackets: `.sum()`, not `.sum`.",
    "complex": "Complex numbers come from taking a root of a negative number.",
}


def not_numbers(evidence: Evidence) -> Cause | None:
    """Explain None, text or any other object where numbers were wanted."""
    trial = evidence.shown
    if not trial.lacks_numbers:
        return None
    if trial.outcome.value is None:
        return _nothing(evidence, trial)
    odd = next(leaf for leaf in leaves(trial.outcome.value) if not is_numeric(leaf))
    needed = f"It should return {_describe(evidence, trial.wanted)}."
    if isinstance(odd, str):
        return Cause(
            "text",
            f"Your function returns text, which cannot be calculated with. {needed} Leave "
            "quotation marks, labels and formatting out of it.",
        )
    if odd is None:
        return Cause("holds_none", f"Your result has `None` in it. {needed}")
    advice = WRONG_TYPES.get(odd["type"], "")
    return Cause("wrong_type", f"Your function returns {show(odd)}. {needed} {advice}".strip())


def _nothing(evidence: Evidence, trial: Trial) -> Cause:
    if any(other.outcome.value is not None for other in evidence.trials):
        return Cause(
            "no_return",
            "Your function returns a value for some inputs and `None` for others. Every path "
            "through it must reach a `return`.",
        )
    if trial.outcome.printed:
        return Cause(
            "prints",
            "Your function prints, but returns nothing. `print` only shows a value on the screen. "
            "`return` hands it to the code that made the call.",
        )
    return Cause(
        "no_return",
        "Your function returns `None`. It needs to end with `return` followed by the result.",
    )


def wrong_shape(evidence: Evidence) -> Cause | None:
    """Describe a result of the wrong size or shape."""
    trial = evidence.shown
    if trial.well_formed:
        return None
    got = trial.outcome.value
    reason = (
        f"In the example call, your function returns {_describe_shape(got)}. "
        f"It should return {_describe(evidence, trial.wanted)}."
    )
    if all(evidence.close(t.got, flat(t.wanted)) for t in evidence.trials):
        reason += " The values are right, so only the shape needs to change."
    elif evidence.per_example and all(t.got.size == t.m for t in evidence.trials):
        reason += " You have one value for each example."
    return Cause("shape", reason)


def _shape(value: Plain) -> tuple[int, ...]:
    try:
        return np.shape(value)
    except ValueError:  # its pieces differ in length
        return (len(value),)


def _describe_shape(value: Plain) -> str:
    if not isinstance(value, list):
        return "a single value"
    if len(_shape(value)) > 1:
        return f"an array of shape {_shape(value)}"
    if any(isinstance(item, list) for item in value):
        return listing([_describe_shape(item) for item in value[:4]], "and then")
    return count(len(value), "value")


def _describe(evidence: Evidence, wanted: Plain) -> str:
    if isinstance(wanted, bool):
        return "one answer, `True` or `False`"
    if evidence.parts:
        return f"{count(len(evidence.parts), 'value')}: {', then '.join(evidence.parts)}"
    if evidence.per_example and all(_shape(t.wanted) == (t.m,) for t in evidence.trials):
        return "a flat array with one number for each example"
    return _describe_shape(wanted)
