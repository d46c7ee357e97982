"""Run one submission's code, a statement at a time, and judge its answers from outside.

An answer is judged when it is defined, when the notebook checks it, and at the end. The last
definition counts, but a check that said "right" stands. A statement that hangs or kills Python is
left out, and the notebook starts again without it.

Answers that are still not right get a second run, in which what the assignment provides (imports,
data, the id) is put back after each cell, split cells are joined, and cells that failed for being
out of order are retried. If the student ran the cells in another order, a third run follows that.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from linreg_lib.checks import Answer, Result
from linreg_lib.checks.personal import Personal
from linreg_lib.samples import ID_VARIABLE

from ..editions.assignment import Assignment, Question
from ..sandbox.server import Sandbox
from ..sandbox.session import Lost, Session, TooSlow
from ..submissions.notebook import Cell, Ungradable

_TOTAL_IN_LIMITS = 15
_MOST_RESTARTS = 100
_MOST_REQUESTS = 30_000
_MOST_PROBLEMS = 10
_MISSING = "The notebook gives no answer under the name `{}`."


@dataclass
class Verdict:
    """A result for each question, the ids that they were judged on, and the lines that failed."""

    results: dict[str, Result]
    ids: list[str]
    problems: list[str]


def judge(assignment: Assignment, cells: list[Cell], sandbox: Sandbox, seconds: float) -> Verdict:
    """Run a notebook's cells in the sandbox, and return what they earn."""
    code = {f"Cell {n}": cell.source for n, cell in enumerate(cells, 1) if cell.kind == "code"}
    runner = _Runner(sandbox, seconds, hashlib.sha256(repr(code).encode()).hexdigest())
    first = runner.complete(assignment.questions, code)
    results, ids = first.results, first.ids()
    # With no id, formulas can still be tried: on a sample that nobody has seen.
    given = [f"{ID_VARIABLE} = {ids[0] if ids else runner.digest!r}", *assignment.given]
    for order in _orders(cells, code):
        left = [question for question in assignment.questions if not results[question.name]]
        if not left:
            break
        again = runner.complete(left, order | _strays(cells, left, code), given)
        for name, result in again.results.items():
            if result.passed or (result.attempted and not results[name].attempted):
                results[name] = result
    return Verdict(results, ids, list(first.problems)[:_MOST_PROBLEMS])


def _orders(cells: list[Cell], code: dict[str, str]) -> Iterator[dict[str, str]]:
    """Yield the code in the order of the page, then as the student ran it, if that differs."""
    yield _rejoined(code)
    turns = {f"Cell {n}": cell.turn for n, cell in enumerate(cells, 1)}
    ran = [label for label in code if turns[label]]
    if (as_run := sorted(ran, key=turns.__getitem__)) != ran:
        yield {label: code[label] for label in as_run}


def _rejoined(code: dict[str, str]) -> dict[str, str]:
    """Join each cell that starts indented to the one above: a function split by accident."""
    joined: dict[str, str] = {}
    for label, source in code.items():
        if joined and re.match(r"\n*[ \t]+\S", source):
            joined[next(reversed(joined))] += f"\n{source}"
        else:
            joined[label] = source
    return joined


def _strays(cells: list[Cell], questions: list[Question], code: dict[str, str]) -> dict[str, str]:
    """Return the text cells that hold an answer: code cells whose type was changed by accident."""
    lost = [q for q in questions if not any(map(q.is_defined_in, code.values()))]
    return {
        f"Cell {n}": re.sub("(?m)^```.*", "", cell.source)
        for n, cell in enumerate(cells, 1)
        if cell.kind != "code" and any(question.is_defined_in(cell.source) for question in lost)
    }


@dataclass
class _Runner:
    """What is remembered from one run of a notebook to the next."""

    sandbox: Sandbox
    seconds: float
    digest: str  # of the code, so that the test inputs are repeatable but cannot be prepared for
    fatal: dict[Hashable, str] = field(default_factory=dict)  # steps to leave out, and why
    endless: dict[Hashable, Result] = field(default_factory=dict)
    deaths: Counter[Hashable] = field(default_factory=Counter)
    spent: float = 0
    requests: int = 0

    def complete(
        self, questions: list[Question], code: dict[str, str], given: list[str] | None = None
    ) -> "_Run":
        """Start again as often as it takes to reach the end of the notebook."""
        while self.deaths.total() < _MOST_RESTARTS:
            with self.sandbox.session() as session:
                run = _Run(self, session, questions)
                try:
                    run.notebook(code, given)
                    return run
                except Lost as lost:
                    self.deaths[run.step] += 1
                    # One death may be the machine's doing, so it takes two to blame a step.
                    if isinstance(lost, TooSlow) or self.deaths[run.step] > 1:
                        self.fatal[run.step] = str(lost)
                finally:
                    self.spent += session.seconds
        raise Ungradable("Its code crashes Python again and again.")


