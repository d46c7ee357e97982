"""Make the learner's copy of a solved notebook, by nbgrader's markers and cell metadata."""

import ast
import copy
import json
import re
from functools import partial
from textwrap import indent
from typing import Any, TypeAlias, TypeVar

from linreg_lib.checks.mentions import checks_in

from .code import defined, statements

Json: TypeAlias = dict[str, Any]
_Notebook = TypeVar("_Notebook", bound=Json)

TEXT_STUB = "*Double-click this cell and replace this sentence with your answer.*"
WORKING_STUB = (
    "```text\nPut plain-text formulas here, between the backticks, to keep them as typed.\n```"
)
_MARKED_LATER = "# The checks of these say only that you have answered.\nmarked_later = {}"
_CODE_STUB = "raise NotImplementedError  # replace this line with your code"
_VALUE_STUB = "  # replace the dots with your answer"

_MARKER = re.compile(
    r"(?:^\W*|#\s*)(?i:(begin|end)[ _-]*(solutions?|hidden[ _-]*tests?|mark[ _-]*scheme))\W*$"
    r"|(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)"
)
SOLUTION = re.compile(r"^([ \t]*).*BEGIN SOLUTION.*\n((?:.*\n)*?).*END SOLUTION.*$", re.MULTILINE)
HIDDEN = re.compile(r"(?m)^.*BEGIN (HIDDEN TESTS|MARK SCHEME).*\n(?:.*\n)*?.*END \1.*\n")

# Anything else, such as the saved state of a widget, could hold an answer.
_NOTEBOOK_METADATA = ("kernelspec", "language_info")
_CELL_METADATA = ("deletable", "editable", "jupyter", "nbgrader", "slideshow", "tags")


def learner_copy(notebook: _Notebook) -> _Notebook:
    """Return a copy with gaps for the solutions, and no outputs, hidden tests or mark schemes."""
    released = copy.deepcopy(notebook)
    text = "\n".join("".join(cell["source"]) for cell in released["cells"])
    checked = {check.variable for check in checks_in(text)}
    for number, cell in enumerate(released["cells"], 1):
        source, role = "".join(cell["source"]), cell["metadata"].get("nbgrader", {})
        _check_markers(source, number)
        source = HIDDEN.sub("", f"{source}\n").removesuffix("\n")
        is_code = cell["cell_type"] == "code"
        if role.get("solution") and not SOLUTION.search(source):
            cell["source"] = _stub(source, checked) if is_code else TEXT_STUB
        else:
            gap = partial(_code_gap, checked=checked)
            cell["source"] = SOLUTION.sub(gap if is_code else rf"\1{TEXT_STUB}", source)
        if is_code:
            cell.update(outputs=[], execution_count=None)
        elif role.get("grade") and role.get("solution"):
            cell["source"] += f"\n\n{WORKING_STUB}"
        cell["metadata"] = _only(cell["metadata"], _CELL_METADATA) | _locks(role)
        if "attachments" in cell:
            text = cell["source"].replace("%20", " ")
            shown = [name for name in cell["attachments"] if f"attachment:{name}" in text]
            cell["attachments"] = _only(cell["attachments"], tuple(shown))
    released["metadata"] = _only(released["metadata"], _NOTEBOOK_METADATA)
    return released


def mark_later(handout: Json, names: list[str]) -> None:
    """Have a handout's checks of these exercises say only that an answer was given.

    Even an empty list is written, since it also tells `lr.check` to show no working or solution.
    """
    cells = [cell for cell in handout["cells"] if cell["cell_type"] == "code"]
    if cells:
        first = next((cell for cell in cells if "linreg_lib" in cell["source"]), cells[0])
        blocks = [
            first["source"].rstrip(),
            _MARKED_LATER.format(json.dumps(names, ensure_ascii=False)),
        ]
        # A cell shows only the value of its last line.
        shows = any(isinstance(last, ast.Expr) for last in statements(blocks[0])[-1:])
        first["source"] = "\n\n".join(reversed(blocks) if shows else blocks)


def marked_later_in(source: str) -> set[str]:
    """Return the names that `mark_later` put in the handout from which some code comes."""
    lists = re.findall(r"(?m)^marked_later *= *\[([^]]*)", source)
    return set(re.findall(r"\w+", " ".join(lists)))


def _locks(role: Json) -> Json:
    if role.get("solution"):
        return {"deletable": False}
    locked = role.get("grade") or role.get("locked")
    return {"deletable": False, "editable": False} if locked else {}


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


def _code_gap(region: re.Match[str], checked: set[str]) -> str:
    """Return a stub that suits the code that was there."""
    margins = re.findall(r"^([ \t]*)def ", region.string[: region.start()], re.MULTILINE)
    in_function = any(len(margin) < len(region[1]) for margin in margins)
    return indent(_CODE_STUB if in_function else _stub(region[2], checked), region[1])


def _stub(code: str, checked: set[str]) -> str:
    """Return an empty definition of the answer in top-level `code`, or of each name it sets."""
    lines = {}
    for statement in statements(code):
        if isinstance(statement, ast.FunctionDef):
            # The teacher put this line inside the solution, so its defaults are part of that.
            args = statement.args
            args.defaults = [ast.Constant(...) for _ in args.defaults]
            args.kw_defaults = [default and ast.Constant(...) for default in args.kw_defaults]
            lines[statement.name] = f"def {statement.name}({ast.unparse(args)}):\n    {_CODE_STUB}"
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            # Beginners forget the quotation marks round a letter, so the stub has them.
            dots = '"..."' if _is_text(statement.value) else "..."
            for name in defined(statement):
                lines[name] = f"{name} = {dots}{_VALUE_STUB}"
    answers = [name for name in lines if name in checked]
    names = answers or [name for name in lines if not name.startswith("_")]
    return "\n".join(map(lines.__getitem__, names)) or "...  # replace the dots with your code"


def _is_text(value: ast.expr | None) -> bool:
    """Return whether a student can give this value as one string: it is text, or single letters."""
    match value:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return all(re.fullmatch("'[A-Za-z]'", ast.unparse(item)) for item in items)
        case ast.Constant(str()):
            return True
    return False


def _only(metadata: Json, keys: tuple[str, ...]) -> Json:
    return {key: metadata[key] for key in keys if key in metadata}
