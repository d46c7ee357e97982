"""One pass through a notebook, a statement at a time, with its answers judged from outside.

An answer is judged when it is defined, when the notebook checks it, and at the end. The last
definition counts, but a check that said "right" stands. A choice in homework has only one guess,
so there the last one made counts.
"""

import re
from collections.abc import Hashable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, NamedTuple

from linreg_lib.checks import Answer, Exercise, Result, exercises
from linreg_lib.samples import ID_VARIABLE

from ..cells import Ungradable
from ..editions.assignment import Question
from ..editions.solution import BrokenSolution
from ..sandbox.session import Lost
from .repairs import Code, CodeCell, as_given
from .restarts import Restarts

_MISSING = "The notebook gives no answer under the name `{}`."
_SYNTAX = ("SyntaxError", "IndentationError", "TabError")


class Fault(NamedTuple):
    """A line that did not run, and why not."""

    line: str
    error: str

    @property
    def is_syntax(self) -> bool:
        return self.error.startswith(_SYNTAX)

    def as_result(self, exercise: Exercise) -> Result:
        cause = ("syntax_error", "Python cannot read a line of your answer's cell.")
        if not self.is_syntax:
            cause = ("cell_failed", "Your answer's cell fails before it gives an answer.")
        return exercise.wrong(*cause, f"{self.line}\n{self.error}")


@dataclass
class Judge:
    """Judges one submission's answers, and does not explain the same wrong answer twice."""

    restarts: Restarts
    seed: int
    _endless: dict[Hashable, Result] = field(default_factory=dict)
    _explained: dict[Hashable, Result] = field(default_factory=dict)

    def result(self, question: Question, step: Hashable, answer: Answer) -> Result:
        """Return the result for the answer that the statement `step` defined."""
        if step in self.restarts.fatal:
            return question.exercise.wrong("stopped", f"Your answer {self.restarts.fatal[step]}.")
        if step in self._endless:
            return self._endless[step]
        ask = answer.ask
        heard: dict[str, Any] = {}
        judge = partial(_safely, question.exercise, answer, self.seed, question.average)
        answer.ask = lambda request: heard.setdefault(repr(request), ask(request))
        result = judge(explain=False)
        if result.status == "wrong":
            if (case := (step, repr(heard))) not in self._explained:
                # The calls that it has just had are not made again: one may have been a long wait.
                answer.ask = lambda it: heard.pop(repr(it)) if repr(it) in heard else ask(it)
                self._explained[case] = judge(explain=True)
            result = self._explained[case]
        if answer.timed_out and not result.passed:
            self._endless[step] = result
        return result


def _safely(
    exercise: Exercise, answer: Answer, seed: int, average: bool, *, explain: bool
) -> Result:
    try:
        return exercise.judge(answer, seed, average=average, grading=True, explain=explain)
    except (Lost, Ungradable):
        raise
    except BrokenSolution as error:
        raise Ungradable(str(error)) from None
    except Exception:  # a session can send anything, and no submission may stop the batch
        return exercise.wrong(None, "Your answer is not of a kind that can be compared.")


