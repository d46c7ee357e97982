"""Every kind of problem, for practice and for quizzes."""

from numbers import Integral

from . import by_hand, reading
from .problem import Kind

_DECLARED = [k for m in (by_hand, reading) for k in vars(m).values() if isinstance(k, Kind)]
KINDS = {kind.name: kind for kind in sorted(_DECLARED, key=lambda kind: kind.lesson)}


def kinds_of(lesson: int | None, name: str | None = None) -> list[Kind]:
    """Return the kinds of one lesson, or of all. With `name`, return that kind alone."""
    if isinstance(lesson, bool) or not isinstance(lesson, Integral | None):
        raise ValueError(f"Give the lesson as a number, as in lr.practice(3), not {lesson!r}.")
    names = [kind.name for kind in KINDS.values() if lesson in (None, kind.lesson)]
    if not names:
        raise ValueError(f"Lesson {lesson} has no practice problems. Lessons 1 to 8 have.")
    if name not in (None, *names):
        raise ValueError(f"kind must be one of {', '.join(names)}, not {name!r}.")
    return [KINDS[each] for each in names if name in (None, each)]
