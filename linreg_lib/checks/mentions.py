"""Find the calls of `lr.check` in a cell. Nothing else in the project reads them from text."""

import re
from typing import NamedTuple

CHECK = re.compile(
    r"""(?<![\w.])(?<!def\ )(?:lr\.|linreg_lib\.)?check\(\s*
    (?:["'](?P<name>[^"'\n]*)["']\s*,?\s*)?
    (?:(?P<variable>[^\W\d]\w*)\s*(?=[,)]|$))?
    (?P<sum_cost>,\s*average\s*=\s*False)?""",
    re.VERBOSE | re.MULTILINE,
)


class Check(NamedTuple):
    """A call of `lr.check`: the exercise, the variable that holds the answer, and the cost."""

    name: str
    variable: str  # empty if the check is given an expression
    average: bool = True


def checks_in(source: str) -> list[Check]:
    """Return what some code checks. It is read as text, since a learner's may not be Python."""
    checks = []
    for found in CHECK.finditer(re.sub("#.*", "", source)):
        name, variable, sum_cost = found.groups(default="")
        if name or variable:
            checks.append(Check(name or variable, variable, average=not sum_cost))
    return checks
