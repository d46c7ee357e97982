"""Answers as plain data: made from any Python value, fit for JSON, and shown to a learner.

Numbers, text, booleans and None stay as they are, and any sequence or array becomes a list.
Anything else becomes {"type": its name}, with its members under "items" if it is a set, or
what is drawn on it if it is a pair of matplotlib's axes.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from ..support.inputs import Array

Plain: TypeAlias = Any

MOST_ITEMS = 20_000
DEEPEST = 6
LONGEST_TEXT = 200
DOTS = {"type": "ellipsis"}


def plain(value: object) -> Plain:
    """Return `value` as plain data of a bounded size. Plain data comes back as it is."""
    if type(value) is float:
        return value
    try:
        return _plain(value, iter(range(MOST_ITEMS)), DEEPEST)
    except _TooLarge:
        return {"type": "very large collection"}


class _TooLarge(Exception):
    pass


def _plain(value: Any, allowance: Iterator[int], depth: int) -> Plain:
    if next(allowance, None) is None or depth < 0:
        raise _TooLarge
    if isinstance(value, np.ndarray | np.generic):
        if value.size > MOST_ITEMS:
            raise _TooLarge
        if value.dtype == float and value.size < 100 and value.ndim < 2:
            return value.tolist()
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float | np.floating):
        return float(value)
    if isinstance(value, int):
        return int(value) if abs(value) < 1e300 else np.inf if value > 0 else -np.inf
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    kind = type(value).__name__
    if isinstance(value, set | frozenset):
        value = {"type": "set", "items": sorted(value, key=repr)}
    if kind == "Axes":
        value = {"type": kind, "items": _drawn_on(value)}
    if isinstance(value, dict) and isinstance(value.get("type"), str):
        keys = [key for key in ("type", "items") if key in value]
        return {key: _plain(value[key], allowance, depth - 1) for key in keys}
    if isinstance(value, type | Mapping | bytes):
        return {"type": kind}
    if hasattr(value, "__array__"):
        return _plain(np.asarray(value), allowance, depth - 1)
    if isinstance(value, Iterable):
        # In (intercept, array([slope])), the array stands for the one number in it.
        items = (v.item() if isinstance(v, np.ndarray) and v.size == 1 else v for v in value)
        return [_plain(item, allowance, depth - 1) for item in items]
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return {"type": kind}


def _drawn_on(ax: Any) -> list[Any]:
    """Return the dots, the lines and the labels that can be seen on matplotlib's axes."""
    limits = np.sort(np.reshape(ax.axis(), (2, 2)))  # Asking for the limits also settles them.
    dots: list[Any] = []
    lines: list[Any] = []
    for marks in filter(_is_shown, ax.collections):
        if hasattr(marks, "get_segments"):
            lines += marks.get_segments()
        elif marks.get_offset_transform() is ax.transData:  # A shaded band has no such places.
            dots += marks.get_offsets().tolist()
    for line in filter(_is_shown, ax.lines):
        points = (line.get_transform() - ax.transData).transform(line.get_xydata()).tolist()
        has_stroke = line.get_linestyle() != "None" and line.get_linewidth() > 0
        if has_stroke and len(points) > 1:
            lines.append(points)
        elif line.get_marker() not in ("None", "none", ""):
            dots += points
    (left, right), (bottom, top) = limits
    in_view = [(x, y) for x, y in dots if left <= x <= right and bottom <= y <= top]
    return [in_view, lines, [ax.get_xlabel(), ax.get_ylabel()]]


def _is_shown(artist: Any) -> bool:
    return bool(artist.get_visible() and np.any(artist.get_alpha() != 0))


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
    """Return `value` with 0 for each number. One number is one number, however it is wrapped."""

    def blank(item: Plain) -> Plain:
        return [blank(inner) for inner in item] if isinstance(item, list) else 0

    return 0 if len(list(islice(leaves(value), 2))) == 1 else blank(value)


def close(got: Array, wanted: Array, tolerance: float) -> bool:
    """Return whether two rows of numbers agree. Values near zero get their neighbours' margin."""
    return _close(got.tolist(), wanted.tolist(), tolerance)  # plain floats are quicker here


def _close(numbers: list[float], targets: list[float], tolerance: float) -> bool:
    floor = min(max(map(abs, targets), default=0), 1) or 1e-5
    return len(numbers) == len(targets) and all(
        abs(number - target) <= tolerance * (abs(target) + floor)
        if math.isfinite(target)
        else repr(number) == repr(target)
        for number, target in zip(numbers, targets, strict=True)
    )


def same(got: Plain, wanted: Plain, tolerance: float) -> bool:
    """Return whether two values have one layout, equal text and numbers that agree."""
    if type(got) is type(wanted) is float:
        return _close([got], [wanted], tolerance)
    if type(got) is type(wanted) is list and set(map(type, got + wanted)) == {float}:
        return _close(got, wanted, tolerance)
    if layout(got) != layout(wanted):
        return False
    if is_numeric(got) and is_numeric(wanted):
        return close(flat(got), flat(wanted), tolerance)
    if isinstance(got, list) and isinstance(wanted, list):
        return all(map(partial(same, tolerance=tolerance), got, wanted))
    return bool(got == wanted)


def typed(value: Plain) -> str:
    """Return an argument as code that makes it, so that a learner can paste the call."""
    if isinstance(value, list):
        return f"np.array({value})"
    return repr(value)


def show(value: Plain, most: int = 12) -> str:
    """Return `value` briefly, much as a learner would type it."""
    if isinstance(value, list):
        if len(value) > 3 and isinstance(value[0], list):
            most = 3
        items = [show(item, most) for item in value[:most]]
        if len(value) > most:
            items.append("…")
        return f"[{', '.join(items)}]"
    if isinstance(value, dict):
        return "..." if value == DOTS else f"a value of type {value['type']}"
    return f"{value + 0:.6g}" if isinstance(value, float) else repr(value)
