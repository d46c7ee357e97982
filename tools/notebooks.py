"""The course's notebooks: where each copy lives, and how a learner's is derived from the solved."""

import os
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.editions.release import learner_copy, mark_later
from linreg_lib.support.bundled import NOTEBOOKS, SOLUTIONS

RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:)[^)#\s]+(?=[^)\s]*\))")
"""The path in a Markdown link or image, without its #fragment. Addresses do not match."""


def solved_paths() -> list[Path]:
    """Return the solved notebooks: the lessons in order, then the homework."""
    return sorted(SOLUTIONS.glob("*.ipynb"))


def learner_path(solved: Path) -> Path:
    """Return where the learner's copy of a solved notebook lives."""
    return NOTEBOOKS / ("homework" if solved.name.startswith("hw") else "") / solved.name


def read(path: Path) -> NotebookNode:
    """Read a notebook."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def for_learner(notebook: NotebookNode, solved: Path) -> NotebookNode:
    """Return the learner's copy of the notebook at `solved`, with links that work from its folder.

    A bare file name, as in `[next](02_cost.ipynb)`, leads to the learner's copy of that notebook.
    Any other path, such as `../solutions/02_cost.ipynb`, keeps leading to the same file.
    """

    def moved(link: re.Match[str]) -> str:
        target = solved.parent / link[0]
        if link[0] == target.name and target.suffix == ".ipynb":
            target = learner_path(target)
        return Path(os.path.relpath(target, learner_path(solved).parent)).as_posix()

    copy = learner_copy(notebook)
    if solved.name.startswith("hw"):
        mark_later(copy, [q.name for q in load(solved.stem).questions if q.is_marked_later])
    for cell in copy.cells:
        if cell.cell_type == "markdown":
            cell.source = RELATIVE_LINK.sub(moved, cell.source)
    return copy
