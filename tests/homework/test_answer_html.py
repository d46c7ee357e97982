"""A written answer looks as it did in the notebook, and nothing in it becomes active."""

import base64
import io
import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.reports.answer import answer_html, teachers_html
from linreg_cli.homework.reports.prose import to_html
from tests.homework.classroom import Notebook

PIXELS = base64.b64encode(b"pixels").decode()


def shown(source, kind="markdown", **rest):
    cells = [{"cell_type": kind, "source": source, **rest}]
    return BeautifulSoup(
        answer_html(read_cells(json.dumps({"cells": cells}).encode())), "html.parser"
    )


@pytest.mark.parametrize(
    ("source", "width"),
    [
        ("![mine](attachment:my%20working.png)", None),
        ("![](<attachment:my working.png>)", None),
        ('<img src="attachment:my working.png" width="300">', "300"),
        ("<div>\n<IMG width=50% src='attachment:my%20working.png'/>\n</div>", "50%"),
        (f"![](data:image/png;base64,{PIXELS})", None),
    ],
)
def test_a_photo_is_in_the_page_itself(source, width):
    photo = shown(source, attachments={"my working.png": {"image/png": PIXELS}}).img
    assert (photo["src"], photo.get("width")) == (f"data:image/png;base64,{PIXELS}", width)


def test_a_phones_photo_is_scaled_down_and_stays_the_right_way_up():
    noise = np.random.default_rng(0).integers(0, 256, (1000, 3000, 3), dtype=np.uint8)
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # taken with the phone upright
    Image.fromarray(noise).save(file, "JPEG", exif=exif, quality=95)
    attachments = {"a.jpg": {"image/jpeg": base64.b64encode(file.getvalue()).decode()}}
    address = shown("![](attachment:a.jpg)", attachments=attachments).img["src"]
    assert Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).size == (667, 2000)


def test_a_picture_or_link_that_cannot_be_followed_is_named():
    page = to_html("![](my%20photo.heic) [working](https://example.org/mine)")
    assert "not in the notebook: my photo.heic" in page
    assert "working (https://example.org/mine)" in page


def test_working_comes_with_its_saved_output():
    table = "<style>body{display:none}</style><table><tr><td onclick='x()'>45.2</td></tr></table>"
    outputs = [
        {"output_type": "stream", "text": ["\x1b[31m170", " <kg>\n"]},
        {"data": {"text/html": table, "text/plain": "a table"}},
        {"data": {"image/png": PIXELS, "text/plain": "<Figure>"}},
        {"data": {"image/svg+xml": "<svg onload='x()'/>"}},
        {"data": {"text/latex": "$\\sqrt{2}$", "text/plain": "sqrt(2)"}},
        {"data": {"text/html": "<script>draw()</script>", "text/plain": "a chart"}},
        {"ename": "NameError", "evalue": "no z"},
        {"data": {"text/plain": 3, "image/png": [None]}, "metadata": []},
        None,
    ]
    page = shown("if a<b: print(a**2)", "code", outputs=outputs)
    texts = [pre.text for pre in page("pre")]
    assert texts == ["if a<b: print(a**2)", "170 <kg>\n", "a chart", "NameError: no z"]
    assert str(page.td) == "<td>45.2</td>"
    assert [img["src"][:14] for img in page("img")] == ["data:image/png", "data:image/svg"]
    assert page.msqrt
    assert not page(["style", "script", "svg"])


def test_endless_printing_keeps_its_start_and_its_end():
    page = shown("f()", "code", outputs=[{"text": "start" + "." * 10**6 + "end"}])
    assert re.fullmatch(r"(?s)f\(\)start.{19000,21000}end", page.text)


@pytest.mark.parametrize(
    ("source", "selector", "count"),
    [
        (r"$\sqrt{\frac{1}{m}\sum e^2}$", "msqrt mfrac", 1),
        (r"$$a = 1 \\ b = 2$$", "mtr", 2),
        ("$$\na &= 1 \\\\\nb &= 2 % why\n$$", "mtr", 2),
        (r"$\boxed{a}$", "menclose[notation=box]", 1),
        ("so $a +\nb$ is", "math mi", 2),
        ("\\begin{align}\na &= b \\tag{1} \\\\\n- c &= d\n\\end{align}", "mtr", 2),
        (r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}", "mtr", 2),
        (r"\begin{eqnarray*} a &=& b \\ c &=& d \end{eqnarray*}", "mtd", 4),
        (r"$$\begin{bmatrix} a & = & c \\ d & e & f \end{bmatrix}$$", "mtd", 6),
        (r"$a \text{ if $x_i$ is 5\%} \mbox{ or} b$", "math msub", 1),
        (r"\\(a\\) and \\[b^2\\] and \(c\)", "math", 3),
        ("| a |\n|---|\n| $|x|$ |", "td math", 1),
        ("From $5\n\nto $6, `$a$` and \\$7 \\[1\\]\n\n```text\n$b$\n\n$c$\n```", "math", 0),
        ("x<sup>2</sup>, **bold**<br>", "sup, strong, br", 3),
    ],
)
def test_it_is_typeset_where_jupyterlab_would(source, selector, count):
    assert len(shown(source).select(selector)) == count


@pytest.mark.parametrize("homework", ["hw1", "hw2"])
def test_every_formula_of_the_homework_is_typeset(homework):
    for cell in load(homework).solved:
        assert cell.kind == "code" or "$" not in to_html(cell.source)


@pytest.mark.parametrize(
    "text",
    [
        "sum(x*y)/sum(x*x) + x**2 + y**2",
        "$x^$",
        "a<b and c>d",
        "<script>alert(1)</script>",
        "x" * 60_000,
    ],
    ids=range(5),
)
def test_plain_text_survives(text):
    assert shown(text).text.strip() == text


@pytest.mark.parametrize(
    "text",
    [
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\def\a{\a\a}\a$",
        "[x](javascript:alert(1)) ![x](https://example.org/x.png)",
        '<img src=x onerror="alert(1)"> <img alt="<" src="https://example.org/x.png">',
        '</div></main><p onclick="alert(1)" style="position:fixed" class="answer" id="x">',
        '![$a" onload="alert(1)$](attachment:a)',
        "<style>p{}</style> <iframe src=x></iframe> <!-- <form>",
        "> " * 5000 + "x",
        "$" + "{" * 1500 + "}" * 1500 + "$",
    ],
    ids=range(10),
)
def test_nothing_typed_becomes_active(text):
    page = shown(text, attachments={"a": {"image/png": PIXELS}})
    assert not page(["script", "a", "style", "iframe", "form"])
    for tag in page():
        assert not {"href", "class", "id", "onclick", "onload", "onerror"} & set(tag.attrs)
        assert tag.get("src", "data:").startswith("data:")
        assert "position" not in tag.get("style", "")


def test_a_question_and_its_rubric_keep_their_own_pictures(tmp_path):
    notebook = Notebook()
    rubric = notebook.cell("who_decides")
    for cell, data in [
        (notebook.cells[notebook.cells.index(rubric) - 1], "AAAA"),
        (rubric, "BBBB"),
    ]:
        cell["source"] += "\n\n![](attachment:image.png)"
        cell["attachments"] = {"image.png": {"image/png": data}}
    assignment = load(str(notebook.save(tmp_path / "mine.ipynb")))
    question = assignment.written[1]
    assert "base64,AAAA" in teachers_html(question.prompt, assignment, question)
    assert "base64,BBBB" in teachers_html(question.rubric, assignment, question)
