"""Audit the calls on which a function is marked: would a beginner's slip earn full marks?

1. Make each small slip in the teacher's solution, with the edits of the checker's line search.
2. Keep the slips that pass every call.
3. Look near those calls for one on which such a slip gives a wrong result.

A slip that is wrong on no call that we can find is taken to be another right answer.
"""

import ast
import difflib
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from textwrap import dedent
from typing import Any, NamedTuple

import numpy as np

from linreg_lib.checks import Answer, Exercise, Function, respond
from linreg_lib.checks.calling import arguments
from linreg_lib.checks.function import SIZES
from linreg_lib.checks.repair.edits import edits
from linreg_lib.checks.repair.rerun import FAILED, NUMPY, Program, copies, rerun
from linreg_lib.checks.repair.source import Source
from linreg_lib.checks.values import Plain, plain

from .calls import Call, NearCall, as_code, near_calls, numbers_in, value_of
from .functions import is_out_of_scope, negligible
from .kinds import ByExample, agrees
from .scheme import Scheme

MOST_LINES = 100_000
"""A call that runs more lines than this is too slow to repeat for every slip."""

MOST_WORK = 500_000
"""The lines that may be run on near calls, which take a second or two."""

COST_OF_A_CALL = 30
"""Starting an edited function takes about as long as running this many lines of it."""

MOST_TRIAL_VALUES = 6
"""How many of a call's own numbers, and of those that it works out, are tried as arguments."""

SEEDS = range(3)
"""Random inputs differ from student to student, so a slip must be caught with each of these."""


class Slip(NamedTuple):
    """The solution's functions, with an edit made in one of them."""

    texts: tuple[str, ...]
    place: int  # of the edited one
    is_at_boundary: bool  # it takes `<` for `<=`, or the like


class Catch(NamedTuple):
    """A near call, and the slips that are wrong on it."""

    call: Call
    slips: set[Slip]
    near: NearCall
    oddity: str  # such as `x < 0`, if it has a zero or a negative number and no example does


def audit(scheme: Scheme, exercise: Exercise, function: Callable[..., Any]) -> None:
    """Raise ValueError if a small slip in the solution would pass the exercise."""
    run, found = _Audit(scheme, exercise, function), []
    for slip, catch in run.gaps():
        right, wrong = _changed_lines(run.texts[slip.place], slip.texts[slip.place])
        lines = [
            f"  You wrote:     {right}",
            f"  The slip:      {wrong}",
            f"  Add the call:  {as_code(scheme.solution.variable, catch.call.args)}",
        ]
        tie = run.tie(catch.near) if slip.is_at_boundary else ""
        if condition := catch.oddity or tie:
            lines.append(f"  Or the line:   # out of scope: {condition}")
        found.append("\n".join(lines))
    if found:
        raise ValueError(
            "Each slip below would earn full marks. Add the call that catches it, between ### "
            "BEGIN HIDDEN TESTS and ### END HIDDEN TESTS. If your question is not about such "
            "inputs, add `# out of scope:` there instead, with a condition that describes them."
            + "".join(f"\n\n{gap}" for gap in found)
        )


def _changed_lines(text: str, edited: str) -> list[str]:
    """Return the lines in which two versions of a function differ: the old, and then the new."""
    tidy = ast.unparse(ast.parse(edited.replace(NUMPY, "np")))
    difference = list(difflib.ndiff(text.split("\n"), tidy.split("\n")))
    old, new = ([line[2:] for line in difference if line[0] == sign] for sign in "-+")
    if sorted(map(str.strip, old)) == sorted(map(str.strip, new)):  # lines have only moved
        old, new = text.split("\n"), tidy.split("\n")
    return [dedent("\n".join(lines)).replace("\n", "\n" + " " * 17) for lines in (old, new)]


