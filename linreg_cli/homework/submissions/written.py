"""Find a student's written answers, by where they stand among the handout's own words."""

import base64
import hashlib
from collections import Counter, defaultdict
from contextlib import suppress
from urllib.parse import quote

from ..editions.assignment import Assignment
from ..editions.release import TEXT_STUB
from .notebook import Cell

ELSEWHERE = ""
"""The name under which text that belongs to no question is kept."""

_LONGEST_ANSWER = 20_000
_SHORTEST_LANDMARK = 12
_IMAGE_TYPES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp"}


class Handout:
    """The lines of the student's copy. One that occurs in a single cell is a landmark."""

    def __init__(self, assignment: Assignment) -> None:
        cells = assignment.handout_cells()
        self._lines = [{line.strip() for line in cell.source.splitlines()} - {""} for cell in cells]
        uses = Counter(line for lines in self._lines for line in lines)
        self._landmarks = {
            line: position
            for position, lines in enumerate(self._lines)
            for line in lines
            if uses[line] == 1 and len(line) >= _SHORTEST_LANDMARK and line != TEXT_STUB
        }
        self._names = {question.name for question in assignment.written}
        self._owners = {question.cell - 1: question.name for question in assignment.written}
        self._owners |= {question.cell: question.name for question in assignment.written}
        self._questions = assignment.questions

    def is_answered_by(self, cells: list[Cell]) -> bool:
        """Return whether a notebook is this assignment at all."""
        for cell in cells:
            if cell.grade_id in self._names or any(
                question.is_defined_in(cell.source) for question in self._questions
            ):
                return True
        lines = {line.strip() for cell in cells for line in cell.source.splitlines()}
        return len(lines & self._landmarks.keys()) > len(self._landmarks) / 2

    def answers(self, cells: list[Cell]) -> dict[str, str]:
        """Return what the student added after each written question, as Markdown."""
        found: defaultdict[str, list[str]] = defaultdict(list)
        owner = ELSEWHERE
        for cell in cells:
            added: defaultdict[str, list[str]] = defaultdict(list)
            printed: set[str] = set()
            for line in _without_stub(cell.source).splitlines():
                if line.strip() in self._landmarks:
                    position = self._landmarks[line.strip()]
                    owner, printed = self._owners.get(position, ELSEWHERE), self._lines[position]
                if line.strip() not in printed:
                    added[owner].append(line)
            for place, lines in added.items():
                if not (text := "\n".join(lines).strip()):
                    continue
                # Where position and metadata disagree, the teacher sees the text under both.
                names = {place, cell.grade_id} & self._names
                if cell.kind == "code":
                    text = f"````\n{text}\n````"
                elif not names:
                    names = {ELSEWHERE}
                for name in names:
                    found[name].append(_link_images(text, cell))
        return {name: _shortened("\n\n".join(texts)) for name, texts in found.items()}


def images(cells: list[Cell]) -> dict[str, bytes]:
    """Return the pictures pasted into a notebook, by the paths that `answers` gives them."""
    return {path: data for cell in cells for path, data in _attached(cell).values()}


def _attached(cell: Cell) -> dict[str, tuple[str, bytes]]:
    found = {}
    for name, versions in cell.attachments.items():
        for kind, extension in _IMAGE_TYPES.items():
            with suppress(KeyError, TypeError, ValueError):
                data = base64.b64decode("".join(versions[kind]))
                found[name] = f"images/{hashlib.sha256(data).hexdigest()[:16]}.{extension}", data
    return found


def _link_images(text: str, cell: Cell) -> str:
    for name, (path, _) in _attached(cell).items():
        text = text.replace(f"attachment:{name}", path).replace(f"attachment:{quote(name)}", path)
    return text


def _without_stub(source: str) -> str:
    for stub in (TEXT_STUB, TEXT_STUB.strip("*"), "YOUR ANSWER HERE"):  # the last is nbgrader's
        source = source.replace(stub, "")
    return source


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_ANSWER:
        return text
    return f"{text[:_LONGEST_ANSWER]}\n\n(Cut short here. The rest is in the notebook.)"
