"""Find the questions in a solved notebook, from its headings, its markers and its metadata.

A teacher who types a question, or copies the cells of another, leaves nbgrader's metadata missing
or stale. It is put right here, in memory, so that the handout and the grader see a tidy notebook.
"""

import ast
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from linreg_lib.checks.mentions import Check, checks_in
from linreg_lib.samples import ID_VARIABLE

from . import code
from .release import SOLUTION, Json, learner_copy

_HEADING = re.compile(r"(?m)^(?:(#+) +(.+?)[ #]*|\*\*((?:Question|Exercise) \d.*?)\*\*.*)$")
_NUMBERED = re.compile(r"(?i)(question|exercise|q)\.? *\d")
_WORTH = r"(\d+(?:[.,]\d+)?) *(?i:points?|pts?|marks?)\b\.?"
_POINTS = re.compile(rf"(?m) *(?:[(\[](?:\w+[,;] *)?{_WORTH}[^()\[\]\n]*[)\]]|[-–—,] *{_WORTH}$)")
_GIVE_POINTS = "Give it a heading with its points, such as “### Question 13: Bark (2 points)”."


@dataclass(eq=False)
class Part:
    """A cell of the solved notebook."""

    json: Json
    number: int  # as the teacher counts
    shown: str  # what students get in its place
    copied: bool = False  # whether another cell has the same nbgrader id
    body: list[ast.stmt] = field(init=False)

    def __post_init__(self) -> None:
        self.body = code.statements(self.source) if self.is_code else []

    @property
    def source(self) -> str:
        return "".join(self.json["source"])

    @property
    def role(self) -> Json:
        return dict(self.json["metadata"].get("nbgrader", {}))

    @property
    def is_code(self) -> bool:
        return bool(self.json["cell_type"] == "code")

    @property
    def is_written(self) -> bool:
        return bool(self.role.get("task") or (self.role.get("grade") and self.role.get("solution")))

    @property
    def is_answer(self) -> bool:
        return bool(self.role.get("solution") or SOLUTION.search(self.source))

    @property
    def is_given(self) -> bool:
        """Whether it is code that students are handed complete."""
        return self.is_code and not self.is_answer and not self.role.get("grade")

    @property
    def checks(self) -> list[Check]:
        return checks_in(self.source) if self.is_code else []

    @cached_property
    def names(self) -> list[str]:
        """The variables whose code students do not get."""
        shown = set(map(ast.dump, code.statements(self.shown))) if self.is_code else set()
        hidden = [statement for statement in self.body if ast.dump(statement) not in shown]
        return [name for statement in hidden for name in code.defined(statement)]

    def make(self, name: str, **role: object) -> None:
        flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        self.json["metadata"]["nbgrader"] = flags | {"schema_version": 3, "grade_id": name} | role

    def refuse(self, reason: object) -> ValueError:
        return ValueError(f"Cell {self.number}: {reason}")


@dataclass
class Section:
    """The cells under one heading."""

    heading: str = ""
    level: int = 0
    parts: list[Part] = field(default_factory=list)

    @property
    def title(self) -> str:
        return _POINTS.sub("", self.heading).removesuffix(" (written)").strip()

    @property
    def text(self) -> str:
        return "\n\n".join(part.shown for part in self.parts if not part.is_code)

    @property
    def worth(self) -> re.Match[str] | None:
        return _POINTS.search(self.heading) or _POINTS.search(self.text)

    @property
    def is_question(self) -> bool:
        return bool(_NUMBERED.match(self.heading) or _POINTS.search(self.heading))

    def cells_of(self, test: Part) -> list[Part]:
        """Return the cells from an answer down to the next one, since a heading may have two."""
        end = self.parts.index(test) + 1
        answers = [n for n, part in enumerate(self.parts) if part.is_code and part.is_answer]
        own = [n for n in answers if n < end and _checks(test, self.parts[n])]
        later = [n for n in answers if n >= end]
        return self.parts[min(own, default=0) : min(later, default=len(self.parts))]


@dataclass
class Item:
    """A question: the cell that checks it, or the cell for its written answer."""

    part: Part
    section: Section
    points: float = 1


