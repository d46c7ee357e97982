"""The calls made to a learner's function, and the means to make more."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..support.inputs import Array
from .calling import Caller, Outcome, arguments
from .exercise import Cause
from .guard import MANY_LINES
from .values import Plain, close, flat, is_numeric, layout, plain, same


@dataclass(frozen=True, eq=False)
class Probe:
    """A call to make: its arguments, its number of examples and the right value."""

    args: list[Plain]
    m: int
    wanted: Plain
    weakness: Cause | None = None  # for a variation, what it means to fail only on its like
    is_fair: Callable[[], bool] = lambda: True
    may_raise: bool = False  # whether only a wrong value counts against an answer


@dataclass(frozen=True, eq=False)
class Trial:
    """A call that was made, and what happened."""

    probe: Probe
    outcome: Outcome
    right: bool

    @property
    def args(self) -> list[Plain]:
        return self.probe.args

    @property
    def m(self) -> int:
        return self.probe.m

    @property
    def wanted(self) -> Plain:
        return self.probe.wanted

    @cached_property
    def inputs(self) -> list[Any]:
        """The arguments, with arrays for lists."""
        return arguments(self.args)

    @cached_property
    def got(self) -> Array:
        """The learner's numbers in one row."""
        return flat(self.outcome.value)

    @property
    def well_formed(self) -> bool:
        """Whether the result has the right layout, whatever its values are."""
        return bool(layout(self.outcome.value) == layout(self.wanted))

    @property
    def lacks_numbers(self) -> bool:
        """Whether the result is None, or holds something else where numbers are wanted."""
        value = self.outcome.value
        return value is None or (is_numeric(self.wanted) and not is_numeric(value))

    @cached_property
    def finite(self) -> bool:
        """Whether the call returned ordinary numbers and nothing else."""
        return is_numeric(self.outcome.value) and bool(np.isfinite(self.got).all())


@dataclass
class Evidence:
    """What is known about one answer to one exercise."""

    names: list[str]  # of the parameters
    per_example: list[int]  # the positions of those that hold one value for each example
    parts: Sequence[str]  # the names of the things returned, if there are several
    reference: Callable[..., Any]
    tolerance: float
    average: bool
    caller: Caller = Outcome
    trials: list[Trial] = field(default_factory=list)
    subject: str = "result"
    worn_out: bool = False
    probes: Callable[[], Sequence[Probe]] = tuple  # every call that a right answer must pass

    @property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.right]

    @property
    def faulty(self) -> list[Trial]:
        """The calls that failed or, if none did, those that changed an argument."""
        return self.failures or [trial for trial in self.trials if trial.outcome.changed]

    @property
    def shown(self) -> Trial:
        """The call that the learner sees: the smallest of those that go wrong in the worst way.

        A reason that describes one call must describe this one.
        """
        return max(self.faulty, key=_worth_showing)

    def expect(self, args: Sequence[Plain]) -> Plain:
        """Return the right value, or None if the exercise has none for these arguments."""
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                return plain(self.reference(*arguments(args)))
        except Exception:
            return None

    def probe(self, args: list[Plain], wanted: Plain) -> Probe:
        return Probe(args, len(args[self.per_example[0]]) if self.per_example else 1, wanted)

    def run(self, probe: Probe) -> Trial:
        """Call the learner's function, and compare."""
        outcome = self.caller(probe.args)
        self.worn_out |= outcome.timed_out or outcome.lines > MANY_LINES
        return Trial(probe, outcome, outcome.returned and self.same(outcome.value, probe.wanted))

    def accepts(self, probe: Probe, value: Plain) -> bool:
        """Return whether a value will do. It is None if the call raised an error."""
        if value is None and probe.may_raise:
            return True
        tolerance = self.tolerance
        # A right method by nudging has a larger relative error where the result is small.
        if probe.weakness and is_numeric(probe.wanted) and np.all(np.abs(flat(probe.wanted)) < 0.5):
            tolerance *= 5
        return same(value, probe.wanted, tolerance) or not probe.is_fair()

    def experiment(self, trial: Trial, changes: dict[int, Plain]) -> Trial | None:
        """Repeat a call with some arguments changed, unless it is unfair or would take long."""
        args = [changes.get(i, arg) for i, arg in enumerate(trial.args)]
        wanted = None if self.worn_out else self.expect(args)
        return None if wanted is None else self.run(self.probe(args, wanted))

    def same(self, got: Plain, wanted: Plain) -> bool:
        return same(got, wanted, self.tolerance)

    def close(self, got: Array, wanted: Array) -> bool:
        return close(got, wanted, self.tolerance)

    def well_formed(self) -> bool:
        """Return whether every result has the right layout."""
        return all(trial.well_formed for trial in self.trials)

    def wrong_parts(self) -> list[int]:
        """Return the positions of the parts that are ever wrong, if the parts can be told apart."""
        wrong = []
        for i in range(len(self.parts) if self.well_formed() else 0):
            if not all(self.same(t.outcome.value[i], t.wanted[i]) for t in self.trials):
                wrong.append(i)
        return wrong

    def about(
        self,
        subject: str,
        reference: Callable[..., Any],
        calls: Sequence[tuple[list[Plain], int, Any]],
        parts: Sequence[str] = (),
    ) -> "Evidence":
        """Return evidence about a quantity inside the answer, from its (arguments, m, value)s."""
        trials = []
        for args, m, value in calls:
            wanted, outcome = plain(reference(*arguments(args))), Outcome(value)
            trials.append(Trial(Probe(args, m, wanted), outcome, self.same(outcome.value, wanted)))
        return replace(self, subject=subject, reference=reference, trials=trials, parts=parts)


def _worth_showing(trial: Trial) -> tuple[int, ...]:
    """Rank a call by its faults, in the order in which they are diagnosed, and then by its size."""
    return (
        not trial.outcome.returned,
        trial.lacks_numbers,
        not trial.well_formed,
        not trial.finite,
        -trial.m,  # Among equals, the call with the fewest examples is easiest to work by hand.
    )
