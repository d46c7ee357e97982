"""Take a wrong `gradient_descent` apart, by calling it for one step and then for more."""

from functools import partial

import numpy as np

from ...checks.diagnosis.lookalikes import best_formula
from ...checks.evidence import Evidence, Trial
from ...checks.exercise import Cause
from ...checks.wording import count
from ...descent import gradient_descent
from ...model import gradient as true_gradient
from . import gradient

STEPS = 4
"""The position of `steps` among the arguments."""

LONGEST_PATH = 250
"""Steps. This is more than twice as many as any call asks for."""


def steps_taken(evidence: Evidence) -> Cause | None:
    """Explain results that lie on the right path, but at the wrong point along it."""
    if not evidence.well_formed():
        return None
    taken = [_place_on_path(trial, evidence) for trial in evidence.failures]
    if None in taken:
        return None
    shown = evidence.shown
    steps = taken[evidence.failures.index(shown)] or 0
    return Cause(
        "step_count",
        f"When `steps` is {shown.args[STEPS]}, your result is where the run should be after "
        f"{count(steps, 'step')}.",
    )


def _place_on_path(trial: Trial, evidence: Evidence) -> int | None:
    """Return the number of right steps that leads to the learner's result, if one does."""
    x, y, theta, alpha, _ = trial.inputs
    path = gradient_descent(x, y, theta, alpha, LONGEST_PATH, average=evidence.average).path
    nearest = int(np.abs(path - trial.got).sum(axis=1).argmin())
    return nearest if evidence.close(trial.got, path[nearest]) else None


def first_step(evidence: Evidence) -> Cause | None:
    """Recover the gradient from a single step, and judge it as the gradient exercise would."""
    if not evidence.well_formed() or evidence.trials[0].outcome.unused:
        return None
    calls = []
    for trial in evidence.trials:
        step = evidence.experiment(trial, {STEPS: 1})
        if step is None or not step.finite or step.got.size != 2:
            return None
        x, y, theta, alpha, _ = step.args
        calls.append(([theta, x, y], step.m, (theta - step.got) / alpha))
    reference = partial(true_gradient, average=evidence.average)
    implied = evidence.about("gradient", reference, calls, gradient.PARTS)
    if not implied.failures:
        return Cause(None, "Your result is right when `steps` is 1, but not for more steps.")
    cause = best_formula(implied, gradient.FORMULAS, gradient.FACTORS)
    if cause and cause.names == ("sign",):  # the sign may be wrong in the step or in the errors
        return Cause("sign", "Your first step is the right size, but it goes uphill.")
    is_their_gradient = "gradient" not in evidence.trials[0].outcome.library
    if cause and is_their_gradient:
        return cause._replace(reason=f"Your step follows the wrong gradient. {cause.reason}")
    return Cause(None, "Even when `steps` is 1, your result is wrong. Work one step by hand.")
