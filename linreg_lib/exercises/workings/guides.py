"""Gather an exercise's working, property, solution and practice problem, by its name."""

import json
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

import numpy as np

from ...checks.exercise import Exercise
from ...checks.help.guide import Guide
from ...support.bundled import LESSON_SOLUTIONS
from ..problems.problem import tidy

LESSONS = range(1, 10)
LONGEST_ARRAY = 24
"""A longer array is shown by its two ends."""


@cache
def guides() -> dict[Exercise, Guide]:
    """Return the guide to each exercise on a lesson's page.

    The key is the exercise itself, so one that a teacher registers under its name has no guide.
    """
    solutions = json.loads(LESSON_SOLUTIONS.read_bytes())
    found = {}
    for number in LESSONS:
        lesson = import_module(f"..lesson_{number}", __package__)
        workings = import_module(f".lesson_{number}", __package__)
        for exercise in lesson.EXERCISES:
            name = exercise.name
            if name in solutions:
                found[exercise] = Guide(
                    working=partial(_written_out, getattr(workings, name, list)),
                    failed_property=partial(_written_out, workings.PROPERTIES.get(name)),
                    solution=solutions[name],
                    practice=workings.PRACTICE.get(name, ""),
                )
    return found


def _written_out(write: Callable[..., list[str]] | None, *args: Any) -> list[str]:
    """Return some sentences, with their numbers and arrays written as a book would write them."""
    # NumPy puts only spaces between the numbers of an array, so each is given a comma.
    with np.printoptions(formatter={"all": "{},".format}, threshold=LONGEST_ARRAY, linewidth=999):
        sentences = write(*args) if write else []
    return [tidy(text.replace(",]", "]").replace("]\n", "],")) for text in sentences]
