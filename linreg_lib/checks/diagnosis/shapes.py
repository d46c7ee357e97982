"""Explain a result that has the wrong form: nothing at all, not numbers, or the wrong shape."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from ..evidence import Evidence, Trial
from ..exercise import Cause
from ..values import Plain, flat, is_numeric, layout, leaves, show
from ..wording import count, listing, ordinal

WRONG_TYPES = {
    "set": "Curly brackets make a set, which keeps no order. Use round or square brackets.",
    "dict": "Return the values themselves, without names.",
    "function": "Call it, with round brackets, and return what it gives.",
    "method": "Call it, with round brackets, and return what it gives.",
    "builtin_function_or_method": "A method needs its round brackets: `a.sum()`, not `a.sum`.",
    "complex": "Complex numbers come from taking a root of a negative number.",
}


def not_numbers(evidence: Evidence) -> Cause | None:
    """Explain None, text or any other object where numbers were wanted."""
    for trial in evidence.failures:
        value = trial.outcome.value
        if value is None:
            return _nothing(evidence, trial)
        if is_numeric(value) or not is_numeric(trial.wanted):
            continue
        odd = next(leaf for leaf in leaves(value) if not is_numeric(leaf))
        needed = f"It should return {_describe(evidence, trial.wanted)}."
        if isinstance(odd, str):
            return Cause(
                "text",
                f"Your function returns text, which cannot be calculated with. {needed} Leave "
                "quotation marks, labels and formatting out of it.",
            )
        if odd is None:
            return Cause(
                "holds_none",
                "Your result has `None` in it. That comes from a place that was never filled, or "
                "from keeping the result of `print` or of a function with no `return`.",
            )
        advice = WRONG_TYPES.get(odd["type"], "")
        return Cause("wrong_type", f"Your function returns {show(odd)}. {needed} {advice}".strip())
    return None


def _nothing(evidence: Evidence, trial: Trial) -> Cause:
    if any(other.outcome.value is not None for other in evidence.trials):
        return Cause(
            "no_return",
            "Your function returns a value for some inputs and `None` for others. Every path "
            "through it must reach a `return`: check the ones inside an `if`.",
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


def extras(evidence: Evidence) -> Cause | None:
    """Notice the right result with something else beside it, or only a piece of it."""
    if evidence.well_formed() or all(t.got.size == flat(t.wanted).size for t in evidence.trials):
        return None

    def always(test: Callable[[Plain, Plain], bool]) -> bool:
        try:
            return all(test(trial.outcome.value, trial.wanted) for trial in evidence.trials)
        except (TypeError, LookupError):  # it has no such piece
            return False

    same, first = evidence.same, evidence.trials[0]
    needed = f"It should return {_describe(evidence, first.wanted)}"
    if always(lambda got, wanted: len(got) > 1 and all(same(item, wanted) for item in got)):
        return Cause(
            "repeated_result",
            "Your function returns the whole right result once for every pass of a loop. If each "
            f"pass is meant to handle one example, pick out that example. {needed}.",
        )
    if always(lambda got, wanted: same(got[-1], wanted)) and not always(
        lambda got, _: len(got) == len(first.outcome.value)
    ):
        return Cause(
            "returns_history",
            "Your function returns every value along the way, as a growing list or `np.cumsum` "
            "does. The last of them is right, and is all that is asked for.",
        )
    for i in range(4):
        if always(partial(lambda i, got, wanted: same(got[i], wanted), i)):
            return Cause(
                "extra_values",
                f"The {ordinal(i)} thing that your function returns is right, but it comes with "
                f"others. {needed}, and nothing else.",
            )
    if (
        always(lambda got, wanted: same(got[: len(wanted)], wanted))
        or always(lambda got, wanted: same(got[-len(wanted) :], wanted))
        or always(lambda got, wanted: same([row[-1] for row in got], wanted))
    ):
        return Cause(
            "extra_values", f"The right values are there, but others come with them. {needed}."
        )
    for i, part in enumerate(evidence.parts):
        if always(partial(lambda i, got, wanted: same(got, wanted[i]), i)):
            return Cause(
                "missing_part",
                f"Your function returns only {part}. {needed}, with commas between. If you use "
                "`np.array`, it needs square brackets too: `np.array([a, b])`.",
            )
    if evidence.parts and always(lambda got, wanted: same(got, wanted[: len(got)])):
        return Cause("missing_part", f"What you return is right, but it stops short. {needed}.")
    return None


def wrong_shape(evidence: Evidence) -> Cause | None:
    """Describe a result of the wrong size or shape."""
    trial = next((t for t in evidence.trials if layout(t.outcome.value) != layout(t.wanted)), None)
    if trial is None:
        return None
    got, size = trial.outcome.value, flat(trial.wanted).size
    reason = (
        f"Your function returns {_describe_shape(got)}. "
        f"It should return {_describe(evidence, trial.wanted)}."
    )
    if all(evidence.close(t.got, flat(t.wanted)) for t in evidence.trials):
        reason += (
            " The values are right, so only the shape needs to change: look for a reshape, an "
            "extra pair of brackets or a stray comma."
        )
    elif len(_shape(got)) == 2 and all(t.m in _shape(t.outcome.value) for t in evidence.trials):
        reason += (
            " A table with a row or a column for each example appears when a sum is missing, when "
            "a column meets a flat array, or when `*` is used for a matrix product."
        )
    elif evidence.per_example and size == 1 and all(t.got.size == t.m for t in evidence.trials):
        reason += " You have one value for each example: they were never combined."
    return Cause("shape", reason)


def _shape(value: Plain) -> tuple[int, ...]:
    try:
        return np.shape(value)
    except ValueError:  # its pieces differ in length
        return (len(value),)


def _describe_shape(value: Plain) -> str:
    if not isinstance(value, list):
        return "a single number"
    if value and all(isinstance(item, bool) for item in value):
        return count(len(value), "separate answer")
    if len(_shape(value)) > 1:
        return f"an array of shape {_shape(value)}"
    if any(isinstance(item, list) for item in value):
        return listing([_describe_shape(item) for item in islice(value, 4)], "and then")
    return count(len(value), "number")


def _describe(evidence: Evidence, wanted: Plain) -> str:
    if isinstance(wanted, bool):
        return "one answer, `True` or `False`"
    if evidence.parts:
        return f"{count(len(evidence.parts), 'value')}: {', then '.join(evidence.parts)}"
    if evidence.per_example and all(_shape(t.wanted) == (t.m,) for t in evidence.trials):
        return "a flat array with one number for each example"
    return _describe_shape(wanted)
