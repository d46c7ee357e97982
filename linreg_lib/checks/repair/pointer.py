"""What the learner is told of an edit: the place and the kind of slip, never the correction."""

from dataclasses import replace
from typing import NamedTuple

from ..result import Result
from .source import Edit, Source, Span

SEARCH_FAULTS = (ArithmeticError, LookupError, RecursionError, SyntaxError, TypeError, ValueError)
"""If code is so unusual that a search fails on it, the verdict goes without a line."""

SLIPS = {
    "operator": "The marked part needs a different operator.",
    "caret": "In Python, the marked `^` does not raise to a power.",
    "order": "Things are in the wrong order in the marked part.",
    "extra": "The marked part should not be there.",
    "brackets": "Add or move brackets in the marked part, so that Python groups it as you mean.",
    "call": "The marked call should not be there.",
    "function": "The marked function works out the wrong quantity for the rest of your formula.",
    "number": "The marked number is not the one that you need.",
    "index": "The marked part picks the wrong element or elements of an array.",
    "count": "The marked part is too large or too small by 1.",
    "name": "The marked name is not the one that you need.",
    "missing_call": "The marked part needs one more step, such as a function applied to it.",
    "missing_factor": "The marked part is wrong by a factor.",
    "missing_term": "The marked part is too large or too small by some amount.",
    "assignment": "Check what the marked operator does with the variable's old value.",
    "in_place": "The marked operator changes an array in place.",
    "copy": "The marked value is used as it is, and changes to it reach the original.",
    "integers": "The marked array holds whole numbers, so any fraction put into it is lost.",
    "unused": "The marked value is worked out and then thrown away.",
    "statement": "The marked line does harm where it is.",
    "indentation": "Check the indentation of this line.",
    "place": "This line is in the wrong place. Think about when it runs, and how often.",
    "too_soon": "The marked part uses a value that the line before has just changed.",
}


class Pointer(NamedTuple):
    """A line of the learner's, the faulty part of it, and the kind of slip."""

    line: str
    span: Span
    slip: str

    def added_to(self, result: Result) -> Result:
        return replace(result, line=self.line, span=self.span, slip=self.slip)


def point(source: Source, edit: Edit, mark: Span, *, more: bool = False) -> Pointer:
    """Describe an edit at one of the places that it marks. With `more`, it is not the only one."""
    slip = SLIPS[edit.slip]
    if more:  # Two edits can reach the right formula in a roundabout way, so their kind is unsure.
        slip = "Your function needs more than one change. One of them is in the marked line."
    elif len(edit.marks) > 1 and edit.slip not in ("indentation", "place"):
        slip += " The same mistake is in another place too."
    return Pointer(*source.shown(mark), slip)
