"""Answers as plain data: made from any Python value, fit for JSON, and shown to a learner.

Numbers, text, booleans and None stay as they are, and any sequence or array becomes a list.
Anything else becomes {"type": its name}, with its members under "items" if it is a set.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from ..inputs import Array

Plain: TypeAlias = Any

MOST_ITEMS = 20_000
DEEPEST = 6
LONGEST_TEXT = 200
DOTS = {"type": "ellipsis"}
TOO_LARGE = {"type": "very large collection"}


def plain(value: object) -> Plain:
    """Return `value` as plain data of a bounded size."""
    try:
        return _plain(value, iter(range(MOST_ITEMS)), DEEPEST)
    except OverflowError:
        return TOO_LARGE


def _plain(value: Any, allowance: Iterator[int], depth: int) -> Plain:
    if next(allowance, None) is None or depth < 0:
        raise OverflowError
    if isinstance(value, np.ndarray | np.generic):
        if value.size > MOST_ITEMS:
            raise OverflowError
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, int):
        return int(value) if abs(value) < 1e300 else np.inf if value > 0 else -np.inf
    if isinstance(value, float):
        return float(value)
    kind = {"type": type(value).__name__}
    if isinstance(value, type | Mapping | bytes):
        return kind
    if hasattr(value, "__array__"):
        return _plain(np.asarray(value), allowance, depth - 1)
    if isinstance(value, Iterable):
        items = [_plain(item, allowance, depth - 1) for item in value]
        if isinstance(value, set | frozenset):
            return {"type": "set", "items": sorted(items, key=repr)}
        return items
    try:
        return float(value)
    except (TypeError, ValueError):
        return kind


def leaves(value: Plain) -> Iterator[Plain]:
    """Yield everything in `value` that is not a list, in order."""
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def is_numeric(value: Plain) -> bool:
    """Return whether `value` holds nothing but numbers."""
    return all(isinstance(leaf, int | float) for leaf in leaves(value))


def flat(value: Plain) -> Array:
    """Return the numbers of a numeric value in one row."""
    return np.fromiter(leaves(value), float)


def layout(value: Plain) -> Plain:
    """Return `value` with 0 for each number. A number alone in a list counts as that number."""
    if not isinstance(value, list):
        return 0
    return layout(value[0]) if len(value) == 1 else [layout(item) for item in value]


def show(value: Plain, digits: int = 6, most: int = 12) -> str:
    """Return `value` briefly, much as a learner would type it."""
    if isinstance(value, list):
        items = [show(item, digits, 4 if len(value) > 4 else most) for item in islice(value, most)]
        return f"[{', '.join(items + ['…'] * (len(value) > most))}]"
    if isinstance(value, dict):
        return "..." if value == DOTS else f"a value of type {value.get('type')}"
    return f"{value + 0:.{digits}g}" if isinstance(value, float) else repr(value)
