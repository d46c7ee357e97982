"""Find the simplest wrong formula that gives the learner's numbers on every call.

A formula is the reference or a mistaken version of it. It may match as it stands, or once it is
multiplied by a factor that depends only on m, which may differ from part to part of the result.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ...support.inputs import Array
from ..calling import arguments
from ..evidence import Evidence, Trial
from ..exercise import Cause, Mistake
from ..values import flat, plain
from .ratios import Rows, explain_ratio

Formula = Callable[[Trial], Array]


def compose(formula: Callable[..., Any], **steps: Sequence[Mistake]) -> list[Mistake]:
    """Return `formula` with each one of its steps done in a mistaken way.

    Each step is a keyword parameter of the formula, whose default is the right way to do it.
    """
    return [
        Mistake(name, partial(formula, **{step: gives}), reason)
        for step, mistakes in steps.items()
        for name, gives, reason in mistakes
    ]


def fraction(
    formula: Callable[..., Any], tops: Sequence[Mistake], bottoms: Sequence[Mistake]
) -> list[Mistake]:
    """Return `formula` with a mistake in its `top`, in its `bottom`, or the same one in both."""
    return compose(formula, top=tops, bottom=bottoms) + [
        top._replace(gives=partial(formula, top=top.gives, bottom=bottom.gives))
        for top, bottom in product(tops, bottoms)
        if top.name == bottom.name
    ]


def best_formula(
    evidence: Evidence, mistakes: Sequence[Mistake], factors: Sequence[Mistake] = ()
) -> Cause | None:
    """Return the explanation that needs the fewest mistakes, if there is one."""
    formulas = Formulas(evidence, mistakes, factors)
    return formulas.one_mistake() or formulas.mistake_and_factor()


class Formulas:
    """Tests of formulas against the learner's results. Most fail on the first call tried."""

    def __init__(
        self, evidence: Evidence, mistakes: Sequence[Mistake], factors: Sequence[Mistake]
    ) -> None:
        self.evidence, self.trials = evidence, evidence.trials
        self.mistakes = mistakes
        # An exercise's factors and formulas are written for the cost that averages.
        self.factors = factors if evidence.average else ()
        self.convention = {} if evidence.average else {"average": False}
        self.failures_first = sorted(self.trials, key=lambda trial: trial.right)
        self.parts = evidence.parts if evidence.well_formed() else ()
        self.scalable = all(t.finite and not isinstance(t.wanted, bool) for t in self.trials)
        self.values: dict[tuple[int, Trial], Array] = {}

    def one_mistake(self) -> Cause | None:
        """Return a single mistake that accounts for all that is wrong."""
        if self._agrees(_truth):  # only the shape is wrong
            return None
        for mistake in self.mistakes:
            if self._agrees(partial(self._value, mistake)):
                return Cause(mistake.name, mistake.reason)
        return self._factor(_truth, self.factors)

    def mistake_and_factor(self) -> Cause | None:
        """Return a mistake that accounts for the results once it is scaled.

        Only the exercise's own factors count. With any other, the match may well be chance.
        """
        listed = {factor.name for factor in self.factors}
        for mistake in self.mistakes if listed and not self._agrees(_truth) else ():
            factor = self._factor(partial(self._value, mistake), self.factors)
            if factor and set(factor.names) <= listed:
                return Cause(mistake.name, mistake.reason).also(factor)
        return None

    def _rows(self, formula: Formula, part: int | None) -> Rows:
        for trial in self.failures_first:
            value = formula(trial)
            if part is None or value.size != trial.got.size:
                yield trial.m, trial.got, value
            else:
                span = _span(trial, part)
                yield trial.m, trial.got[span], value[span]

    def _agrees(self, formula: Formula, part: int | None = None) -> bool:
        return all(self.evidence.close(got, value) for _, got, value in self._rows(formula, part))

    def _factor(self, formula: Formula, factors: Sequence[Mistake]) -> Cause | None:
        """Explain results that are a multiple of a formula: as a whole, or else in every part."""
        if not self.scalable:
            return None
        explain = partial(explain_ratio, close=self.evidence.close, factors=factors)
        if cause := explain(self._rows(formula, None), f"Your {self.evidence.subject}"):
            return cause
        for i, part in enumerate(self.parts):
            if not self._agrees(formula, i):
                if not (found := explain(self._rows(formula, i), "It")):
                    return None
                found = found._replace(reason=f"Look at {part}. {found.reason}")
                cause = cause.also(found) if cause else found
        return cause

    def _value(self, mistake: Mistake, trial: Trial) -> Array:
        key = id(mistake), trial
        if key not in self.values:
            try:
                value = mistake.gives(*arguments(trial.args), **self.convention)
                self.values[key] = flat(plain(value))
            except (ArithmeticError, LookupError, TypeError, ValueError):
                self.values[key] = np.zeros(trial.got.size + 1)  # which matches nothing
        return self.values[key]


def _truth(trial: Trial) -> Array:
    return flat(trial.wanted)


def _span(trial: Trial, part: int) -> slice:
    """Return where one part of the result lies among its numbers."""
    return slice(flat(trial.wanted[:part]).size, flat(trial.wanted[: part + 1]).size)
