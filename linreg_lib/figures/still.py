"""Still pictures: panels painted by matplotlib, with alt text, for a notebook to display."""

import warnings
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import Self

import numpy as np
from matplotlib import text as mpl_text
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from . import layout
from .layout import DASHES, Frame, Paint
from .scene import Colour, Panel, Text

COLOURS: dict[Colour, str] = {
    "ink": "#1f2328",
    "grey": "#656d76",
    "faint": "#eaecef",
    "blue": "#1f6fb5",
    "orange": "#c75a00",
    "green": "#0b7f5f",
    "purple": "#8450b8",
    "red": "#c62f45",
}

SHARPNESS = 1.5
"""Image pixels to each pixel of the page, so that the picture is crisp on a dense screen."""

PANEL_WIDTHS = {1: 480, 2: 390, 3: 310}
MARGIN = 8


@dataclass(frozen=True, repr=False)
class Still:
    """A picture and the words that describe it. It has a white ground, to read in any theme."""

    png: bytes
    width: int  # on the page
    alt: str

    @classmethod
    def of(cls, panels: Sequence[Panel], alt: str, *, columns: int | None = None) -> Self:
        """Paint panels in a grid of up to three columns."""
        columns = columns or (2 if len(panels) == 4 else min(len(panels), 3))
        width = PANEL_WIDTHS[columns]
        frames = [Frame(panel.x, panel.y, width) for panel in panels]
        legends, heights = zip(*map(layout.legend, frames, panels), strict=True)
        rows = [max(heights[i : i + columns]) + MARGIN for i in range(0, len(panels), columns)]
        size = np.array([columns * width + 2 * MARGIN, sum(rows) + MARGIN])
        # At 72 to the inch, a point of matplotlib's is a pixel of the layout's.
        figure = Figure(tuple(size / 72), facecolor="white")
        for i, (frame, panel) in enumerate(zip(frames, panels, strict=True)):
            left, top = MARGIN + i % columns * width, MARGIN + sum(rows[: i // columns])
            to_image = Affine2D().translate(left, top - size[1]).scale(SHARPNESS, -SHARPNESS)
            area = Bbox.from_bounds(
                layout.LEFT, layout.TOP + frame.height, frame.width, -frame.height
            )
            marks = [paint for mark in panel.marks for paint in layout.place(frame, mark)]
            for paints in (layout.axes(frame, panel.title), marks, legends[i]):
                for paint in paints:
                    artist = _artist(paint, on_marks=paints is marks)
                    artist.set_transform(to_image)
                    artist.set_zorder(1)
                    if paints is marks:
                        artist.set_clip_box(area.transformed(to_image))
                    figure.add_artist(artist)
        return cls._rasterise(figure, alt, 72)

    @classmethod
    def of_figure(cls, figure: Figure, alt: str) -> Self:
        """Take a ready matplotlib figure, shown at 100 pixels to the inch."""
        return cls._rasterise(figure, alt, 100)

    @classmethod
    def _rasterise(cls, figure: Figure, alt: str, pixels_per_inch: int) -> Self:
        figure.set_dpi(pixels_per_inch * SHARPNESS)
        with warnings.catch_warnings():
            # A label in a script that the font lacks is still whole in the alt text.
            warnings.filterwarnings("ignore", "Glyph .* missing from")
            pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        file = BytesIO()
        _with_palette(Image.frombytes("RGBA", size, pixels).convert("RGB")).save(file, "png")
        return cls(file.getvalue(), round(size[0] / SHARPNESS), alt)

    def _repr_html_(self) -> str:
        return (
            f'<img alt="{escape(self.alt).replace("$", "&#36;")}" width="{self.width}" '
            'style="max-width: 100%; height: auto; border-radius: 6px" '
            f'src="data:image/png;base64,{b64encode(self.png).decode()}">'
        )

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": self.width}

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"


def _with_palette(image: Image.Image) -> Image.Image:
    """Reduce an image to its commonest colours and the course's own, for a third of the bytes."""
    counted = sorted(image.getcolors(image.width * image.height) or [], reverse=True)
    inks = np.array([to_rgba(colour)[:3] for colour in COLOURS.values()])
    tints = 255 * (1 - np.multiply.outer([1, 0.75, 0.5, 0.25], 1 - inks).reshape(-1, 3))
    # Only a picture with smooth shading, such as a surface, has many colours over large areas.
    common = [
        colour for count, colour in counted[:220] if count > image.width * image.height / 1500
    ]
    colours = np.vstack([np.array(common), tints]).round().astype(np.uint8)
    colours[colours.min(axis=1) > 247] = (
        255  # or Pillow, which rounds, gives the ground one of these
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours.tobytes())
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _artist(paint: Paint, *, on_marks: bool) -> Artist:
    colour = to_rgba(COLOURS[paint.colour], paint.opacity)
    if isinstance(paint, Text):
        ground = {"facecolor": "white", "alpha": 0.7, "lw": 0, "boxstyle": "round,pad=0.12"}
        return mpl_text.Text(
            paint.x,
            paint.y + 0.35 * paint.size * (not paint.upright),
            paint.text,
            color=colour,
            fontfamily="DejaVu Sans",
            fontsize=paint.size,
            fontweight="bold" if paint.bold else "normal",
            horizontalalignment=paint.align,
            verticalalignment="center" if paint.upright else "baseline",
            rotation=90 * paint.upright,
            usetex=False,
            parse_math=False,
            bbox=ground if on_marks else None,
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
