"""Still pictures: panels laid out on a sheet, with alt text, for a notebook to display."""

import sys
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from html import escape

from . import layout, svg
from .labels import place_labels
from .layout import Frame, Paint, Tile
from .scene import Panel

PANEL_WIDTHS = {1: 480, 2: 390, 3: 310}
MARGIN = 8


class Still:
    """Panels in up to three columns, on white to suit any theme. `small` ones read on a phone."""

    def __init__(self, panels: Sequence[Panel], alt: str, *, small: bool = False) -> None:
        columns = 2 if len(panels) == 4 else min(len(panels), 3)
        width = PANEL_WIDTHS[3 if small else columns]
        self.alt, self.width, self.height = alt, columns * width + 2 * MARGIN, float(MARGIN)
        self.tiles: list[Tile] = []
        for i, panel in enumerate(panels):
            if i % columns == 0:
                top = self.height
            frame = Frame(panel.x, panel.y, width)
            surround, height = layout.surround(frame, panel)
            paths = [path for mark in panel.marks for path in layout.place(frame, mark)]
            marks: list[Paint] = [*paths, *place_labels(frame, panel.marks, paths)]
            self.tiles.append(Tile(MARGIN + i % columns * width, top, frame, surround, marks))
            self.height = max(self.height, top + height + MARGIN)

    @cached_property
    def png(self) -> bytes:
        """The picture as matplotlib paints it."""
        from . import raster

        return raster.png(self.tiles, self.width, self.height)

    @cached_property
    def svg(self) -> str:
        """The picture as an SVG file, which needs no matplotlib."""
        return svg.document(self.tiles, self.width, self.height)

    def _repr_html_(self) -> str:
        # As an image, SVG survives in an untrusted notebook, which drops it from the page itself.
        png = self._repr_png_()
        kind, picture = ("png", self.png) if png else ("svg+xml", self.svg.encode())
        return (
            f'<img alt="{escape(self.alt).replace("$", "&#36;")}" width="{self.width}" '
            'style="max-width: 100%; height: auto; border-radius: 6px" '
            f'src="data:image/{kind};base64,{b64encode(picture).decode()}">'
        )

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        """Return the PNG, or None if the browser must paint the SVG instead, with its own fonts."""
        if (
            sys.platform == "emscripten"
        ):  # Python in a browser has no matplotlib until it fetches it
            return None
        from . import raster

        return (self.png, {"width": self.width}) if raster.can_write(self.tiles) else None

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"
