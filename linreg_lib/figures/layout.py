"""Lay a panel out in pixels, so that a renderer has only paths and words left to paint.

Pixels count right and down from the panel's top left corner.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..support.inputs import Array
from .axis import Axis
from .scene import (
    ASPECT,
    Arrow,
    Colour,
    Dash,
    Line,
    Mark,
    Panel,
    Points,
    Polygon,
    Shape,
    Straight,
    Text,
    Upright,
)

LEFT, RIGHT, TOP, BOTTOM, LEGEND_ROW = 66, 14, 28, 46, 18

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


OUTLINES: dict[Shape, Array] = {
    "square": _corners(4, 0.64, turn=0.5),
    "triangle": _corners(3, 0.7),
    "diamond": _corners(4, 0.68),
    "star": _corners(10, 0.75, 0.32),
    "cross": _corners(8, 0.75, 0.2, turn=1),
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


class Frame(NamedTuple):
    """A panel's plotting area."""

    x: Axis
    y: Axis
    panel_width: float

    @property
    def width(self) -> float:
        return self.panel_width - LEFT - RIGHT

    @property
    def height(self) -> float:
        return self.width / ASPECT

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return where values are drawn, with (x, y) along the last dimension."""
        across = LEFT + self.width * self.x.share(x)
        down = TOP + self.height * (1 - self.y.share(y))
        return np.stack(np.broadcast_arrays(across, down), axis=-1)

    def values(self, across: float, down: float) -> tuple[float, float]:
        """Return the values at a pixel, or at the nearest one inside the plotting area."""
        u, v = np.clip([(across - LEFT) / self.width, 1 - (down - TOP) / self.height], 0, 1)
        return self.x.value(float(u)), self.y.value(float(v))

    def holds(self, pixels: Array) -> NDArray[np.bool_]:
        """Return whether each pixel is in the plotting area."""
        offset = np.abs(pixels - (LEFT + self.width / 2, TOP + self.height / 2))
        return np.asarray((offset <= (self.width / 2 + 1, self.height / 2 + 1)).all(axis=-1))


def text_width(text: str, size: float) -> float:
    """Estimate how wide some words are, generously, as the reader's font is unknown."""
    return size * sum(0.35 if c in " ,.:()ijlft" else 1 if c >= "⺀" else 0.63 for c in text)


