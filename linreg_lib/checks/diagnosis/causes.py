"""Find the cause of a wrong function, trying the surest evidence first, and show it at work."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ...support.inputs import BlownUpError
from ..evidence import Evidence, Trial
from ..exercise import Cause, Mistake
from ..values import flat, is_numeric, plain, show, typed
from ..wording import code_listing, count, listing
from . import dependence, exceptions, shapes
from .any_exercise import general_slips
from .lookalikes import Formulas

Clue: TypeAlias = Callable[[Evidence], Cause | None]

UNKNOWN = Cause(
    None,
    "The check cannot tell what went wrong. Work this small case by hand, and print each step "
    "of your function. Find the first number that differs.",
)


def diagnose(
    evidence: Evidence,
    mistakes: Sequence[Mistake],
    factors: Sequence[Mistake],
    clues: Sequence[Clue],
) -> Cause:
    """Return the cause that the evidence shows, or a description with no name if it shows none."""
    changed = _changed_arguments(evidence)
    # Changing an argument can by itself fail a harder call, such as one on whole numbers.
    if changed and all(trial.probe.weakness for trial in evidence.failures):
        return changed
    # A wrong formula may overflow on the longer calls. The shorter ones still show what it is.
    sound = [t for t in evidence.trials if t.finite or not _overflowed(t)]
    if len(sound) >= 3 and not all(trial.right for trial in sound):
        evidence.trials = sound
    cause = _first_named(
        evidence,
        [
            exceptions.signature,
            exceptions.failure,
            shapes.not_numbers,
            dependence.memory,
            _convention,
        ],
    )
    if cause is None and all(is_numeric(trial.wanted) for trial in evidence.trials):
        # A result that never changes matches some general slip by chance, and shows none.
        varies = len({repr(trial.outcome.value) for trial in evidence.trials}) > 1
        slips = general_slips(evidence) if varies else ()
        formulas = Formulas(evidence, [*mistakes, *slips], factors)
        cause = _first_named(
            evidence,
            [
                lambda _: formulas.one_mistake(),
                *clues,
                lambda _: formulas.mistake_and_factor(),
                dependence.ignored_arguments,
                dependence.ignored_examples,
                shapes.wrong_shape,
                _not_finite,
                _weakness,
                _sizes_that_fail,
                _where_it_is_off,
            ],
        )
    cause = cause or _known_text(evidence, mistakes) or UNKNOWN
    if cause.name:
        return cause.also(changed)
    if not changed and (outside := evidence.trials[0].outcome.outside):
        note = f"Your function reads {code_listing(outside)} from outside itself: is that meant?"
        return Cause(None, f"{cause.reason} {note}")
    return changed or cause


def _first_named(evidence: Evidence, clues: Sequence[Clue]) -> Cause | None:
    """Return the first cause that a clue names, or else the first description."""
    description = None
    for clue in clues:
        cause = clue(evidence)
        if cause and cause.name:
            return cause
        description = description or cause
    return description


def _overflowed(trial: Trial) -> bool:
    outcome = trial.outcome
    return outcome.error in (BlownUpError.__name__, "OverflowError") or is_numeric(outcome.value)


def _changed_arguments(evidence: Evidence) -> Cause | None:
    changed = {i for trial in evidence.trials for i in trial.outcome.changed}
    names = [name for i, name in enumerate(evidence.names) if i in changed]
    if not names:
        return None
    return Cause(
        "changes_argument",
        f"Your function changes the {code_listing(names)} that it was given, so whoever called it "
        "loses the original. `-=`, `*=`, `.sort()` and assigning to an element all alter an array "
        "in place, and `=` makes no copy. Build a new array, or work on a `.copy()`.",
    )


def _convention(evidence: Evidence) -> Cause | None:
    if "average" not in getattr(evidence.reference, "keywords", {}):
        return None
    for trial in evidence.trials:
        other = evidence.reference(*trial.inputs, average=not evidence.average)
        if not evidence.close(trial.got, flat(plain(other))):
            return None
    if evidence.average:
        return Cause(
            "other_convention",
            "You sum over the examples and do not divide by m. That is right for the lecture's "
            "sum cost, ½ Σ (h − y)², which has the same best line, but this exercise uses the cost "
            "that averages. To check against the lecture's, add `average=False` to `lr.check`.",
        )
    return Cause(
        "other_convention",
        "You divide by m. That is right for the course's usual cost, but `average=False` asks for "
        "the lecture's, which only sums over the examples.",
    )


def _known_text(evidence: Evidence, mistakes: Sequence[Mistake]) -> Cause | None:
    """Match the mistakes of an exercise whose right results are not numbers."""
    for name, gives, reason in () if is_numeric(evidence.trials[0].wanted) else mistakes:
        mistaken = replace(evidence, reference=gives)
        if all(evidence.same(t.outcome.value, mistaken.expect(t.args)) for t in evidence.trials):
            return Cause(name, reason)
    return None


def _not_finite(evidence: Evidence) -> Cause | None:
    if evidence.shown.finite:
        return None
    return Cause(
        "not_finite",
        "Your result holds nan, which means “not a number”, or inf, which means infinity.",
    )


def _weakness(evidence: Evidence) -> Cause | None:
    """Say what the failures share, if the variations that fail are all of one kind."""
    kinds = {trial.probe.weakness for trial in evidence.failures} - {None}
    return kinds.pop() if len(kinds) == 1 else None


def _sizes_that_fail(evidence: Evidence) -> Cause | None:
    """Notice an array, other than the data, whose length alone decides whether a call is right."""
    for i, name in enumerate(evidence.names):
        if i in evidence.per_example:
            continue
        passing = {np.size(trial.args[i]) for trial in evidence.trials if trial.right}
        failing = {np.size(trial.args[i]) for trial in evidence.failures}
        if passing and max(passing) < min(failing):
            most = count(max(passing), "value")
            reason = f"Your function is right when `{name}` has {most}, but not when it has more."
            return Cause(None, reason)
    return None


def _where_it_is_off(evidence: Evidence) -> Cause | None:
    """Say which part is wrong, or that the result is nearly right. Neither is a cause."""
    trials = evidence.trials
    if not evidence.well_formed():
        return None
    wrong = [evidence.parts[i] for i in evidence.wrong_parts()]
    right = [part for part in evidence.parts if part not in wrong]
    if right and wrong:
        return Cause(None, f"You have {listing(right)} right. The fault is in {listing(wrong)}.")
    if all(np.allclose(t.got, flat(t.wanted), 0.01, 0.01) for t in trials):
        return Cause(None, "Your result is near the right one, but it is not near enough.")
    return None


def example(name: str, evidence: Evidence) -> str:
    """Return a small call that goes wrong, with what it should give and what it gave."""
    trial = evidence.shown
    outcome = trial.outcome
    args = [f"{label}={typed(arg)}" for label, arg in zip(evidence.names, trial.args, strict=True)]
    lines = [f"{name}({', '.join(args)})"]
    if len(lines[0]) > 76:
        lines = [f"{name}(", *(f"    {arg}," for arg in args), ")"]
    if trial.right:
        changed = [label for i, label in enumerate(evidence.names) if i in outcome.changed]
        lines.append(f"gives the right result, but leaves {listing(changed)} changed")
    elif not outcome.returned:
        lines.append(exceptions.headline(outcome))
        if outcome.line:
            lines.append(f"at your line: {outcome.line}")
    else:
        lines += [f"should give: {show(trial.wanted)}", f"yours gives: {show(outcome.value)}"]
    return "\n".join(lines)
