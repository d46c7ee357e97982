"""Exercises whose answer is worked out from the student's own sample."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ..samples import ID_VARIABLE, draw
from ..support.inputs import Array
from .answer import Answer
from .exercise import Exercise, Mistake, Terms
from .number import Number
from .result import Result
from .values import DOTS, leaves

TOLERANCE = 6e-4
"""Four significant figures pass. Three would too often fit another student's sample as well."""

_STALE = "That is the answer for the practice sample. Type your id, then run every cell again."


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
            return self.not_attempted(
                f"This answer depends on your sample. Set `{ID_VARIABLE}` at the top of the "
                "notebook, then run every cell again."
            )
        sample, practice = draw(self.data, student_id), draw(self.data, "")
        wanted = np.array(self.answer(sample.x, sample.y), float)
        margins = TOLERANCE * np.abs(wanted)
        mistakes = [m._replace(gives=m.gives(sample.x, sample.y)) for m in self.mistakes]
        mistakes.append(Mistake("practice_sample", self.answer(practice.x, practice.y), _STALE))
        return Number(
            self.name,
            wanted,
            # On a few samples a mistake happens to give the right answer.
            mistakes=[m for m in mistakes if np.any(np.abs(m.gives - wanted) > 2 * margins)],
            tolerance=margins.tolist(),
            parts=self.parts,
            where=self.where,
            explanation=self.explanation,
        )._judge(answer, terms)
