"""Every name that a message puts in backticks is one that the learner's page has."""

import builtins
import inspect
import keyword
import re

import numpy as np
import pytest

from linreg_lib.checks import Function, exercises
from linreg_lib.checks.diagnosis.exceptions import EXPLANATIONS
from linreg_lib.checks.diagnosis.shapes import WRONG_TYPES
from linreg_lib.exercises.mistakes import fit_line
from linreg_lib.support.bundled import NOTEBOOKS
from tools.notebooks import read

KNOWN_EVERYWHERE = {*dir(builtins), *keyword.kwlist, "np", "lr", "math", "dot", "ddof"}
PAGES = {
    name: "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for path in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]
    for cells in [read(path).cells]
    for cell in cells
    for name in re.findall(r"""lr\.check\(["']?(\w+)""", cell.source)
    if name in exercises()
}


def names_in(text):
    """Return the names in some code, without attributes such as the `sum` in `np.sum`."""
    return set(re.findall(r"(?<![\w.\\])[A-Za-z_]\w*", text)) - KNOWN_EVERYWHERE


def quoted_names(messages):
    return names_in(" ".join(re.findall(r"`([^`]+)`", " ".join(messages))))


def messages_of(exercise):
    listed = [*getattr(exercise, "mistakes", ()), *getattr(exercise, "factors", ())]
    if exercise.name == "fit_line":
        listed += [*fit_line.SLOPES, *fit_line.FACTORS, *fit_line.INTERCEPTS]
    yield exercise.explanation
    yield from (mistake.reason for mistake in listed)
    yield from getattr(exercise, "reasons", {}).values()
    if getattr(exercise, "otherwise", None):
        yield from (exercise.otherwise(np.array(exercise.answer) + gap) for gap in (1, 1e9))


@pytest.mark.parametrize("name", sorted(PAGES))
def test_an_exercises_messages_use_the_names_in_its_pages_code(name):
    assert quoted_names(messages_of(exercises()[name])) <= names_in(PAGES[name])


@pytest.mark.parametrize("name", sorted(n for n in PAGES if isinstance(exercises()[n], Function)))
def test_the_example_call_uses_the_parameters_on_the_page(name):
    exercise = exercises()[name]
    checked = re.search(rf"""lr\.check\((?:"{name}", (\w+)|({name}))\)""", PAGES[name])
    on_page = re.findall(rf"def {checked[1] or checked[2]}\((.*)\):", PAGES[name])[-1].split(", ")
    assert list(inspect.signature(exercise.reference).parameters)[: len(on_page)] == on_page


def test_a_message_for_any_exercise_names_no_variable():
    general = [*(reason for _, _, reason in EXPLANATIONS), *WRONG_TYPES.values()]
    assert quoted_names(general) == set()