def outline(notebook: Json) -> tuple[list[Part], list[Item], bool]:
    """Return the tidied cells, the questions, and whether this is a lesson, which has no points."""
    parts = list(_parts(notebook))
    sections = _sections(parts)
    is_lesson = not any(
        section.worth or any(part.role.get("grade") for part in section.parts)
        for section in sections
    )
    _rehome_tests(sections, parts)
    items = []
    for section, following in pairwise([*sections, Section()]):
        found = _marked(section, parts, is_lesson)
        has_parts = following.level > section.level
        if not (found or has_parts) and _POINTS.search(section.heading):
            raise ValueError(
                f"“{section.heading}” has points but no solution. Put that in a cell below it, "
                "between ### BEGIN SOLUTION and ### END SOLUTION."
            )
        items += [Item(p, section, 1 if is_lesson else _points(p, section, found)) for p in found]
    parts = [part for section in sections for part in section.parts]
    cells = [part for part in parts if part.is_code]
    if cells and not any("lr" in code.defined(line) for cell in cells for line in cell.body):
        parts.insert(parts.index(cells[0]), _new_cell("import linreg_lib as lr", 0))
    _name_apart(parts, items)
    return parts, items, is_lesson


def _parts(notebook: Json) -> Iterator[Part]:
    ids = Counter(c["metadata"].get("nbgrader", {}).get("grade_id") for c in notebook["cells"])
    released = learner_copy(notebook)["cells"]
    for number, (cell, shown) in enumerate(zip(notebook["cells"], released, strict=True), 1):
        part = Part(cell, number, shown["source"])
        part.copied = ids[part.role.get("grade_id")] > 1
        answer = None if part.is_code or part.role.get("task") else SOLUTION.search(part.source)
        if answer and _HEADING.search(question := part.source[: answer.start()]):
            # The question and its model answer share a cell, but students need one of their own.
            asked = cell | {"source": question.strip(), "metadata": {}, "id": f"asked-{number}"}
            yield Part(
                asked, number, learner_copy(notebook | {"cells": [asked]})["cells"][0]["source"]
            )
            cell["source"], part.shown = part.source[answer.start() :], ""
        yield part


def _sections(parts: list[Part]) -> list[Section]:
    sections = [Section()]
    for part in parts:
        prose = "" if part.is_code else re.sub(r"(?s)```.*?```", "", part.shown)
        for marks, heading, bold in _HEADING.findall(prose):
            last = sections[-1]
            new = Section(heading or bold, len(marks) or 6)
            if new.is_question or not (last.is_question and new.level > last.level):
                sections.append(new)
        sections[-1].parts.append(part)
    return sections


def _rehome_tests(sections: list[Section], notebook: list[Part]) -> None:
    """Move back each check that a new question was typed in front of."""
    for place, section in enumerate(sections):
        answers = [part for part in section.parts if part.is_code and part.is_answer]
        for test in [p for p in section.parts if p.is_code and not p.is_answer and _is_test(p)]:
            if not section.is_question or any(_checks(test, answer) for answer in answers):
                continue
            homes = [s for s in sections[:place] if any(_checks(test, p) for p in s.parts)]
            if homes and not _is_stale(test, answers, notebook):
                section.parts.remove(test)
                homes[-1].parts.append(test)


def _checks(test: Part, answer: Part) -> bool:
    given = {check.variable for check in test.checks}
    return answer.is_answer and not given.isdisjoint(answer.names)


def _marked(section: Section, notebook: list[Part], is_lesson: bool) -> list[Part]:
    """Return the cells that stand for a section's questions, adding a check if one is missing."""
    found: list[Part] = []
    waiting: list[Part] = []  # answers that nothing has checked yet
    for part in section.parts:
        if part.is_written:
            found.append(part)
        elif not part.is_code:
            if part.is_answer and not is_lesson and (section.is_question or section.worth):
                part.make("", grade=True, solution=True)
                found.append(part)
        elif part.is_answer and not part.checks:
            if part.names != [ID_VARIABLE]:
                waiting.append(part)
        elif part.is_answer or (not is_lesson and _is_test(part)):
            answers = [part] if part.is_answer else waiting
            if answers and _is_stale(part, answers, notebook):
                _point_at(part, _answer_name(answers, section), answers)
            found.append(part)
            ends = [n for n, answer in enumerate(waiting, 1) if _checks(part, answer)]
            del waiting[: max(ends, default=len(waiting))]
    if is_lesson or not waiting:
        return found
    if section.worth and not found:
        test = _new_cell("", waiting[-1].number)
        _point_at(test, _answer_name(waiting, section), waiting)
        section.parts.insert(section.parts.index(waiting[-1]) + 1, test)
        return [test]
    if not waiting[-1].role or waiting[-1].copied:
        raise waiting[-1].refuse(f"It holds a solution that earns no points. {_GIVE_POINTS}")
    return found


