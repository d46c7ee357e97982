"""Exercises whose answer is a pair of matplotlib axes, judged by what is drawn on them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..support.inputs import Array
from .answer import Answer
from .exercise import Cause, Exercise, Mistake, Terms
from .result import Result
from .values import Plain

TOLERANCE = 0.01
"""How far out a mark may be, as a share of the dots' range. The eye would see no difference."""


WAYS = ("across the page", "upwards")


class Label(NamedTuple):
    """Patterns for words about what an axis shows, and for words about something else.

    A label is refused only if it has the second and not the first, so any other wording passes.
    """

    fitting: str
    unfitting: str

    def refuses(self, text: str) -> bool:
        text = text.lower()
        return bool(re.search(self.unfitting, text)) and not re.search(self.fitting, text)


@dataclass(frozen=True, eq=False)
class Drawing(Exercise):
    """`dots()` returns the x and y to be drawn, and `line()` the θ of a line to draw with them.

    Each of `mistakes` gives other dots. Both axes must be labelled, and `labels` may say more.
    """

    dots: Callable[[], tuple[Array, Array]]
    line: Callable[[], tuple[float, float]]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    labels: Sequence[Label] = ()

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        match answer.value():
            case {"type": "Axes", "items": [dots, lines, labels]}:
                if not dots and not lines:
                    return self.not_attempted("Nothing is drawn on `ax` yet.")
            case _:
                return self.wrong("not_axes", "Give the check the `ax` that you drew on.")
        cause = self._wrong_dots(dots) or self._wrong_lines(lines) or self._wrong_labels(labels)
        return self.wrong_because(cause) if cause else self.right()

    def _wrong_dots(self, dots: list[Plain]) -> Cause | None:
        if not dots:
            return Cause("no_dots", "No separate dots can be seen. `ax.scatter` draws them.")
        x, y = self.dots()
        near = _near(dots, x, y)
        if _pair_off(near):
            return None
        if near.any(axis=0).all():
            return Cause(None, "The right dots are there, but so are others. Take those out.")
        if near.any(axis=1).all():
            return Cause(None, f"There should be {len(x)} dots, and some cannot be seen.")
        swapped = Mistake("swapped", lambda: (y, x), "Your two axes are the wrong way round.")
        for name, gives, reason in [swapped, *self.mistakes]:
            if _pair_off(_near(dots, *gives())):
                return Cause(name, reason)
        is_right_across = _pair_off(_near(np.array(dots)[:, [0, 0]], x, x))
        way = "upwards" if is_right_across else "across the page"
        return Cause(None, f"Check what you plot {way}: it is not what was asked for.")

    def _wrong_lines(self, lines: list[Plain]) -> Cause | None:
        if not lines:
            return Cause("no_line", "The dots are right. The line is missing.")
        theta, height = self.line(), np.ptp(self.dots()[1])
        others = [line for line in lines if not _follows(line, theta, height)]
        if len(others) < len(lines):
            # A level or an upright line is a guide for the eye. It cannot be taken for the fit.
            if any(np.ptp(line, axis=0).min() > 1e-9 for line in others):
                return Cause(None, "The right line is there, but so is another. Take that one out.")
            return None
        if any(_follows(line, theta[::-1], height) for line in lines):
            return Cause("theta_swapped", "Your intercept and slope have changed places.")
        return Cause(None, "The dots are right, but that is not the line asked for.")

    def _wrong_labels(self, texts: list[str]) -> Cause | None:
        if not all(map(str.strip, texts)):
            return Cause("no_labels", "The picture is right. Now say what each axis shows.")
        for label, text, way in zip(self.labels, texts, WAYS, strict=False):
            if label.refuses(text):
                return Cause(None, f"The picture is right, but “{text}” is not what goes {way}.")
        return None


def _near(dots: ArrayLike, x: Array, y: Array) -> Any:
    """Return whether each dot drawn (a row) is at each of the places wanted (a column)."""
    gaps = np.abs(np.array(dots)[:, np.newaxis] - np.column_stack([x, y]))
    return (gaps <= TOLERANCE * np.array([np.ptp(x), np.ptp(y)])).all(axis=2)


def _pair_off(near: Any) -> bool:
    """Return whether every place has a dot, and every dot is at a place."""
    return bool(near.any(axis=0).all() and near.any(axis=1).all())


def _follows(line: ArrayLike, theta: tuple[float, float], height: float) -> bool:
    x, y = np.transpose(line)
    return bool(np.ptp(x) and np.all(np.abs(theta[0] + theta[1] * x - y) <= TOLERANCE * height))
