"""What every kind of exercise has: a name, a place in the course, and its known mistakes."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from .answer import Answer
from .result import Result


class Mistake(NamedTuple):
    """A known way to go wrong: the number it gives or a function that makes it, and the reason."""

    name: str
    gives: Any
    reason: str


class Cause(NamedTuple):
    """A diagnosis. The name is None when the evidence describes a fault without explaining it."""

    name: str | None
    reason: str
    others: tuple[str, ...] = ()  # the names of any further mistakes

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.name, *self.others))))

    def also(self, other: "Cause | None") -> "Cause":
        """Return this diagnosis with a second one added."""
        if other is None or other.names == self.names:
            return self
        name, *others = self.names + other.names
        reason = f"{self.reason} When that is fixed, there will be a second problem. {other.reason}"
        return Cause(name, reason, tuple(others))


class Terms(NamedTuple):
    """How an answer is to be judged."""

    seed: int
    average: bool
    grading: bool
    explain: bool


@dataclass(frozen=True, eq=False)
class Exercise(ABC):
    """`where` completes "Look again at ...", and `explanation` is shown with a right answer."""

    name: str
    _: KW_ONLY
    where: str = ""
    explanation: str = ""

    def check(self, answer: Any, *, average: bool = True) -> Result:
        """Judge an answer that lives in this process."""
        return self.judge(Answer.here(answer), average=average)

    def judge(
        self,
        answer: object,
        seed: int = 0,
        *,
        average: bool = True,
        grading: bool = False,
        explain: bool = True,
    ) -> Result:
        """Judge an answer that may live elsewhere: an `Answer`, a plain value or a caller.

        A function's inputs are drawn from `seed`. When `grading`, the faulty line is looked for
        only if no cause can be named. Without `explain`, a wrong answer may get no reason at all.
        """
        return self._judge(Answer.of(answer), Terms(seed, average, grading, explain))

    @abstractmethod
    def _judge(self, answer: Answer, terms: Terms) -> Result:
        """Each kind of exercise supplies this."""

    def right(self) -> Result:
        return Result(self.name, "right", reason=self.explanation)

    def wrong(self, mistake: str | None, reason: str, example: str = "") -> Result:
        return Result(self.name, "wrong", mistake, reason, example, self.where)

    def wrong_because(self, cause: Cause, example: str = "") -> Result:
        return self.wrong("+".join(cause.names) or None, cause.reason, example)

    def not_attempted(self, reason: str = "") -> Result:
        reason = reason or "Replace the dots with your answer, and run it again."
        return Result(self.name, "not_attempted", reason=reason)
