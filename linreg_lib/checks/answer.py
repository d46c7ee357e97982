"""The two ends of the boundary between a learner's notebook and whoever judges it.

`Answer` makes requests and `respond` meets them. Both are plain data, so a grader can carry them
to another process unread. No request holds a right answer, and no reply is trusted.
"""

import linecache
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ..samples import ID_VARIABLE, tidy_id
from .calling import Outcome, call
from .guard import is_learners
from .repair.rerun import Program, evaluate, rerun, typed
from .values import Plain, plain


def respond(
    request: Plain, answer: object, names: Mapping[str, Any], cells: Sequence[str] = ()
) -> Plain:
    """Meet a request, beside the notebook's variables and the code that it has run so far."""
    what, name, *rest = request
    subject = names.get(name) if name else answer
    if what == "call":
        return vars(call(subject, *rest))
    try:
        match what:
            case "sources":
                return Program(subject).sources()
            case "rerun":
                return rerun(subject, *rest)
            case "typed":
                return list(islice(typed(name, cells), 3))
            case "evaluate":
                return [evaluate(statement, names) for statement in rest[0]]
        return plain(subject)
    except Exception as error:  # reading a generator, for one, runs the learner's code
        failed = {"type": f"{type(subject).__name__}, which stops with {type(error).__name__}"}
        return failed if what == "value" else []


class Example(NamedTuple):
    """The call that the learner is shown when a function is wrong."""

    exercise: Any  # the one whose call it is, which is an earlier one if a helper is at fault
    helper: str  # the name of that helper, or ""
    args: list[Plain]
    outcome: Outcome


@dataclass
class Answer:
    """The judge's end. `ask` takes a request to `respond`, and brings back the reply."""

    ask: Callable[[Plain], Plain]
    student_id: str = ""  # the last one seen, which stands in if the notebook now has none
    timed_out: bool = False  # whether any call had to be stopped
    example: Example | None = None  # the last one that a judge showed
    _read: Sequence[Plain] = ()

    @classmethod
    def of(cls, given: object) -> "Answer":
        """Accept an answer in a shorter form too: a value, or a caller that returns outcomes."""
        if isinstance(given, Answer):
            return given

        def ask(request: Plain) -> Plain:
            if request[:2] == ["call", ""] and callable(given):
                return vars(given(request[2]))
            return respond(request, None if callable(given) else given, {})

        return cls(ask)

    @classmethod
    def here(cls, answer: object) -> "Answer":
        """Accept an answer that lives in this process, among the variables of whoever asked."""
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        asker = next((f for f in frames if is_learners(f.f_code.co_filename)), sys._getframe())
        notebook = vars(sys.modules["__main__"])
        names = getattr(answer, "__globals__", None) or notebook | asker.f_globals
        cells = [*notebook.get("_ih", ()), "".join(linecache.getlines(asker.f_code.co_filename))]
        return cls(partial(respond, answer=answer, names=names, cells=cells))

    def value(self) -> Plain:
        """Return the answer as a value. It is read once, since a generator cannot be read again."""
        self._read = self._read or [plain(self.ask(["value", ""]))]
        return self._read[0]

    def read_id(self) -> str:
        """Return the student's id, or "" if there is none."""
        self.student_id = tidy_id(self.ask(["value", ID_VARIABLE])) or self.student_id
        return self.student_id

    def call(self, args: list[Plain], name: str = "") -> Outcome:
        """Call the answer, or the learner's function of that name."""
        outcome = Outcome(**self.ask(["call", name, args]))
        self.timed_out |= outcome.timed_out
        return outcome
