"""Exercises, and what a wrong answer is told."""

import sys
from difflib import get_close_matches
from typing import Any

from .answer import Answer, respond
from .calling import Caller, Outcome, call, name_of
from .choice import Choice
from .drawing import Drawing
from .exercise import Exercise, Mistake
from .function import Function
from .help.steps import with_help
from .number import Number
from .personal import Personal
from .registry import exercises, find, register
from .result import FIRST_MISTAKES, Result
from .values import DOTS, leaves, plain

__all__ = [
    "Answer",
    "Caller",
    "Choice",
    "Drawing",
    "Exercise",
    "Function",
    "Mistake",
    "Number",
    "Outcome",
    "Personal",
    "Result",
    "call",
    "check",
    "exercises",
    "find",
    "plain",
    "register",
    "respond",
]

_NOTHING: Any = object()


def check(
    exercise: Any, answer: Any = _NOTHING, /, *, average: bool = True, stuck: bool = False
) -> Result:
    """Check an answer: `check(function)`, or `check("name", value)`.

    Each different wrong answer gets more help. In a lesson, `stuck=True` goes straight to the
    working and the solution. With `average=False`, a function is held to the sum cost, which
    does not divide by m.
    """
    name = exercise
    if answer is _NOTHING:
        name, answer = name_of(exercise), exercise
    if not isinstance(name, str) or not name:
        reason = (
            "To check a function, give its name without calling it, as in `lr.check(predict)`. To "
            'check anything else, give the name of the exercise first: `lr.check("name", value)`.'
        )
        return Result("lr.check", "not_attempted", reason=reason)
    if name in getattr(sys.modules["__main__"], "marked_later", ()):  # a handout lists these
        return _acknowledge(name, answer)
    if name not in exercises():
        close = get_close_matches(name, exercises(), n=1)
        reason = f"No exercise is called `{name}`. " + (
            f"Did you mean `{close[0]}`?"
            if close
            else 'Keep the name that the exercise gave, or say it: `lr.check("name", answer)`.'
        )
        return Result(name, "not_attempted", reason=reason)
    found, given = find(name), Answer.here(answer)
    result = found.judge(given, average=average)
    if result.passed:
        return result
    if result.status == "wrong":
        FIRST_MISTAKES.setdefault(name, {"mistake": result.mistake, "reason": result.reason})
    return with_help(result, found, answer, given, average=average, stuck=stuck)


def _acknowledge(name: str, answer: Any) -> Result:
    """Say only whether there is an answer."""
    blank = any(leaf in (DOTS, "...", "") for leaf in leaves(plain(answer)))
    if blank or "NotImplementedError" in getattr(getattr(answer, "__code__", 0), "co_names", ()):
        return Result(name, "not_attempted", reason="Put in your answer, and run both cells again.")
    return Result(name, "given", reason="This one is marked after you hand in.")
