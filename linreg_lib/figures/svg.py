"""Paint a laid-out panel as SVG. The page's style sheet supplies the colours."""

from collections.abc import Iterable
from html import escape

import numpy as np

from .layout import DASHES, Paint, Path
from .scene import Text


def markup(paints: Iterable[Paint]) -> str:
    """Return an SVG element for each paint."""
    return "".join(_text(paint) if isinstance(paint, Text) else _path(paint) for paint in paints)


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


def _text(words: Text) -> str:
    anchor = {"left": "start", "center": "middle", "right": "end"}[words.align]
    return (
        f'<text class="lr-{words.colour}" dy="0.35em" font-size="{words.size:.1f}" '
        f'font-weight="{600 if words.bold else 400}" text-anchor="{anchor}" '
        f'transform="translate({words.x:.1f} {words.y:.1f}) rotate({-90 * words.upright})">'
        f"{escape(words.text)}</text>"
    )
