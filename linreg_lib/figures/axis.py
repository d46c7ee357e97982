"""An axis: its label, its range, and where its ticks go."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..bowl import ROUNDING
from ..support.inputs import Array
from .words import leading_power, number, to_nearest

LONGEST_TICK = 7
"""Ticks that need more characters than this are counted from a base, which the label gives."""


@dataclass(frozen=True)
class Axis:
    """One side of a panel."""

    label: str
    low: float
    high: float
    log: bool = False
    whole: bool = False  # ticks only at whole numbers, as for a count of steps

    @classmethod
    def around(cls, label: str, *values: ArrayLike, pad: float = 0.07, log: bool = False) -> Self:
        """Return an axis that shows all the values, with `pad` of their range spare at each end."""
        every = np.concatenate([np.asarray(v, dtype=float).ravel() for v in values])
        if log:
            positive = every[every > 0]
            powers = np.log10(positive) if positive.size else [0]
            inner = cls.around(label, powers, pad=pad)
            return cls(label, 10**inner.low, 10**inner.high, log=True)
        low, high = float(every.min()), float(every.max())
        spare = pad * (high - low)
        if high - low <= 10 * ROUNDING * abs(high):
            spare = abs(high) / 10 or 1.0
        return cls(label, low - spare, high + spare)

    @property
    def span(self) -> float:
        """The distance from one end to the other."""
        return self.high - self.low

    def spanning(self, span: float) -> Self:
        """Return this axis with another span about the same middle."""
        middle = (self.low + self.high) / 2
        return replace(self, low=middle - span / 2, high=middle + span / 2)

    def share(self, values: ArrayLike) -> Array:
        """Return how far along the axis each value is: 0 at `low` and 1 at `high`."""
        array: Array = np.asarray(values, dtype=float)
        low, high = self.low, self.high
        if self.log:
            array, low, high = np.log(array.clip(min=1e-300)), math.log(low), math.log(high)
        return (array - low) / (high - low)

    def value(self, share: float) -> float:
        """Return the value that lies `share` of the way along the axis."""
        if self.log:
            return float(self.low ** (1 - share) * self.high**share)
        return self.low + share * self.span

    def ticks(self, most: int = 7) -> tuple[str, dict[float, str]]:
        """Return the label to print, and the text of each tick by its value."""
        if self.log and self.high > 30 * self.low:
            first, last = math.ceil(math.log10(self.low)), leading_power(self.high)
            stride = math.ceil((last - first + 1) / most)
            powers = [10.0**p for p in range(first, last + 1) if p % stride == 0]
            return self.label, {value: number(value) for value in powers}
        step = max(round_step(self.span / most), self.whole)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        values = [n * step for n in range(first, last + 1)]
        label, shown = self._shortened(values, step)
        return label, dict(zip(values, shown, strict=True))

    def _shortened(self, values: list[float], step: float) -> tuple[str, list[str]]:
        """Write ticks briefly, moving a long base or a power of ten into the label."""
        if self.whole or not values:
            return self.label, [number(value) for value in values]
        label, texts = self.label, [to_nearest(value, step) for value in values]
        if 1000 <= values[0] <= values[-1] < 3000:  # years are written without a comma
            texts = [text.replace(",", "") for text in texts]
        if max(map(len, texts)) > LONGEST_TICK and abs(values[0]) > 100 * self.span:
            label, values = f"{label}, from {texts[0]}", [n * step for n in range(len(values))]
            texts = [f"+{to_nearest(value, step)}" for value in values]
        largest = max(abs(values[0]), abs(values[-1]), step)
        if not 1e-3 <= largest < 1e6:
            power = 10.0 ** (leading_power(largest) // 3 * 3)
            label = f"{label}, ticks × {number(power)}"
            texts = [to_nearest(value / power, step / power) for value in values]
        return label, texts


def round_step(least: float) -> float:
    """Return the first of ... 0.5, 1, 2, 5, 10 ... that is at least `least`."""
    power = leading_power(least)
    return next(step for n in (1, 2, 5, 10) if (step := float(f"{n}e{power}")) >= least * 0.999999)
