"""Make the learner's copy of a solved notebook, with nbgrader's release steps."""

import ast
import copy
import re
from textwrap import dedent, indent

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader.preprocessors import (  # type: ignore[import-untyped]
    ClearHiddenTests,
    ClearMarkScheme,
    ClearOutput,
    ClearSolutions,
    LockCells,
)

TEXT_STUB = "*Double-click this cell and replace this sentence with your answer.*"
_CODE_STUB = "raise NotImplementedError  # replace this line with your code"
_VALUE_STUB = "  # replace the dots with your answer"
_GAP = "\0"

_MARKER = re.compile(
    r"(?:^\W*|#\s*)(?i:(begin|end)[ _-]*(solutions?|hidden[ _-]*tests?|mark[ _-]*scheme))\W*$"
    r"|(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)"
)
_SOLUTION = re.compile(r"^([ \t]*).*BEGIN SOLUTION.*\n((?:.*\n)*?).*END SOLUTION.*$", re.MULTILINE)

# Anything else, such as the saved state of a widget, could hold an answer.
_NOTEBOOK_METADATA = ("kernelspec", "language_info")
_CELL_METADATA = ("deletable", "editable", "jupyter", "nbgrader", "slideshow", "tags")


def learner_copy(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with gaps for the solutions, and no outputs, hidden tests or mark schemes."""
    for number, cell in enumerate(notebook.cells, 1):
        _check_markers(cell.source, number)
    released: NotebookNode = copy.deepcopy(notebook)
    for step in (
        LockCells(),
        ClearHiddenTests(enforce_metadata=False),
        ClearMarkScheme(enforce_metadata=False, check_attachment_leakage=False),
        ClearOutput(),
    ):
        released, _ = step.preprocess(released, {})
    solved = [cell.source for cell in released.cells]
    gaps = ClearSolutions(code_stub={"python": _GAP}, text_stub=TEXT_STUB, enforce_metadata=False)
    released, _ = gaps.preprocess(released, {})
    for cell, source in zip(released.cells, solved, strict=True):
        if cell.cell_type == "code":
            cell.source = _fill_gaps(cell.source, source)
        cell.metadata = _only(cell.metadata, _CELL_METADATA)
        if "attachments" in cell:
            shown = [name for name in cell.attachments if f"attachment:{name}" in _plain(cell)]
            cell.attachments = _only(cell.attachments, tuple(shown))
    released.metadata = _only(released.metadata, _NOTEBOOK_METADATA)
    return released


def _check_markers(source: str, number: int) -> None:
    """Refuse a misspelt or unpaired marker, which would leave a solution on the page."""
    opened: list[str] = []
    for line in source.split("\n"):
        if not _MARKER.search(line):
            continue
        exact = re.search("(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)", line)
        if not exact:
            raise ValueError(
                f"Cell {number} has the marker {line.strip()!r}. Write it in capitals, exactly as "
                "in ### BEGIN SOLUTION, ### BEGIN HIDDEN TESTS or ### BEGIN MARK SCHEME."
            )
        side, region = exact.groups()
        if side == "BEGIN" and region not in opened:
            opened.append(region)
        elif side == "END" and opened[-1:] == [region]:
            opened.pop()
        else:
            raise ValueError(f"In cell {number}, the BEGIN and END {region} lines do not pair up.")
    if opened:
        raise ValueError(f"Cell {number} has BEGIN {opened[-1]} but no END {opened[-1]}.")


def _fill_gaps(released: str, solved: str) -> str:
    """Put in each gap a stub that suits the code that was there."""
    stubs = [
        indent(_CODE_STUB if _in_function(solved, region) else _stub(region[2]), region[1])
        for region in _SOLUTION.finditer(solved)
    ] or [_stub(solved)]
    return re.sub(rf"[ \t]*{_GAP}", lambda _: stubs.pop(0), released)


def _in_function(source: str, region: re.Match[str]) -> bool:
    margins = re.findall(r"^([ \t]*)def ", source[: region.start()], re.MULTILINE)
    return any(len(margin) < len(region[1]) for margin in margins)


def _stub(code: str) -> str:
    """Return an empty definition of each name that top-level `code` defines."""
    try:
        python = TransformerManager().transform_cell(dedent(code))  # type: ignore[no-untyped-call]
        statements = ast.parse(python).body
    except SyntaxError:
        statements = []
    lines = {}
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            lines[statement.name] = (
                f"def {statement.name}({ast.unparse(statement.args)}):\n    {_CODE_STUB}"
            )
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            # Beginners forget the quotation marks round a letter, so the stub has them.
            is_text = isinstance(getattr(statement.value, "value", None), str)
            dots = '"..."' if is_text else "..."
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and _is_target(node, statement):
                    lines[node.id] = f"{node.id} = {dots}{_VALUE_STUB}"
    return "\n".join(lines.values()) or "...  # replace the dots with your code"


def _is_target(name: ast.Name, statement: ast.Assign | ast.AnnAssign) -> bool:
    value = ast.walk(statement.value) if statement.value else ()
    return isinstance(name.ctx, ast.Store) and name not in value and not name.id.startswith("_")


def _plain(cell: NotebookNode) -> str:
    return str(cell.source).replace("%20", " ")


def _only(metadata: NotebookNode, keys: tuple[str, ...]) -> NotebookNode:
    return NotebookNode({key: metadata[key] for key in keys if key in metadata})
