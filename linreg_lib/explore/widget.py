"""The live explorer: events come in from explorer.js, and each batch is answered by one frame."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..figures import layout, svg
from ..figures.labels import place_labels
from ..figures.layout import Frame
from ..figures.scene import COLOURS
from ..figures.words import number
from .controls import Control
from .view import Pane, Values, View

Json = dict[str, Any]

SIZES = 145, 205, 275, 380
"""The widths at which a panel can be laid out. The page chooses one, and stretches it to fit."""

HANDLE = 26
"""The width of the ring that the page draws round a handle."""


class Widget(AnyWidget):
    """The first frame comes at every size, so the page asks for nothing until it is touched.

    That keeps Run All free of requests, which ipykernel 7.0 can lose while it is running cells.
    """

    opening = Dict().tag(sync=True)
    _esm = Path(__file__).with_name("explorer.js").read_text(encoding="utf-8")
    _css = svg.STYLE + Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")
    _css += "".join(f".lr-explorer .lr-{name} {{ color: var(--{name}) }}" for name in COLOURS)

    def __init__(
        self, about: str, draw: Callable[..., View], controls: dict[str, Control], values: Values
    ) -> None:
        self._draw, self._controls = draw, controls
        self._start = values | {key: 0.0 for key in controls if controls[key].kind == "player"}
        self._values, self._view = self._start, draw(**self._start)
        self._sent: dict[tuple[int, int], str] = {}
        frames = {}
        for size in SIZES:
            self._sizes, self._sent = [size] * len(self._view.panes), {}
            frames[str(size)] = self._frame()
        described = [_describe(*item) for item in controls.items()]
        super().__init__(opening={"about": about, "controls": described, "frames": frames})
        # If a busy page takes two seconds to load a widget, anywidget drops all its later messages.
        # Its layout is a plain widget with no such limit, so the answers go that way.
        self.on_msg(lambda _, events, buffers: self.layout.send(self.answer(events)))

    def answer(self, events: list[Json]) -> Json:
        """Act on the events, and return what the page must now show."""
        try:
            for event in events:
                self._act(event)
            return self._frame()
        except Exception as error:  # Jupyter would swallow it, and the figure would seem stuck
            self._sent = {}
            return {"message": f"This could not be drawn: {error!r}. Try Reset.", "problem": True}

    def _act(self, event: Json) -> None:
        changes = {}
        match event:
            case {"kind": "reset"}:
                self._sent, changes = {}, self._start
            case {"kind": "resize", "sizes": sizes}:
                self._sizes = sizes
            case {"kind": "slide", "target": key, "stop": stop}:
                changes = {key: float(self._controls[key].stops[stop])}
            case {"kind": "drag", "target": [i, handle], "to": [across, down]}:
                pane = self._view.panes[i]
                frame = Frame(pane.panel.x, pane.panel.y, self._sizes[i])
                changes = pane.handles[handle].move(*frame.values(across, down))
        values = self._values | changes
        self._view, self._values = self._draw(**values), values

    def _frame(self) -> Json:
        view, sent, self._sent = self._view, self._sent, {}
        panels, controls = [], []
        for i, (pane, size) in enumerate(zip(view.panes, self._sizes, strict=True)):
            panel = self._panel(pane, Frame(pane.panel.x, pane.panel.y, size))
            panels.append(panel)
            layers = panel["layers"]
            for j, layer in enumerate(layers):
                self._sent[i, j] = layer
                if sent.get((i, j)) == layer:
                    layers[j] = None  # the page has it already
        for key, control in self._controls.items():
            end = view.ends.get(key, control.stops[-1])
            value = min(self._values[key], view.ends.get(key, math.inf))
            text = number(value, control.digits)
            controls.append(
                {"stop": control.index(value), "last": control.index(end), "text": text}
            )
        return {
            "whole": not sent,
            "panels": panels,
            "controls": controls,
            "readout": list(view.readout.items()),
            "message": view.message,
            "problem": view.problem,
        }

    def _panel(self, pane: Pane, frame: Frame) -> Json:
        """Return a panel as layers of SVG: the axes and legend, each mark, and then the words."""
        panel = pane.drawn()
        surround, height = layout.surround(frame, panel)
        placed, handles = [layout.place(frame, mark) for mark in panel.marks], []
        paths = [path for mark in placed for path in mark]
        for h in pane.handles:
            at = frame.within(spot := frame.pixels(h.x, h.y))
            paths.append(layout.Path(at[None, None], h.colour, HANDLE * frame.scale))
            style = f"lr-{h.colour}{'' if frame.holds(spot) else ' lr-outside'}"
            handles.append({"name": h.name, "style": style, "at": at.tolist()})
        words = place_labels(frame, panel.marks, paths)
        return {
            "name": f"{panel.title}: {panel.y.label} against {panel.x.label}",
            "size": [frame.panel_width, height],
            "area": [frame.left, frame.top, frame.width, frame.height],
            "ring": HANDLE * frame.scale,
            "layers": [svg.markup(surround), *map(svg.markup, placed), svg.markup(words)],
            "handles": handles,
        }


def _describe(key: str, control: Control) -> Json:
    return {
        "key": key,
        "label": control.label,
        "kind": control.kind,
        "landmarks": [(name, control.index(value)) for name, value in control.landmarks.items()],
    }
