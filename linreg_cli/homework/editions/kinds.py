"""Kinds of exercise that only a teacher's own solution gives rise to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from linreg_lib.checks import Answer, Choice, Exercise, Function, Result
from linreg_lib.checks.exercise import Terms
from linreg_lib.checks.personal import NO_ID
from linreg_lib.checks.values import DOTS, leaves, show
from linreg_lib.samples import ID_VARIABLE, tidy_id


@dataclass(frozen=True, eq=False)
class Keyed(Exercise):
    """An exercise made from a solution. `for_id` gives the one that a student is held to."""

    for_id: Callable[[str], Exercise]
    is_personal: bool

    @property
    def is_choice(self) -> bool:
        return isinstance(self.for_id(""), Choice | Word)

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        student_id = answer.read_id() if self.is_personal else ""
        if self.is_personal and not student_id:
            return self.not_attempted(NO_ID)
        # A teacher's own code may draw on the id just as it was typed, capitals and all.
        typed = answer.ask(["value", ID_VARIABLE]) if student_id else ""
        result = self.for_id(typed if tidy_id(typed) else student_id)._judge(answer, terms)
        return replace(result, where=self.where) if result.status == "wrong" else result


@dataclass(frozen=True, eq=False)
class Word(Exercise):
    """An answer that is a word or two, or True or False."""

    answer: object

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        value = answer.value()
        if DOTS in leaves(value) or value in ("", "..."):
            return self.not_attempted()
        if _tidy(value) == _tidy(self.answer):
            return self.right()
        return self.wrong(None, f"The answer is not {show(value)}.")


@dataclass(frozen=True, eq=False)
class EitherWay(Exercise):
    """A function with a parameter that could be a number or a column. Right for either is right."""

    likelier: Function
    other: Function

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        result = self.likelier._judge(answer, terms)
        if result.status == "wrong" and not answer.timed_out:
            return self.other._judge(answer, terms._replace(explain=False)) or result
        return result


def _tidy(value: Any) -> list[str]:
    items = leaves(value.get("items", value) if isinstance(value, dict) else value)
    return [" ".join(str(item).casefold().split()).rstrip(".") for item in items]
