"""One run of the descent explorer, and what to say about it."""

from typing import NamedTuple

import numpy as np

from ...figures.examples import Examples
from ...figures.words import number
from ...support.forecast import steps_to_within
from ...support.inputs import Array
from .learners_gradient import LearnersGradient
from .walking import walk


class Journey(NamedTuple):
    """A path, and how it turned out."""

    path: Array
    verdict: str  # held back until the path has been played to its end
    problem: bool
    notice: str = ""  # said from the first step
    true_path: Array | None = None  # only when a learner's gradient leaves it


def travel(
    data: Examples,
    gradient: LearnersGradient | None,
    start: tuple[float, float],
    alpha: float,
    steps: int,
) -> Journey:
    """Descend on the learner's gradient if there is one, and compare it with the true gradient."""
    true = walk(data.bowl, start, alpha, steps)
    verdict, diverges = _outlook(data, start, alpha, steps)
    if len(true) <= steps:
        verdict += f" The run was stopped at step {len(true) - 1}."
    if gradient is None:
        return Journey(true, verdict, diverges)
    path, trouble = gradient.follow(start, alpha, steps)
    if path is None:
        return Journey(true, verdict, diverges, notice=trouble)
    if trouble:
        return Journey(path, trouble, True, true_path=true)
    both = min(len(path), len(true))
    allowed = 1e-4 * np.abs(true[:both] - start).max(axis=0) + 1e-12 * np.abs(start)
    astray = (np.abs(path[:both] - true[:both]) > allowed).any(axis=1)
    if astray.any() or len(path) == 1 < len(true):
        step = max(1, astray.argmax())
        verdict = f"From step {step}, your gradient leaves the true, dashed path."
        return Journey(path, verdict, True, true_path=true)
    return Journey(path, f"Your gradient follows the true path. {verdict}", diverges)


def _outlook(
    data: Examples, start: tuple[float, float], alpha: float, steps: int
) -> tuple[str, bool]:
    """Say how descent on the true gradient ends, and whether that is a failure."""
    limit = data.bowl.rate_limit()
    needed = steps_to_within(data.bowl, start, alpha, min(data.bowl.margins(0.01)))
    if needed == 0:
        return "θ starts at the bottom, so the steps have nowhere to go.", False
    if alpha > limit:
        return f"Diverging: α is above this data's limit of {number(limit)}, so J grows.", True
    if alpha == limit:
        return "α is exactly at the limit, so θ jumps across the valley for ever.", True
    if needed is not None and needed <= steps:
        return f"θ has all but reached the bottom by step {needed:,}.", False
    wait = (
        "more than anyone could run"
        if needed is None
        else f"about {number(float(f'{needed:.2g}'))}"
    )
    return f"{steps:,} steps are too few to reach the bottom. At this α it takes {wait}.", False
