"""Read the teacher's solved notebook: its questions, their points and what is handed out."""

import ast
import hashlib
import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from linreg_lib.checks import Choice, Function, Number, exercises
from linreg_lib.checks.personal import Personal
from linreg_lib.samples import ID_VARIABLE, tidy_id
from linreg_lib.support.bundled import SOLUTIONS

from ..submissions.notebook import Cell, read_cells
from .release import Json, learner_copy

_RESERVED = (
    "student",
    "status",
    "auto_total",
    "total",
    "note",
    "comment",
    "key",
    "file",
    ID_VARIABLE,
)
_OWN_QUESTIONS = "See “Your own questions” in docs/assignments.md."


@dataclass(frozen=True)
class Question:
    """A question that is marked automatically, from the value of one variable."""

    exercise: Function | Number | Choice | Personal
    variable: str
    points: float
    average: bool
    title: str  # the heading that students know it by

    @property
    def name(self) -> str:
        return self.exercise.name

    def is_defined_in(self, source: str) -> bool:
        """Return whether some line of `source` looks as if it defines the answer."""
        return bool(re.search(rf"(?m)^[ \t]*(def +{self.variable}\b|{self.variable} *=)", source))


@dataclass(frozen=True)
class Written:
    """A question that the teacher marks. `cell` is its position in the notebook."""

    name: str
    points: float
    prompt: str
    rubric: str
    cell: int

    @property
    def title(self) -> str:
        """The heading that students know it by."""
        headings = re.findall(r"(?m)^#+ +(.+?)(?: \(written\))?$", self.prompt)
        return headings[-1] if headings else self.name


@dataclass(frozen=True)
class Assignment:
    """`given` is the code that students are handed complete, such as imports and data."""

    path: Path
    questions: list[Question]
    written: list[Written]
    given: list[str]
    solved: list[Cell]
    handout: Json
    digest: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def auto_points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def points(self) -> float:
        return self.auto_points + sum(question.points for question in self.written)

    @property
    def is_personal(self) -> bool:
        """Whether any answer depends on the student's id."""
        return any(isinstance(question.exercise, Personal) for question in self.questions)

    @cached_property
    def solved_id(self) -> str:
        """The id that the solved notebook uses."""
        code = "\n".join(cell.source for cell in self.solved if cell.kind == "code")
        typed = re.search(rf"""(?m)^{ID_VARIABLE} *= *["']?([^"'\n]*)""", code)
        return tidy_id(typed[1]) if typed else ""

    def handout_cells(self) -> list[Cell]:
        return read_cells(json.dumps(self.handout).encode())


def load(homework: str) -> Assignment:
    """Return the assignment called `homework` (hw1, hw2), or the one solved at that path."""
    bundled = {path.stem: path for path in sorted(SOLUTIONS.glob("hw*.ipynb"))}
    path = bundled.get(homework, Path(homework))
    if not path.is_file():
        raise ValueError(
            f"There is no homework {homework!r}. Give {', '.join(bundled)} or the path of a solved "
            "notebook."
        )
    try:
        return _read(path)
    except ValueError as error:
        raise ValueError(f"{path} cannot be used as homework. {error}") from None


