"""One sentence under the error, when a cell of the course fails before any check can run.

A remedy is offered only after it has been tried on the learner's own cell.
"""

import re
import traceback
import warnings
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from ..samples import ID_VARIABLE
from .choice import Choice
from .number import Number
from .pages import checked_in, given_values, names_above
from .registry import exercises
from .repair.rerun import FAILED, evaluate

RUN_ABOVE = "run the cells above first (Run ▸ Run All Above Selected Cell), then this one again."

NUMBER = r"(?<![\w.])\d+\.?\d*"
LETTERS = r"[“”‘’(]?[A-Ha-h]([ ,]*[A-Ha-h])*[“”‘’)]?"

# Each mend is a pattern in the line that failed, what to put in its place, and what to say.
MENDS = [
    (r":=", "=", "Python writes `:=` as a plain `=`."),
    (r"\^", "**", "In Python `^` does not raise to a power: write `**`."),
    (r"[×·÷−–]", "-", "Python's signs for arithmetic are the keyboard's `+`, `-`, `*` and `/`."),
    (r"[²³]", "**2", "Python writes a power with `**`, as in `3**2`."),
    (r"\.\.\.(?=\s*[\w(\[\"'-])|(?<=[)\]\"'])\s*\.\.\.", "", "Delete the three dots."),
    (rf"(=\s*-?{NUMBER})\s*(%|[ck]?m|kg|in|inches)\s*$", r"\1", "Type the number with no unit."),
    (
        rf"({NUMBER}|\))(?=\(|(?!e-?\d)[A-Za-z])",
        r"\1*",
        "To multiply, Python needs the `*`, as in `2 * (3 + 4)`.",
    ),
    (rf"({NUMBER}) +(?=\d)", r"\1, ", "Put a comma between two answers, and no space in a number."),
    (r"$", ":", "The marked line needs a `:` at its end."),
    (r"$", ")", "The marked line opens a round bracket that is never closed."),
    (r"$", "]", "The marked line opens a square bracket that is never closed."),
    (r"\)(?=[^)]*$)", "", "The marked line closes a bracket that was never opened."),
    (r"""(["'])[^"']*$""", r"\g<0>\1", "The marked line needs its closing quotation mark."),
]
INDENTS = [
    (r"^\s*", " " * spaces, "Line up the marked line with the other lines of its block.")
    for spaces in (4, 8, 12, 0)
]


def explain(result: Any, notebook: dict[str, Any]) -> None:
    """Print the remedy for a cell that IPython has just failed to run."""
    error = result.error_before_exec or result.error_in_exec
    cell_id = getattr(result.info, "cell_id", None)
    if sentence := remedy(result.info.raw_cell or "", cell_id, error, notebook):
        print(sentence)


def remedy(code: str, cell_id: str | None, error: BaseException, names: Mapping[str, Any]) -> str:
    """Return what to do about an error, or "" if the cell is not ours or nothing tried works."""
    asked = checked_in(code)
    if ID_VARIABLE in names or names_above(code, cell_id, "") is not None:
        # In homework, an answer and its check have a cell each.
        asked += re.findall(r"(?m)^(?:def )?(\w+)\s*[=(]", code)
    name = next((name for name in asked if name in exercises() or name == ID_VARIABLE), "")
    above = names_above(code, cell_id, name)
    if not name and above is None:
        return ""
    if isinstance(error, SyntaxError):
        return next(_mends_that_compile(code, name), "")
    line = _failed_line(error)
    if type(error) is NameError:
        unknown = error.name or ""
        quoting = next(_mends_that_run(line, _quoting(name), names), "")
        return quoting or _unknown_name(unknown, code, above, exercises().get(name))
    if isinstance(error, TypeError):
        return next(_mends_that_run(line, MENDS, names), "") or _not_a_function(line, names)
    return ""


def _quoting(name: str) -> list[tuple[str, str, str]]:
    """Return the mend for a letter or an id without its quotation marks, if one is asked for."""
    if name == ID_VARIABLE:
        what, pattern = "id", r"""[^"'\s][^"']*"""
    elif isinstance(exercises().get(name), Choice):
        what, pattern = "letter", LETTERS
    else:
        return []
    sentence = f'Put your {what} in plain quotation marks: {name} = "…"'
    return [(rf"^({name}\s*=\s*)({pattern})\s*(#.*)?$", r'\1"\2"', sentence)]


def _mends_that_compile(code: str, name: str) -> Iterator[str]:
    """Yield the sentence for each mend after which Python can read the whole cell."""
    lines = code.split("\n")
    row = _unreadable_row(code)
    if row is None or row >= len(lines):
        return
    for pattern, replacement, sentence in [*_quoting(name), *MENDS, *INDENTS]:
        mended = lines.copy()
        mended[row] = re.sub(pattern, replacement, lines[row])
        if _unreadable_row("\n".join(mended)) is None:
            yield sentence


def _unreadable_row(code: str) -> int | None:
    """Return the position of the line that Python cannot read, or None if it can read them all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "<cell>", "exec")
    except SyntaxError as error:
        return (error.lineno or 1) - 1
    return None


def _mends_that_run(
    line: str, mends: list[tuple[str, str, str]], names: Mapping[str, Any]
) -> Iterator[str]:
    """Yield the sentence for each mend after which the line gives a value."""
    for pattern, replacement, sentence in mends:
        mended = re.sub(pattern, replacement, line)
        if mended == line or evaluate(line, names) != FAILED:
            continue  # The pattern is not in the part of the line that fails.
        if evaluate(mended, names) != FAILED:
            yield sentence


def _failed_line(error: BaseException) -> str:
    """Return the line of the cell itself that was running, not one in a function that it called."""
    steps = traceback.extract_tb(error.__traceback__)
    return next((step.line or "" for step in steps if step.name == "<module>"), "")


def _unknown_name(unknown: str, code: str, above: set[str] | None, exercise: object) -> str:
    """`above` is what the page's earlier cells define, or None if the page is not known."""
    if above and unknown in above:
        return f"Python has not met `{unknown}` since it was started, so {RUN_ABOVE}"
    for near in get_close_matches(unknown, given_values(code) - {unknown}, n=1, cutoff=0.8):
        return f"This cell has both `{near}` and `{unknown}`. For one thing, use one spelling."
    if above is not None and isinstance(exercise, Number):
        return (
            f"None of the course's cells above gives `{unknown}` a value. If it stands for a "
            "number, type that number in its place."
        )
    return ""


def _not_a_function(line: str, names: Mapping[str, Any]) -> str:
    """Name something that the line calls, although it is not a function."""
    for called in re.findall(r"(?<![\w.)\]])([A-Za-z_][\w.]*)\(", line):
        if evaluate(f"_ = callable({called})", names) is False:
            return (
                f"`{called}` holds a value, so it cannot be called like a function. If it was a "
                "function until a line gave it that value with `=`, delete that line and restart "
                "Python."
            )
    return ""
