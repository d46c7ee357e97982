"""Paint a still as a PNG, with matplotlib."""

import warnings
from collections.abc import Sequence
from io import BytesIO
from itertools import chain

import numpy as np
from matplotlib import text as mpl_text
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from .layout import DASHES, Paint, Tile
from .scene import COLOURS, Text

FONT = "DejaVu Sans"  # comes with matplotlib, so a picture is the same on every computer

SHARPNESS = 1.5
"""Image pixels to each pixel of the page, so that the picture is crisp on a dense screen."""


def can_write(tiles: Sequence[Tile]) -> bool:
    """Whether the font has every letter in the panels. It has no Japanese or Hindi, for example."""
    paints = chain.from_iterable([*tile.surround, *tile.marks] for tile in tiles)
    letters = "".join(paint.text for paint in paints if isinstance(paint, Text))
    font = get_font(findfont(FONT))
    return all(font.get_char_index(ord(letter)) for letter in set(letters))


def png(tiles: Sequence[Tile], width: float, height: float) -> bytes:
    """Return the file for a sheet of panels."""
    # At 72 to the inch, a point of matplotlib's is a pixel of the layout's.
    figure = Figure((width / 72, height / 72), dpi=72 * SHARPNESS, facecolor="white")
    for left, top, frame, surround, marks in tiles:
        to_image = Affine2D().translate(left, top - height).scale(SHARPNESS, -SHARPNESS)
        area = Bbox.from_bounds(frame.left, frame.top + frame.height, frame.width, -frame.height)
        for paints, clip in (surround, None), (marks, area.transformed(to_image)):
            for paint in paints:
                artist = _artist(paint, on_marks=paints is marks)
                figure.add_artist(artist).set(transform=to_image, zorder=1, clip_box=clip)
    with warnings.catch_warnings():
        # A notebook shows the SVG if the font lacks a letter, but `.png` is still to be had.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    file = BytesIO()
    _with_palette(Image.frombytes("RGBA", size, pixels).convert("RGB")).save(file, "png")
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """Reduce an image to its commonest colours and the course's own, for a third of the bytes."""
    counted = sorted(image.getcolors(image.width * image.height) or [], reverse=True)
    inks = np.array([to_rgba(colour)[:3] for colour in COLOURS.values()])
    tints = 255 * (1 - np.multiply.outer([1, 0.75, 0.5, 0.25], 1 - inks).reshape(-1, 3))
    common = [colour for count, colour in counted[:220] if count > counted[0][0] / 1500]
    colours = np.vstack([np.array(common), tints]).round().astype(np.uint8)
    colours[colours.min(axis=1) > 247] = 255  # or Pillow, which rounds, tints the ground
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours.tobytes())
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _artist(paint: Paint, *, on_marks: bool) -> Artist:
    colour = to_rgba(COLOURS[paint.colour], paint.opacity)
    if isinstance(paint, Text):
        x, y = np.array([paint.x, paint.y])
        white = {"facecolor": "white", "alpha": 0.85, "lw": 0, "boxstyle": "round,pad=0.12"}
        ground = white if on_marks else None
        if not paint.upright:
            y += 0.35 * paint.size  # from the middle of the letters down to their baseline
        return mpl_text.Text(
            x,
            y,
            paint.text,
            color=colour,
            fontfamily=FONT,
            fontsize=paint.size,
            fontweight="bold" if paint.bold else "normal",
            horizontalalignment=paint.align,
            verticalalignment="center" if paint.upright else "baseline",
            rotation=90 if paint.upright else 0,
            usetex=False,
            parse_math=False,
            bbox=ground,
        )
    if len(paint.pieces) and len(paint.pieces[0]) == 1:
        x, y = np.concatenate(paint.pieces).T
        return Line2D(x, y, ls="", marker="o", ms=paint.width, mew=0, mfc=colour, snap=False)
    dashes = [length / paint.width for length in DASHES[paint.dash]]
    style = {
        "linewidths": paint.width,
        "linestyles": [(0, dashes)] if dashes else "solid",
        "capstyle": "round",
        "joinstyle": "round",
    }
    if paint.fill is None:
        return LineCollection(list(paint.pieces), colors=[colour], **style)  # type: ignore[arg-type]
    tint = (*colour[:3], paint.fill)
    return PolyCollection(list(paint.pieces), edgecolors=[colour], facecolors=[tint], **style)  # type: ignore[arg-type]
