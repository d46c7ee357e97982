"""What the class page shows: what to reteach, and possible copying. And what students see."""

import base64
import json
import re
from textwrap import indent

import pytest
from bs4 import BeautifulSoup

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.reports import copying
from linreg_cli.homework.reports.published import Published
from linreg_cli.homework.submissions.written import ELSEWHERE
from tests.homework import honest_class as honest
from tests.homework.classroom import Notebook, grade, needs_sandbox, save

WRITTEN = ["general_slope", "who_decides", "two_best_lines"]
PROSE = zip(honest.GENERAL_SLOPE, honest.WHO_DECIDES, honest.TWO_BEST_LINES, strict=True)
ANSWERS = {f"s{n}": dict(zip(WRITTEN, texts, strict=True)) for n, texts in enumerate(PROSE)}
HW1 = load("hw1")
PUBLISHED = Published(HW1)


def student(number):
    notebook = Notebook(f"s{number}")
    code = honest.SHORT_CODE | {"fit_curve": honest.FIT_CURVE[number % len(honest.FIT_CURVE)]}
    for name, body in code.items():
        head = notebook.cell(name)["source"].partition("    ### BEGIN")[0]
        notebook.set(name, head + indent(body, "    "))
    for cell in notebook.cells:
        cell["source"] = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", cell["source"])
    notebook.replace("two_diameters", "_mass_line", "first")
    for name, text in ANSWERS[f"s{number}"].items():
        notebook.set(name, text)
    return notebook


def alike(answers):
    return {
        (f.student, f.other)
        for f in copying.alike_prose(answers, PUBLISHED.prose, PUBLISHED.handout)
    }


def published_code(notebook):
    return {evidence.question for evidence in PUBLISHED.code_in(read_cells(bytes(notebook)))}


def test_an_honest_class_is_not_flagged():
    assert alike(ANSWERS) == set()
    assert [published_code(student(n)) for n in range(len(honest.FIT_CURVE))] == [set()] * 4


def test_what_is_left_of_another_wording_of_the_handout_makes_no_pair():
    assert alike({name: {ELSEWHERE: honest.WHO_DECIDES[0]} for name in "ab"}) == set()


def disguised(text):
    """Change the numbers, the capitals and every twelfth word."""
    words = re.sub(r"\d+ kg", "99 kg", text).upper().split(" ")
    return " ".join("really" if n % 12 == 11 else word for n, word in enumerate(words))


@pytest.mark.parametrize("change", [str, disguised])
def test_any_copy_of_a_paragraph_is_shown(change):
    for name, answers in ANSWERS.items():
        if len((text := answers["who_decides"]).split()) > 35 and "Which model" not in text:
            assert alike(ANSWERS | {"copy": {"who_decides": change(text)}}) == {("copy", name)}


@pytest.mark.parametrize("change", [str, disguised])
@pytest.mark.parametrize("question", HW1.written, ids=WRITTEN)
def test_a_model_answer_is_shown_and_two_who_took_it_are_no_pair(question, change):
    taken = {
        question.name: change(
            question.rubric.partition("**Rubric")[0].removeprefix("**Model answer.**")
        )
    }
    assert alike({"a": taken, "b": {question.name: question.rubric}}) == {("a", None), ("b", None)}


def test_a_copied_passage_is_found_inside_a_longer_answer():
    padded = " ".join(honest.TWO_BEST_LINES[:4]) + honest.WHO_DECIDES[9].partition(". ")[2]
    assert alike({"a": {"q": " ".join(honest.WHO_DECIDES[7:12])}, "b": {"q": padded}}) == {
        ("b", "a")
    }


def test_a_class_that_all_copied_takes_one_finding_and_a_few_comparisons_each(monkeypatch):
    calls, compare = [], copying._Prose.shared_with
    monkeypatch.setattr(
        copying._Prose, "shared_with", lambda *two: calls.append(1) or compare(*two)
    )
    assert alike(dict.fromkeys(range(200), ANSWERS["s9"])) == {(n, 0) for n in range(1, 200)}
    assert len(calls) < 200 * 30


def test_published_code_is_found_with_other_names_spacing_and_comments():
    notebook = student(0).set("fit_curve", Notebook().cell("fit_curve")["source"])
    assert published_code(notebook) == {"fit_curve"}
    source = notebook.cell("fit_curve")["source"].replace("### BEGIN SOLUTION", "# my own")
    source = re.sub(r"\b([abdpq])\b", r"sum_\1", source).replace(" * ", "*")
    assert published_code(notebook.set("fit_curve", source)) == {"fit_curve"}


def first_mistake(notebook, exercise, mistake, reason):
    saved = {"linreg": {"exercise": exercise, "first": {"mistake": mistake, "reason": reason}}}
    notebook.cell(f"{exercise}_check")["outputs"] = [{"data": {}, "metadata": saved}]
    return notebook


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    wrong = student(0).replace("fit_square", "(x**2 * y) / np.sum(x**4)", "(x * y) / np.sum(x**2)")
    first_mistake(wrong, "curve_gradient", "<i>made_up", "<script>alert(1)</script>")
    photo = student(8).add("print(2 + 2)", "who_decides")
    photo.cells[photo.cells.index(photo.cell("who_decides")) + 1]["outputs"] = [{"text": "four"}]
    pixels = base64.b64encode(b"pixels").decode()
    photo.cell("general_slope")["attachments"] = {"image.png": {"image/png": pixels}}
    first_mistake(photo, "fit_square", "straight_line", "Edited by hand.")
    copier = student(1).set("who_decides", honest.WHO_DECIDES[0])
    first_mistake(first_mistake(copier, "fit_square", [1], "Odd."), "fit_curve", None, 5)
    for name, notebook in {"ann": wrong, "bob": photo, "cy": copier, "di": Notebook("di")}.items():
        notebook.save(folder / "in" / f"{name}.ipynb")
    return folder, grade(folder / "in", folder / "out")


