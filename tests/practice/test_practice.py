"""`lr.practice` from code, and what a notebook keeps of it."""

import subprocess
import sys

import numpy as np
import pytest
from nbformat import v4

import linreg_lib as lr
from linreg_lib.exercises.problems.practice import PracticeWidget, read_number
from tools.build_notebooks import execute, name_cells, settle


def series(practice, count=6):
    return [repr(practice), *(repr(practice.another()) for _ in range(count - 1))]


def test_a_seed_repeats_and_nothing_else_does():
    assert series(lr.practice(3, seed=7)) == series(lr.practice(np.int64(3), seed=np.int64(7)))
    assert series(lr.practice(3, seed=7)) != series(lr.practice(3, seed=-7))
    assert series(lr.practice(3)) != series(lr.practice(3))


def test_every_kind_has_its_turn_and_no_argument_mixes_the_lessons():
    one, mixed = lr.practice(2), lr.practice()
    assert {one.another().kind for _ in range(3)} == {"error", "sum_cost", "mean_cost"}
    assert {mixed.another().lesson for _ in range(24)} == set(range(1, 9))
    assert {lr.practice(kind="gap").another().kind for _ in range(5)} == {"gap"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lesson": 9}, "Lesson 9 has no practice"),
        ({"lesson": 0}, "Lessons 1 to 8"),
        ({"lesson": "3"}, "as a number"),
        ({"lesson": True}, "as a number"),
        ({"lesson": [1, 2]}, "as a number"),
        ({"lesson": 2, "kind": "limit"}, "error, sum_cost, mean_cost, not 'limit'"),
        ({"kind": ["gap"]}, "kind must be one of"),
        ({"seed": 1.5}, "whole number"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        lr.practice(**arguments)


TYPED = {"3/4": 0.75, "−2": -2, " - 2 ": -2, "1,5": 1.5, "0,125": 0.125, ".5": 0.5, "+4.": 4}
TYPED |= {"2 / 1070.25": 2 / 1070.25, "1/−4": -0.25, "1E-3": 0.001, "1.500": 1.5, "12,25": 12.25}


@pytest.mark.parametrize("text", TYPED)
def test_typed_numbers_are_read(text):
    assert read_number(text) == TYPED[text]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1,500",
        "−6,125",
        "1 1/2",
        "1½",
        "2²",
        "1, 5",
        "1/2/3",
        "1/0",
        "2+2",
        "nan",
        "1_0",
        "4 m",
    ],
)
def test_anything_else_is_not_guessed_at_and_is_not_called_wrong(text):
    assert lr.practice(1).check(text).status == "not_attempted"


def test_the_page_is_told_nothing_of_the_answer_until_it_asks():
    practice = lr.practice(kind="rmse", seed=1)
    widget = PracticeWidget(practice)
    assert practice.question in widget.question
    assert "3.5" not in str({k: v for k, v in widget.get_state().items() if k[0] != "_"})
    assert "last step is missing" in widget.reply("check", "49/4")["html"]
    assert widget.reply("check", "3,5")["status"] == "right"
    widget.reply("another", "")
    assert practice.question not in widget.question
    assert practice.check(3.5)


def test_a_saved_notebook_is_the_same_on_every_run():
    cell = "import linreg_lib as lr\nlr.practice({})".format
    notebook = v4.new_notebook(cells=[v4.new_code_cell(cell(n)) for n in (4, 4, 7)])
    name_cells(notebook)
    execute(notebook)
    settle(notebook)
    kept = [
        [o.data.get("text/html", "") + o.data["text/plain"] for o in c.outputs]
        for c in notebook.cells
    ]
    assert kept[0] == kept[1] == kept[2]
    assert "Run this cell" in kept[0][0]
    assert "application/vnd.jupyter.widget-view+json" in notebook.cells[0].outputs[1].data


def test_neither_the_library_nor_a_check_loads_the_problems():
    code = "import sys, linreg_lib as lr; lr.check('?', 1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "problems." not in loaded and "anywidget" not in loaded
