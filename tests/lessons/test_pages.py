"""What every lesson's page promises: think first, and no cell spoilt by another."""

import ast
import re
from collections import Counter
from itertools import pairwise

import pytest

import linreg_lib as lr
from linreg_lib.checks import Number, find
from tools.notebooks import read, solved_paths

LESSONS = {int(path.name[:2]): read(path).cells for path in solved_paths() if path.name[0] == "0"}
each_lesson = pytest.mark.parametrize("number", LESSONS)

# What a learner calls things while working an exercise, besides any name of one or two letters.
LIKELY = re.compile(
    r"\w\w?|theta\d?|slope|intercept|alpha|steps?|errors?|cost|gradient|derivative|mean|total"
    r"|answer|result|line|best|start|run|gap|limit|factor|predictions?|squared|absolute|signed"
)


def exercise_in(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def supplied(number):
    cells = [c for c in LESSONS[number] if c.cell_type == "code" and not exercise_in(c)]
    return [ast.parse(cell.source) for cell in cells]


def in_order(node):
    """Yield ("set" or "read", name) for each use of a global name, as Python meets them."""
    match node:
        case ast.Name(name, ctx):
            yield ("set" if isinstance(ctx, ast.Store) else "read"), name
        case ast.FunctionDef():
            yield "set", node.name
            uses = [use for statement in node.body for use in in_order(statement)]
            own = {arg.arg for arg in node.args.args} | {n for how, n in uses if how == "set"}
            yield from (("read later", name) for _, name in uses if name not in own)
        case ast.DictComp() | ast.ListComp() | ast.GeneratorExp():
            uses = [use for child in ast.iter_child_nodes(node) for use in in_order(child)]
            yield from (use for use in uses if ("set", use[1]) not in uses)
        case ast.Assign():
            for child in [node.value, *node.targets]:
                yield from in_order(child)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from in_order(child)


def borrowed(cell):
    """Return the names that a cell takes from other cells, or that its functions take later."""
    own, taken = set(), set()
    for how, name in in_order(cell):
        if how == "set":
            own.add(name)
        elif how == "read later" or name not in own:
            taken.add(name)
    return taken


@each_lesson
def test_supplied_cells_share_only_names_that_nothing_else_will_take(number):
    cells = supplied(number)
    every = [ast.parse(cell.source) for cell in LESSONS[number] if cell.cell_type == "code"]
    setters = Counter(name for cell in every for how, name in set(in_order(cell)) if how == "set")
    shared = {name for cell in cells for name in borrowed(cell) if name in setters}
    assert shared
    assert sorted(name for name in shared if setters[name] > 1 or LIKELY.fullmatch(name)) == []


@each_lesson
def test_no_supplied_cell_needs_an_answer(number):
    answers = {
        name
        for cell in LESSONS[number]
        if exercise_in(cell)
        for how, name in in_order(ast.parse(cell.source))
        if how == "set"
    }
    assert not any(borrowed(cell) & answers for cell in supplied(number))


@each_lesson
def test_no_worked_answer_is_on_show_further_down(number):
    cells = LESSONS[number]
    for place, cell in enumerate(cells):
        name = exercise_in(cell)
        if name and isinstance(find(name), Number):
            below = [c.source for c in cells[place + 1 :] if not exercise_in(c)]
            below += [
                o.get("text", "") for c in cells[place + 1 :][:3] for o in c.get("outputs", [])
            ]
            shown = re.sub(r"(?s)<details>.*?</details>", "", "\n".join(below)).replace("−", "-")
            numbers = [float(text) for text in re.findall(r"-?\d+\.\d{2,}", shown)]
            attempts = [*numbers, *pairwise(numbers)]
            assert [given for given in attempts if lr.check(name, given)] == [], name


@each_lesson
def test_a_page_says_what_to_do_after_a_restart_and_what_a_check_keeps(number):
    opening = LESSONS[number][0].source
    assert "Run All Above Selected Cell" in opening
    assert "first mistake" in opening


@each_lesson
def test_a_lesson_opens_with_an_earlier_question_and_ends_with_practice(number):
    code = [cell for cell in LESSONS[number] if cell.cell_type == "code"]
    calls = [re.match(r"lr\.practice\((\d?)", cell.source) for cell in code]
    last_exercise = max(i for i, cell in enumerate(code) if exercise_in(cell))
    assert (str(number) if number < 9 else "") in [c[1] for c in calls[last_exercise:] if c]
    if number > 1:
        assert 0 < int(calls[1][1]) < number
