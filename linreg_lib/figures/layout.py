"""Lay a panel out in pixels, so that a renderer has only paths and words left to paint.

Pixels count right and down from the panel's top left corner.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..support.inputs import Array
from .axis import Axis
from .scene import ASPECT, Arrow, Colour, Dash, Line, Mark, Panel, Points, Straight, Text

FAR = 20_000
"""No pixel is further away than this: renderers misdraw, or stall on, coordinates that are."""

DASHES: dict[Dash, tuple[float, ...]] = {
    "solid": (),
    "dashed": (6, 5),
    "dotted": (0.5, 4),
    "dashdot": (9, 4.5, 0.5, 4.5),
}


def _corners(count: int, *radii: float, turn: float = 0.0) -> Array:
    angles, reach = 2 * np.pi * (np.arange(count) + turn) / count, np.resize(radii, count)
    return np.column_stack([np.sin(angles) * reach, -np.cos(angles) * reach])


OUTLINES: dict[str, Array] = {
    "square": _corners(4, 0.64, turn=0.5),
    "triangle": _corners(3, 0.7),
    "diamond": _corners(4, 0.68),
    "star": _corners(10, 0.75, 0.32),
    "ring": _corners(20, 0.5),
}


@dataclass(frozen=True, eq=False)
class Path:
    """Pieces of line, each an array of (x, y). With a `fill` they are closed and tinted.

    A piece of one point is a dot as wide as the line.
    """

    pieces: Array
    colour: Colour
    width: float
    opacity: float = 1.0
    dash: Dash = "solid"
    fill: float | None = None


Paint: TypeAlias = Path | Text


@dataclass(unsafe_hash=True)
class Frame:
    """A panel's plotting area. Frames of equal axes and width are equal."""

    x: Axis
    y: Axis
    panel_width: float

    def __post_init__(self) -> None:
        self.scale = min(max(self.panel_width / 280, 0.66), 1)  # a small panel has small margins
        self.left, self.top = 66 * self.scale, 28 * self.scale
        self.width = self.panel_width - 80 * self.scale
        self.height = self.width / ASPECT
        self.corners = np.cumsum([(self.left, self.top), (self.width, self.height)], axis=0)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return where values are drawn, with (x, y) along the last dimension."""
        pixels = np.empty((*np.broadcast(x, y).shape, 2))
        pixels[..., 0] = self.left + self.width * self.x.share(x)
        pixels[..., 1] = self.top + self.height * (1 - self.y.share(y))
        return pixels

    def values(self, across: float, down: float) -> tuple[float, float]:
        """Return the values at a pixel, or at the nearest one inside the plotting area."""
        u, v = np.clip([(across - self.left) / self.width, (down - self.top) / self.height], 0, 1)
        return self.x.value(float(u)), self.y.value(float(1 - v))

    def within(self, pixels: Array, spare: Array | float = 0) -> Array:
        """Return the nearest pixels that are in the plotting area, with `spare` all round them."""
        low, high = self.corners[0] + spare, self.corners[1] - spare
        return np.asarray(np.minimum(np.maximum(pixels, low), high))

    def holds(self, pixels: Array, spare: Array | float = -1) -> NDArray[np.bool_]:
        """Return whether each pixel is in the plotting area, with `spare` all round it."""
        return np.asarray((self.within(pixels, spare) == pixels).all(axis=-1))


class Tile(NamedTuple):
    """A panel on a sheet. Its marks are to be cut off at the edge of the plotting area."""

    left: float
    top: float
    frame: Frame
    surround: Sequence[Paint]
    marks: Sequence[Paint]


@lru_cache(maxsize=1024)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """Estimate how wide some words are, generously, as the reader's font is unknown."""
    return size * sum(map(_ems, text)) * (1.12 if bold else 1)


def _ems(character: str) -> float:
    """Return a character's width as a share of the font's size."""
    if character in " ,.:()ijlft":
        return 0.35
    is_east_asian = character >= "⺀"
    return 1 if is_east_asian or character in "mMW" else 0.64


