"""Every exercise by name: those that the course lists, and those that a teacher registers."""

import pkgutil
from functools import cache
from importlib import import_module

from .exercise import Exercise

CONTENT = "linreg_lib.exercises"
"""The package in which a course keeps its exercises. They are read on first use."""


@cache
def exercises() -> dict[str, Exercise]:
    """Return all exercises. Each module of `CONTENT` may list some in `EXERCISES`."""
    found: dict[str, Exercise] = {}
    for module in pkgutil.iter_modules(import_module(CONTENT).__path__, f"{CONTENT}."):
        for exercise in getattr(import_module(module.name), "EXERCISES", ()):
            if found.setdefault(exercise.name, exercise) is not exercise:
                raise ValueError(f"Two exercises are called {exercise.name!r}.")
    return found


def find(name: str) -> Exercise:
    """Return the exercise of that name, or raise KeyError."""
    return exercises()[name]


def register(exercise: Exercise) -> None:
    """Make an exercise known to `check`, in place of any other with its name."""
    exercises()[exercise.name] = exercise
