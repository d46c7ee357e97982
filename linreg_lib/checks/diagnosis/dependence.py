"""Find out what a result depends on: earlier calls, each parameter, and each example."""

import numpy as np

from ..evidence import Evidence, Trial
from ..exercise import Cause
from ..values import is_numeric, same
from ..wording import code_listing

EXACT = 1e-11
"""Results that differ by less than this have not changed."""

FAR = 1000
"""An example is moved this far, so that the move shows even in a result that drops fractions."""


def memory(evidence: Evidence) -> Cause | None:
    """Notice that the same call gives a different result the second time."""
    trial = evidence.failures[0]
    again = evidence.experiment(trial, {})
    if again is None or evidence.same(again.outcome.value, trial.outcome.value):
        return None
    return Cause(
        "not_repeatable",
        "The same call gives a different result each time. Your function should use nothing but "
        "its parameters: no total or list from outside it, and no random numbers.",
    )


def ignored_arguments(evidence: Evidence) -> Cause | None:
    """Notice a result that is always the same, or a parameter that the code never mentions."""
    first = evidence.trials[0]
    outcome = first.outcome
    needed = outcome.parameters[: len(evidence.names)]
    unused = [name for name in outcome.unused if name in needed]
    if unused and outcome.outside:
        return Cause(
            "outside_variable",
            f"Your function never uses {code_listing(unused, 'or')}, and it reads "
            f"{code_listing(outcome.outside)} from the notebook. Use its parameters, so that it "
            "works on whatever it is given.",
        )
    should_vary = any(trial.wanted != first.wanted for trial in evidence.trials)
    if should_vary and all(trial.outcome.value == outcome.value for trial in evidence.trials):
        return Cause("constant", "Your function returned the same thing on every call.")
    if unused:
        return Cause("ignores_argument", f"Your function never uses {code_listing(unused, 'or')}.")
    return None


def ignored_examples(evidence: Evidence) -> Cause | None:
    """Notice examples that make no difference to the result, on two calls alike."""
    first = evidence.trials[0]
    are_numbers = all(is_numeric(first.args[i]) for i in evidence.per_example)
    if not evidence.per_example or not are_numbers or isinstance(first.wanted, bool):
        return None
    causes = {_which_examples(evidence, trial) for trial in evidence.failures[:2]}
    return causes.pop() if len(causes) == 1 else None


def _which_examples(evidence: Evidence, trial: Trial) -> Cause | None:
    places = list(range(trial.m))
    used = [place for place in places if _matters(evidence, trial, place)]
    patterns = [
        (places[:1], "first_example_only", "Only the first example affects your result."),
        (places[-1:], "last_example_only", "Only the last example affects your result."),
        (places[1:], "skips_first_example", "The first example does not affect your result."),
        (places[:-1], "skips_last_example", "The last example does not affect your result."),
    ]
    for pattern, name, reason in patterns:
        if used == pattern:
            return Cause(name, f"{reason} Every example should count.")
    return None


def _matters(evidence: Evidence, trial: Trial, place: int) -> bool:
    """Return whether moving one example, far up or far down, changes the learner's result."""
    for distance in (FAR, -FAR):
        changes = {}
        for i in evidence.per_example:
            values = np.array(trial.args[i], float)
            values[place] += distance * (i + 1)  # Moving every array alike could cancel out.
            changes[i] = values.tolist()
        moved = evidence.experiment(trial, changes)
        if moved is None or not same(moved.outcome.value, trial.outcome.value, EXACT):
            return True
    return False
