"""Exercises whose answer is worked out from the student's own sample."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..samples import DRAWN, draw
from ..support.inputs import Array
from .answer import Answer
from .exercise import Exercise, Mistake, Terms
from .number import Number
from .result import Result
from .values import DOTS, flat, leaves, plain

TOLERANCE = 6e-4
"""Four significant figures pass. Three would too often fit another student's sample as well."""

EXACT = 1e-9
"""The margin for a whole number or a zero, which allows only for rounding."""

NO_ID = (
    "This answer depends on your sample. Set `student_id` at the top, then run every cell again."
)
_PRACTICE = "That is the answer for the practice sample. Type your id, then run every cell again."
_STALE = "Your id has changed. Run the data cell again, then your answer's cell, then this check."


@dataclass(frozen=True, eq=False)
class Personal(Exercise):
    """`answer`, and what each mistake gives, are functions of the sample's x and y."""

    data: str
    answer: Callable[[Array, Array], Sequence[float]]
    _: KW_ONLY
    parts: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        value, student_id = answer.value(), answer.read_id()
        if DOTS in leaves(value):
            return self.not_attempted()
        if not student_id:
            return self.not_attempted(NO_ID)
        result = self._for(student_id)._judge(answer, terms)
        if result or terms.grading or not DRAWN:
            return result
        stale = DRAWN[-1] != student_id or any(
            self._for(old).judge(value, explain=False) for old in DRAWN if old
        )
        return self.not_attempted(_STALE) if stale else result

    def _for(self, student_id: str) -> Number:
        sample, practice = draw(self.data, student_id), draw(self.data, "")
        return on_sample(
            self.name,
            self.answer(sample.x, sample.y),
            self.answer(practice.x, practice.y),
            [
                mistake._replace(gives=mistake.gives(sample.x, sample.y))
                for mistake in self.mistakes
            ],
            parts=self.parts,
            where=self.where,
            explanation=self.explanation,
        )


def _margin(number: float) -> float:
    is_exact = isinstance(number, int) or number == 0
    return EXACT if is_exact else TOLERANCE * abs(number)


def on_sample(name: str, right: Any, practice: Any, known: list[Mistake], **more: Any) -> Number:
    """Return the exercise for one sample, given its answer and the practice sample's."""
    wanted = flat(plain(right))
    margins = [_margin(number) for number in leaves(plain(right))]
    near = Number(name, wanted, tolerance=[2 * margin for margin in margins])
    known = [*known, Mistake("practice_sample", practice, _PRACTICE)]
    # On a few samples a mistake happens to give the right answer.
    mistakes = [m for m in known if not near._matches(flat(plain(m.gives)), wanted)]
    return Number(name, wanted, mistakes=mistakes, tolerance=margins, **more)
