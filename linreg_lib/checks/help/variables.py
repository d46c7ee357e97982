"""Watch a learner's function make one call, and note the values that its variables take."""

from types import FrameType
from typing import Any

import numpy as np

from ..answer import Example
from ..calling import call
from ..guard import Guard
from ..values import plain, show

WATCHED_LINES = 80
"""This covers a loop over a small example. After that, only the final values are noted."""

MOST_VALUES, MOST_ITEMS = 5, 6
"""The values in a row, and the numbers in an array, that can be read at a glance."""

GAP = "…"
DATA = (int, float, str, list, tuple, np.ndarray, np.generic, type(None))
"""Other things are left alone, since reading an iterator, for one, would use it up."""


class Watcher(Guard):
    """A guard that keeps a history of each variable in the function that was called."""

    def __init__(self, is_endless: bool) -> None:
        super().__init__()
        self.histories: dict[str, list[str]] = {}
        self._is_endless = is_endless
        self._frame: FrameType | None = None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self._frame = self._frame or frame
        if self.lines > WATCHED_LINES and self._is_endless:
            self._stop(frame)
        is_watched = self.lines <= WATCHED_LINES or event == "return"
        if frame is self._frame and is_watched:
            for name, value in frame.f_locals.items():
                if isinstance(value, DATA) and name != "_":
                    self._note(name, show(plain(value), MOST_ITEMS))
        return super()._on_line(frame, event, arg)

    def _note(self, name: str, value: str) -> None:
        history = self.histories.setdefault(name, [value])
        if value != history[-1]:
            history += [GAP, value] if self.lines > WATCHED_LINES else [value]


def variables(function: Any, example: Example) -> dict[str, str]:
    """Return each variable's values in turn. A parameter is left out unless it changes."""
    watcher = Watcher(is_endless=example.outcome.timed_out)
    call(function, example.args, watcher)
    rows: dict[str, str] = {}
    for name, history in watcher.histories.items():
        if len(history) > MOST_VALUES:
            history[MOST_VALUES - 2 : -1] = [GAP]
        is_just_as_given = name in example.outcome.parameters and len(history) == 1
        if not is_just_as_given:
            rows[name] = " → ".join(history)
    return rows
