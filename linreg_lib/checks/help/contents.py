"""What each step of help shows. A step with nothing to show is an empty list."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...support.inputs import Array
from ..answer import Example
from ..blocks import Block, code, fold, numbered, table, together, words
from ..calling import arguments, call
from ..exercise import Exercise
from ..function import FINAL_ERRORS, Function
from ..number import Number
from ..result import Result
from ..values import flat, is_numeric, plain, show
from .guide import Guide, guide_to
from .variables import GAP, variables

MOST_PRINTED_LINES = 12


@dataclass
class Contents:
    """The help that there is for one answer. `value` is the answer as the learner gave it."""

    exercise: Exercise
    guide: Guide | None
    value: Any
    result: Result
    example: Example | None

    def example_call(self) -> list[Block]:
        """Return the call that goes wrong, and what the learner's function printed during it."""
        if not self.example:
            return []
        blocks = [self.result.example_call()]
        if lines := self.example.outcome.printed.splitlines():
            if len(lines) > MOST_PRINTED_LINES:
                lines[MOST_PRINTED_LINES:] = [GAP]
            blocks += [words("In that call, your function printed:"), code("\n".join(lines))]
        return blocks

    def failed_property(self) -> list[Block]:
        """Return something that every right answer does, and this function does not."""
        example = self.example
        if not self.guide or not example or self.result.span:
            return []
        if example.helper or example.outcome.timed_out or example.outcome.error in FINAL_ERRORS:
            return []
        with suppress(ValueError):  # The function gave nothing that could be tested.
            return [*map(words, self.guide.failed_property(self._yours, *arguments(example.args)))]
        return []

    def own_values(self) -> list[Block]:
        """Return the function's variables during the call that goes wrong."""
        example, function = self.example, self.value
        if not example or example.outcome.error in FINAL_ERRORS:
            return []
        if example.helper:
            function = getattr(function, "__globals__", {}).get(example.helper)
        if rows := variables(function, example):
            return [words("Your variables in that call, with each change in turn:"), table(rows)]
        return []

    def _yours(self, *args: Any) -> Array:
        """Return the learner's result, or raise ValueError unless it is finite numbers."""
        value = call(self.value, plain(args)).value
        return np.asarray_chkfinite(flat(value) if is_numeric(value) else np.nan)

    def working(self) -> list[Block]:
        """Return the steps of the calculation. For a function, they are for the call shown."""
        assert self.guide
        guide, example = self.guide, self.example
        title, args = "Here it is, a step at a time:", []
        if example and (guide_to_call := guide_to(example.exercise)):
            title = "Here is that call, a step at a time. Find where yours first differs:"
            guide, args = guide_to_call, example.args
        elif isinstance(self.exercise, Function):
            given = self.exercise.first_call()
            listed = ", ".join(f"`{name} = {show(arg)}`" for name, arg in given.items())
            title, args = f"Here is an example, a step at a time, with {listed}:", [*given.values()]
        return [words(title), numbered(map(words, guide.working(*arguments(args))))]

    def solution(self) -> list[Block]:
        """Return the solution in a fold, and the way to a practice problem."""
        assert self.guide
        explanation = self.exercise.explanation
        if isinstance(self.exercise, Number):
            explanation = f"The answer is {show(plain(self.exercise.answer))}. {explanation}"
        inside = together([code(self.guide.solution), words(explanation)])
        blocks = [fold("The solution", inside)]
        if self.guide.practice:
            line = f'`lr.practice(kind="{self.guide.practice}")`'
            blocks += [words(f"For a fresh problem on the same idea, run {line} in a new cell.")]
        return blocks
