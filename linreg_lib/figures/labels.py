"""Place the words inside a panel, after everything else, where no path or other words cross."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..support.inputs import Array
from .layout import Frame, Path, fitted, text_width
from .scene import Mark, Text

SCENERY = 0.6
"""Words may lie on top of paths this pale, such as the contours that they name."""

_TURNS = np.radians([0, 45, -45, 90, -90, 180, 135, -135, 22, -22, 68, -68, 112, -112, 158, -158])
AROUND = np.column_stack([np.sin(_TURNS), -np.cos(_TURNS)])
GAPS = np.array([7, 12, 20, 32])[:, None, None]


def place_labels(frame: Frame, marks: Iterable[Mark], paths: Iterable[Path]) -> list[Text]:
    """Return each `Text` in pixels, at the first of its places that is clear, if it has one."""
    labels = [mark for mark in marks if isinstance(mark, Text)]
    if not labels:
        return []
    taken = np.vstack([np.empty((0, 6)), *(_segments(p) for p in paths if p.opacity > SCENERY)])
    placed = []
    for label in sorted(labels, key=lambda label: label.inline):  # those have more places to go
        words, half, spots = _places(frame, label)
        for some in spots[:2], spots[2:16], spots[16:]:  # one of the first will usually do
            if len(clear := some[~_crossed(some, half + 1.5, taken)]):
                placed.append(replace(words, x=clear[0, 0], y=clear[0, 1]))
                taken = np.vstack([taken, [*clear[0], 0, 0, half[0] + 6, half[1]]])
                break
    return placed


@lru_cache(maxsize=64)
def _places(frame: Frame, label: Text) -> tuple[Text, Array, Array]:
    """Return the words, half their width and height, and where their middle may go, best first."""
    words = fitted(label, frame.width - 6)
    half = np.array([text_width(words.text, words.size, words.bold), 1.2 * words.size]) / 2
    spots = frame.pixels(label.x, label.y).reshape(-1, 2)
    if label.inline:
        return words, half, spots[frame.holds(spots, half + 2)]
    ring = ((1.4 * AROUND).clip(-1, 1) * half + GAPS * AROUND).reshape(-1, 2)
    beside = spots[frame.holds(spots), None] + ring
    return words, half, frame.within(beside, half + 2).reshape(-1, 2)


def _segments(path: Path) -> Array:
    """Return a row for each stretch of a path: its middle, half its extent, and its thickness."""
    closed = path.fill is not None or path.pieces.shape[1] == 1
    pieces = np.hstack([path.pieces, path.pieces[:, :1]]) if closed else path.pieces
    a, b = pieces[:, :-1].reshape(-1, 2), pieces[:, 1:].reshape(-1, 2)
    return np.hstack([(a + b) / 2, (b - a) / 2, np.full_like(a, path.width / 2)])


def _crossed(spots: Array, half: Array, segments: Array) -> NDArray[np.bool_]:
    """Say if a segment meets each box: if no gap parts them across, down or square to itself."""
    x, y, dx, dy, wide, high = segments.T
    across, down, wide, high = spots[:, :1] - x, spots[:, 1:] - y, wide + half[0], high + half[1]
    meets = (abs(across) <= wide + abs(dx)) & (abs(down) <= high + abs(dy))
    meets &= abs(across * dy - down * dx) <= wide * abs(dy) + high * abs(dx)
    return np.asarray(meets.any(axis=1))
