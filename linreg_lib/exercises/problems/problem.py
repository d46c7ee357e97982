"""How a kind of problem is declared, and how one of that kind is drawn."""

import random
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ...checks import Mistake
from ...figures.scene import Panel
from ...figures.words import number
from ...support.inputs import Array


@dataclass
class Problem:
    """A kind fills this in. `options` has what to say to each, and a picture has its alt text."""

    question: str = ""
    answer: float | str = 0
    working: str = ""
    mistakes: list[Mistake] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    pictures: list[tuple[Panel, str]] = field(default_factory=list)

    def ask(self, text: str) -> None:
        """Add to the question."""
        self.question = f"{self.question} {text}".strip()

    def right(self, answer: float | Array, working: str) -> None:
        """Give the number that is the answer, and the working up to its last equals sign."""
        self.answer = exact = _exact(answer)
        end = f"= {exact}" if exact == round(exact, 4) else f"≈ {exact:.3g}"
        self.working += f"{working} {end}."

    def wrong(self, name: str, gives: float | Array, reason: str) -> None:
        """Name a mistake, with the number that it gives."""
        self.mistakes.append(Mistake(name, _exact(gives), tidy(reason)))


def _exact(value: float | Array | str) -> float:
    rounded = round(float(value), 10)
    return int(rounded) if rounded.is_integer() else rounded


def tidy(text: str) -> str:
    """Write the numbers in a text as a book would: 2.0 + -0.5 × -3 becomes 2 − 0.5 × (−3)."""
    text = re.sub(r"-?\d+(\.\d+)?(e[+-]\d+)?", lambda found: number(_exact(found[0]), 6), text)
    text = re.sub(r"(?<=[×−/] )−[\d.]*\d", r"(\g<0>)", re.sub(r"(?<=\d),(?=\d)", "", text))
    return text.replace("+ −", "− ")


def terms(values: Iterable[float], between: str = " + ") -> str:
    """Return "1 + 2 + 3"."""
    return tidy(between.join(f"{value:.4g}" for value in values))


class Pick(random.Random):
    """The source of a problem's numbers."""

    def __call__(self, low: int, high: int) -> int:
        """Return a whole number from low to high, but not 0, which would hide mistakes."""
        return self.choice([n for n in range(low, high + 1) if n])

    def rising(self, m: int, high: int) -> Array:
        """Return m different whole numbers from 1 to high, in order."""
        return np.array(sorted(self.sample(range(1, high + 1), m)))


@dataclass(frozen=True)
class Kind:
    """One sort of problem. `where` completes "Look again at ..."."""

    name: str
    lesson: int
    where: str
    make: Callable[[Problem, Pick], None]

    def draw(self, pick: Pick) -> Problem:
        """Return a problem whose answer and mistakes all differ, even after rounding."""
        for _ in range(1000):
            self.make(p := Problem(), pick)
            values = np.sort([p.answer, *(mistake.gives for mistake in p.mistakes)])
            if p.options or (p.answer and all(np.diff(values) > abs(values[1:]) / 50)):
                return replace(p, question=tidy(p.question), working=tidy(p.working))
        raise ValueError(f"In {self.name}, a mistake always equals the answer or another mistake.")


def kind(lesson: int, section: str) -> Callable[[Callable[[Problem, Pick], None]], Kind]:
    """Make a function into a kind of problem, which that section of that lesson teaches."""
    return lambda make: Kind(make.__name__, lesson, f"lesson {lesson}, “{section}”", make)
