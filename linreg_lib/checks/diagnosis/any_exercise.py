"""Mistakes that anyone can make in any exercise, built from that exercise's own reference."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ..evidence import Evidence
from ..exercise import Mistake
from ..values import flat, is_numeric, plain

ROUNDED = "Your result is rounded. Return it in full, and round only when you print."
CUT = (
    "Your result has lost its fractions. `//`, `int` and storing into an array of integers all "
    "do that."
)

OF_THE_RESULT = [
    *(Mistake("rounded", partial(np.round, decimals=places), ROUNDED) for places in range(7)),
    Mistake("whole_numbers", np.trunc, CUT),
    Mistake("whole_numbers", np.floor, CUT),
    Mistake("absolute", np.abs, "Your result has lost its sign. It can rightly be negative."),
    Mistake(
        "clipped",
        lambda result: np.maximum(result, 0),
        "Your function turns negative values into zero. They should stay as they are.",
    ),
    Mistake(
        "upside_down",
        np.reciprocal,
        "Your result is one over the right one. Check what is divided by what.",
    ),
    Mistake("square_root", np.sqrt, "Your result is the square root of the right one."),
    Mistake("squared", np.square, "Your result is the square of the right one."),
]

OF_A_ROW = [
    Mistake("reversed", np.flip, "Your values are right, but they come in reverse order."),
    Mistake("sorted", np.sort, "Your values are sorted. They should stay in their own order."),
    Mistake(
        "running_total",
        np.cumsum,
        "Each of your values includes all those before it. Start afresh for each example.",
    ),
    *(
        Mistake("combined", combine, "You combine the values into one number. Keep them separate.")
        for combine in (np.sum, np.mean)
    ),
    *(
        Mistake(
            "shifted",
            partial(np.roll, shift=shift),
            "Your values are right, but each is one place out. Positions start at 0.",
        )
        for shift in (1, -1)
    ),
]


def general_slips(evidence: Evidence) -> Iterator[Mistake]:
    """Yield the reference with its arguments, or its result, mishandled in some common way."""
    reference, first = evidence.reference, evidence.trials[0]

    def after(change: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *args, **_: change(flat(plain(reference(*args))))

    def before(change: Callable[[list[Any]], dict[int, Any]]) -> Callable[..., Any]:
        return lambda *args, **_: reference(*(dict(enumerate(args)) | change([*args])).values())

    if isinstance(first.wanted, bool):
        reason = "Your function says `True` when it should say `False`, and the other way round."
        yield Mistake("inverted", after(np.logical_not), reason)
        return
    if any(isinstance(arg, list) and first.wanted in arg for arg in first.args):
        return  # among so few results, a slip would match by chance
    for i, j in combinations(range(len(evidence.parts)), 2):
        yield Mistake(
            "swapped",
            partial(_swap_results, reference, i, j),
            f"The values are in the wrong order. Return {', then '.join(evidence.parts)}.",
        )
    for name, change, reason in OF_THE_RESULT + OF_A_ROW * (not evidence.parts):
        yield Mistake(name, after(change), reason)
    names = evidence.names
    for i, j in combinations(range(len(names)), 2):
        if np.shape(first.args[i]) == np.shape(first.args[j]):
            yield Mistake(
                "swapped_arguments",
                before(partial(_swap, i, j)),
                f"Your function uses `{names[i]}` where `{names[j]}` belongs, and the other way "
                "round. Check the order of the arguments in any call that you make, too.",
            )
    for i, name in enumerate(names):
        if isinstance(first.args[i], list) and is_numeric(first.args[i]):
            for mistake in _of_an_argument(name, i in evidence.per_example):
                yield mistake._replace(gives=before(partial(_apply, mistake.gives, i)))
    if len(evidence.per_example) > 1:
        yield Mistake(
            "unpaired",
            before(lambda args: {i: np.sort(args[i]) for i in evidence.per_example}),
            "You sort the arrays separately, which breaks up the examples. Order does not matter "
            "here, but each value must stay with its partner.",
        )


def _of_an_argument(name: str, per_example: bool) -> Iterator[Mistake]:
    for change in (np.trunc, np.round):
        yield Mistake("whole_numbers", change, f"You drop the fractions from `{name}`.")
    yield Mistake("absolute", np.abs, f"You drop the signs from `{name}`. It may be negative.")
    if not per_example:
        yield Mistake("reversed_argument", np.flip, f"You read `{name}` in the wrong order.")
        return
    for reorder in (np.sort, np.flip, partial(np.roll, shift=1), partial(np.roll, shift=-1)):
        reason = (
            "Your values no longer line up with their own examples. Look for a sort, a reversal, "
            "or an index that is one out."
        )
        yield Mistake("unpaired", reorder, reason)
    for rescale in (
        lambda v: v - v.mean(),
        lambda v: (v - v.mean()) / v.std(),
        lambda v: (v - v.min()) / np.ptp(v),
        lambda v: v / v.max(),
    ):
        reason = f"You centre or rescale `{name}` first. Here it should be used as it is given."
        yield Mistake("rescaled", rescale, reason)


def _swap(i: int, j: int, args: list[Any]) -> dict[int, Any]:
    return {i: args[j], j: args[i]}


def _apply(change: Callable[..., Any], i: int, args: list[Any]) -> dict[int, Any]:
    return {i: change(args[i])}


def _swap_results(reference: Callable[..., Any], i: int, j: int, *args: Any, **_: bool) -> Any:
    results = list(reference(*args))
    results[i], results[j] = results[j], results[i]
    return results
