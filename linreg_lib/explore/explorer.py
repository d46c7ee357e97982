"""What an explorer is: some controls, and a function from their values to a picture."""

from collections.abc import Callable
from html import escape

from ..figures.still import Still
from .controls import Control
from .notebook import show
from .view import Handle, Pane, Values, View
from .widget import Widget

__all__ = ["Explorer", "Handle", "Pane", "Values", "View"]

NOTICE = "This is a still picture. To move it, run the cells above and then this one."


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
        return f"{self.about} {self._readout('; ')}. {self.view.message}"

    def _readout(self, between: str) -> str:
        return between.join(f"{name}: {value}" for name, value in self.view.readout.items())

    def still(self) -> Still:
        """Return the figure as it stands, as a picture."""
        return Still([pane.drawn() for pane in self.view.panes], self.alt)

    def widget(self) -> Widget:
        """Return the live figure, which starts from the present values and then has its own."""
        return Widget(self.about, self._draw, self.controls, self.values)

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}"

    def _ipython_display_(self) -> None:
        still = self.still()
        readout = self._readout(" · ")
        # A tag round each dollar sign keeps MathJax from reading a user's unit as a formula.
        caption = f"{escape(readout)}<br>{escape(self.view.message)}".replace("$", "<span>$</span>")
        html = f"{still._repr_html_()}<p>{caption}</p><p><em>{NOTICE}</em></p>"
        show(html, repr(still), self.widget, still._repr_png_())
