"""Take a wrong `gradient_descent` apart, by calling it for one step and then for more."""

from functools import partial
from typing import Any

import numpy as np

from ...checks.diagnosis.lookalikes import best_formula
from ...checks.evidence import Evidence, Trial
from ...checks.exercise import Cause
from ...checks.function import SIZES
from ...descent import gradient_descent
from ...model import gradient as true_gradient
from . import gradient

X, Y, THETA, ALPHA, STEPS = range(5)


def steps_taken(evidence: Evidence) -> Cause | None:
    """Explain results that lie on the right path, but at the wrong point along it."""
    if not evidence.well_formed():
        return None
    counts = {trial: _place_on_path(trial, evidence) for trial in evidence.trials}
    # A loop that overshoots may leave the longest run beyond the end of the path.
    trials = [t for t, n in counts.items() if n is not None or t.args[STEPS] < 100]
    taken = [n for n in counts.values() if n is not None]
    if len(taken) < len(trials):
        return None
    asked = [trial.args[STEPS] for trial in trials]
    if set(taken) == {1}:
        return _one_step(evidence)
    if len(set(taken)) == 1:
        return Cause("ignores_steps", f"You always take {taken[0]} steps, whatever `steps` says.")
    if taken == [trial.m for trial in trials]:
        return Cause("ignores_steps", "You take one step for each example, whatever `steps` says.")
    pairs = list(zip(taken, asked, strict=True))
    if all(took <= steps for took, steps in pairs) and any(n == steps > 2 for n, steps in pairs):
        if all(trial.right for trial in trials[: len(SIZES)]):
            return Cause(
                "stops_early",
                "Your steps are right, but the loop ends before it has taken them all. Progress "
                "can be slow while theta is still far from the minimum: take every step.",
            )
        return Cause(
            "stops_early",
            "Your steps are right, but for some inputs the loop ends early, far from the minimum. "
            "If a test ends it, check that test: a large negative number is below any tolerance, "
            "unless you take its absolute value.",
        )
    took, steps = next(pair for pair in pairs if pair[0] != pair[1])
    return Cause(
        "step_count",
        f"Each step is right, but asked for {steps}, you take {took}. Check how your loop counts, "
        "and anything that ends it.",
    )


def _place_on_path(trial: Trial, evidence: Evidence) -> int | None:
    """Return the number of right steps that leads to the learner's result, if one does."""
    x, y, theta, alpha, steps = trial.inputs
    path = gradient_descent(x, y, theta, alpha, 250, average=evidence.average).path
    nearest = steps if trial.right else int(np.abs(path - trial.got).sum(axis=1).argmin())
    return nearest if evidence.close(trial.got, path[nearest]) else None


def _one_step(evidence: Evidence) -> Cause:
    """Tell a loop that ends at once from one that runs on without getting anywhere."""
    trial = evidence.trials[0]
    uphill = evidence.experiment(trial, {ALPHA: 1.0, STEPS: 2})  # so large a rate raises the cost
    if uphill and uphill.right:
        return Cause(
            "stops_early",
            "Your loop ends after one step whenever the cost falls. Check your stopping test: a "
            "negative change is below any tolerance, unless you take its absolute value.",
        )
    longer = evidence.experiment(trial, {STEPS: trial.args[STEPS] + 5})
    if longer and longer.outcome.lines > trial.outcome.lines:
        return Cause(
            "no_progress",
            "Your loop runs, but the result is that of one step. Either each pass starts again "
            "from the original theta, or the update sits outside the loop.",
        )
    return Cause(
        "return_in_loop",
        "You take one step, however many are asked for. Look for a `return` or `break` that is "
        "reached on the first pass of the loop, or for a missing loop.",
    )


def first_step(evidence: Evidence) -> Cause | None:
    """Recover the gradient from a single step, and judge it as the gradient exercise would."""
    trials = _after(evidence, 1)
    if not trials:
        return None
    if all(trial.right for trial in trials):
        return _later_steps(evidence, trials)
    implied = evidence.about(
        "gradient",
        partial(true_gradient, average=evidence.average),
        [([t.args[THETA], t.args[X], t.args[Y]], t.m, _implied_gradient(t)) for t in trials],
        gradient.PARTS,
    )
    if cause := best_formula(implied, gradient.FORMULAS, gradient.FACTORS):
        return cause._replace(reason=f"Your step follows the wrong gradient. {cause.reason}")
    return Cause(None, "The very first step is already wrong, so work through one step by hand.")


def _later_steps(evidence: Evidence, firsts: list[Trial]) -> Cause:
    """Compare the second and third steps with the gradient, when the first is right."""

    def rescaled(befores: list[Trial], afters: list[Trial]) -> bool:
        slope = partial(true_gradient, average=evidence.average)
        rates = [
            (before.got - after.got) / slope(before.got, *before.args[:THETA]) / before.args[ALPHA]
            for before, after in zip(befores, afters, strict=False)
        ]
        return bool(rates) and np.allclose(rates, rates[0][0]) and not np.allclose(rates, 1)

    seconds = _after(evidence, 2)
    if rescaled(firsts, seconds) and rescaled(seconds, _after(evidence, 3)):
        return Cause(
            "alpha_changes",
            "Your later steps have the right direction but the wrong length, so the learning rate "
            "changes from step to step. Keep it fixed: the steps shrink as the gradient does.",
        )
    return Cause(
        None,
        "Your first step is right, and the later ones are not. Look at what one pass of the loop "
        "leaves behind for the next.",
    )


def _after(evidence: Evidence, steps: int) -> list[Trial]:
    """Return every call again with that many steps, or none if `steps` cannot be relied on."""
    if evidence.trials[0].outcome.unused:
        return []
    runs = [evidence.experiment(trial, {STEPS: steps}) for trial in evidence.trials]
    trials = [trial for trial in runs if trial and trial.finite and trial.got.size == 2]
    return trials if len(trials) == len(runs) else []


def _implied_gradient(trial: Trial) -> Any:
    return (trial.inputs[THETA] - trial.got) / trial.args[ALPHA]
