"""A run of gradient descent, and what it says about itself: what happened, why, and what to try."""

import math
import textwrap
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..bowl import Bowl
from .forecast import may_stall, steps_to_settle
from .inputs import Array

THIN_VALLEY = 10
"""A bowl this many times longer than it is wide is worth standardising."""

STANDARDISED = 50
"""Once x is standardised, each step halves the gap, so this many leave only rounding."""


@dataclass(frozen=True, eq=False)
class Run:
    """What a run of gradient descent did. Display it, and it explains itself."""

    bowl: Bowl
    path: Array  # θ at the start and after each step
    costs: Array  # J at each row of the path
    alpha: float
    tol: float
    slope_only: bool = False

    @property
    def status(self) -> Literal["converged", "diverged", "out_of_steps"]:
        """The verdict: at the minimum, moving away from it, or still on the way."""
        theta0, theta1 = self.path[-1].tolist()
        if self.bowl.arrival(self.tol, theta0 if self.slope_only else None)(theta0, theta1):
            return "converged"
        unstable = self.alpha > self.bowl.rate_limit(slope_only=self.slope_only)
        return "diverged" if unstable else "out_of_steps"

    @property
    def theta(self) -> Array:
        """The (θ₀, θ₁) at which the run ended."""
        return np.array(self.path[-1])

    @property
    def steps(self) -> int:
        """How many steps it took."""
        return len(self.path) - 1

    def __repr__(self) -> str:
        """Return a headline, the figures, and a diagnosis, wrapped for a notebook or a terminal."""
        steps = f"{self.steps:,} step{'' if self.steps == 1 else 's'}"
        theta0, theta1 = self.theta
        headline = self.status.replace("_", " ").capitalize()
        lines = [
            f"{headline} after {steps} at α = {self.alpha:.4g}.",
            f"θ = ({theta0:.5g}, {theta1:.5g}). J went from {self.costs[0]:.4g} to "
            f"{self.bowl.denoised(self.costs[-1]):.4g}.",
        ]
        if self.status != "converged":
            best = self.bowl.best(theta0=theta0 if self.slope_only else None)
            lines[-1] += f" The lowest J is {self.bowl.denoised(self.bowl.cost(*best)):.4g}."
            limit = self.bowl.rate_limit(slope_only=self.slope_only)
            why, cure = _too_fast(self, limit) if self.alpha > limit else _unfinished(self, limit)
            lines += [f"Why: {why}", f"Try: {cure}"]
        return "\n".join(textwrap.fill(line, 88, subsequent_indent="     ") for line in lines)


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
    """Suggest a change only if starting again with it would at least halve the steps."""
    half = float(f"{limit / 2:.2g}")
    needed, stalls = _forecast(run, run.path[0], run.alpha)
    at_half, half_stalls = _forecast(run, run.path[0], half)
    worthwhile = at_half < needed / 2
    why = f"α suits this data, whose limit is {limit:.4g}, but the steps ran out."
    cure = _standardise(run) if stalls else "more steps."
    if worthwhile and not half_stalls:
        cure = f"α = {half:.2g}, half the limit."
    if _in_thin_valley(run) and needed > 2 * STANDARDISED:
        why = (
            f"J is a long thin valley, {run.bowl.thinness():,.0f} times longer than it "
            f"is wide. Its steep sides hold α below {limit:.4g}, so θ crawls along its floor."
        )
        cure = _standardise(run)
    elif worthwhile and run.alpha < half:
        far = "far " if run.alpha < half / 2 else ""
        why = f"α is {far}below this data's limit of {limit:.4g}, so each step is small."
    elif worthwhile:
        why = f"α is so near this data's limit of {limit:.4g} that θ bounces across the valley."
    left, _ = _forecast(run, run.theta, run.alpha)
    if stalls:
        return f"{why} At this α it may never settle, as its last gains are lost in rounding.", cure
    return f"{why} At this α, about {float(f'{left:.2g}'):,.0f} more would settle it.", cure


def _forecast(run: Run, start: Array, alpha: float) -> tuple[float, bool]:
    """Return the steps that would settle a run like this one, and whether it may stall first."""
    plan = run.bowl, start, alpha, run.tol, run.slope_only
    steps = steps_to_settle(*plan)
    return (math.inf, True) if steps is None else (max(steps, 1), may_stall(*plan))


def _in_thin_valley(run: Run) -> bool:
    return not run.slope_only and run.bowl.thinness() > THIN_VALLEY


def _standardise(run: Run) -> str:
    return (
        f"standardise x with lr.standardise(x), descend at α = {0.5 / run.bowl.weight:.2g}, "
        "and convert θ back with lr.unstandardise (lesson 7)."
    )
