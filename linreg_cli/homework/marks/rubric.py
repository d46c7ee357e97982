"""The lines of a rubric that can be ticked, such as "- 1: chooses 40 cm"."""

import re
from itertools import count
from typing import NamedTuple

from ..storage import read_mark

_HEADING = re.compile(r"(?im)^[#*_ ]*(rubric|mark(ing)? scheme)\b.*\n")
_ITEM = re.compile(r"(?m)^ ?(?:[-*+]|\d+[.)]) +(.+(?:\n {2,}\S.*)*)\n?")
_NUMBER, _UNIT = r"(?P<points>[-+−]?\d*[.,]?\d+)", r" *(?:points?|pts?|marks?)\b\.?"
_FORMS = [
    rf"\**{_NUMBER}(?:{_UNIT})?\**:\** (?P<text>.+)",
    rf"[*(\[]*{_NUMBER}{_UNIT}[*)\]]* (?:[-–—] |for )?(?P<text>.+)",
    rf"(?P<text>.+?) *[(\[]{_NUMBER}{_UNIT}[)\]]\.?",
]


class RubricLine(NamedTuple):
    number: int  # by which the sheet knows it, wherever it is moved to
    points: float
    text: str


class Rubric(NamedTuple):
    """`rest` is the model answer, and whatever else is not a line."""

    lines: list[RubricLine]
    rest: str
    maximum: float

    def mark(self, ticks: set[int]) -> float:
        """Return what these lines earn."""
        earned = sum(line.points for line in self.lines if line.number in ticks)
        return round(min(max(earned, 0), self.maximum), 2)

    def lines_earned(self, ticks: set[int]) -> dict[RubricLine, bool]:
        """Return whether each line was earned. Where lines are alternatives, none was missed."""
        has_choice = round(sum(max(line.points, 0) for line in self.lines), 2) > self.maximum
        earned = {line: line.number in ticks for line in self.lines}
        return {line: ticked for line, ticked in earned.items() if ticked or not has_choice}


def read_rubric(text: str, maximum: float, before: list[RubricLine]) -> Rubric:
    """Return a rubric whose lines keep their numbers from `before`, if moved or reworded."""
    heading = _HEADING.search(text)
    start, found = heading.end() if heading else 0, []

    def take(item: re.Match[str]) -> str:
        for form in _FORMS:
            if line := re.fullmatch(form, item[1].strip(), re.DOTALL | re.IGNORECASE):
                found.append((read_mark(line["points"].replace("−", "-")) or 0, line["text"]))
                return ""
        return item[0]

    after = _ITEM.sub(take, text[start:])
    rest = text[:start] + after if after.strip() or not heading else text[: heading.start()]
    left, numbers = list(before), []
    for _, words in found:
        same = next((line for line in left if line.text == words), None)
        numbers.append(left.pop(left.index(same)).number if same else 0)
    fresh = count(max((line.number for line in before), default=0) + 1)
    spare = (line.number for line in left) if len(found) == len(before) else fresh
    lines = [RubricLine(n or next(spare), *line) for n, line in zip(numbers, found, strict=True)]
    return Rubric(lines, rest, maximum)
