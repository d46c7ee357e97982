"""Show a written answer as it looked in the notebook: text, photos, working and saved output."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from ..cells import Cell, Output
from ..editions.assignment import Assignment, Written
from .pictures import address
from .prose import as_typed, clean, to_html

_LONGEST_OUTPUT = 20_000
_LONGEST_TABLE = 500_000
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def answer_html(cells: Iterable[Cell]) -> Markup:
    """Return one answer from `Handout.work`, for an element of class "prose". See `style.py`."""
    return Markup().join(map(_cell, cells))


def teachers_html(text: str, assignment: Assignment, question: Written) -> Markup:
    """Return a question's prompt or rubric, or a part of either, with the pictures in it."""
    cells = assignment.solved[max(question.cell - 1, 0) : question.cell + 1]
    own = [cell for cell in cells if text.strip() in cell.source] or cells[:1]
    return to_html(text, _addresses(own[-1].pictures()))


def _cell(cell: Cell) -> Markup:
    if cell.kind == "code":
        shown = Markup().join(map(_output, cell.outputs))
        output = Markup('<div class="output">{}</div>').format(shown) if shown else ""
        return Markup('<div class="working">{}{}</div>').format(as_typed(cell.source), output)
    if cell.kind == "raw":
        return as_typed(cell.source)
    return to_html(cell.source, _addresses(cell.pictures()))


def _addresses(pictures: Mapping[str, tuple[str, bytes]]) -> dict[str, str]:
    return {name: address(*picture) for name, picture in pictures.items()}


def _output(output: Output) -> Markup:
    """Return the richest form of an output that needs no script."""
    plain = _COLOUR_CODE.sub("", output.text("text/plain"))
    if picture := output.picture():
        return Markup('<img src="{}" alt="{}">').format(address(*picture), plain[:1000])
    html = output.text("text/html")
    if 0 < len(html) <= _LONGEST_TABLE and (shown := clean(html)).striptags():
        return shown
    if text := output.text("text/markdown") or output.text("text/latex"):
        return to_html(text)
    if (surplus := len(plain) - _LONGEST_OUTPUT) > 0:
        half = _LONGEST_OUTPUT // 2
        plain = (
            f"{plain[:half]}\n({surplus:,} more characters are in the notebook.)\n{plain[-half:]}"
        )
    return as_typed(plain) if plain else Markup()
