"""What to teach again: the sections of the course whose exercises the class got wrong."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from linreg_lib.checks import Result

from ..cells import Cell
from ..editions.assignment import Assignment, Question

_LONGEST_NAME = 60
_LONGEST_REASON = 400
_MOST_MISTAKES = 3

FirstMistakes = Mapping[str, tuple[str, str]]
"""By exercise: the mistake's name, which may be empty, and what the student was told."""


@dataclass
class ClassMistake:
    """One way to go wrong in one question. The sets hold students, by their place in the class."""

    question: Question
    name: str
    first: set[int] = field(default_factory=set)
    last: set[int] = field(default_factory=set)
    reasons: Counter[str] = field(default_factory=Counter)
    graders_reason: str = ""

    @property
    def reason(self) -> str:
        """What they were told, in the grader's words if there are any: a file can say anything."""
        return self.graders_reason or self.reasons.most_common(1)[0][0]


@dataclass
class Topic:
    """A section of the course, or a question of the teacher's own, and how the class did on it."""

    where: str
    questions: list[Question] = field(default_factory=list)
    stumbled: set[int] = field(default_factory=set)  # at first or in the end
    still_wrong: set[int] = field(default_factory=set)
    left_blank: set[int] = field(default_factory=set)
    mistakes: list[ClassMistake] = field(default_factory=list)


def first_mistakes(cells: list[Cell]) -> FirstMistakes:
    """Return what the checks' saved outputs say. A student can edit it, so it earns nothing."""
    found: dict[str, tuple[str, str]] = {}
    for output in (output for cell in cells for output in cell.outputs):
        match output.metadata:
            case {"linreg": {"exercise": str(exercise), "first": {"reason": str(reason)} as first}}:
                name = first.get("mistake")
                name = name[:_LONGEST_NAME] if isinstance(name, str) else ""
                found.setdefault(exercise, (name, reason[:_LONGEST_REASON]))
    return found


def reteach(
    assignment: Assignment, students: Iterable[tuple[Mapping[str, Result], FirstMistakes]]
) -> list[Topic]:
    """Return the topics that gave trouble, with the one that troubled most students first."""
    students = list(students)
    topics: dict[str, Topic] = {}
    for question in assignment.questions:
        where = question.exercise.where or question.title
        topic = topics.setdefault(where, Topic(where))
        topic.questions.append(question)
        mistakes: dict[str, ClassMistake] = {}
        for student, (results, firsts) in enumerate(students):
            result = results[question.name]
            if not result.attempted:
                topic.left_blank.add(student)
            elif not result.passed:
                name = result.mistake or ""
                mistake = mistakes.setdefault(name, ClassMistake(question, name))
                mistake.last.add(student)
                mistake.graders_reason = mistake.graders_reason or result.reason
                mistake.reasons[result.reason] += 1
            if question.name in firsts:
                name, reason = firsts[question.name]
                mistakes.setdefault(name, ClassMistake(question, name)).first.add(student)
                mistakes[name].reasons[reason] += 1
        for mistake in mistakes.values():
            topic.still_wrong |= mistake.last
            topic.stumbled |= mistake.first | mistake.last
            topic.mistakes.append(mistake)
    for topic in topics.values():
        topic.mistakes.sort(key=lambda mistake: (-len(mistake.first | mistake.last), mistake.name))
        del topic.mistakes[_MOST_MISTAKES:]
    troubled = [topic for topic in topics.values() if topic.stumbled or topic.left_blank]
    return sorted(troubled, key=lambda topic: (-len(topic.stumbled), -len(topic.left_blank)))
