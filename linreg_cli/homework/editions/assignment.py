"""Read the teacher's solved notebook: its questions, their points and what is handed out."""

import ast
import hashlib
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from linreg_lib.checks import Choice, Exercise, Personal, exercises
from linreg_lib.checks.values import plain, show
from linreg_lib.samples import ID_VARIABLE
from linreg_lib.support.bundled import SOLUTIONS

from ..cells import Cell, read_cells, typed_id
from . import code
from .datafiles import data_files
from .declarations import SEE_GUIDE, read_test
from .functions import with_examples
from .key import exercise_for
from .kinds import Keyed
from .outline import Item, Part, outline
from .release import Json, learner_copy, mark_later
from .scheme import Scheme
from .solution import BrokenSolution, Solution
from .vetting import vet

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


@dataclass(frozen=True)
class Question:
    """A question that is marked automatically, from the value of one variable."""

    exercise: Exercise
    variable: str
    points: float
    title: str  # the heading that students know it by
    scheme: Scheme
    is_teachers_own: bool  # made or changed by them, so students' copies cannot check it
    is_guessable: bool  # a choice in homework, which may be answered only once

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def average(self) -> bool:
        return self.scheme.average

    @property
    def is_marked_later(self) -> bool:
        """Whether the handout's check says only that an answer was given."""
        return self.is_teachers_own or self.is_guessable

    @property
    def has_secret_result(self) -> bool:
        """Whether its result would help with a second try: by another guess, or a known call."""
        is_keyed = isinstance(self.exercise, Keyed)
        return self.is_guessable or (is_keyed and bool(self.scheme.examples))

    @property
    def is_personal(self) -> bool:
        """Whether its answer depends on the student's id."""
        exercise = self.exercise
        return (
            exercise.is_personal if isinstance(exercise, Keyed) else isinstance(exercise, Personal)
        )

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
    title: str  # the heading that students know it by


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
    files: dict[str, bytes]  # the teacher's own data, by path from the notebook's folder
    is_lesson: bool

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
        return any(question.is_personal for question in self.questions)

    @cached_property
    def solved_id(self) -> str:
        """The id that the solved notebook uses."""
        return typed_id(self.solved)

    @cached_property
    def imports(self) -> list[str]:
        """The modules that its code imports."""
        lines = "\n".join(cell.source for cell in self.solved if cell.kind == "code")
        return sorted(set(re.findall(r"(?m)^(?:from|import) +([\w.]+)", lines)))

    @cached_property
    def objections(self) -> str:
        """What the teacher must still say before any work is graded, or "" if nothing.

        Finding out runs the audit, which takes about a second for each of their own functions.
        """
        found = []
        for question in self.questions:
            try:
                if question.is_teachers_own:
                    vet(question.scheme, question.exercise)
            except ValueError as error:
                found.append(f"{question.title} (`{question.variable}`)\n{error}")
        return "\n\n".join(found)

    def require_vetted(self) -> None:
        """Raise ValueError unless every question is ready to mark work."""
        if self.objections:
            raise ValueError(
                f"{self.path} does not yet say what earns a mark.\n\n{self.objections}"
            )

    def handout_cells(self) -> list[Cell]:
        return read_cells(json.dumps(self.handout).encode())

    def own_numbers(self, student_id: str) -> dict[str, str]:
        """Return the right answer to each personal question for one student, as text."""
        found: dict[str, str] = {}
        for question in self.questions if student_id else ():
            with suppress(BrokenSolution):
                if question.is_personal:
                    value = question.scheme.solution.run(student_id)[question.variable]
                    if not callable(value):
                        found[question.name] = show(plain(value))
        return found


def load(homework: str) -> Assignment:
    """Return the assignment or lesson called `homework` (hw1, 02), or solved at that path."""
    bundled = {path.stem.partition("_")[0]: path for path in sorted(SOLUTIONS.glob("*.ipynb"))}
    path = bundled.get(homework.zfill(2), Path(homework))
    if not path.is_file():
        raise ValueError(
            f"There is no homework or lesson {homework!r}. Give {', '.join(bundled)} or the path "
            "of a solved notebook."
        )
    try:
        return _read(path)
    except ValueError as error:
        raise ValueError(f"{path} cannot be used as homework. {error}") from None


