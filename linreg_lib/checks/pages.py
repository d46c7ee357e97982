"""What the course's own notebooks hold: which cells are theirs, and the names that those define."""

import json
import symtable
import warnings
from functools import cache
from typing import Any

from ..support.bundled import NOTEBOOKS
from .mentions import checks_in

SHORTEST_KNOWN_CELL = 30
"""A learner may well type a shorter cell that happens to be the same as one of the course's."""


def checked_in(code: str) -> list[str]:
    """Return the names of the exercises that a cell checks."""
    return [check.name for check in checks_in(code)]


def given_values(code: str) -> set[str]:
    """Return the names that a cell assigns, defines or imports."""
    try:
        with warnings.catch_warnings(action="ignore"):
            symbols = symtable.symtable(code, "<cell>", "exec").get_symbols()
    except SyntaxError:
        return set()
    return {symbol.get_name() for symbol in symbols if symbol.is_local()}


def names_above(code: str, cell_id: str | None, exercise: str) -> set[str] | None:
    """Return the names that the cells above this one define, or None if it is on no page of ours.

    A cell is known by its id, its text or the exercise that it checks. If several pages have it,
    only the names that all of them define are returned.
    """
    found = []
    for cells in _pages():
        sources = ["".join(cell["source"]) for cell in cells]
        for place, source in enumerate(sources):
            same_text = source == code and len(code) > SHORTEST_KNOWN_CELL
            if cells[place]["id"] == cell_id or same_text or exercise in checked_in(source):
                found.append(set().union(*map(given_values, sources[:place])))
                break
    return set.intersection(*found) if found else None


@cache
def _pages() -> list[list[dict[str, Any]]]:
    """Return the code cells of each of the learners' notebooks."""
    pages = []
    for path in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]:
        cells = json.loads(path.read_bytes())["cells"]
        pages.append([cell for cell in cells if cell["cell_type"] == "code"])
    return pages
