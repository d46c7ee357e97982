"""A question's mark scheme: its solution, and what the teacher states in its hidden tests.

### BEGIN HIDDEN TESTS
size_class(9.9)              an example call
# out of scope: d < 0        inputs on which no student is to be marked
# tolerance: 1e-6            how far a number may be from the key
### END HIDDEN TESTS
"""

import ast
import math
import re
from dataclasses import dataclass
from functools import cached_property

from . import code
from .release import HIDDEN
from .solution import Solution


@dataclass(frozen=True)
class Scheme:
    """All that the teacher wrote for one automatic question."""

    name: str
    solution: Solution
    text: str  # the question, as students read it
    source: str  # the question's code cells, as the teacher typed them
    own_id: str  # the student id in the solved notebook
    average: bool  # whether its check holds a function to the mean cost
    is_lesson: bool

    @cached_property
    def _hidden(self) -> list[str]:
        return [found[0] for found in HIDDEN.finditer(f"{self.source}\n")]

    @cached_property
    def _uses(self) -> list[ast.stmt]:
        """The hidden statements that use the answer, apart from its check."""
        found = [statement for block in self._hidden for statement in code.statements(block)]
        others = [statement for statement in found if not code.is_check(statement)]
        return [statement for statement in others if self.solution.variable in code.read(statement)]

    @property
    def examples(self) -> list[ast.Call]:
        """The example calls."""
        calls = (code.bare_call(statement, self.solution.variable) for statement in self._uses)
        return [call for call in calls if call]

    def refuse_other_tests(self) -> None:
        """Raise ValueError for any hidden line that was meant as a test, and would be ignored."""
        for block in self._hidden:
            if re.sub("#.*", "", block).strip() and not code.statements(block):
                raise ValueError("Python cannot read its hidden tests. Run their cell to see why.")
        for use in self._uses:
            if not code.bare_call(use, self.solution.variable):
                raise ValueError(
                    f"`{ast.unparse(use)}` is not an example. Write each call alone on its line, "
                    "with no assert and no result. Your solution gives the result."
                )

    @cached_property
    def out_of_scope(self) -> list[str]:
        """Conditions on a function's parameters."""
        return self._stated("out of scope")

    @property
    def tolerance(self) -> float:
        """The stated tolerance, or 0."""
        stated = self._stated("tolerance")
        try:
            tolerance = max(map(float, stated), default=0)
        except ValueError:
            tolerance = math.nan
        if stated and not 0 < tolerance < math.inf:
            raise ValueError("Give the tolerance as a number above 0, as in `# tolerance: 1e-6`.")
        return tolerance

    def _stated(self, words: str) -> list[str]:
        return re.findall(rf"(?im)^\s*#+ *{words} *: *(.*\S)", "".join(self._hidden))


def lines_to_add(*lines: str) -> str:
    """Return lines as a teacher should paste them under a solution."""
    return "\n\n" + "\n".join(["### BEGIN HIDDEN TESTS", *lines, "### END HIDDEN TESTS"])
