"""Exercises whose answer is a function, judged by what it does."""

import inspect
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np

from .answer import Answer, Example
from .calling import OUR_FAULT, Caller, Outcome, arguments
from .diagnosis.causes import UNKNOWN, Clue, diagnose, example
from .diagnosis.exceptions import unwritten
from .evidence import Evidence, Probe
from .exercise import Exercise, Mistake, Terms
from .registry import exercises
from .repair.pointer import SEARCH_FAULTS
from .repair.search import faulty_line
from .result import Result
from .values import DOTS, Plain, leaves, plain, show
from .variations import Variations

SIZES = (3, 4, 5, 7, 12)
"""The number of examples in each call. A function that only says yes or no gets three rounds."""
LARGE = 35

# After one of these, another call would only repeat the wait or the damage.
FINAL_ERRORS = (OUR_FAULT, "NotAFunction", "KeyboardInterrupt", "MemoryError", "RecursionError")
NOT_ON_A_LINE = ("signature", "interrupted", "memory", "recursion", "input", "exit")

FOUND = "Look at the marked part of your function."


@dataclass(frozen=True, eq=False)
class Function(Exercise):
    """An answer must agree with `reference` on `inputs(rng, m)` and on the fixed `cases`.

    `mistakes` are wrong versions of the reference. `factors` are functions of m, for answers that
    are a multiple of the right one. `clues` reason about the evidence in ways of their own. Unless
    `vary` is false, an answer must also agree on harder variations of the inputs. With None for
    `inputs`, only the `cases` are tried, and `vary` must be false.
    """

    reference: Callable[..., Any]
    inputs: Callable[[np.random.Generator, int], Sequence[Any]] | None
    _: KW_ONLY
    cases: Sequence[Sequence[Any]] = ()
    parts: Sequence[str] = ()
    tolerance: float = 1e-4
    forbidden: Sequence[str] | None = None
    mistakes: Sequence[Mistake] = ()
    factors: Sequence[Mistake] = ()
    clues: Sequence[Clue] = ()
    vary: bool = True

    def _judge(self, answer: Answer, terms: Terms, helper: str = "") -> Result:
        """Judge the answer, or the learner's function called `helper`, from calls to it."""
        evidence = self._gather(partial(answer.call, name=helper), terms)
        outcomes = [trial.outcome for trial in evidence.trials]
        for outcome in outcomes:
            if outcome.error == OUR_FAULT:
                return self.not_attempted(
                    "The check itself failed, so your answer has not been judged. The fault is "
                    f"ours, not yours: please tell your teacher. ({outcome.detail})"
                )
        for verdict in (self._unanswered(outcomes[0]), self._delegated(outcomes)):
            if verdict is not None:
                return verdict
        if not evidence.failures and not any(outcome.changed for outcome in outcomes):
            return self.right()
        if not terms.explain:
            return self.wrong(None, "")
        sound = []
        if evidence.failures and not helper:
            for name in reversed(evidence.failures[0].outcome.helpers):  # the innermost first
                if (verdict := self._blame(name, answer, terms)) is not None:
                    if not verdict.passed:
                        return verdict
                    sound.append(name)
        with np.errstate(all="ignore"):
            cause = diagnose(evidence, self.mistakes, self.factors, self.clues)
            shown = evidence.shown
            answer.example = Example(self, helper, shown.args, shown.outcome)
            called = helper or shown.outcome.name or self.name
            result = self.wrong_because(cause, example(called, evidence))
            if not (terms.grading and cause.name) and cause.name not in NOT_ON_A_LINE:
                with suppress(*SEARCH_FAULTS):
                    if pointer := faulty_line(answer, helper, evidence, sound):
                        reason = result.reason.replace(UNKNOWN.reason, FOUND)
                        return pointer.added_to(replace(result, reason=reason))
        raised = [outcome.line for outcome in outcomes if outcome.error and outcome.line]
        return replace(result, line=raised[0]) if raised else result

    def first_call(self) -> dict[str, Plain]:
        """Return the arguments of the first and smallest call, by their names."""
        blank, (probe, *_) = self._plan(0, True)
        return dict(zip(blank.names, probe.args, strict=True))

    def _gather(self, caller: Caller, terms: Terms) -> Evidence:
        blank, tame = self._plan(terms.seed, terms.average)
        evidence = replace(blank, caller=caller, trials=[])
        # The tame calls show a mistake best, so the others are made only if they seem to show none.
        if _try(evidence, tame, terms) and all(t.right for t in evidence.trials[: len(SIZES)]):
            _try(evidence, evidence.probes()[len(tame) :], terms)
        return evidence

    @lru_cache(maxsize=64)  # noqa: B019 (exercises last as long as the process)
    def _plan(self, seed: int, average: bool) -> tuple[Evidence, list[Probe]]:
        """Return evidence with no calls made yet, and the exercise's own calls."""
        rng = np.random.default_rng(seed)
        cases = [plain(args) for args in self.cases]
        calls = [self._inputs(rng, m) for m in SIZES] if self.inputs else []
        first = [*calls, *cases][0]
        per_example = []
        for i, column in enumerate(zip(*calls, strict=True)):
            lengths = tuple(len(arg) for arg in column if isinstance(arg, list))
            if lengths == SIZES:
                per_example.append(i)
        if calls and isinstance(plain(self.reference(*arguments(first))), bool | str):
            calls += [self._inputs(rng, m) for m in SIZES * 2]
        parameters = inspect.signature(self.reference).parameters
        convention = {"average": average} if "average" in [*parameters][len(first) :] else {}
        evidence = Evidence(
            names=list(parameters)[: len(first)],
            per_example=per_example,
            parts=self.parts,
            reference=partial(self.reference, **convention),
            tolerance=self.tolerance,
            average=convention.get("average", True),
        )
        tame = [
            evidence.probe(args, plain(evidence.reference(*arguments(args))))
            for args in (*calls, *cases)
        ]

        @cache
        def probes() -> list[Probe]:
            if not self.vary:
                return tame
            with suppress(ValueError, LookupError):  # it may have too few values to choose from
                calls.append(self._inputs(rng, LARGE))
            return [*tame, *Variations(evidence, calls, self.cases)]

        evidence.probes = probes
        return evidence, tame

    def _inputs(self, rng: np.random.Generator, m: int) -> list[Plain]:
        assert self.inputs
        return [plain(arg) for arg in self.inputs(rng, m)]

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
                f"This exercise asks for a function, and you gave {show(outcome.value)}. "
                "Give the check the function's name with no brackets after it. If you have since "
                "used that name for a value, run the cell that defines the function again.",
            )
        return None

    def _delegated(self, outcomes: list[Outcome]) -> Result | None:
        for name in (self.name,) if self.forbidden is None else self.forbidden:
            if any(name in outcome.library for outcome in outcomes):
                return self.wrong(
                    "delegated",
                    f"This calls the library's own `lr.{name}`. The exercise is to "
                    "write the calculation yourself.",
                )
        return None

    def _blame(self, name: str, answer: Answer, terms: Terms) -> Result | None:
        """Return a verdict if `name` is another exercise: on the learner's answer to that."""
        helper = exercises().get(name)
        if helper is self or not isinstance(helper, Function):
            return None
        if name in (answer.ask(["value", "marked_later"]) or ()):  # the teacher has changed it
            return None
        result = helper._judge(answer, terms, name)
        if result.passed:
            return result
        if not result.attempted:
            answer.example = None
            return self.wrong_because(unwritten(name))
        # With other parameters, it is a function of the learner's own that shares the name.
        shown = answer.example
        if not shown or shown.helper != name or shown.outcome.parameters != [*helper.first_call()]:
            return None
        reason = (
            f"This calls your `{name}`, which does not pass its own check, so start there. "
            f"In `{name}`: {result.reason}"
        )
        return replace(result, name=self.name, mistake="earlier_exercise", reason=reason)


def _try(evidence: Evidence, probes: Sequence[Probe], terms: Terms) -> bool:
    """Make some calls, and return whether it is worth making more."""
    for probe in probes:
        trial = evidence.run(probe)
        if trial.right or not probe.weakness or not evidence.accepts(probe, trial.outcome.value):
            evidence.trials.append(trial)
        enough = (3 if evidence.worn_out else math.inf) if terms.explain else 1
        outcome = trial.outcome
        if outcome.timed_out or outcome.error in FINAL_ERRORS or len(evidence.failures) >= enough:
            return False
    return True
