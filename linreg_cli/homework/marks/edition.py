"""A marks folder belongs to one edition of one assignment, and keeps a copy of it.

An edition is the questions, the points of the automatic ones, the teacher's code and the data.
Wording is no part of it, and neither are the hidden tests, which students never get.
Nor is a written question's maximum, a change of which holds its marks.
"""

import ast
import re
from pathlib import Path

from linreg_lib.support.bundled import SOLUTIONS

from ..editions.assignment import Assignment, load
from ..editions.release import HIDDEN
from ..storage import write
from .folder import Folder


def is_stock(assignment: Assignment) -> bool:
    """Return whether an assignment came with the course."""
    stock = SOLUTIONS / assignment.path.name
    return stock.is_file() and stock.read_bytes() == assignment.path.read_bytes()


def kept_assignment(folder: Folder) -> Assignment:
    """Return the assignment that a folder holds the marks of."""
    if not folder.homework:
        raise ValueError(f"{folder.path} has no copy of an assignment. Run `linreg grade` into it.")
    return load(str(_copy(folder) if _is_own(folder) else SOLUTIONS / f"{folder.homework}.ipynb"))


def keep_assignment(folder: Folder, assignment: Assignment) -> None:
    """Make this the folder's assignment."""
    folder.homework = assignment.name if is_stock(assignment) else assignment.path.name
    files = {_copy(folder).name: assignment.path.read_bytes(), **assignment.files}
    for name, content in files.items():
        write(_copy(folder).parent / name, content)


def is_folders_edition(assignment: Assignment, folder: Folder) -> bool:
    """Return whether the folder's students were set this very assignment."""
    if is_stock(assignment) and folder.homework == assignment.name:
        return True  # a release may reword it or mend its solutions, but keeps its questions
    try:
        kept = load(str(_copy(folder)))
    except ValueError:
        return False
    # Typing plain hw1 in place of an edited copy is a slip, even if only a maximum was edited.
    if is_stock(assignment) and _maxima(assignment) != _maxima(kept):
        return False
    return same_edition(assignment, kept) or (
        not _is_own(folder) and same_edition(assignment, kept_assignment(folder))
    )


def same_edition(one: Assignment, other: Assignment) -> bool:
    """Return whether the same things decide the marks of both."""
    return _basis(one) == _basis(other)


def _is_own(folder: Folder) -> bool:
    return not (SOLUTIONS / f"{folder.homework}.ipynb").exists()


def _copy(folder: Folder) -> Path:
    name = folder.homework if _is_own(folder) else f"{folder.homework}.ipynb"
    return folder.record / "assignment" / name


def _maxima(assignment: Assignment) -> dict[str, float]:
    return {question.name: question.points for question in assignment.written}


def _basis(assignment: Assignment) -> object:
    rubrics = {question.cell for question in assignment.written}
    cells = [cell for place, cell in enumerate(assignment.solved) if place not in rubrics]
    code = [cell.source for cell in cells if cell.kind == "code"]
    points = {question.name: question.points for question in assignment.questions}
    return (
        points,
        _maxima(assignment).keys(),
        [line for source in code for line in _statements(HIDDEN.sub("", f"{source}\n"))],
        assignment.files,
    )


def _statements(source: str) -> list[str]:
    """Return code without its comments, docstrings and layout."""
    try:
        tree = ast.parse(re.sub(r"(?m)^[%!].*", "", source))
    except SyntaxError:
        return source.split()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    return [ast.dump(statement) for statement in tree.body]
