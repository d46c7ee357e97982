"""Run descent on a learner's own gradient, and put into words whatever goes wrong with it."""

import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ...checks.calling import call
from ...descent import walk
from ...figures.examples import Examples
from ...support.inputs import Array


class _Unusable(Exception):
    """What the gradient returned is not two numbers."""


class LearnersGradient:
    """A `gradient(theta, x, y)` that may be wrong, fail, never return, or not be written yet."""

    def __init__(self, function: Callable[..., Any], data: Examples) -> None:
        self.function, self.data = function, data
        self._endless = ""  # finding that out takes seconds, so it is found out only once

    def follow(
        self, start: tuple[float, float], alpha: float, steps: int
    ) -> tuple[Array | None, str]:
        """Return the path as far as it got and what stopped it. Unwritten, it has no path."""
        if self._endless:
            return np.array([start]), self._endless
        data, visited = self.data, []

        def derivatives(*theta: float) -> Array:
            visited.append(theta)
            return _two_numbers(self.function(np.array(theta), data.x.copy(), data.y.copy()))

        outcome = call(lambda: walk(data.bowl, start, alpha, steps, derivatives), [])
        where = f" at the line “{outcome.line}”" if outcome.line else ""
        if outcome.timed_out:
            self._endless = (
                f"Your gradient was stopped{where}. It loops for ever, or is too slow for this "
                "much data. Change it, then run this cell again."
            )
            return np.array([start]), self._endless
        if outcome.error == NotImplementedError.__name__:
            return None, "Your gradient is not written yet, so this uses the library's."
        if outcome.error == _Unusable.__name__:
            problem = f"returned {outcome.detail}. It must return two numbers, ∂J/∂θ₀ and ∂J/∂θ₁"
        elif outcome.error:
            problem = f"failed{where} with {outcome.error}: {outcome.detail}".rstrip(":. ")
        else:
            return np.asarray(outcome.value), ""
        return np.array(visited), f"On step {len(visited)} your gradient {problem}."


def _two_numbers(value: Any) -> Array:
    try:
        pair = np.asarray(value, dtype=float).reshape(2)
    except (TypeError, ValueError):
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        raise _Unusable(reprlib.repr(value)) from None
    if not np.isfinite(pair).all():
        raise _Unusable(pair.tolist())
    return pair
