"""Exercises whose answer is a function, judged by what it does."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from .answer import Answer
from .calling import Caller, Outcome, arguments
from .diagnosis.causes import Clue, diagnose, example
from .diagnosis.exceptions import unwritten
from .evidence import Evidence
from .exercise import Exercise, Mistake, Terms
from .registry import exercises
from .result import Result
from .values import DOTS, leaves, plain, show

SIZES = (3, 4, 5, 7, 12)
"""The number of examples in each call. A function that only says yes or no gets five rounds."""

# After one of these, another call would only repeat the wait or the damage.
FINAL_ERRORS = ("NotAFunction", "KeyboardInterrupt", "MemoryError", "RecursionError")


@dataclass(frozen=True, eq=False)
class Function(Exercise):
    """An answer must agree with `reference` on `inputs(rng, m)` and on the fixed `cases`.

    `mistakes` are wrong versions of the reference. `factors` are functions of m, for answers that
    are a multiple of the right one. `clues` reason about the evidence in ways of their own.
    """

    reference: Callable[..., Any]
    inputs: Callable[[np.random.Generator, int], Sequence[Any]]
    _: KW_ONLY
    cases: Sequence[Sequence[Any]] = ()
    parts: Sequence[str] = ()
    tolerance: float = 1e-4
    forbidden: Sequence[str] | None = None
    mistakes: Sequence[Mistake] = ()
    factors: Sequence[Mistake] = ()
    clues: Sequence[Clue] = ()

    def _judge(self, answer: Answer, terms: Terms, helper: str = "") -> Result:
        """Judge the answer, or the learner's function called `helper`, from calls to it."""
        evidence = self._gather(partial(answer.call, name=helper), terms.seed, terms.average)
        outcomes = [trial.outcome for trial in evidence.trials]
        for verdict in (self._unanswered(outcomes[0]), self._delegated(outcomes)):
            if verdict is not None:
                return verdict
        if not evidence.failures and not any(outcome.changed for outcome in outcomes):
            return self.right()
        if evidence.failures and not helper:
            helpers = evidence.failures[0].outcome.helpers
            for name in reversed(helpers):  # a helper's own helper comes first
                if (verdict := self._blame(name, answer, terms)) is not None:
                    return verdict
        with np.errstate(all="ignore"):
            cause = diagnose(evidence, self.mistakes, self.factors, self.clues)
            return self.wrong(*cause, example(self.name, evidence, shrink=cause.name is None))

    def _gather(self, caller: Caller, seed: int, average: bool) -> Evidence:
        rng = np.random.default_rng(seed)
        probes = [self.inputs(rng, m) for m in SIZES]
        per_example = [
            i
            for i, column in enumerate(zip(*probes, strict=True))
            if [np.shape(arg) for arg in column] == [(m,) for m in SIZES]
        ]
        if isinstance(plain(self.reference(*arguments(plain(probes[0])))), bool | str):
            probes += [self.inputs(rng, m) for m in SIZES * 4]
        parameters = inspect.signature(self.reference).parameters
        evidence = Evidence(
            names=list(parameters)[: len(probes[0])],
            per_example=per_example,
            parts=self.parts,
            reference=partial(self.reference, average=average)
            if "average" in parameters
            else self.reference,
            tolerance=self.tolerance,
            average=average or "average" not in parameters,
            caller=caller,
            trials=[],
        )
        for args in (*probes, *self.cases):
            evidence.trials.append(evidence.run(args))
            outcome = evidence.trials[-1].outcome
            enough = evidence.worn_out and len(evidence.failures) >= 3
            if enough or outcome.timed_out or outcome.error in FINAL_ERRORS:
                break
        return evidence

    def _unanswered(self, outcome: Outcome) -> Result | None:
        if outcome.error == "NotImplementedError" and not outcome.inside:
            return self.not_attempted(
                "Delete the line `raise NotImplementedError`, put your code there, and run again."
            )
        if outcome.empty or DOTS in leaves(outcome.value):
            return self.not_attempted("Write the function, and run it again.")
        if outcome.error == "NotAFunction":
            return self.wrong(
                "not_a_function",
                f"This exercise asks for a function, and `{self.name}` is {show(outcome.value)}. "
                "Give the check the function's name with no brackets after it. If you have since "
                "used that name for a value, run the cell that defines the function again.",
            )
        return None

    def _delegated(self, outcomes: list[Outcome]) -> Result | None:
        for name in (self.name,) if self.forbidden is None else self.forbidden:
            if any(name in outcome.library for outcome in outcomes):
                return self.wrong(
                    "delegated",
                    f"This hands the work to the library's own `lr.{name}`. The exercise is to "
                    "write that calculation yourself.",
                )
        return None

    def _blame(self, name: str, answer: Answer, terms: Terms) -> Result | None:
        """Return a verdict if `name` is another exercise, and the learner's answer to it fails."""
        helper = exercises().get(name)
        if helper is self or not isinstance(helper, Function):
            return None
        result = helper._judge(answer, terms, name)
        # With other parameters, it is a function of the learner's own that shares the name.
        if result.passed or result.mistake in ("signature", "not_a_function", "delegated"):
            return None
        if not result.attempted:
            return self.wrong(*unwritten(name))
        reason = (
            f"This calls your `{name}`, which does not pass its own check, so start there. "
            f"In `{name}`: {result.reason}"
        )
        return replace(result, name=self.name, mistake="earlier_exercise", reason=reason)