def _read(path: Path) -> Assignment:
    content = path.read_bytes()
    solved = read_cells(content)
    notebook = json.loads(content)
    handout = learner_copy(notebook)
    questions, written, given = [], [], []
    heading = ""
    released = read_cells(json.dumps(handout).encode())
    for index, (cell, shown) in enumerate(zip(solved, released, strict=True)):
        role = notebook["cells"][index]["metadata"].get("nbgrader", {})
        if shown.kind == "markdown":
            heading = [heading, *re.findall(r"(?m)^#+ +(.+)$", shown.source)][-1]
        try:
            if re.search(r"(?m)^\s*[\w.]*\bregister\(", shown.source):
                raise ValueError(
                    "It shows students the answer. Put `register(...)` in the test cell, between "
                    f"### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS. {_OWN_QUESTIONS}"
                )
            if role.get("task") or (role.get("grade") and role.get("solution")):
                prompt = released[index if role.get("task") else max(index - 1, 0)].source
                prompt = re.sub(r"(?s)<details>.*?</details>", "", prompt)  # the hint
                rubric = cell.source if cell.kind != "code" else f"```\n{cell.source}\n```"
                name = str(role.get("grade_id") or f"cell_{index + 1}")
                written.append(Written(name, _points(role), prompt, rubric, index))
            elif role.get("grade"):
                questions.append(_question(cell.source, shown.source, _points(role), heading))
            elif cell.kind == "code" and re.search(r"(?m)^lr\.check\(", cell.source):
                raise ValueError(
                    "It checks an answer but has no points. Make it an “Autograder tests” cell, "
                    "with 0 points if it is only for practice."
                )
            elif cell.kind == "code" and not role.get("solution"):
                given.append(shown.source)
        except ValueError as error:
            raise ValueError(f"Cell {index + 1}: {error}") from None
    names = [question.name for question in questions] + [question.name for question in written]
    if not names:
        raise ValueError("No cell has points in its nbgrader metadata.")
    for name, uses in Counter([*_RESERVED, *names]).items():
        if uses > 1:
            raise ValueError(f"The name {name!r} is taken. Give each question a name of its own.")
    digest = hashlib.sha256(content).hexdigest()
    return Assignment(path, questions, written, given, solved, handout, digest)


def _points(role: dict[str, Any]) -> float:
    points = role.get("points")
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise ValueError(f"Its points must be a number, 0 or more, not {points!r}.")
    return points


def _question(source: str, shown: str, points: float, title: str) -> Question:
    """Return the question that a test cell checks."""
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise ValueError(f"A test cell must be plain Python ({error.msg}).") from None
    checks = {_checked(node) for statement in body for node in _checks_in(statement)}
    rest = [statement for statement in body if not _checks_in(statement)]
    asserts = [node for top in body for node in ast.walk(top) if isinstance(node, ast.Assert)]
    if len(checks) != 1 or not all(map(_checks_in, asserts)) or any(map(_raises, rest)):
        raise ValueError(
            "A test cell must check one answer with `lr.check`, and test nothing else: an assert "
            "would run beside the student's code, where it can be fooled. Register an exercise, or "
            f"make this a manually graded answer. {_OWN_QUESTIONS}"
        )
    name, variable, average = checks.pop()
    exercise = _registered(rest).get(name) if "register(" in source else None
    if exercise and "check(" in shown:
        raise ValueError(
            f"Students' copies do not know the exercise {name!r}, so its `lr.check` must be inside "
            f"the hidden tests too. {_OWN_QUESTIONS}"
        )
    exercise = exercise or exercises().get(name)
    if not isinstance(exercise, Function | Number | Choice | Personal):
        raise ValueError(f"No exercise is called {name!r}. {_OWN_QUESTIONS}")
    return Question(exercise, variable, points, average, title or name)


def _checks_in(statement: ast.AST) -> list[ast.Call]:
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func) in ("lr.check", "check")]


def _raises(statement: ast.stmt) -> bool:
    """Return whether a statement is a test in disguise, such as `assert_equal(...)`."""
    return not isinstance(statement, ast.FunctionDef) and any(
        isinstance(node, ast.Raise)
        or (isinstance(node, ast.Call) and "assert" in ast.unparse(node.func))
        for node in ast.walk(statement)
    )


def _checked(call: ast.Call) -> tuple[str, str, bool]:
    average = "average=False" not in ast.unparse(call)
    match call.args:
        case [ast.Name(variable)]:
            return variable, variable, average
        case [ast.Constant(str(name)), ast.Name(variable)]:
            return name, variable, average
    raise ValueError('Write the check as `lr.check(function)` or `lr.check("name", variable)`.')


def _registered(statements: list[ast.stmt]) -> dict[str, Any]:
    """Run the teacher's own declarations, and return the exercises that they register."""
    course = dict(exercises())
    names: dict[str, Any] = {}
    try:
        exec("import numpy as np, linreg_lib as lr", names)
        exec(compile(ast.Module(statements, []), "<test cell>", "exec"), names)
        return {name: new for name, new in exercises().items() if new is not course.get(name)}
    except Exception as error:
        raise ValueError(
            f"Its exercise must be declared without help from other cells, but gave {error!r}."
        ) from None
    finally:
        exercises().clear()
        exercises().update(course)
