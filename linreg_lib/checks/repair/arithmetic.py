"""Find a slip of Python in a number that was typed as arithmetic: `^`, or missing brackets."""

import ast
from collections.abc import Callable

from ..answer import Answer
from ..exercise import Cause
from ..values import Plain, plain
from . import expressions
from .edits import twins
from .pointer import Pointer
from .source import Source

CARET = Cause("caret", "In Python `^` does not raise to a power. The operator for that is `**`.")
BRACKETS = Cause(
    "brackets",
    "Your numbers are right, but the brackets are not. Python takes powers first, then `*` and `/` "
    "from left to right, then `+` and `-`. In a fraction, put brackets round the whole top and "
    "the whole bottom.",
)
MOST_EDITS = 300


def typing_slip(
    answer: Answer, name: str, value: Plain, is_right: Callable[[Plain], bool]
) -> tuple[Cause, Pointer] | None:
    """Other edits are not tried: among so few digits, some would fit by chance."""
    statements = answer.ask(["typed", name])
    results = answer.ask(["evaluate", "", statements])
    for statement in (s for s, result in zip(statements, results, strict=True) if result == value):
        source = Source(statement)
        nodes = list(ast.walk(source.tree))
        operators = (edit for node in nodes for edit in expressions.operators(source, node))
        if carets := [edit.marks[0] for edit in operators if edit.slip == "caret"]:
            return CARET, Pointer(*source.shown(min(carets)), "")
        found = [edit for node in nodes for edit in expressions.brackets(source, node)]
        found = (found + twins(found))[:MOST_EDITS]
        results = answer.ask(["evaluate", "", [edit.apply(statement) for edit in found]])
        for edit, result in zip(found, results, strict=True):
            if is_right(plain(result)):
                return BRACKETS, Pointer(*source.shown(edit.marks[0]), "")
        break
    return None
