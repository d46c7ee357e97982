"""One run of the descent explorer, and what to say about it."""

from typing import NamedTuple

import numpy as np

from ...descent import walk
from ...figures.examples import Examples
from ...figures.words import number
from ...support.forecast import steps_to_settle
from ...support.inputs import Array
from ...support.run import Run
from .learners_gradient import LearnersGradient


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
    verdict, diverges = _outlook(Run(data.bowl, true, data.bowl.cost(*true.T), alpha, tol=0.01))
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


def _outlook(run: Run) -> tuple[str, bool]:
    """Say how descent on the true gradient ends, and whether that is a failure."""
    limit = run.bowl.rate_limit()
    needed = steps_to_settle(run.bowl, run.path[0], run.alpha, run.tol)
    if needed == 0:
        return "θ starts at the bottom, so the steps have nowhere to go.", False
    if run.status == "diverged":
        return f"Diverging: α is above this data's limit of {number(limit)}, so J grows.", True
    if run.status == "converged":
        step = min(needed or run.steps, run.steps)
        return f"θ has all but reached the bottom by step {step:,}.", False
    if run.alpha == limit:
        return "α is exactly at the limit, so θ jumps across the valley for ever.", True
    wait = f"about {number(float(f'{needed:.2g}'))}" if needed else "more than anyone could run"
    too_few = f"{run.steps:,} steps are too few to reach the bottom."
    return f"{too_few} At this α it takes {wait}.", False