def fitted(words: Text, room: float) -> Text:
    """Shrink words to fit the room, and cut them short if that would make them too small."""
    text = " ".join(words.text.split())
    size = max(9, min(words.size, room / (text_width(text, 1, words.bold) or 1)))
    if (width := text_width(text, size, words.bold)) > room + 1:
        text = text[: int(len(text) * room / width) - 1] + "…"
    return replace(words, text=text, size=size)


def surround(frame: Frame, panel: Panel) -> tuple[list[Paint], float]:
    """Return a panel's title, axes and legend, and its height with them."""
    size, row = max(11 * frame.scale, 9.5), 18 * frame.scale
    paints = _heading_and_axes(frame, panel.title, panel.bare).copy()
    across, down = math.inf, frame.top + frame.height + (0 if panel.bare else 37 * frame.scale + 1)
    indent = min(36, frame.panel_width / 4 - 34)
    for label, mark in {mark.label: mark for mark in panel.marks if mark.label}.items():
        if across + 28 + text_width(label, size) > frame.panel_width:
            across, down = indent, down + row
        words = Text(across + 27, down, label, align="left", size=size)
        paints += _swatch(mark, across + 11, down)
        paints.append(fitted(words, frame.panel_width - indent - 29))
        across += 36 + text_width(label, size)
    return paints, down + row / 2 + 2


@lru_cache(maxsize=32)
def _heading_and_axes(frame: Frame, title: str, bare: bool) -> list[Paint]:
    left, top, size = frame.left, frame.top, max(11 * frame.scale, 9.5)
    right, bottom = frame.corners[1]
    heading = fitted(Text(0, 0.43 * top, title, size=size + 2, bold=True), frame.panel_width - 4)
    last = frame.panel_width - text_width(heading.text, heading.size, bold=True)
    heading = replace(heading, x=min(left, last), align="left")
    if bare:
        return [heading]
    for most in range(8, 1, -1):
        x_label, x_ticks = frame.x.ticks(most)
        widest = max((text_width(text, size) for text in x_ticks.values()), default=0)
        if (widest + 8) * len(x_ticks) <= frame.width + widest / 2:
            break
    y_label, y_ticks = frame.y.ticks(min(7, int(frame.height / 16)))
    across = frame.pixels(list(x_ticks), frame.y.low)[:, 0]
    down = frame.pixels(frame.x.low, list(y_ticks))[:, 1]
    grid = [[(a, top), (a, bottom + 4)] for a in across]
    grid += [[(left - 4, d), (right, d)] for d in down]

    def centred(text: str, a: float, d: float, size: float, colour: Colour) -> Text:
        words = fitted(Text(a, d, text, size=size, colour=colour), frame.panel_width - 4)
        return replace(words, x=min(a, frame.panel_width - text_width(words.text, words.size) / 2))

    upright = Text(0.15 * left, 0, y_label, size=size + 1, upright=True)
    upright = fitted(upright, frame.height + 1.8 * top)
    below_title = 0.8 * top + text_width(upright.text, upright.size) / 2
    paints: list[Paint] = [
        heading,
        Path(np.array(grid).reshape(-1, 2, 2), "faint", 1),
        Path(np.array([[(left, top), (left, bottom), (right, bottom)]]), "grey", 1),
        centred(x_label, (left + right) / 2, bottom + 33 * frame.scale, size + 1, "ink"),
        replace(upright, y=max((top + bottom) / 2, below_title)),
    ]
    for a, text in zip(across, x_ticks.values(), strict=True):
        paints.append(centred(text, a, bottom + top / 2, size, "grey"))
    room = 0.66 * left - 6 * (1 - frame.scale)  # the label beside it shrinks less than the margin
    size = min([size, *(room / text_width(text, 1) for text in y_ticks.values())])
    for d, text in zip(down, y_ticks.values(), strict=True):
        paints.append(Text(0.9 * left, d, text, colour="grey", size=size, align="right"))
    return paints


