"""Paint as SVG: layers for an explorer, whose page supplies the colours, or a whole file."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import cast

import numpy as np

from .layout import DASHES, Paint, Path, Tile
from .scene import COLOURS, Text

STYLE = """
.lr-figure path { transform: scale(0.1); stroke: currentColor; stroke-linecap: round }
.lr-figure path, .lr-figure text { stroke-linejoin: round }
.lr-figure path[fill-opacity], .lr-figure text { fill: currentColor }
.lr-marks text { stroke: var(--page, white); stroke-width: 5.5; paint-order: stroke }
"""


def document(tiles: Iterable[Tile], width: float, height: float) -> str:
    """Return the file for a sheet of panels."""
    colours = "".join(f".lr-{name} {{ color: {value} }}" for name, value in COLOURS.items())
    body = f'<style>{STYLE}{colours}</style><rect width="100%" height="100%" fill="white"/>'
    for left, top, frame, surround, marks in tiles:
        area = frame.left, frame.top, frame.width, frame.height
        box = 'x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}"'.format(*area)
        body += f'<g transform="translate({left} {top})">{markup(surround)}'
        body += f'<svg class="lr-marks" {box}>{markup(marks)}</svg></g>'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" class="lr-figure" font-family="system-ui, sans-'
        f'serif" width="{width}" height="{height}" viewBox="0 0 {width} {height}">{body}</svg>'
    )


def markup(paints: Iterable[Paint]) -> str:
    """Return an SVG element for each paint."""
    return "".join(_text(paint) if isinstance(paint, Text) else _path(paint) for paint in paints)


@lru_cache(maxsize=256)
def _path(path: Path) -> str:
    count, length, _ = path.pieces.shape
    ending = "h0" if length == 1 else "" if path.fill is None else "z"
    # Whole tenths of a pixel are far quicker to write than decimals, and shorter to send.
    tenths = np.rint(path.pieces * 10).astype(int).ravel().tolist()
    outline = f"M{'%d %d ' * length}{ending}" * count % tuple(tenths)
    dashes = " ".join(f"{10 * dash:g}" for dash in DASHES[path.dash]) or "none"
    fill = f'fill-opacity="{path.fill}"' if path.fill else 'fill="none"'
    return (
        f'<path class="lr-{path.colour}" {fill} stroke-width="{10 * path.width:g}" '
        f'stroke-opacity="{path.opacity}" stroke-dasharray="{dashes}" d="{outline}"/>'
    )


@lru_cache(maxsize=256)
def _text(words: Text) -> str:
    x, y = cast(tuple[float, float], (words.x, words.y))
    anchor = {"left": "start", "center": "middle", "right": "end"}[words.align]
    text = "".join(filter(str.isprintable, words.text))  # XML forbids control characters
    return (
        f'<text class="lr-{words.colour}" dy="0.35em" font-size="{words.size:.1f}" '
        f'font-weight="{600 if words.bold else 400}" text-anchor="{anchor}" '
        f'transform="translate({x:.1f} {y:.1f}) rotate({-90 if words.upright else 0})">'
        f"{escape(text)}</text>"
    )
