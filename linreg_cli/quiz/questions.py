"""Turn kinds of problem into multiple-choice questions, in several versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from typing import NamedTuple

from linreg_lib.checks.wording import listing
from linreg_lib.exercises.problems.kinds import kinds_of
from linreg_lib.exercises.problems.problem import Kind, Pick, Problem, tidy
from linreg_lib.figures.still import Still

from .guessing import fair_weights

POOL = 150
"""How many problems of a kind are drawn, for the versions to be chosen from."""


class Option(NamedTuple):
    """`reason` says what is wrong with an option, and is empty for the right one."""

    text: str
    reason: str = ""


@dataclass(frozen=True)
class Version:
    """One version of one question."""

    text: str
    pictures: list[Still]
    options: list[Option]
    working: str


@dataclass(frozen=True)
class Quiz:
    """For each kind, its versions. `command` makes the quiz again, so it is as secret as a key."""

    title: str
    command: str
    questions: dict[Kind, list[Version]]


def set_quiz(lessons: Sequence[int], versions: int, count: int | None, seed: int) -> Quiz:
    """Choose `count` kinds, spread evenly over the lessons, and draw the versions of each."""
    pick = Pick(f"quiz {seed}")
    kinds = [kind for lesson in lessons for kind in kinds_of(lesson)]
    count = len(kinds) if count is None else count
    if not 1 <= count <= len(kinds):
        raise ValueError(f"--questions must be from 1 to {len(kinds)} for these lessons.")
    shuffled = pick.sample(kinds, len(kinds))
    turn = {k: [o.lesson for o in shuffled[:i]].count(k.lesson) for i, k in enumerate(shuffled)}
    chosen = sorted(sorted(shuffled, key=turn.__getitem__)[:count], key=kinds.index)
    questions = {kind: versions_of(kind, versions, Pick(f"{seed} {kind.name}")) for kind in chosen}
    # The code ties a paper to its key. It comes from the paper's own words, and not from the seed.
    words = [(q.text, [option.text for option in q.options]) for q, *_ in questions.values()]
    code = sha256(repr(words).encode()).hexdigest()[:4].upper()
    names = [str(lesson) for lesson in lessons]
    unbroken = 2 < len(lessons) == lessons[-1] - lessons[0] + 1
    covered = f"{names[0]} to {names[-1]}" if unbroken else listing(names)
    return Quiz(
        f"Quiz {code} on {'lessons' if len(names) > 1 else 'lesson'} {covered}",
        f"linreg quiz --lessons {','.join(names)} --versions {versions} --questions {count} "
        f"--seed {seed}",
        questions,
    )


def versions_of(kind: Kind, versions: int, pick: Pick) -> list[Version]:
    """Return questions of one kind. No problem comes twice until the pool has run out."""
    pool = {_words(p): p for p in (kind.draw(pick) for _ in range(POOL))}
    candidates = [(words, options) for words, p in pool.items() for options in _option_sets(p)]
    weights = [1.0] * len(candidates)
    if not pool[candidates[0][0]].options:
        weights = fair_weights([[option.text for option in options] for _, options in candidates])
    questions, unused = [], set(pool)
    for _ in range(versions):
        unused = unused or set(pool)
        left = [
            w if words in unused else 0 for w, (words, _) in zip(weights, candidates, strict=True)
        ]
        [(words, options)] = pick.choices(candidates, left)
        unused.remove(words)
        p = pool[words]
        pictures = [Still([panel], alt) for panel, alt in p.pictures]
        questions.append(
            Version(p.question, pictures, pick.sample(options, len(options)), p.working)
        )
    return questions


def _words(p: Problem) -> str:
    return " ".join([p.question, *(alt for _, alt in p.pictures)])


def _option_sets(p: Problem) -> list[list[Option]]:
    """Return each way to offer the answer, which comes first, with three of the mistakes."""
    if isinstance(p.answer, str):
        wrong = [Option(*item) for item in p.options.items() if item[0] != p.answer]
        return [[Option(p.answer), *wrong]]
    rounded = p.answer != round(p.answer, 4)

    def write(value: float) -> str:
        exact = not rounded and value == round(value, 4)
        return tidy(str(value)) if exact else f"{value:#.3g}".rstrip(".").replace("-", "−")

    wrong = [Option(write(mistake.gives), mistake.reason) for mistake in p.mistakes]
    return [[Option(write(p.answer)), *three] for three in combinations(wrong, 3)]
