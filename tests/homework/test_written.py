"""Finding written answers whole."""

import base64
import json
import zipfile
from pathlib import Path

import pytest

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.editions.release import TEXT_STUB
from linreg_cli.homework.submissions.written import ELSEWHERE, Handout
from tests.homework.classroom import Notebook

ANSWERS = {
    "general_slope": "First.\n\n$$\na\n$$",
    "who_decides": "Second.",
    "two_best_lines": "Third.",
}


@pytest.fixture(scope="module")
def find():
    handout = Handout(load("hw1"))
    return lambda notebook: handout.answers(read_cells(bytes(notebook)))


@pytest.fixture
def notebook():
    notebook = Notebook()
    for name, text in ANSWERS.items():
        notebook.set(name, text)
    return notebook


def test_answers_are_found_without_metadata(find, notebook):
    for cell in notebook.cells:
        cell["metadata"] = {}
    assert find(notebook) == ANSWERS


def test_answers_are_found_without_prompts(find, notebook):
    notebook.cells[:] = [cell for cell in notebook.cells if cell["metadata"]]
    assert find(notebook) == ANSWERS


def test_an_answer_merged_with_its_prompt_or_split_in_two(find, notebook):
    prompt = notebook.cells[notebook.cells.index(notebook.cell("who_decides")) - 1]
    prompt["source"] += "\n\nSecond."
    notebook.drop("who_decides").add("print(1)", "two_best_lines")
    assert find(notebook) == ANSWERS | {"two_best_lines": "Third.\n\n````\nprint(1)\n````"}


def test_the_placeholder_is_no_answer_and_stray_text_is_kept(find, notebook):
    notebook.set("who_decides", TEXT_STUB).set("two_best_lines", f"{TEXT_STUB} Third.")
    found = find(notebook.add("Second.", kind="markdown"))
    assert "who_decides" not in found
    assert (found["two_best_lines"], found[ELSEWHERE]) == ("Third.", "Second.")


@pytest.mark.parametrize(
    ("source", "is_shown"),
    [
        ("Question 12: they make different errors small.", True),
        ("# Question 12: they make different errors small.", True),
        ('"""Question 12: they make different errors small."""', True),
        ("# try the line on some other trees\nprint(x)", False),
        ("!pip install one two three four", False),
        ("print(x", False),
    ],
)
def test_prose_in_a_code_cell_under_no_question_is_kept(find, notebook, source, is_shown):
    assert (source in find(notebook.add(source)).get(ELSEWHERE, "")) == is_shown


def prompt_of(notebook, name):
    return notebook.cells[notebook.cells.index(notebook.cell(name)) - 1]


def forget(notebook):
    for cell in notebook.cells:
        cell["metadata"], cell["id"] = {}, ""


@pytest.mark.parametrize("loss", [lambda notebook: None, forget])
def test_an_answer_can_quote_any_line_of_the_handout(find, notebook, loss):
    answer = notebook.cell("general_slope")
    handout = [cell for cell in load("hw1").handout_cells() if cell.kind == "markdown"]
    lines = {line for cell in handout for line in cell.source.splitlines() if len(line) > 11}
    lines -= set(load("hw1").handout_cells()[notebook.cells.index(answer)].source.splitlines())
    loss(notebook)
    for line in sorted(lines):
        answer["source"] = f"{line}\n\nSo it follows."
        assert find(notebook) == ANSWERS | {"general_slope": answer["source"]}


@pytest.mark.parametrize("loss", [lambda notebook: None, forget])
@pytest.mark.parametrize(
    "start", ["import numpy as np", "def fit_curve(x, y):", "x, y = trees.x, trees.y"]
)
def test_working_can_begin_with_a_line_of_the_handout(find, notebook, loss, start):
    prompt_of(notebook, "who_decides")["metadata"] = {"nbgrader": {"grade_id": "prompt"}}
    notebook.add(f"{start}\nprint(8)", "prompt").edit(loss)
    assert find(notebook) == ANSWERS | {"who_decides": f"````\n{start}\nprint(8)\n````\n\nSecond."}


