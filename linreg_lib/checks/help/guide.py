"""What a course supplies for the help on one of its lessons' exercises."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from ...samples import ID_VARIABLE
from ..exercise import Exercise
from ..registry import CONTENT

HANDOUT_VARIABLES = ("marked_later", ID_VARIABLE)
"""A notebook that has set one of these is homework."""


class Guide(NamedTuple):
    """For a function, `working` takes the arguments of a call. Otherwise it takes none.

    `failed_property` takes the learner's function and those arguments. It tests something that
    every right answer does, and returns a sentence only if the function fails to do it.
    """

    working: Callable[..., list[str]]
    failed_property: Callable[..., list[str]]
    solution: str  # the code in the solved notebook
    practice: str  # the kind of practice problem on the same idea, or ""


def guide_to(exercise: Exercise) -> Guide | None:
    """Return the guide to a lesson's exercise, unless homework has borrowed the exercise."""
    if vars(sys.modules["__main__"]).keys() & HANDOUT_VARIABLES:
        return None
    guides: dict[Exercise, Guide] = import_module(f"{CONTENT}.workings.guides").guides()
    return guides.get(exercise)