@lru_cache(maxsize=128)  # a mark that is the same object as in the last frame is not placed again
def place(frame: Frame, mark: Mark) -> list[Path]:
    """Return a mark in pixels. Words have none until the rest are placed: see `labels`."""
    match mark:
        case Points():
            spots = frame.pixels(mark.x, mark.y).reshape(-1, 2)
            return [_spots(mark, mark.size * frame.scale, spots[frame.holds(spots)])]
        case Line(fill=None):
            return [_stroke(mark, _reachable(frame.pixels(mark.x, mark.y)))]
        case Straight():
            x = np.array([frame.x.low, frame.x.high])
            return [_stroke(mark, _reachable(frame.pixels(x, mark.intercept + mark.slope * x)))]
        case Line():
            corners = frame.pixels(mark.x, mark.y).clip(-FAR, FAR)
            return [_stroke(mark, corners.reshape(-1, *corners.shape[-2:]))]
        case Arrow():
            tail = frame.pixels(mark.x, mark.y)
            along = np.array([mark.dx / frame.x.span * ASPECT, -mark.dy / frame.y.span])
            if not (size := math.hypot(*along)) or not frame.holds(tail):
                return []
            length = min((mark.length or 0) * frame.scale or size * frame.height, FAR)
            return _arrow(mark, tail, along / size, length)
        case Text():
            return []


def _stroke(mark: Line | Straight | Arrow, pieces: Array) -> Path:
    return Path(pieces, mark.colour, mark.width, mark.opacity, mark.dash, mark.fill)


def _spots(mark: Points, size: float, spots: Array) -> Path:
    if mark.shape == "circle":
        return Path(spots[:, None], mark.colour, size, mark.opacity)
    outlines = spots[:, None] + size * OUTLINES[mark.shape]
    width, fill = (1.6, 0.0) if mark.shape == "ring" else (0.5, mark.opacity)
    return Path(outlines, mark.colour, width, mark.opacity, fill=fill)


def _arrow(mark: Arrow, tail: Array, along: Array, length: float) -> list[Path]:
    head = min(5 + 2.2 * mark.width, length)
    tip, neck = tail + length * along, tail + (length - head) * along
    barb = 0.42 * head * np.array([-along[1], along[0]])
    return [
        _stroke(mark, np.array([[tail, neck]])),
        Path(np.array([[tip, neck + barb, neck - barb]]), mark.colour, 0.5, fill=mark.opacity),
    ]


def _swatch(mark: Mark, across: float, down: float) -> list[Path]:
    middle = np.array([across, down])
    match mark:
        case Points():
            return [_spots(mark, min(max(mark.size, 6), 10), middle[None])]
        case Line() if mark.fill is not None:
            return [_stroke(mark, (middle + 13 * OUTLINES["square"])[None])]
        case Arrow():
            return _arrow(mark, middle - (11, 0), np.array([1.0, 0]), 22)
        case Text():
            return []
        case _:
            return [_stroke(mark, middle + np.array([[(-11, 0), (11, 0)]]))]


def _reachable(lines: Array) -> Array:
    """Return lines as pieces, without the parts beyond `FAR`. The rest keeps its direction."""
    lines = lines.reshape(-1, *lines.shape[-2:])
    if np.abs(lines).max(initial=0) <= FAR:
        return lines
    a, b = lines[:, :-1].reshape(-1, 2), lines[:, 1:].reshape(-1, 2)
    # Measure from the nearer end, whose digits would be lost beside those of a very distant one.
    swap = (np.abs(a).max(axis=1) > np.abs(b).max(axis=1))[:, None]
    start, along = np.where(swap, b, a), np.where(swap, a - b, b - a)
    with np.errstate(all="ignore"):
        crossings = np.array([(-FAR - start) / along, (FAR - start) / along])
        enter = crossings.min(axis=0).max(axis=1).clip(min=0)
        leave = crossings.max(axis=0).min(axis=1).clip(max=1)
        ends = start[:, None] + np.stack([enter, leave], axis=1)[..., None] * along[:, None]
    return np.asarray(ends[enter < leave].clip(-FAR, FAR))
