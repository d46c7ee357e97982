"""A run of gradient descent, and what it says about itself: what happened, why, and what to try."""

import textwrap
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..bowl import Bowl
from .forecast import steps_to_within
from .inputs import Array

THIN_VALLEY = 10
"""A bowl this many times longer than it is wide is worth standardising."""


@dataclass(frozen=True, eq=False)
class Run:
    """What a run of gradient descent did. Display it, and it explains itself."""

    path: Array  # θ at the start and after each step
    costs: Array  # J at each row of the path
    status: Literal["converged", "diverged", "out_of_steps"]
    alpha: float
    tol: float
    slope_only: bool
    bowl: Bowl

    @property
    def theta(self) -> Array:
        """The (θ₀, θ₁) at which the run ended."""
        return np.array(self.path[-1])

    @property
    def steps(self) -> int:
        """How many steps it took."""
        return len(self.path) - 1

    def __repr__(self) -> str:
        return explain(self)


def explain(run: Run) -> str:
    """Return a headline, the figures, and a diagnosis, wrapped for a notebook or a terminal."""
    steps = f"{run.steps:,} step{'' if run.steps == 1 else 's'}"
    theta0, theta1 = run.theta
    headline = run.status.replace("_", " ").capitalize()
    lines = [
        f"{headline} after {steps} at α = {run.alpha:.4g}.",
        f"θ = ({theta0:.5g}, {theta1:.5g}). J went from {run.costs[0]:.4g} to "
        f"{_cost(run, run.costs[-1])}.",
    ]
    if run.status != "converged":
        best = run.bowl.best(theta0=theta0 if run.slope_only else None)
        lines[-1] += f" The lowest J is {_cost(run, run.bowl.cost(*best))}."
        limit = run.bowl.rate_limit(slope_only=run.slope_only)
        why, cure = _too_fast(run, limit) if run.alpha > limit else _unfinished(run, limit)
        lines += [f"Why: {why}", f"Try: {cure}"]
    return "\n".join(textwrap.fill(line, 88, subsequent_indent="     ") for line in lines)


def _cost(run: Run, cost: float) -> str:
    """Show a cost, without the rounding noise that stands for zero in a perfect fit."""
    noise, _ = run.bowl.margins(1e-12)
    return f"{cost:.4g}" if cost > run.bowl.weight * noise**2 else "0"


def _too_fast(run: Run, limit: float) -> tuple[str, str]:
    why = (
        f"α is above this data's limit of {limit:.4g}. Each step jumps across the valley and "
        "lands higher up the far side."
    )
    cure = f"α = {limit / 2:.2g}, half the limit."
    if _in_thin_valley(run):
        cure += f" That is safe but slow on this x, so it is better to {_standardise(run)}"
    return why, cure


def _unfinished(run: Run, limit: float) -> tuple[str, str]:
    share = run.alpha / limit
    safe = f"α = {limit / 2:.2g}"
    if _in_thin_valley(run):
        why = (
            f"J is a long thin valley, {run.bowl.thinness():,.0f} times longer than it "
            f"is wide. Its steep sides hold α below {limit:.4g}, so θ crawls along its floor."
        )
        cure = _standardise(run)
    elif share < 0.2:
        why = f"α is far below this data's limit of {limit:.4g}, so each step is tiny."
        cure = f"{safe}, half the limit."
    elif share > 0.9:
        why = f"α is so near this data's limit of {limit:.4g} that θ bounces across the valley."
        cure = f"{safe}, half the limit."
    else:
        why = f"α suits this data, whose limit is {limit:.4g}, but the steps ran out."
        cure = "more steps."
    return f"{why} {_steps_left(run)}", cure


def _steps_left(run: Run) -> str:
    margin0, margin1 = run.bowl.margins(run.tol)
    distance = margin1 if run.slope_only else min(margin0, margin1)
    left = steps_to_within(run.bowl, run.theta, run.alpha, distance, slope_only=run.slope_only)
    if left is None:
        return "At this α it will not settle in any number of steps you could run."
    return f"At this α, about {float(f'{left:.2g}'):,.0f} more would settle it."


def _in_thin_valley(run: Run) -> bool:
    return not run.slope_only and run.bowl.thinness() > THIN_VALLEY


def _standardise(run: Run) -> str:
    return (
        f"standardise x with lr.standardise(x), descend at α = {0.5 / run.bowl.weight:.2g}, "
        "and convert θ back with lr.unstandardise (lesson 7)."
    )
