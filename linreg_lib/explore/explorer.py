"""What an explorer is: some controls, and a function from their values to a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from ..figures.scene import Colour, Panel, Points, Shape
from .controls import Control

if TYPE_CHECKING:
    from ..figures.still import Still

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


class Explorer:
    """A figure to play with. `draw` takes the value of each control, by the control's key."""

    def __init__(self, about: str, draw: Callable[..., View], **controls: Control) -> None:
        self.about = about
        self.controls = controls
        self._draw = draw
        self.values: Values = {}
        self.set(**{key: control.start for key, control in self.controls.items()})

    def set(self, **changes: float) -> None:
        """Change some controls, and `view` with them."""
        values = self.values | changes
        self.view = self._draw(**values)
        self.values = values

    @property
    def alt(self) -> str:
        """The figure in words, with its numbers."""
        readout = "; ".join(f"{name}: {value}" for name, value in self.view.readout.items())
        return f"{self.about} {readout}. {self.view.message}"

    def still(self) -> "Still":
        """Return the figure as it stands, as a picture."""
        from ..figures.still import Still

        return Still.of([pane.drawn() for pane in self.view.panes], self.alt)

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}"

    def _ipython_display_(self) -> None:
        from .notebook import show

        show(self)