class Pass:
    """One pass through a notebook, in one session."""

    def __init__(self, judge: Judge, questions: list[Question]) -> None:
        self.results = {
            q.name: q.exercise.not_attempted(_MISSING.format(q.variable)) for q in questions
        }
        self.problems: dict[str, None] = {}
        self.is_clean = False  # whether a protected run of the same code would go just the same
        self._judge, self._restarts, self._questions = judge, judge.restarts, questions
        self._variables = [question.variable for question in questions]
        self._defined: dict[str, Hashable] = {}  # the statement that last set each variable
        self._settled: set[str] = set()
        self._faults: dict[str, Fault] = {}  # in the cell that last tried to give each answer
        self._ids: dict[str, str] = {}  # the id that each personal number was judged on
        self._last_id = ""

    def ids(self) -> list[str]:
        """Return the ids that earned marks, or failing that the one typed last."""
        earned = [typed for name, typed in self._ids.items() if self.results[name]]
        return list(filter(None, dict.fromkeys(earned or [self._last_id])))

    def as_it_stands(self, code: Code, given: list[str]) -> None:
        """Run every cell, and see whether the `given` ones are there and their work is intact."""
        self.is_clean = set(given) <= {as_given(source) for source in code.values()}
        self._restarts.ask("keep", "keep", self._variables)
        for label, source in code.items():
            self.is_clean &= self._cell(label, source, self._questions)
            if self.is_clean and as_given(source) in given:
                self._restarts.ask((label, "keep"), "keep", self._variables)
            elif self.is_clean:
                self.is_clean = self._restarts.ask((label, "intact"), "is_intact") is True
        self._finish()

    def protected(self, code: Code, given: list[str]) -> None:
        """Run `given` first and protect what it defines. Retry failed cells while that helps."""
        for number, text in enumerate(given):
            self._cell(f"Given {number}", CodeCell(text), [])
        self._restarts.ask("keep", "keep", self._variables)
        while code:
            failed = {}
            for label, source in code.items():
                if not self._cell(label, source, self._questions):
                    failed[label] = source
                self._restarts.ask((label, "restore"), "restore", as_given(source) in given)
            code = failed if len(failed) < len(code) else {}
        self._finish()

    def _finish(self) -> None:
        for question in self._questions:
            self._last_look(question)
        self._last_id = self._answer(ID_VARIABLE, ID_VARIABLE, False).read_id()

    def _cell(self, label: str, source: CodeCell, questions: list[Question]) -> bool:
        """Run a cell, judge the answers that it touches, and return whether all of it ran."""
        whole, faults = True, []
        fresh: set[str] = set()
        statements = self._statements(label, source.text)
        for number, (code, blank) in enumerate(statements, 1):
            turn = source.turn if number == len(statements) else None
            fault, changed, checked = self._statement((label, number), code, blank, turn)
            whole &= not fault
            if fault and not re.search("^NotImplementedError|'ellipsis'", fault.error):  # a gap
                faults.append(fault)
                self.problems[f"{label}: {fault.line}\n{fault.error}"] = None
            for question in questions:
                if question.variable in changed:
                    self._defined[question.variable] = label, code
                    self._faults.pop(question.name, None)
                    fresh.add(question.name)
                if question.name in checked and question.name not in self._settled:
                    self._checked(question, question.name in fresh)
        for question in questions:
            if question.name in fresh - self._settled:
                self._take(question, self._result(question))
            if faults and re.search(rf"(?m)^\W*(def\s*)?{question.variable}\b", source.text):
                self._faults[question.name] = min(faults, key=lambda fault: not fault.is_syntax)
        return whole

    def _statements(self, label: str, source: str) -> list[list[str]]:
        reply = self._restarts.ask((label, source), "split", source)
        found = reply if isinstance(reply, list) else []
        return [[*map(str, pair)] for pair in found if isinstance(pair, list) and len(pair) == 2]

    def _statement(
        self, step: Hashable, code: str, blank: str, turn: int | None
    ) -> tuple[Fault | None, list[str], list[str]]:
        """Run a statement. Return its fault, the answers that it set, and those it checked."""
        request = "run", code, blank, self._variables, turn
        match self._restarts.converse(step, partial(self._self_check, step), *request):
            case [str(error), list(changed), list(checked), str(line)]:
                pass
            case _:
                what = self._restarts.fatal.get(step, "confused the runner")
                error, changed, checked, line = f"it {what}", [], [], ""
        line = (line or code).strip().partition("\n")[0][:100]
        return Fault(line, error[:300]) if error else None, changed, checked

    def _self_check(self, step: Hashable, name: str) -> dict[str, Any]:
        """Tell code that asks what its own `lr.check` would say. That never knows a private key."""
        exercise = exercises().get(name)
        if not exercise:
            return asdict(Result(name, "not_attempted"))
        average = all(question.average for question in self._questions if question.name == name)
        return asdict(_safely(exercise, self._answer(step, name, True), 0, average, explain=False))

    def _checked(self, question: Question, fresh: bool) -> None:
        if question.is_guessable:
            if not self._result(question).attempted:
                self._take(question, self._result(question, checked=True))
            return
        if fresh or not self.results[question.name]:
            self._take(question, self._result(question, checked=True))
        if self.results[question.name]:
            self._settled.add(question.name)

    def _take(self, question: Question, result: Result) -> None:
        if result.attempted or not question.is_guessable:
            self.results[question.name] = result

    def _last_look(self, question: Question) -> None:
        name = question.name
        if question.variable in self._defined and (question.is_guessable or not self.results[name]):
            result = self._result(question)
            if result.passed or question.is_guessable:
                self._take(question, result)
        fault, result = self._faults.get(name), self.results[name]
        if fault and not result.passed and (fault.is_syntax or not result.attempted):
            self.results[name] = fault.as_result(question.exercise)

    def _result(self, question: Question, *, checked: bool = False) -> Result:
        step = (question.name, self._defined.get(question.variable))
        answer = self._answer(step, question.name if checked else question.variable, checked)
        result = self._judge.result(question, step, answer)
        self._last_id = answer.student_id
        if result.passed and question.is_personal:
            self._ids[question.name] = answer.student_id
        return result

    def _answer(self, step: Hashable, name: str, checked: bool) -> Answer:
        return Answer(partial(self._restarts.ask, step, "answer", name, checked), self._last_id)