def page(marked, name):
    return BeautifulSoup((marked[0] / "out" / name).read_bytes(), "html.parser")


def words(tag):
    return " ".join(tag.get_text(" ").split())


@needs_sandbox
def test_the_class_page_opens_with_what_to_reteach(marked):
    heading = page(marked, "class.html").h2
    first, second = heading.find_all_next("details", limit=2)
    assert heading.text == "What to reteach"
    assert re.match(r"Lesson 3, “.*” : 3 of 4 went wrong, and 1 handed in", words(first.summary))
    assert "straight line in fit_square 1 1 That is the best slope for h = θx" in words(first)
    assert "<i>made up in curve_gradient 1 0 <script>alert(1)</script>" in words(second)
    assert "fit_square 1.5 / 2 3 1 0" in words(heading.parent)
    assert [row["auto_total"] for row in marked[1].values()] == ["18", "20", "20", "20"]


@needs_sandbox
def test_copying_is_shown_side_by_side_and_only_to_the_teacher(marked):
    heading = page(marked, "class.html").find(id="copying")
    solutions, pair = heading.find_all_next("details")
    assert words(solutions.summary).startswith("di and the published solutions")
    assert words(pair.summary) == "cy and ann, in 1 answer"
    assert ["big trees dominate the cost" in pre.mark.text for pre in pair("pre")] == [True] * 2
    assert "chatbot" in heading.find_next("p").text
    for name in ("ann", "cy", "di"):
        assert not re.search(
            "(?i)copy|copied|published", page(marked, f"feedback/{name}.html").main.text
        )


def test_a_private_edition_is_still_compared_with_the_published_one(tmp_path):
    private = Notebook().set(
        "fit_curve",
        student(2).cell("fit_curve")["source"].replace('"""\n', '"""\n    ### BEGIN SOLUTION\n')
        + "\n    ### END SOLUTION",
    )
    for name in WRITTEN:
        private.set(name, "Another model answer.")
    published = Published(load(str(private.save(tmp_path / "week3.ipynb"))))
    assert published.prose == PUBLISHED.prose
    assert "fit_curve" in {
        found.question for found in published.code_in(read_cells(bytes(Notebook())))
    }


@needs_sandbox
def test_photos_and_working_reach_both_and_a_rerun_reads_no_notebook(marked, monkeypatch):
    before = [words(page(marked, name)) for name in ("class.html", "feedback/bob.html")]
    monkeypatch.setattr("linreg_cli.homework.reports.reader.answer_html", None)
    monkeypatch.setattr("linreg_cli.homework.reports.pages.alike_prose", None)
    grade(marked[0] / "in", marked[0] / "out")
    assert [words(page(marked, name)) for name in ("class.html", "feedback/bob.html")] == before
    links = [a["href"] for a in page(marked, "class.html").select("a[href^=answers]")]
    for photo, working in [links[:2], ["feedback/bob.html"] * 2]:
        assert page(marked, photo).img["src"] == "data:image/png;base64,cGl4ZWxz"
        assert words(page(marked, working).select_one(".working")) == "print(2 + 2) four"
    assert "Question 4: A square law 2 / 2" in before[1]


@needs_sandbox
def test_a_lesson_has_a_class_page_too(tmp_path):
    lesson = json.loads(load("02").path.read_bytes())
    saved = {"linreg": {"exercise": "cost", "first": {"mistake": "no_half", "reason": "Halve it."}}}
    lesson["cells"].append({"cell_type": "code", "source": "", "outputs": [{"metadata": saved}]})
    save(tmp_path / "in/ann.ipynb", json.dumps(lesson).encode())
    grade(tmp_path / "in", tmp_path / "out", homework="02")
    text = words(page([tmp_path], "class.html").main)
    assert re.search(r"What to reteach Lesson 2, “.*” : 1 of 1 went wrong, and none handed", text)
    assert "no half in cost 1 0 Halve it." in text
    assert "ann and the published solutions" in text
    assert "Written answers" not in text


@needs_sandbox
def test_typed_marks_and_a_typeset_comment_reach_a_student_who_handed_in_a_pdf(tmp_path):
    save(tmp_path / "in/ann.pdf", b"%PDF")
    student(1).save(tmp_path / "in/bob.ipynb")
    grade(tmp_path / "in", tmp_path / "out")
    sheet = f"student,{','.join(WRITTEN)},auto_by_hand,comment\nann,4,3,1,15,See $\\sqrt{{x}}$\n"
    save(tmp_path / "out/written_marks.csv", sheet.encode())
    grade(tmp_path / "in", tmp_path / "out")
    feedback = page([tmp_path], "feedback/ann.html")
    assert "23 / 30 in all" in words(feedback.main)
    assert "Two best lines 1 / 3" in words(feedback.main)
    assert feedback.msqrt
    assert "@font-face" in feedback.style.string
