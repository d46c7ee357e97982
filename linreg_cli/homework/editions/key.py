"""The teacher's solution is the key: it decides what earns a question's mark.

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
from linreg_lib.checks.personal import on_sample
from linreg_lib.checks.values import DOTS, flat, is_numeric, leaves, plain, show
from linreg_lib.support.bundled import NOTEBOOKS

from . import code, inputs
from .functions import function_exercise
from .kinds import Keyed, Word
from .solution import BrokenSolution, Solution

_TRIAL_IDS = [str(20_270_001 + 37 * n) for n in range(10)]
_OPTION = re.compile(r"(?m)^[-*+ ]*\(?[A-Ha-h][.)].*")


def exercise_for(
    name: str,
    stock: Exercise | None,
    solution: Solution,
    text: str,
    average: bool,
    own_id: str,
    everything: list[ast.stmt],
) -> Exercise:
    """Return the exercise that marks a question. `text` is the question as students read it."""
    if stock and not isinstance(stock, Function | Number | Choice | Personal):
        return stock  # such as a drawing, for which no value can stand
    ids = [own_id, *_TRIAL_IDS * solution.is_personal]
    runs = {typed: solution.run(typed) for typed in ids}
    value = runs[own_id][solution.variable]
    if (
        DOTS in leaves(plain(value))
        or plain(value) == "..."
        or "NotImplementedError" in set().union(*map(code.read, solution.steps))
    ):
        raise ValueError(f"It has no solution to {name}. Is this the student's copy?")
    if stock and _agrees(stock, solution, runs, text, average):
        return stock
    if isinstance(stock, Personal) and not any(isinstance(n, ast.Call) for n in solution.nodes):
        raise ValueError(
            f"The solution to {name} is typed in, but each student has a sample of their own. "
            "Work it out from the data, in code."
        )

    @cache
    def for_id(typed: str) -> Exercise:
        value = solution.run(typed)[solution.variable]
        if callable(value):
            return function_exercise(
                name, value, stock, solution, _example(solution, everything, own_id)
            )
        return _value(name, plain(value), solution, text, typed)

    for typed in ids[:1] if callable(value) else ids:
        for_id(typed)  # any fault in it is found now, and not in the middle of a class
    where = stock.where if stock else ""
    return Keyed(name, lambda typed: for_id(typed or own_id), solution.is_personal, where=where)


def _agrees(
    stock: Exercise, solution: Solution, runs: dict[str, dict[str, Any]], text: str, average: bool
) -> bool:
    """Return whether the course's exercise is still the question that the teacher is asking."""
    if isinstance(stock, Choice) and any(o[0] not in _published() for o in _OPTION.finditer(text)):
        return False
    for seed, names in enumerate(runs.values()):
        value = names[solution.variable]
        if isinstance(stock, Function) and not seed:
            wider = inputs.straddling(stock.reference, stock.inputs, solution.numbers)
            stock = replace(stock, cases=[*stock.cases, *wider])
        answer = Answer(partial(respond, answer=value, names=names))
        if not stock.judge(answer, seed, average=average, explain=False):
            return False
    return True


def _value(name: str, value: Any, solution: Solution, text: str, typed: str) -> Exercise:
    items = list(leaves(value.get("items", value) if isinstance(value, dict) else value))
    if items and all(isinstance(item, str | bool) for item in items):
        words = re.findall(r"\w+", re.sub(r"\band\b", "", " ".join(map(str, items)).lower()))
        letters, offered = set("".join(words)), set(re.findall(r"\b([a-h])[.)]", text.lower()))
        if all(len(word) == 1 for word in words) and not letters <= offered:
            offered = set("abcdefgh")
        if letters and letters <= offered:
            return Choice(name, ",".join(letters), wrong=dict.fromkeys(offered - letters, ""))
        return Word(name, value)
    if not items or not is_numeric(value) or not np.isfinite(flat(value)).all():
        raise solution.broken(
            typed, f"gives {show(value)}, where a function, numbers, a letter or a word is needed"
        )
    if not solution.is_personal:
        return Number(name, value)
    try:
        practice = flat(plain(solution.run("")[solution.variable]))
    except (BrokenSolution, ValueError, TypeError):
        practice = flat(value)
    return on_sample(name, value, practice, [])


def _example(solution: Solution, everything: list[ast.stmt], own_id: str) -> Any:
    call = solution.example_call(everything)
    try:
        return call.run(own_id)[call.variable] if call else None
    except BrokenSolution:  # its arguments exist only inside a loop, say
        return None


@cache
def _published() -> str:
    """Return the text of the course's own lessons and handouts."""
    paths = [*NOTEBOOKS.glob("homework/*.ipynb"), *NOTEBOOKS.glob("*.ipynb")]
    cells = [cell for path in paths for cell in json.loads(path.read_bytes())["cells"]]
    return "\n".join("".join(cell["source"]) for cell in cells)
