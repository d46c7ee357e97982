"""Find out what a result depends on, by changing one thing at a time."""

from .evidence import Evidence, Trial
from .exercise import Cause
from .values import Plain, is_numeric, same
from .wording import code_listing, count, ordinal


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
    constant = all(t.outcome.value == outcome.value for t in trials)
    if not all(trial.finite for trial in trials):
        return None
    if constant and not outcome.outside:
        return _constant(trials[0])
    if isinstance(trials[0].wanted, bool):  # a small change rarely shows in a yes or no
        pairs = zip(evidence.names, outcome.parameters, strict=False)
        ignored = [name for name, theirs in pairs if theirs in outcome.unused]
    else:
        ignored = [name for i in range(len(evidence.names)) for name in _ignored(evidence, i)]
    if not ignored:
        return None
    reason = f"Your result does not change when {code_listing(ignored, 'or')} changes, and it should."
    if outcome.outside:
        return Cause(
            "outside_variable",
            f"{reason} The function reads {code_listing(outcome.outside)} from the notebook. Use "
            "its parameters, so that it works on whatever it is given.",
        )
    return Cause(
        "ignores_argument",
        f"{reason} See whether you leave it out, overwrite it, or have typed a number in its place.",
    )


def _constant(trial: Trial) -> Cause:
    if isinstance(trial.wanted, bool) or trial.got.any() or not trial.got.size:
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
    name, trials = evidence.names[i], evidence.trials[1:3]
    first = evidence.trials[0].args[i]
    if not trials or isinstance(first, bool) or not is_numeric(first):
        return []
    if all(_unmoved(evidence, trial, {i: _moved(trial.args[i])}) for trial in trials):
        return [name]
    if i in evidence.per_example or not isinstance(first, list) or len(first) > 3:
        return []
    return [
        f"{name}[{j}]"
        for j in range(len(first))
        if all(_unmoved(evidence, trial, {i: _moved(trial.args[i], j)}) for trial in trials)
    ]


def ignored_examples(evidence: Evidence) -> Cause | None:
    """Notice examples that make no difference to the result."""
    trial = next((t for t in evidence.failures if t.m >= 5 and t.finite), None)
    if trial is None:
        return None
    m = trial.m
    used = [
        j
        for j in range(m)
        if not _unmoved(evidence, trial, {i: _moved(trial.args[i], j) for i in evidence.per_example})
    ]
    if len(used) in (0, m):
        return None
    if used == [0]:
        return Cause(
            "first_example_only",
            "Only the first example affects your result. A `return` indented inside the loop "
            "ends the function on the first pass; an index that stays at 0 has the same effect.",
        )
    if used == [m - 1]:
        return Cause(
            "last_example_only",
            "Only the last example affects your result. Each pass of the loop may be replacing "
            "what the one before found instead of adding to it, or the line that should collect "
            "the values may sit outside the loop.",
        )
    if len(used) == m - 1 and (0 not in used or m - 1 not in used):
        end = "last" if 0 in used else "first"
        return Cause(
            f"skips_{end}_example",
            f"The {end} example has no effect on your result. Check the limits of your loop or "
            "slice: positions start at 0, and `range` already stops one short of its end.",
        )
    if used == list(range(len(used))):
        which = f"the first {count(len(used), 'example')}"
    else:
        which = f"{count(len(used), 'example')} of {m} (not the {ordinal(min({*range(m)} - {*used}))})"
    return Cause(
        "some_examples_only",
        f"Your result depends on only {which}. Every example should count, however many there "
        "are: check what your loop or your indices run over.",
    )


def _moved(value: Plain, only: int | None = None) -> Plain:
    """Return a different value. In a list, each entry moves by its own amount, or only one does."""
    if isinstance(value, list):
        return [
            _moved(item * (2 + j) if only is None else item * 9) if only in (None, j) else item
            for j, item in enumerate(value)
        ]
    return value + 2 if isinstance(value, int) else value * 1.37 or 1.37


def _unmoved(evidence: Evidence, trial: Trial, changes: dict[int, Plain]) -> bool:
    """Return whether a change that moves the right result leaves the learner's just as it was."""
    other = evidence.experiment(trial, changes)
    return (
        other is not None
        and not evidence.same(other.wanted, trial.wanted)
        and same(other.outcome.value, trial.outcome.value, 1e-11)
    )
