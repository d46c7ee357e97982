"""The live explorer: events come in from explorer.js, and each batch is answered by one frame."""

from copy import copy
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..figures import layout
from ..figures.layout import LEFT, TOP, Frame
from ..figures.scene import Mark
from ..figures.svg import markup
from ..figures.words import number
from .controls import Control
from .explorer import Explorer, Pane

Json = dict[str, Any]

ROWS = {1: [[430]], 2: [[410, 410]], 3: [[310, 310, 310]], 4: [[410], [290, 290, 290]]}
"""For each number of panels, their widths row by row. The controls follow the first row."""


class Widget(AnyWidget):
    """The first frame comes with the widget, so the page asks for nothing until it is touched.

    That keeps Run All free of requests, which ipykernel 7.0 can lose while it is running cells.
    """

    opening = Dict().tag(sync=True)
    _esm = Path(__file__).with_name("explorer.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = copy(explorer)
        players = [key for key, control in explorer.controls.items() if control.kind == "player"]
        self._start = explorer.values | dict.fromkeys(players, 0.0)
        self.explorer.set(**self._start)
        self._rows = ROWS[len(explorer.view.panes)]
        self._painted: dict[tuple[Frame, Mark], str] = {}
        self._sent: dict[tuple[int, int], str] = {}
        controls = [_describe(*item) for item in explorer.controls.items()]
        parts = {"about": explorer.about, "rows": self._rows, "controls": controls}
        super().__init__(opening={"parts": parts, "frame": self._frame()})
        self.on_msg(lambda _, events, buffers: self.send(self.answer(events)))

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
        explorer = self.explorer
        match event:
            case {"kind": "reset"}:
                self._sent = {}
                explorer.set(**self._start)
            case {"kind": "slide", "target": key, "stop": stop}:
                explorer.set(**{key: float(explorer.controls[key].stops[stop])})
            case {"kind": "drag", "target": [pane, handle], "to": [across, down]}:
                place = self._frames()[pane].values(across, down)
                explorer.set(**explorer.view.panes[pane].handles[handle].move(*place))

    def _frames(self) -> list[Frame]:
        widths = [width for row in self._rows for width in row]
        panes = self.explorer.view.panes
        return [Frame(p.panel.x, p.panel.y, w) for p, w in zip(panes, widths, strict=True)]

    def _frame(self) -> Json:
        view, values = self.explorer.view, self.explorer.values
        earlier, sent = self._painted, self._sent
        self._painted, self._sent = {}, {}
        panels = []
        for i, (pane, frame) in enumerate(zip(view.panes, self._frames(), strict=True)):
            panels.append(self._panel(pane, frame, earlier))
            for j, layer in enumerate(panels[i]["layers"]):
                self._sent[i, j] = layer
                if sent.get((i, j)) == layer:
                    panels[i]["layers"][j] = None  # the page has it already
        return {
            "whole": not sent,
            "panels": panels,
            "controls": [
                {"stop": control.index(values[key]), "text": number(values[key], control.digits)}
                for key, control in self.explorer.controls.items()
            ],
            "readout": list(view.readout.items()),
            "message": view.message,
            "problem": view.problem,
        }

    def _panel(self, pane: Pane, frame: Frame, earlier: dict[tuple[Frame, Mark], str]) -> Json:
        """Return a panel as layers of SVG: the axes and legend, and then one for each mark."""
        panel = pane.drawn()
        legend, height = layout.legend(frame, panel)
        layers = [markup([*layout.axes(frame, panel.title), *legend])]
        for mark in panel.marks:
            layers.append(earlier.get((frame, mark)) or markup(layout.place(frame, mark)))
            self._painted[frame, mark] = layers[-1]
        handles = []
        for handle in pane.handles:
            spot = frame.pixels(handle.x, handle.y)
            pinned = spot.clip((LEFT, TOP), (LEFT + frame.width, TOP + frame.height))
            outside = not frame.holds(spot)
            handles.append(
                {
                    "name": handle.name,
                    "colour": handle.colour,
                    "at": pinned.tolist(),
                    "outside": outside,
                }
            )
        return {
            "name": f"{panel.title}: {panel.y.label} against {panel.x.label}",
            "size": [frame.panel_width, height],
            "area": [LEFT, TOP, frame.width, frame.height],
            "layers": layers,
            "handles": handles,
        }


def _describe(key: str, control: Control) -> Json:
    return {
        "key": key,
        "label": control.label,
        "kind": control.kind,
        "last": len(control.stops) - 1,
        "landmarks": [(name, control.index(value)) for name, value in control.landmarks.items()],
    }