class _Run:
    """One pass through a notebook, in one session."""

    def __init__(self, runner: _Runner, session: Session, questions: list[Question]) -> None:
        self.runner, self.session, self.questions = runner, session, questions
        self.results = {
            q.name: q.exercise.not_attempted(_MISSING.format(q.variable)) for q in questions
        }
        self.problems: dict[str, None] = {}
        self.step: Hashable = None
        self._variables = [question.variable for question in questions]
        self._defined: dict[str, Hashable] = {}  # the step that last set each variable
        self._settled: set[str] = set()
        self._ids: dict[str, str] = {}  # the id that each personal number was judged on
        self._last_id = ""

    def ids(self) -> list[str]:
        """Return the ids that earned marks, or failing that the one typed last."""
        earned = [typed for name, typed in self._ids.items() if self.results[name]]
        return list(filter(None, dict.fromkeys(earned or [self._last_id])))

    def notebook(self, code: dict[str, str], given: list[str] | None) -> None:
        """Run every cell. With `given`, run those first and protect what they define."""
        for number, source in enumerate(given or []):
            self._cell(f"Given {number}", source)
        if given:
            self._ask("keep", "keep", self._variables)
        while True:
            failed = {}
            for label, source in code.items():
                if not self._cell(label, source):
                    failed[label] = source
                if given:
                    self._ask((label, "restore"), "restore")
            if not given or len(failed) in (0, len(code)):
                break
            code = failed
        for question in self.questions:
            if question.variable in self._defined and not self.results[question.name]:
                self._judge(question, only_if_right=True)
        self._last_id = self._answer(ID_VARIABLE, ID_VARIABLE, False).read_id()

    def _cell(self, label: str, source: str) -> bool:
        """Run a cell, judge the answers that it touches, and return whether all of it ran."""
        whole = True
        fresh: set[str] = set()
        for number, (code, blank) in enumerate(self._statements(label, source)):
            step = (label, number)
            match self._ask(step, "run", code, blank, self._variables):
                case [str(error), list(changed), list(checked)]:
                    pass
                case _:
                    what = self.runner.fatal.get(step, "confused the runner")
                    error, changed, checked = f"it {what}", [], []
            if error:
                whole = False
                self._note_problem(label, code, error)
            for question in self.questions:
                if question.variable in changed:
                    self._defined[question.variable] = step
                    fresh.add(question.name)
                if question.name in checked and question.name not in self._settled:
                    if question.name in fresh or not self.results[question.name]:
                        self._judge(question, checked=True)
                    if self.results[question.name]:
                        self._settled.add(question.name)
        for question in self.questions:
            if question.name in fresh - self._settled:
                self._judge(question)
        return whole

    def _statements(self, label: str, source: str) -> list[list[str]]:
        reply = self._ask(label, "split", source)
        found = reply if isinstance(reply, list) else []
        return [[*map(str, pair)] for pair in found if isinstance(pair, list) and len(pair) == 2]

    def _note_problem(self, label: str, code: str, error: str) -> None:
        if not re.search("^NotImplementedError|'ellipsis'", error):  # those are only unfilled gaps
            line = code.strip().partition("\n")[0][:100]
            self.problems[f"{label}: {line}\n{error[:300]}"] = None

    def _judge(
        self, question: Question, *, checked: bool = False, only_if_right: bool = False
    ) -> None:
        step = (question.name, self._defined.get(question.variable))
        name = question.name if checked else question.variable
        exercise = question.exercise
        answer = self._answer(step, name, checked)
        try:
            if step in self.runner.fatal:
                result = exercise.wrong("stopped", f"Your answer {self.runner.fatal[step]}.")
            elif step in self.runner.endless:
                result = self.runner.endless[step]
            else:
                seed = int(self.runner.digest[:15], 16)
                result = exercise.judge(answer, seed, average=question.average, grading=True)
                self._last_id = answer.student_id
                if result.passed and isinstance(exercise, Personal):
                    self._ids[question.name] = answer.student_id
                if answer.timed_out and not result.passed:
                    self.runner.endless[step] = result
        except (Lost, Ungradable):
            raise
        except Exception:  # a session can send anything, and no submission may stop the batch
            result = exercise.wrong(None, "Your answer is not of a kind that can be compared.")
        if result.passed or not only_if_right:
            self.results[question.name] = result

    def _answer(self, step: Hashable, name: str, checked: bool) -> Answer:
        return Answer(partial(self._ask, step, "answer", name, checked), self._last_id)

    def _ask(self, step: Hashable, *request: object) -> Any:
        if step in self.runner.fatal:
            return None
        allowed = _TOTAL_IN_LIMITS * self.runner.seconds
        if self.runner.spent + self.session.seconds > allowed:
            raise Ungradable(f"Its code had not finished after {allowed:g} seconds in all.")
        self.runner.requests += 1
        if self.runner.requests > _MOST_REQUESTS:
            raise Ungradable(f"It had not finished after {_MOST_REQUESTS:,} statements.")
        self.step = step
        return self.session.ask(self.runner.seconds, *request)