def test_a_copy_of_the_whole_question_stays_in_the_answer(find, notebook):
    answer = prompt_of(notebook, "who_decides")["source"] + "\n\nSecond."
    assert find(notebook.set("who_decides", answer).edit(forget)) == ANSWERS | {
        "who_decides": answer
    }


def test_a_question_that_was_split_or_an_answer_merged_with_the_next(find, notebook):
    prompt = prompt_of(notebook, "general_slope")
    top, _, prompt["source"] = prompt["source"].partition("\n\n1.")
    prompt["source"] = "1." + prompt["source"]
    notebook.cells.insert(notebook.cells.index(prompt), {"cell_type": "markdown", "source": top})
    below = notebook.cells[notebook.cells.index(prompt) + 2]
    below["source"] = f"{ANSWERS['general_slope']}\n\n{below['source']}"
    del notebook.cells[notebook.cells.index(below) - 1]
    assert find(notebook.edit(forget)) == ANSWERS


@pytest.mark.parametrize("loss", [lambda notebook: None, forget])
def test_a_handout_with_other_wording_gives_the_same_answers(find, notebook, loss):
    for cell in notebook.cells:
        if cell["cell_type"] == "markdown" and cell["source"] not in ANSWERS.values():
            cell["source"] = cell["source"].replace(" the ", " this ").replace("Question", "Part")
    found = find(notebook.edit(loss))
    assert {name: found[name] for name in ANSWERS} == ANSWERS


@pytest.mark.parametrize("homework", ["hw1", "hw2"])
@pytest.mark.parametrize("metadata", [True, False])
def test_version_1_handouts_are_read_whole(homework, metadata):
    with zipfile.ZipFile(Path(__file__).parents[1] / "released/version_1.zip") as stored:
        notebook = json.loads(stored.read(f"handout/{homework}.ipynb"))
    handout, wanted = Handout(load(homework)), {}
    assert handout.answers(read_cells(json.dumps(notebook).encode())).keys() <= {ELSEWHERE}
    for above, cell in zip(notebook["cells"], notebook["cells"][1:], strict=False):
        if "Double-click" in "".join(cell["source"]) and cell["metadata"]:
            quoted = "".join(above["source"]).splitlines()[2]
            cell["source"] = wanted[cell["metadata"]["nbgrader"]["grade_id"]] = f"{quoted}\n\nMine."
        if not metadata:
            cell["metadata"], cell["id"] = {}, ""
    found = handout.answers(read_cells(json.dumps(notebook).encode()))
    found.pop(ELSEWHERE, None)
    assert (found, len(found)) == (wanted, 3)


def test_a_long_answer_is_not_cut_short(find, notebook):
    assert find(notebook.set("who_decides", "word " * 9000 + "end"))["who_decides"].endswith(" end")


def test_what_was_typed_follows_a_photo_but_not_a_saved_output(find, notebook):
    def typed(pixels, printed):
        photo = {"my working.png": {"image/png": base64.b64encode(pixels).decode()}}
        notebook.cell("who_decides")["attachments"] = photo
        working["outputs"] = [{"output_type": "stream", "text": printed}]
        return find(notebook)

    notebook.set("who_decides", "![](attachment:my%20working.png)").add("print(x)", "who_decides")
    working = notebook.cells[notebook.cells.index(notebook.cell("who_decides")) + 1]
    assert typed(b"one", "1") == typed(b"one", "2") != typed(b"two", "1")


@pytest.mark.parametrize("loss", [lambda notebook: None, forget])
@pytest.mark.parametrize("name", ["imports", "thinnest", "fit_curve_check"])
def test_a_cell_of_the_handout_that_was_moved_into_an_answer_is_working(find, notebook, name, loss):
    moved = notebook.cell(name)
    notebook.drop(name).cells.insert(notebook.cells.index(notebook.cell("who_decides")), moved)
    wanted = f"````\n{moved['source']}\n````\n\nSecond."
    assert find(notebook.edit(loss)) == ANSWERS | {"who_decides": wanted}


def test_the_fence_for_working_is_kept_only_with_something_in_it(find, notebook):
    working = "```text\nsum(x**2)\n```"
    notebook.set("who_decides", "```text\n\n```").set("two_best_lines", working)
    assert find(notebook) == {"general_slope": ANSWERS["general_slope"], "two_best_lines": working}
