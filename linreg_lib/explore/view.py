"""What an explorer shows at one moment: panels, handles to drag, numbers and a message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ..figures.scene import Colour, Panel, Points, Shape

Values: TypeAlias = dict[str, float]


@dataclass(frozen=True)
class Handle:
    """A point to drag. `move` turns the place it is dragged to into new values of the controls."""

    name: str
    x: float
    y: float
    move: Callable[[float, float], Values]
    colour: Colour = "orange"
    shape: Shape = "circle"
    label: str = ""  # for the legend


@dataclass(frozen=True)
class Pane:
    """A panel and the handles on it."""

    panel: Panel
    handles: Sequence[Handle] = ()

    def drawn(self) -> Panel:
        """Return the panel with a mark at each handle."""
        return self.panel.plus(
            *(
                Points(h.x, h.y, colour=h.colour, shape=h.shape, size=11, label=h.label)
                for h in self.handles
            )
        )


@dataclass(frozen=True)
class View:
    """Everything that an explorer shows for one setting of its controls."""

    panes: Sequence[Pane]
    readout: dict[str, str]
    message: str
    problem: bool = False  # whether the message reports that something has gone wrong
    ends: Values = field(default_factory=dict)  # where a control stops short, as a run may
