"""Run one submission's code in the sandbox, and return what it earns.

The notebook is first run as it stands. Answers that are still not right get a second run, in which
what the assignment provides (imports, data, the id) is put back after each cell, split cells are
joined, and cells that failed for being out of order are retried. If the student ran the cells in
another order, a third run follows that.
"""

import hashlib
import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from linreg_lib.checks import Result
from linreg_lib.samples import ID_VARIABLE
from linreg_lib.support.bundled import SOLUTIONS

from ..cells import Cell, Ungradable
from ..editions.assignment import Assignment, Question
from ..editions.kinds import Keyed
from ..editions.release import marked_later_in
from ..sandbox.server import Sandbox
from . import repairs
from .judging import Judge, Pass
from .restarts import OutOfTime, Restarts
from .scorecard import Scorecard

_MOST_PROBLEMS = 10
_PRO_RATA = "Points for those that it lacks are given in proportion to the rest, rounded up."
_OTHER_EDITION = "It does not seem to be this edition's handout, so it may answer other questions."

Way: TypeAlias = Callable[[Pass, repairs.Code, list[str]], None]


def judge(
    assignment: Assignment,
    cells: list[Cell],
    sandbox: Sandbox,
    seconds: float,
    until: float = math.inf,
) -> Scorecard:
    """Return a notebook's scorecard. What is earned by `until`, a monotonic time, stands."""
    code = repairs.code_of(cells)
    # The test inputs are repeatable, but cannot be prepared for.
    seed = int(
        hashlib.sha256(repr([cell.text for cell in code.values()]).encode()).hexdigest()[:15], 16
    )
    warning = _other_edition(assignment, code)
    asked = repairs.questions_in(assignment, code)
    questions = list(asked.values())
    restarts = Restarts(sandbox, assignment.files, seconds, until)
    judging = Judge(restarts, seed)
    runs: list[Pass] = []

    def complete(way: Way, left: list[Question], code: repairs.Code, given: list[str]) -> Pass:
        def attempt() -> Pass:
            runs.append(Pass(judging, left))
            way(runs[-1], code, given)
            return runs[-1]

        return restarts.complete(attempt)

    first, notes = None, []
    try:
        first = complete(Pass.as_it_stands, questions, code, assignment.given)
        nothing_to_protect = first.is_clean and (first.ids() or not assignment.is_personal)
        # With no id, formulas can still be tried: on a sample that nobody has seen.
        given = [f"{ID_VARIABLE} = {(first.ids() or [str(seed % 10**9)])[0]!r}", *assignment.given]
        for order in repairs.orders(code):
            left = [q for q in questions if _may_gain(q, first.results[q.name])]
            mended = order | repairs.strays(cells, left, code)
            is_same_code = [*mended.items()] == [*code.items()]
            if left and not (nothing_to_protect and is_same_code):
                _add(first, complete(Pass.protected, left, mended, given))
    except OutOfTime as late:
        if until == math.inf:
            raise
        notes = [f"{late} Answers that had not been reached earn nothing."]
        first = first or Pass(judging, questions)
        for run in runs:
            _add(first, run)
    results = {name: _under(name, first.results[found.name]) for name, found in asked.items()}
    if absent := [q.name for q in assignment.questions if q.name not in asked]:
        warning = f"It is an earlier copy of the lesson, without {', '.join(absent)}. {_PRO_RATA}"
        results |= _pro_rata(absent, [*results.values()])
    results = {question.name: results[question.name] for question in assignment.questions}
    problems = [*notes, *first.problems][:_MOST_PROBLEMS]
    return Scorecard(results=results, ids=first.ids(), problems=problems, warning=warning)


def _other_edition(assignment: Assignment, code: repairs.Code) -> str:
    """Return a warning if the notebook did not start as this edition's handout."""
    listed = marked_later_in("\n".join(cell.text for cell in code.values()))
    ours = {question.name for question in assignment.questions if question.is_marked_later}
    if listed - ours and assignment.path.resolve().parent == SOLUTIONS.resolve():
        raise Ungradable(
            f"It answers a private edition of {assignment.name}. Grade it with the path of that "
            "edition's solved notebook in place of the name."
        )
    keyed = {q.name for q in assignment.questions if isinstance(q.exercise, Keyed)}
    return _OTHER_EDITION if keyed - listed else ""


def _pro_rata(absent: list[str], others: list[Result]) -> dict[str, Result]:
    """Return results for what a copy never asked, which keep its share of the points."""
    earned = math.ceil(len(absent) * sum(map(bool, others)) / len(others))
    reason = f"Your copy of the lesson does not have this exercise. {_PRO_RATA}"
    return {
        name: Result(name, "right" if place < earned else "not_attempted", reason=reason)
        for place, name in enumerate(absent)
    }


def _may_gain(question: Question, result: Result) -> bool:
    """Return whether to try again. A choice that has been made must not get a second guess."""
    return not result.passed and not (question.is_guessable and result.attempted)


def _add(first: Pass, later: Pass) -> None:
    for name, result in later.results.items():
        if result.passed or (result.attempted and not first.results[name].attempted):
            first.results[name] = result


def _under(name: str, result: Result) -> Result:
    """Put the result of an old copy's exercise under the one that has taken its place."""
    if result.name == name:
        return result
    reason = f"Your copy of the lesson has `{result.name}` in its place. {result.reason}"
    return replace(result, name=name, reason=reason.strip())
