"""Every exercise on a lesson's page has a true working and its solution, and homework has none."""

import json
import re

import numpy as np
import pytest

from linreg_cli.homework.editions.assignment import load
from linreg_cli.site.runtime import library
from linreg_lib.checks import Function, Number, exercises, find, plain
from linreg_lib.checks.calling import arguments
from linreg_lib.checks.values import flat
from linreg_lib.exercises import hw1, hw2
from linreg_lib.exercises.problems.kinds import KINDS
from linreg_lib.exercises.workings.guides import guides
from linreg_lib.support.bundled import LESSON_SOLUTIONS, NOTEBOOKS, SOLUTIONS
from tools.notebooks import lesson_solutions, read

GUIDES = {exercise.name: guide for exercise, guide in guides().items()}
PAGES = {
    name: "\n".join(cell.source for cell in read(path).cells)
    for path in NOTEBOOKS.glob("*.ipynb")
    for name in re.findall(r'^ *"lr\.check\((?:\\")?(\w+)', path.read_text("utf-8"), re.MULTILINE)
}
NOT_ARITHMETIC = ("third_example", "volume_theta", "standing_volume")
ONE_STEP_FOR_EACH = {"three_scores": 3, "product_by_hand": 2}


def of_kind(kind):
    names = [name for name in GUIDES if isinstance(find(name), kind)]
    return pytest.mark.parametrize("name", [name for name in names if name not in NOT_ARITHMETIC])


def python(text):
    text = re.sub(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", r"e\1", text)
    text = re.sub(r"(?<=[\d)])²", "**2", text)
    return text.translate(str.maketrans("×−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "*--0123456789"))


def calls(name):
    """Every call that a learner may be shown, with its right result."""
    blank, _ = find(name)._plan(0, True)
    return [(arguments(probe.args), probe.wanted) for probe in blank.probes()]


def test_the_solutions_are_those_of_the_solved_notebooks():
    assert LESSON_SOLUTIONS.read_text("utf-8") == lesson_solutions(), "Run `make notebooks`."


def test_the_guides_are_for_the_exercises_on_the_lessons_pages():
    assert GUIDES.keys() == PAGES.keys()
    assert {guide.practice for guide in GUIDES.values()} <= {"", *KINDS}


@pytest.mark.parametrize("name", GUIDES)
def test_a_working_uses_only_names_that_are_on_the_page(name):
    args = calls(name)[0][0] if isinstance(find(name), Function) else ()
    steps = GUIDES[name].working(*args)
    assert len(steps) >= 2
    code = " ".join(re.findall("`([^`]+)`", " ".join(steps)))
    assert set(re.findall(r"[A-Za-z_]\w*", code)) <= set(re.findall(r"\w+", PAGES[name]))


@of_kind(Number)
def test_a_numbers_working_ends_with_arithmetic_that_is_right(name):
    last_steps = GUIDES[name].working()[-ONE_STEP_FOR_EACH.get(name, 1) :]
    values = [eval(python(step.rpartition(": ")[2].rstrip("."))) for step in last_steps]
    assert find(name).judge(values[0] if len(values) == 1 else values).passed


@of_kind(Function)
def test_a_functions_working_reaches_the_right_result_on_every_call(name):
    for args, wanted in calls(name):
        text = " ".join(GUIDES[name].working(*args))
        assert not re.search(r"np\.float|array\(|,\]|\n|\d \d", text)
        if isinstance(wanted, bool):
            assert text.endswith(f"return {wanted}.")
        elif "..." not in text:  # a long array is cut short
            written = re.findall(r"−?\d[\d.]*(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?", text)
            numbers = [eval(python(number.rstrip("."))) for number in written]
            for number in flat(wanted):
                assert np.isclose(numbers, number, rtol=1e-5, atol=1e-9).any(), text


@of_kind(Function)
def test_a_right_function_has_every_property_on_every_call(name):
    def right(*args):
        return flat(plain(find(name).reference(*arguments(plain(args)))))

    for args, _ in calls(name):
        assert GUIDES[name].failed_property(right, *args) == []


def test_no_homework_exercise_has_a_guide_or_a_lessons_name():
    homework = {exercise.name for exercise in [*hw1.EXERCISES, *hw2.EXERCISES]}
    assert homework <= exercises().keys()
    assert not homework & {*GUIDES, *json.loads(LESSON_SOLUTIONS.read_bytes())}


def test_the_site_and_colab_get_the_lessons_solutions_and_no_solved_homework():
    files = dict(library())
    solved = [name for name in files if "solutions" in name]
    assert solved == ["linreg_lib/notebooks/solutions/lessons.json"]
    for path in SOLUTIONS.glob("hw*.ipynb"):
        for cell in read(path).cells:
            for answer in re.findall(r"(?s)BEGIN SOLUTION\n(.*?)\n *### END", cell.source):
                assert answer not in "".join(json.loads(files[solved[0]]).values())


@pytest.mark.parametrize("lesson", ["02", "09"])
def test_a_lesson_that_is_handed_out_says_that_it_is_homework(lesson):
    code = [cell["source"] for cell in load(lesson).handout["cells"] if cell["cell_type"] == "code"]
    assert re.search(r"(?m)^marked_later = ", code[0])
