"""The course's notebooks: where each copy lives, and how a learner's is derived from the solved."""

import json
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

CHECK = re.compile(r"""^lr\.check\("?(\w+).*""", re.MULTILINE)
MARKER = re.compile(r"^ *### (BEGIN|END) SOLUTION\n", re.MULTILINE)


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


def lesson_solutions() -> str:
    """Return, as JSON, each lesson exercise's solved cell without its markers and its check.

    This is what `lr.check` shows in the end, and it goes on the public site. So it holds only the
    notebooks whose names start with a lesson's number, and no homework.
    """
    solutions = {}
    for path in sorted(SOLUTIONS.glob("[0-9][0-9]_*.ipynb")):
        for cell in read(path).cells:
            check = CHECK.search(cell.source)
            if cell.cell_type == "code" and check:
                solutions[check[1]] = MARKER.sub("", cell.source[: check.start()]).strip()
    return json.dumps(solutions, indent=1, ensure_ascii=False) + "\n"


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
