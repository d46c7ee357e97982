"""Read a submitted notebook, asking of it only that it has cells with text in them."""

import json
from dataclasses import dataclass
from typing import Any

MOST_TEXT = 2_000_000


class Ungradable(ValueError):
    """A submission cannot be given a mark. The message says why."""


@dataclass(frozen=True)
class Cell:
    """`grade_id` is only a hint, since metadata gets lost and copied."""

    kind: str
    source: str
    grade_id: str
    attachments: dict[str, Any]


def read_cells(content: bytes) -> list[Cell]:
    """Return the cells of a notebook in format 3 or 4, without their outputs."""
    try:
        notebook = json.loads(content, strict=False)
        sheets = notebook.get("worksheets") or [notebook]
        cells = [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        if not content.strip():
            raise Ungradable("The file is empty.") from None
        if b'"cell_type"' in content:
            raise Ungradable("The notebook is cut short or damaged.") from None
        raise Ungradable("The file is not a Jupyter notebook (.ipynb).") from None
    if sum(len(cell.source) + 100 for cell in cells) > MOST_TEXT:
        raise Ungradable(f"Its cells hold more than {MOST_TEXT:,} characters.")
    return cells


def _cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or cell.get("input") or "")
    grade_id = _part(_part(cell, "metadata"), "nbgrader").get("grade_id", "")
    text = source.encode(errors="replace").decode()  # JSON can hold half of a character
    return Cell(str(cell.get("cell_type", "code")), text, str(grade_id), _part(cell, "attachments"))


def _part(whole: dict[str, Any], key: str) -> dict[str, Any]:
    return whole[key] if isinstance(whole.get(key), dict) else {}