@dataclass
class _Audit:
    scheme: Scheme
    exercise: Exercise
    function: Callable[..., Any]

    def __post_init__(self) -> None:
        self.program = Program(self.function)
        self.sources = self.program.sources()  # none if the code writes files or draws
        self.texts = [text for _, text in self.sources]
        self.names = list(inspect.signature(self.function).parameters)
        self.calls = [Call(args, value_of(self.function, args)) for args in self._marked_on()]
        self.negligible = negligible(self.calls)
        self.spent = 0

    def gaps(self) -> Iterator[tuple[Slip, Catch]]:
        """Yield calls that between them catch every slip that we can show to be wrong."""
        calls = self._quickest_first(self.calls)
        slips = list(self._slips()) if calls else []
        for call, work in calls:
            caught = self._caught(slips, call, work)
            slips = [slip for slip in slips if slip not in caught]
        # Once the teacher has added the calls that we offer, we look near those too. So do it now.
        while calls and slips:
            catches, offered = list(self._catches(slips, calls)), []
            for slip in list(slips):
                choices = [catch for catch in catches if slip in catch.slips]
                if choices and slip in slips and self._earns_full_marks(slip):
                    best = min(choices, key=partial(_preference, slips))
                    slips = [other for other in slips if other not in best.slips]
                    offered.append(best.call)
                    yield slip, best
            calls = self._quickest_first(offered)

    def _marked_on(self) -> list[list[Plain]]:
        if isinstance(self.exercise, ByExample):
            return [call.args for call in self.exercise.calls]
        assert isinstance(self.exercise, Function)
        rng, inputs = np.random.default_rng(0), self.exercise.inputs
        drawn = [inputs(rng, m) for m in SIZES] if inputs else []
        return [[plain(arg) for arg in args] for args in [*drawn, *self.exercise.cases]]

    def _slips(self) -> Iterator[Slip]:
        """Yield the slips, the likeliest first, in the functions that students must write."""
        for place, (name, text) in enumerate(self.sources):
            if place and f"def {name}(" not in self.scheme.source:
                continue  # a helper from another question, or one that students are given
            for edit in edits(Source(text)):
                # A "missing" edit adds a call, a factor or a term, which beginners seldom do.
                if not edit.slip.startswith("missing"):
                    edited = edit.apply(text)
                    texts = (*self.texts[:place], edited, *self.texts[place + 1 :])
                    yield Slip(texts, place, edited.replace("=", "") == text.replace("=", ""))

    def _quickest_first(self, calls: list[Call]) -> list[tuple[Call, int]]:
        """Return the calls that can be repeated for every slip, with the lines that each runs."""
        timed = [(call, self._work(call.args, MOST_LINES)) for call in calls if self.sources]
        return sorted(((call, work) for call, work in timed if work), key=itemgetter(1))

    def _work(self, args: list[Plain], most_lines: int) -> int:
        """Return about how many lines the solution runs for a call, or 0 if it does not finish."""
        for value, _, work in rerun(self.function, [self.texts], args, most_lines):
            if value != FAILED:
                return int(work)
        return 0

    def _caught(self, slips: list[Slip], call: Call, work: int) -> set[Slip]:
        """Return the slips that are wrong on a call, or that run on for far too long."""
        runs = rerun(self.function, [slip.texts for slip in slips], call.args, _patience(work))
        return {
            slip
            for slip, (value, *_) in zip(slips, runs, strict=False)
            if not agrees(value, call.wanted, self.negligible)
        }

    def _earns_full_marks(self, slip: Slip) -> bool:
        """Mark the slip just as a student's answer would be marked."""
        names = copies(self.program.variables)
        answer = Answer(partial(respond, answer=self.program.build(slip.texts, names), names=names))
        return any(self.exercise.judge(answer, seed, explain=False) for seed in SEEDS)

    def _catches(self, slips: list[Slip], calls: list[tuple[Call, int]]) -> Iterator[Catch]:
        """Yield each call that is near one of these and in scope, with the slips it catches."""
        for start, start_work in calls:
            for near in near_calls(start.args, self._trial_values(start)):
                if self.spent > MOST_WORK:
                    return
                if is_out_of_scope(self.scheme, self.function, arguments(near.args)):
                    continue
                work = self._work(near.args, _patience(start_work))
                result = value_of(self.function, near.args) if work else None
                if result is not None:
                    self.spent += (work + COST_OF_A_CALL) * len(slips)
                    call = Call(near.args, result)
                    yield Catch(call, self._caught(slips, call, work), near, self._oddity(near))

    def _oddity(self, near: NearCall) -> str:
        """Return a condition such as `x < 0`, if it holds for this call and for no example."""
        seen = numbers_in(call.args[near.place : near.place + 1] for call in self.calls)
        lowest, name = min(seen, default=0), self.names[near.place]
        if near.number is not None and near.number < 0 <= lowest:
            return f"{name} < 0"
        return f"{name} == 0" if near.number == 0 < lowest else ""

    def tie(self, near: NearCall) -> str:
        """Return a condition such as `d == 10`, if the new number is equal to something."""
        name, is_single = self.names[near.place], near.args[near.place] == near.number
        for other, arg in zip(self.names, near.args, strict=False):
            values = numbers_in([arg]) if is_single else [arg]
            if other != name and near.number in values:
                return f"{name} == {other}"
        is_threshold = is_single and near.number in self.scheme.solution.constants
        return f"{name} == {near.number}" if is_threshold else ""

    def _trial_values(self, call: Call) -> list[Plain]:
        """Return the values at which a comparison in the solution may tip over."""
        worked_out: list[Plain] = []

        def note(value: object) -> object:
            worked_out.append(plain(value))
            return value

        solution = self.scheme.solution
        watched = solution.run(self.scheme.own_id, watch=note)[solution.variable]
        worked_out.clear()  # of all that came before the call
        value_of(watched, call.args)
        # A tie is fair only on a number that every way of working gets exactly, such as 2.5.
        exact = [number for number in numbers_in(worked_out) if (8 * number) % 1 == 0]
        given = numbers_in(call.args)
        return [*solution.constants, *given[:MOST_TRIAL_VALUES], *exact[:MOST_TRIAL_VALUES]]


def _patience(work: int) -> int:
    """Return how many lines to allow a slip or a near call, before calling it endless."""
    return 3 * work + 100


def _preference(slips: list[Slip], catch: Catch) -> tuple[bool, int, bool]:
    """Prefer a call that makes sense, that catches many slips, and that leaves arrays alone."""
    changes_an_array = isinstance(catch.near.args[catch.near.place], list)
    return bool(catch.oddity), -len(catch.slips.intersection(slips)), changes_an_array
