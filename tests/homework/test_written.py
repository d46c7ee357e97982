"""Finding written answers, and showing them safely."""

import base64

import pytest

from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.editions.release import TEXT_STUB
from linreg_cli.homework.reports.prose import to_html
from linreg_cli.homework.submissions.notebook import read_cells
from linreg_cli.homework.submissions.written import ELSEWHERE, Handout, images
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


def test_a_pasted_photo_is_kept(find, notebook):
    photo = {"my working.png": {"image/png": base64.b64encode(b"pixels").decode()}}
    notebook.set("who_decides", "![](attachment:my%20working.png)")
    notebook.cell("who_decides")["attachments"] = photo
    [(path, data)] = images(read_cells(bytes(notebook))).items()
    assert data == b"pixels"
    assert f'<img src="{path}"' in to_html(find(notebook)["who_decides"])


def test_a_photo_pasted_into_the_text_does_not_crowd_out_the_words(find, notebook):
    data = base64.b64encode(b"pixels" * 10_000).decode()
    notebook.set("who_decides", f"![](data:image/jpeg;base64,{data}) So it is the square law.")
    [(path, pixels)] = images(read_cells(bytes(notebook))).items()
    assert pixels == b"pixels" * 10_000
    assert find(notebook)["who_decides"] == f"![]({path}) So it is the square law."


def test_a_picture_or_link_that_cannot_be_followed_is_named():
    page = to_html("![](my%20photo.heic) [working](https://example.org/mine)")
    assert "not shown here: my photo.heic" in page
    assert "working (https://example.org/mine)" in page


def test_formulas_are_typeset_and_plain_ones_survive():
    assert "<mfrac>" in to_html(r"So $\theta = \frac{a}{b}$.")
    assert "<mtable" in to_html("$$\n\\begin{aligned} a &= b \\\\ c &= d \\end{aligned}\n$$")
    assert "sum(x*y)/sum(x*x) + x**2 + y**2" in to_html("sum(x*y)/sum(x*x) + x**2 + y**2")
    assert "x^" in to_html("$x^$")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x}$",
        "[x](javascript:alert(1)) ![x](https://example.org/x.png)",
        "> " * 5000 + "x",
    ],
)
def test_nothing_typed_becomes_active(text):
    page = to_html(text)
    assert not any(active in page for active in ("<script", "href=", "src=", "<a"))