def _new_cell(source: str, after: int) -> Part:
    cell: Json = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return Part(cell | {"source": source, "id": f"after-{after}"}, after, source)


def _is_test(part: Part) -> bool:
    return bool(part.role.get("grade")) or any(map(code.shows_check, part.source.split("\n")))


def _is_stale(test: Part, answers: list[Part], notebook: list[Part]) -> bool:
    """Return whether a check still names the question that it was copied from, or a lost name."""
    if "register(" in test.source:
        return False
    set_here = {name for part in answers for name in part.names}
    known = {name for part in notebook for line in part.body for name in code.defined(line)}
    checked_elsewhere = {c.name for part in notebook if part is not test for c in part.checks}
    for check in test.checks:
        is_lost = check.variable and check.variable not in known
        is_copied = check.name in checked_elsewhere and check.name not in set_here
        if is_lost or is_copied:
            return True
    return False


def _answer_name(answers: list[Part], section: Section) -> str:
    """Return the one variable that a question asks for."""
    for part in answers:
        if not part.body:
            raise part.refuse("Python cannot read its code, or it has none. Run it to see why.")
    names = {name for part in answers for name in part.names if not name.startswith("_")}
    lines = [line for part in answers for line in part.body]
    steps = [line for line in lines if not isinstance(line, ast.Expr | ast.Assert)]
    final = names - {name for line in steps for name in code.read(line) - {*code.defined(line)}}
    asked = names & set(re.findall(r"`(\w+)[`( ]", section.text))
    found = asked & final or asked or final
    if len(found) != 1:
        raise answers[-1].refuse(
            "A question is marked from one function or variable, and this sets "
            f"{', '.join(sorted(found)) or 'none'}. Name the one in the question, as in `slope`. "
            "For two numbers ask for a pair, or give each a heading of its own."
        )
    return found.pop()


def _point_at(test: Part, name: str, answers: list[Part]) -> None:
    functions = [
        line.name for part in answers for line in part.body if isinstance(line, ast.FunctionDef)
    ]
    check = f"lr.check({name})" if name in functions else f'lr.check("{name}", {name})'
    if test.is_answer:
        lines = [check if code.shows_check(line) else line for line in test.source.split("\n")]
        test.json["source"] = "\n".join(lines)
    else:
        test.json["source"] = check
    test.body = code.statements(test.source)


def _points(part: Part, section: Section, rivals: list[Part]) -> float:
    """Return what the heading says, or failing that the cell's metadata, or the question's text."""
    points = part.role.get("points")
    said = section.worth if points is None else _POINTS.search(section.heading)
    if said and len(rivals) == 1:
        points = float((said[1] or said[2]).replace(",", "."))
    if points is None:
        raise part.refuse(f"It has no points of its own. {_GIVE_POINTS}")
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise part.refuse(f"Its points must be a number, 0 or more, not {points!r}.")
    return points


def _name_apart(parts: list[Part], items: list[Item]) -> None:
    """Give each question's cell its role and points, and every cell that has a role its own id."""
    titles = {}
    for item in items:
        part = item.part
        titles[part] = re.sub(r"\W+", "_", item.section.title.lower()).strip("_")[:40]
        if part.is_written or not part.is_answer:
            role = part.role or {"locked": True}
            part.make(role.get("grade_id", ""), **role | {"grade": not role.get("task")})
            part.json["metadata"]["nbgrader"]["points"] = item.points
    taken = {""}
    for position, part in enumerate(parts, 1):
        name = str(part.role.get("grade_id") or "")
        if part.is_answer and not part.is_written:
            part.make(name, solution=True)
        if part.role:
            choices = (name, titles.get(part, ""), f"cell_{position}")
            name = next(choice for choice in choices if choice not in taken)
            part.json["metadata"]["nbgrader"]["grade_id"] = name
            taken.add(name)
