"""Find out what a result depends on, by changing one thing at a time."""

import numpy as np

from ..evidence import Evidence, Trial
from ..exercise import Cause
from ..values import Plain, is_numeric, same
from ..wording import code_listing, count

EXACT = 1e-11
"""Results that differ by less than this have not changed."""


def memory(evidence: Evidence) -> Cause | None:
    """Notice that the same call gives a different result the second time."""
    trial = evidence.failures[0]
    again = evidence.experiment(trial, {})
    if again is None or evidence.same(again.outcome.value, trial.outcome.value):
        return None
    return Cause(
        "not_repeatable",
        "The same call gives a different result each time. Either your function keeps something "
        "from one call to the next, such as a total or a list made outside it, or it uses random "
        "numbers or unfilled places of an `np.empty` array.",
    )


def ignored_arguments(evidence: Evidence) -> Cause | None:
    """Notice an argument, or one entry of it, that makes no difference to the result."""
    trials = evidence.trials
    outcome = trials[0].outcome
    if not outcome.outside and all(t.outcome.value == outcome.value for t in trials):
        return _constant(trials[0])
    pairs = zip(evidence.names, outcome.parameters, strict=False)
    ignored = [name for name, theirs in pairs if theirs in outcome.unused]
    # A small change rarely shows in a yes or no.
    if not ignored and not isinstance(trials[0].wanted, bool):
        ignored = [name for i in range(len(evidence.names)) for name in _ignored(evidence, i)]
    if not ignored:
        return None
    reason = f"Your result stays the same when {code_listing(ignored, 'or')} changes."
    if outcome.outside:
        return Cause(
            "outside_variable",
            f"{reason} The function reads {code_listing(outcome.outside)} from the notebook. Use "
            "its parameters, so that it works on whatever it is given.",
        )
    return Cause(
        "ignores_argument",
        f"{reason} See whether you leave it out, overwrite it, or have typed a number in its "
        "place.",
    )


def _constant(trial: Trial) -> Cause:
    if not trial.got.size:
        return Cause(
            "empty",
            "Your result is empty: nothing is ever put into it. Note that `np.append` returns a "
            "new array, and leaves the old one as it was.",
        )
    if isinstance(trial.wanted, bool) or trial.got.any():
        return Cause(
            "constant",
            "Your function returns the same thing whatever it is given. The result must be worked "
            "out from the parameters.",
        )
    return Cause(
        "always_zero",
        "Your result is always zero. Look for a total that is never added to or is set back to "
        "zero, a value subtracted from itself, or `//`, which rounds a fraction down to 0.",
    )


def _ignored(evidence: Evidence, i: int) -> list[str]:
    name, first = evidence.names[i], evidence.trials[0].args[i]
    if isinstance(first, bool) or not is_numeric(first):
        return []

    def unmoved(only: int | None) -> bool:
        # One move is up and one down, so that a value held at a limit is not thought ignored.
        return len(evidence.trials) > 2 and all(
            _unmoved(trial, evidence.experiment(trial, {i: _moved(trial.args[i], by, only)}))
            for trial, by in zip(evidence.trials[1:], (1.37, -0.03), strict=False)
        )

    if unmoved(None):
        return [name]
    if i in evidence.per_example or not isinstance(first, list) or len(first) > 3:
        return []
    return [f"{name}[{j}]" for j in range(len(first)) if unmoved(j)]


def ignored_examples(evidence: Evidence) -> Cause | None:
    """Notice examples that make no difference to the result, or to one part of it."""
    failures = sorted(evidence.failures, key=lambda trial: trial.m < 5)[:2]
    if not evidence.per_example or isinstance(failures[0].wanted, bool):
        return None
    runs = {
        trial: [
            evidence.experiment(
                trial, {i: _moved(trial.args[i], by + i, j) for i in evidence.per_example}
            )
            for j in range(trial.m)
        ]
        for trial, by in zip(failures, (9, -11), strict=False)
    }
    for part, subject in evidence.views():
        causes = {
            _which_examples([not _unmoved(trial, other, part) for other in others], subject)
            for trial, others in runs.items()
        }
        if len(causes) == 1 and None not in causes:
            return causes.pop()
    return None


def _which_examples(used: list[bool], subject: str) -> Cause | None:
    n, m = sum(used), len(used)
    if n in (0, m):
        return None
    if n == 1 and used[0]:
        return Cause(
            "first_example_only",
            f"Only the first example affects {subject}. A `return` indented inside the loop ends "
            "the function on the first pass; an index that stays at 0 has the same effect.",
        )
    if n == 1 and used[-1]:
        return Cause(
            "last_example_only",
            f"Only the last example affects {subject}. Each pass of the loop may be replacing "
            "what the one before found instead of adding to it, or the line that should collect "
            "the values may sit outside the loop.",
        )
    if all(used[1:-1]):
        ends = [end for end, i in (("first", 0), ("last", -1)) if not used[i]]
        return Cause(
            f"skips_{'_and_'.join(ends)}_example",
            f"Changing the {' or '.join(ends)} example does not change {subject}. Check the limits "
            "of your loop or slice: positions start at 0, and `range` already stops one short.",
        )
    if all(used[:n]):
        which = f"the first {count(n, 'example')}"
    elif used == [j % 2 != used[0] for j in range(m)]:
        which = "every other example"
    else:
        return None
    return Cause(
        "some_examples_only",
        f"Only {which} can change {subject}. Every example should count, however many there are: "
        "check what your loop or your indices run over.",
    )


def _moved(value: Plain, by: float, only: int | None = None) -> Plain:
    """Return a different value. In a list, each entry moves by its own amount, or only one does."""
    if isinstance(value, list):
        return [
            (np.add(item, 0.1) * by * (1 + j / 3)).tolist() if only in (None, j) else item
            for j, item in enumerate(value)
        ]
    return value + 2 if isinstance(value, int) else value * abs(by) or 1.0


def _unmoved(trial: Trial, other: Trial | None, part: int | None = None) -> bool:
    """Return whether a change that moves the right result leaves the learner's just as it was."""
    if other is None or not other.finite or other.got.size != trial.got.size:
        return False
    (got, wanted), (got_now, wanted_now) = trial.view(part), other.view(part)
    return same(got_now, got, EXACT) and not same(wanted_now, wanted, 1e-7)
