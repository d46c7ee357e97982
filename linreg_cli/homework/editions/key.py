"""Choose the exercise that marks a question. The teacher's solution is the key.

Where it agrees with the course's exercise of that name, that exercise does the marking, with its
named mistakes and its self-check. Otherwise an exercise is made from the solution itself.
"""

import ast
import json
import re
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from linreg_lib.checks import Answer, Choice, Exercise, Function, Number, Personal, respond
from linreg_lib.checks.values import DOTS, Plain, leaves, plain
from linreg_lib.support.bundled import NOTEBOOKS

from . import code
from .calls import near_calls, numbers_in, value_of
from .functions import function_exercise
from .kinds import Keyed
from .scheme import Scheme
from .values import is_numbers, value_exercise

_OPTION = re.compile(r"(?m)^[-*+ ]*\(?[A-Ha-h][.)].*")

_TRIAL_IDS = [str(20_270_001 + 37 * n) for n in range(10)]
"""A solution that depends on the sample is tried on these, so that its faults are found early."""

_BEYOND_OUR_INPUTS = 10
"""The course's inputs are small, so they may not reach a threshold of this size or more."""


def exercise_for(scheme: Scheme, stock: Exercise | None) -> Exercise:
    """Return the exercise that marks a question. `stock` is the course's own of that name."""
    if stock and not isinstance(stock, Function | Number | Choice | Personal):
        return stock  # such as a drawing, for which no value can stand
    name, solution = scheme.name, scheme.solution
    runs = [solution.run(student_id) for student_id in trial_ids(scheme)]
    value = runs[0][solution.variable]
    is_blank = DOTS in leaves(plain(value)) or plain(value) == "..."
    if is_blank or any("NotImplementedError" in code.read(step) for step in solution.steps):
        raise ValueError(f"It has no solution to {name}. Is this the student's copy?")
    if stock and _agrees(stock, scheme, runs):
        return stock
    if isinstance(stock, Personal) and not any(isinstance(n, ast.Call) for n in solution.nodes):
        raise ValueError(
            f"The solution to {name} is typed in, but each student has a sample of their own. "
            "Work it out from the data, in code."
        )

    @cache
    def for_id(student_id: str) -> Exercise:
        key = solution.run(student_id or scheme.own_id)[solution.variable]
        if callable(key):
            return function_exercise(scheme, key, stock)
        return value_exercise(scheme, plain(key))

    is_choice = not callable(value) and not is_numbers(plain(value))
    return Keyed(name, for_id, solution.is_personal, is_choice, where=stock.where if stock else "")


def trial_ids(scheme: Scheme) -> list[str]:
    """Return the ids to try a solution on, beginning with the teacher's own."""
    return [scheme.own_id, *_TRIAL_IDS] if scheme.solution.is_personal else [scheme.own_id]


def _agrees(stock: Exercise, scheme: Scheme, runs: list[dict[str, Any]]) -> bool:
    """Return whether the course's exercise is still the question that the teacher is asking."""
    variable = scheme.solution.variable
    if scheme.examples or scheme.tolerance:
        return False  # the teacher has said how it is to be marked
    if isinstance(stock, Choice):
        has_new_options = any(option not in _published() for option in _OPTION.findall(scheme.text))
        if has_new_options:
            return False
    if isinstance(stock, Function):
        wider = _at_thresholds(stock, scheme.solution.constants)
        stock = replace(stock, cases=[*stock.cases, *wider])
    for seed, names in enumerate(runs):
        answer = Answer(partial(respond, answer=names[variable], names=names))
        if not stock.judge(answer, seed, average=scheme.average, explain=False):
            return False
    return True


def _at_thresholds(stock: Function, constants: list[Plain]) -> list[list[Plain]]:
    """Return calls with a value at each large number in the solution, and just beside it."""
    large = [number for number in numbers_in(constants) if number >= _BEYOND_OUR_INPUTS]
    if not large or not stock.inputs:
        return []
    args = plain(stock.inputs(np.random.default_rng(0), 5))
    near = [call.args for call in near_calls(args, large) if (call.number or 0) > 0]
    return [args for args in near if value_of(stock.reference, args) is not None]


@cache
def _published() -> str:
    """Return the text of the course's own lessons and handouts."""
    paths = [*NOTEBOOKS.glob("homework/*.ipynb"), *NOTEBOOKS.glob("*.ipynb")]
    cells = [cell for path in paths for cell in json.loads(path.read_bytes())["cells"]]
    return "\n".join("".join(cell["source"]) for cell in cells)
