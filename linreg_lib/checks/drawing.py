"""Exercises whose answer is a pair of matplotlib axes, judged by what is drawn on them."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..support.inputs import Array
from .answer import Answer
from .exercise import Exercise, Mistake, Terms
from .result import Result

TOLERANCE = 0.01
"""How far out a mark may be, as a share of the dots' range. The eye would see no difference."""


@dataclass(frozen=True, eq=False)
class Drawing(Exercise):
    """`dots()` returns the x and y to be drawn, and `line()` the θ of a line to draw with them.

    Each of `mistakes` gives other dots. Both axes must be labelled.
    """

    dots: Callable[[], tuple[Array, Array]]
    line: Callable[[], tuple[float, float]]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        match answer.value():
            case {"type": "Axes", "items": [dots, lines, labels]}:
                if not dots and not lines:
                    return self.not_attempted("Nothing is drawn on `ax` yet.")
            case _:
                return self.wrong("not_axes", "Give the check the `ax` that you drew on.")
        x, y = self.dots()
        if not dots:
            return self.wrong("no_dots", "There are no dots. `ax.plot` joins its points up.")
        if not _same(dots, x, y):
            swapped = Mistake("swapped", lambda: (y, x), "Your two axes are the wrong way round.")
            for name, gives, reason in [swapped, *self.mistakes]:
                if _same(dots, *gives()):
                    return self.wrong(name, reason)
            if len(dots) < len(x):
                return self.wrong(None, f"There should be {len(x)} dots. You have {len(dots)}.")
            across = np.array(dots)[:, [0, 0]]
            way = "upwards" if _same(across, x, x) else "across the page"
            return self.wrong(None, f"Check what you plot {way}: it is not what was asked for.")
        if not lines:
            return self.wrong("no_line", "The dots are right. The line is missing.")
        theta = self.line()
        if not any(_follows(line, theta, np.ptp(y)) for line in lines):
            if any(_follows(line, theta[::-1], np.ptp(y)) for line in lines):
                return self.wrong("theta_swapped", "Your intercept and slope have changed places.")
            return self.wrong(None, "The dots are right, but that is not the line asked for.")
        if not all(map(str.strip, labels)):
            return self.wrong("no_labels", "The picture is right. Now say what each axis shows.")
        return self.right()


def _same(dots: ArrayLike, x: Array, y: Array) -> bool:
    """Return whether the dots drawn are the ones at x and y, in any order."""
    gaps = np.abs(np.array(dots)[:, np.newaxis] - np.column_stack([x, y]))
    near = (gaps <= TOLERANCE * np.array([np.ptp(x), np.ptp(y)])).all(axis=2)
    return bool(near.any(axis=0).all() and near.any(axis=1).all())


def _follows(line: ArrayLike, theta: tuple[float, float], height: float) -> bool:
    x, y = np.transpose(line)
    return bool(np.ptp(x) and np.all(np.abs(theta[0] + theta[1] * x - y) <= TOLERANCE * height))
