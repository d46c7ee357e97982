"""One sentence under the error, when a cell of the course fails before any check can run."""

import json
import re
from functools import cache
from typing import Any

from ..samples import ID_VARIABLE
from ..support.bundled import NOTEBOOKS
from .choice import Choice
from .number import Number
from .registry import exercises

RUN_ABOVE = "run the cells above first (Run ▸ Run All Above Selected Cell), then this one again."


def remedy(code: str, cell_id: str | None, error: BaseException | None, homework: bool) -> str:
    """Return what to do about an error, or "" if the cell is not ours or the error says enough."""
    ours = cell_id in _course_cells() or (len(code) > 30 and code in _course_cells())
    names = re.findall(r"""\blr\.check\(\s*["']?(\w+)""", code)
    if ours or homework:  # where an answer and its check have a cell each
        names += re.findall(r"(?m)^(?:def )?(\w+)\s*[=(]", code)
    name = next((name for name in names if name in exercises() or name == ID_VARIABLE), "")
    exercise = exercises().get(name)
    unknown = error.name if type(error) is NameError else None
    if not name:
        return f"Python has not met `{unknown}` yet, so {RUN_ABOVE}" if ours and unknown else ""
    bare = isinstance(error, SyntaxError) or unknown not in (None, "lr", "np", "your_sample")
    if bare and (name == ID_VARIABLE or isinstance(exercise, Choice)):
        return f'Put your {"letter" if exercise else "id"} in plain quotation marks: {name} = "…"'
    if unknown in ("lr", "np"):
        return f"Python has not met `{unknown}` since it was started, so {RUN_ABOVE}"
    if unknown and len(unknown) == 1 and isinstance(exercise, Number):
        return f"Python has not met `{unknown}`, so put in the number that it stands for."
    if isinstance(error, SyntaxError) and ":=" in (error.text or ""):
        return "Python writes `:=` as a plain `=`."
    if unknown:
        return f"Python has not met `{unknown}` yet, so check its spelling, or {RUN_ABOVE}"
    if isinstance(error, IndentationError):
        return "Line up the marked line with its neighbours: a block goes four spaces further in."
    if isinstance(error, SyntaxError) and not isinstance(exercise, Number):
        return "Python cannot read the marked line: check its brackets, its `*` signs and its `:`."
    if isinstance(error, SyntaxError):
        return (
            "Type only numbers and `+ - * / **`, with no units, a comma between two answers, "
            "and every bracket closed."
        )
    if isinstance(error, TypeError) and re.search(r"for \^|bitwise_xor", str(error)):
        return "In Python `^` does not raise to a power: write `**`."
    if isinstance(error, TypeError) and "not callable" in str(error):
        return "To multiply by a bracket, Python needs the `*`: write `2 * (3 + 4)`."
    return ""


def explain(result: Any, notebook: dict[str, Any]) -> None:
    """Print the remedy for a cell that IPython has just failed to run."""
    error = result.error_before_exec or result.error_in_exec
    cell_id = getattr(result.info, "cell_id", None)
    if sentence := remedy(result.info.raw_cell or "", cell_id, error, ID_VARIABLE in notebook):
        print(sentence)


@cache
def _course_cells() -> set[str]:
    """Return the id and the code of each code cell in the learners' notebooks."""
    paths = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]
    cells = [cell for path in paths for cell in json.loads(path.read_bytes())["cells"]]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return {known for cell in code for known in (cell.get("id", ""), "".join(cell["source"]))}