@lru_cache(maxsize=32)
def axes(frame: Frame, title: str) -> list[Paint]:
    """Return a panel's title, grid, ticks and axis labels."""
    right, bottom = LEFT + frame.width, TOP + frame.height
    x_label, x_ticks = frame.x.ticks(8)
    widest = max((text_width(text, 11) for text in x_ticks.values()), default=0)
    if (widest + 8) * len(x_ticks) > frame.width:
        x_label, x_ticks = frame.x.ticks(max(3, int(frame.width // (widest + 14))))
    y_label, y_ticks = frame.y.ticks()
    across = frame.pixels(list(x_ticks), frame.y.low)[:, 0]
    down = frame.pixels(frame.x.low, list(y_ticks))[:, 1]
    grid = [[(a, TOP), (a, bottom + 4)] for a in across]
    grid += [[(LEFT - 4, d), (right, d)] for d in down]
    paints: list[Paint] = [
        Path(np.array(grid), "faint", 1),
        Path(np.array([[(LEFT, TOP), (LEFT, bottom), (right, bottom)]]), "grey", 1),
        _fitted(Text(right / 2 + LEFT / 2, bottom + 33, x_label, size=12), frame.width + 2 * RIGHT),
        _fitted(Text(10, (TOP + bottom) / 2, y_label, size=12, upright=True), frame.height + 50),
    ]
    heading = _fitted(Text(LEFT, 12, title, align="left", size=13, bold=True), right)
    spill = max(0, text_width(heading.text, heading.size * 1.12) - frame.width - RIGHT)
    paints.append(replace(heading, x=LEFT - spill))
    for a, text in zip(across, x_ticks.values(), strict=True):
        middle = min(a, frame.panel_width - text_width(text, 11) / 2)
        paints.append(Text(middle, bottom + 14, text, colour="grey", size=11))
    size = min([11, *((LEFT - 24) / text_width(text, 1) for text in y_ticks.values())])
    for d, text in zip(down, y_ticks.values(), strict=True):
        paints.append(Text(LEFT - 7, d, text, colour="grey", size=size, align="right"))
    return paints


def legend(frame: Frame, panel: Panel) -> tuple[list[Paint], float]:
    """Return the legend that goes under a panel, and the height of the panel with it."""
    paints: list[Paint] = []
    across, down = math.inf, TOP + frame.height + BOTTOM - LEGEND_ROW / 2
    for label, mark in {mark.label: mark for mark in panel.marks if mark.label}.items():
        words = _fitted(Text(0, 0, label, align="left", size=11), frame.width)
        room = 38 + text_width(words.text, words.size)
        if across + room > frame.panel_width + 8:
            across, down = LEFT - 30, down + LEGEND_ROW
        paints += [*_swatch(mark, across + 11, down), replace(words, x=across + 27, y=down)]
        across += room
    return paints, down + LEGEND_ROW / 2 + 2


def place(frame: Frame, mark: Mark) -> list[Paint]:
    """Return a mark in pixels. The renderer cuts off whatever lies outside the plotting area."""
    match mark:
        case Points():
            spots = frame.pixels(mark.x, mark.y).reshape(-1, 2)
            return [_spots(mark, spots[frame.holds(spots)])]
        case Line():
            return [_stroke(mark, _reachable(frame.pixels(mark.x, mark.y)))]
        case Straight():
            ends = np.array([frame.x.low, frame.x.high])
            return [
                _stroke(mark, _reachable(frame.pixels(ends, mark.intercept + mark.slope * ends)))
            ]
        case Upright():
            return [_stroke(mark, _reachable(frame.pixels(mark.x, [frame.y.low, frame.y.high])))]
        case Polygon():
            corners = frame.pixels(mark.x, mark.y).clip(-FAR, FAR)
            return [_stroke(mark, corners.reshape(-1, *corners.shape[-2:]))]
        case Arrow():
            tail = frame.pixels(mark.x, mark.y)
            along = np.array([mark.dx / frame.x.span * ASPECT, -mark.dy / frame.y.span])
            if not (size := math.hypot(*along)) or not frame.holds(tail):
                return []
            length = min(mark.length or size * frame.height, FAR)
            return _arrow(mark, tail, along / size, length)
        case Text():
            return _words(frame, mark)


def _words(frame: Frame, mark: Text) -> list[Paint]:
    spot = frame.pixels(mark.x, mark.y)
    if not frame.holds(spot):
        return []
    mark = _fitted(mark, frame.width - 6)
    width = text_width(mark.text, mark.size * (1.12 if mark.bold else 1))
    before = width * {"left": 0, "center": 0.5, "right": 1}[mark.align]
    across = min(spot[0] + mark.shift[0], LEFT + frame.width - 3 - width + before)
    down = min(max(spot[1] - mark.shift[1], TOP + 9), TOP + frame.height - 9)
    return [replace(mark, x=max(across, LEFT + 3 + before), y=down)]


def _fitted(words: Text, room: float) -> Text:
    """Shrink words to fit the room, and cut them short if that would make them too small."""
    room /= 1.12 if words.bold else 1
    size = max(9, min(words.size, room / (text_width(words.text, 1) or 1)))
    text = " ".join(words.text.split())
    if (width := text_width(text, size)) > room + 1:
        text = text[: int(len(text) * room / width) - 2] + "…"
    return replace(words, text=text, size=size)


def _stroke(mark: Line | Polygon | Straight | Upright, pieces: Array) -> Path:
    fill = mark.fill if isinstance(mark, Polygon) else None
    return Path(pieces, mark.colour, mark.width, mark.opacity, mark.dash, fill)


def _spots(mark: Points, spots: Array) -> Path:
    if mark.shape == "circle":
        return Path(spots[:, None], mark.colour, mark.size, mark.opacity)
    outlines = spots[:, None] + mark.size * OUTLINES[mark.shape]
    width, fill = (1.6, 0.0) if mark.shape == "ring" else (0.5, mark.opacity)
    return Path(outlines, mark.colour, width, mark.opacity, fill=fill)


def _arrow(mark: Arrow, tail: Array, along: Array, length: float) -> list[Paint]:
    head = min(5 + 2.2 * mark.width, length)
    tip, neck = tail + length * along, tail + (length - head) * along
    barb = 0.42 * head * np.array([-along[1], along[0]])
    return [
        Path(np.array([[tail, neck]]), mark.colour, mark.width, mark.opacity, mark.dash),
        Path(np.array([[tip, neck + barb, neck - barb]]), mark.colour, 0.5, fill=mark.opacity),
    ]


def _swatch(mark: Mark, across: float, down: float) -> list[Paint]:
    middle = np.array([across, down])
    match mark:
        case Points():
            return [_spots(replace(mark, size=min(max(mark.size, 6), 11)), middle[None])]
        case Polygon():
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