def _read(path: Path) -> Assignment:
    content = path.read_bytes()
    own_id = typed_id(read_cells(content))
    notebook = json.loads(content, strict=False)
    if notebook.get("nbformat") != 4:
        raise ValueError("Open it in JupyterLab and save it, to bring its format up to date.")
    parts, items, is_lesson = outline(notebook)
    if not items:
        raise ValueError(
            "It has no questions. Each needs a heading with its points, such as “### Question 1: "
            "Bark (2 points)”, and a solution between ### BEGIN SOLUTION and ### END SOLUTION."
        )
    notebook["cells"] = [part.json for part in parts]
    handout = learner_copy(notebook)
    shown = [cell["source"] for cell in handout["cells"]]
    for part, source in zip(parts, shown, strict=True):
        if re.search(r"(?m)^\s*[\w.]*\bregister\(", source):
            raise part.refuse(
                "It shows students the answer. Put `register(...)` in the test cell, between "
                f"### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS. {SEE_GUIDE}"
            )
    files = data_files(parts, path.parent)
    is_ours = is_lesson and content in map(Path.read_bytes, SOLUTIONS.glob("*.ipynb"))
    reader = _Reader(parts, path.parent.resolve(), own_id, is_lesson, is_ours)
    questions = [reader.question(item) for item in items if not item.part.is_written]
    written = [_written(item, parts, shown) for item in items if item.part.is_written]
    names = [question.name for question in questions] + [question.name for question in written]
    for name, uses in Counter([*_RESERVED, *names]).items():
        if uses > 1:
            raise ValueError(f"The name {name!r} is taken. Give each question a name of its own.")
    given = [
        source.strip()
        for part, source in zip(parts, shown, strict=True)
        if part.is_given and source.strip()
    ]
    mark_later(handout, [question.name for question in questions if question.is_marked_later])
    solved = read_cells(json.dumps(notebook).encode())
    digest = hashlib.sha256(b"".join([content, *files.values()])).hexdigest()
    return Assignment(path, questions, written, given, solved, handout, digest, files, is_lesson)


@dataclass
class _Reader:
    parts: list[Part]
    folder: Path
    own_id: str
    is_lesson: bool
    is_ours: bool  # a lesson as published: the tests vouch for it, and some are slow to run

    def question(self, item: Item) -> Question:
        try:
            return self._question(item)
        except ValueError as error:
            raise item.part.refuse(error) from None

    def _question(self, item: Item) -> Question:
        part, section = item.part, item.section
        lines = [s for s in part.body if not part.is_answer or code.is_check(s)]
        (name, variable, average), declared = read_test(lines)
        solution = Solution(variable, _code(self.parts[: self.parts.index(part) + 1]), self.folder)
        source = "\n".join(cell.source for cell in section.cells_of(part) if cell.is_code)
        scheme = Scheme(name, solution, section.text, source, self.own_id, average, self.is_lesson)
        stock = exercises().get(name)
        if declared:
            exercise = with_examples(declared, scheme)
        elif stock and self.is_ours:
            exercise = stock
        else:
            exercise = exercise_for(scheme, stock)
        is_choice = (
            exercise.is_choice if isinstance(exercise, Keyed) else isinstance(exercise, Choice)
        )
        return Question(
            exercise,
            variable,
            item.points,
            title=section.title if section.is_question else name,
            scheme=scheme,
            is_teachers_own=exercise is not stock,
            is_guessable=is_choice and not self.is_lesson,
        )


def _written(item: Item, parts: list[Part], shown: list[str]) -> Written:
    part, place = item.part, parts.index(item.part)
    prompt = shown[place if part.role.get("task") else max(place - 1, 0)]
    prompt = re.sub(r"(?s)<details>.*?</details>", "", prompt)  # the hint
    rubric = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", part.source)
    name = part.role["grade_id"]
    title = item.section.title if item.section.heading in prompt else ""
    return Written(
        name,
        item.points,
        prompt,
        f"```\n{rubric}\n```" if part.is_code else rubric,
        place,
        title or name,
    )


def _code(parts: list[Part]) -> list[ast.stmt]:
    """Return the statements of all but the test cells."""
    cells = [part for part in parts if part.is_answer or not part.role.get("grade")]
    return [statement for part in cells for statement in part.body]
