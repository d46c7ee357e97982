"""Other readings of a notebook: as its author ran it, or as it was before an accident."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from linreg_lib.checks import Exercise
from linreg_lib.checks.mentions import checks_in
from linreg_lib.checks.registry import CONTENT

from ..cells import Cell
from ..editions.assignment import Assignment, Question


class CodeCell(NamedTuple):
    """A cell's code, and the number that IPython gave it when the student last ran it."""

    text: str
    turn: int = 0


Code: TypeAlias = dict[str, CodeCell]
"""Cells to run, by the labels under which their faults are reported."""


def code_of(cells: list[Cell]) -> Code:
    """Return the code cells, in the order of the page."""
    numbered = enumerate(cells, 1)
    return {f"Cell {n}": CodeCell(c.source, c.turn) for n, c in numbered if c.kind == "code"}


def as_given(source: CodeCell) -> str:
    """Return a cell without the lines that a handout adds to it."""
    return re.sub(r"#.*\nmarked_later = \[.*\]", "", source.text).strip()


def orders(code: Code) -> Iterator[Code]:
    """Yield the code in the order of the page, then as the student ran it, if that differs."""
    yield _rejoined(code)
    ran = [label for label in code if code[label].turn]
    if (as_run := sorted(ran, key=lambda label: code[label].turn)) != ran:
        yield {label: code[label] for label in as_run}


def _rejoined(code: Code) -> Code:
    """Join each cell that starts indented to the one above: a function split by accident."""
    joined: Code = {}
    for label, source in code.items():
        if joined and re.match(r"\n*[ \t]+\S", source.text):
            above = next(reversed(joined))
            joined[above] = source._replace(text=f"{joined[above].text}\n{source.text}")
        else:
            joined[label] = source
    return joined


def strays(cells: list[Cell], questions: list[Question], code: Code) -> Code:
    """Return the text cells that hold an answer: code cells whose type was changed by accident."""
    lost = [q for q in questions if not any(q.is_defined_in(cell.text) for cell in code.values())]
    found = {}
    for number, cell in enumerate(cells, 1):
        if cell.kind != "code" and any(question.is_defined_in(cell.source) for question in lost):
            found[f"Cell {number}"] = CodeCell(re.sub("(?m)^```.*", "", cell.source))
    return found


def questions_in(assignment: Assignment, code: Code) -> dict[str, Question]:
    """Return the questions that this copy of the assignment asks, by the names that they have now.

    An earlier copy of a lesson lacks some of today's exercises. Those that it has instead stand in.
    A copy with no `marked_later` can check its own choices, so they are judged as any answer is.
    """
    text = "\n".join(cell.text for cell in code.values())
    checked = {check.name for check in checks_in(text)}
    retired = [exercise for exercise in _retired(assignment) if exercise.name in checked]
    is_earlier, questions = bool(retired), {}
    for question in assignment.questions:
        name = question.name
        is_asked = name in checked or re.search(rf"(?m)^{question.variable} *=", text)
        if is_earlier and not is_asked:
            if not retired:
                continue
            exercise = retired.pop(0)
            question = replace(question, exercise=exercise, variable=exercise.name)
        elif not question.is_teachers_own and "marked_later" not in text:
            question = replace(question, is_guessable=False)
        questions[name] = question
    return questions


def _retired(assignment: Assignment) -> list[Exercise]:
    """Return the exercises that a lesson once had, which its module still lists."""
    number = re.match(r"0?(\d+)_", assignment.name) if assignment.is_lesson else None
    module = number and sys.modules.get(f"{CONTENT}.lesson_{number[1]}")
    asked = {question.name for question in assignment.questions}
    return [exercise for exercise in getattr(module, "EXERCISES", ()) if exercise.name not in asked]
