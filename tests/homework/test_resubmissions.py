"""Students who hand in more than one notebook, or the wrong one, and getting feedback to them."""

import zipfile

import pytest

from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.editions.release import TEXT_STUB
from linreg_cli.homework.sandbox import bubblewrap
from tests.homework.classroom import Notebook, grade, lost, needs_sandbox, save, save_zip

pytestmark = needs_sandbox

WRITTEN = ["general_slope", "who_decides", "two_best_lines"]


def answered(student_id, text="Mine."):
    notebook = Notebook(student_id)
    for name in WRITTEN:
        notebook.set(name, text)
    return notebook


def mark_everyone(out):
    sheet = out / "written_marks.csv"
    save(sheet, sheet.read_bytes().replace(b",,,,,", b",1,1,1,,"))


def test_the_solutions_in_a_zip_of_the_whole_course_are_not_the_students_work(tmp_path):
    for folder in ("one", "twostudent_12_5_course"):
        Notebook().save(tmp_path / "in" / folder / "solutions" / "hw1.ipynb")
        own = answered(folder, TEXT_STUB).drop("fit_curve")
        own.save(tmp_path / "in" / folder / "homework" / "hw1.ipynb")
    rows = grade(tmp_path / "in", tmp_path / "out")
    assert {name: lost(row) for name, row in rows.items()} == {
        "one": {"fit_curve"},
        "twostudent": {"fit_curve"},
    }
    for page in (tmp_path / "out" / "feedback").iterdir():
        assert "Rubric" not in page.read_text(encoding="utf-8")


def test_written_answers_in_the_notebook_with_the_lower_mark_are_shown(tmp_path):
    answered("one", TEXT_STUB).save(tmp_path / "in" / "one" / "draft.ipynb")
    answered("one", "Thick trees.").drop("fit_curve").save(tmp_path / "in" / "one" / "hw1.ipynb")
    assert lost(grade(tmp_path / "in", tmp_path / "out")["one"]) == set()
    pages = (tmp_path / "out" / "answers").glob("*.html")
    assert sum("Thick trees." in page.read_text(encoding="utf-8") for page in pages) == 3


def test_a_file_saved_over_another_students_takes_neither_their_row_nor_their_marks(tmp_path):
    file, out = answered("one").save(tmp_path / "hw1.ipynb"), tmp_path / "out"
    grade(file, out)
    mark_everyone(out)
    answered("two").save(file)
    for _ in range(2):
        rows = grade(file, out)
        totals = {name: row["total"] for name, row in rows.items()}
        assert totals == {"hw1 (one)": "23", "hw1 (two)": ""}
    assert {page.stem for page in (out / "feedback").iterdir()} == set(rows)


def test_installing_a_missing_package_and_grading_again_restores_the_marks(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    packages.mkdir()
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setattr(bubblewrap, "command", bubblewrap.command.__wrapped__)
    notebook = Notebook("one").replace("fit_square", "return np.", "import extra; return extra.")
    file = notebook.save(tmp_path / "one.ipynb")
    assert "fit_square" in lost(grade(file, tmp_path / "out")["one"])
    save(packages / "extra.py", b"from numpy import sum")
    assert lost(grade(file, tmp_path / "out")["one"]) == set()


def test_the_blank_copy_and_a_question_that_nobody_was_set_are_pointed_out(tmp_path, capsys):
    blank = Notebook()
    blank.json = load("hw1").handout
    blank.save(tmp_path / "in" / "one.ipynb")
    Notebook("two").drop("fit_curve", "fit_curve_check").save(tmp_path / "in" / "two.ipynb")
    assert "blank copy" in grade(tmp_path / "in", tmp_path / "out")["one"]["note"]
    assert "Nobody attempted fit_curve." in capsys.readouterr().out


def test_moodle_gets_each_page_under_its_students_number(tmp_path):
    people = {"Student One_7": "Thick trees.", "Student One_8": "Thin trees."}
    files = {f"{who}_assignsubmission_file/a.ipynb": answered(who, t) for who, t in people.items()}
    export = tmp_path / "worksheet.csv"
    lines = "".join(f"Participant {number},Student One,,-\n" for number in (7, 8))
    export.write_text(f"Identifier,Full name,Grade,Last modified (grade)\n{lines}")
    source = save_zip(tmp_path / "in.zip", files | {"three.pdf": b"%PDF"})
    grade(source, tmp_path / "out", "--gradebook", export)
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        pages = {tuple(name.split("_")[1:4]): archive.read(name) for name in archive.namelist()}
    assert len(pages) == 2
    assert b"Thick trees." in pages["7", "assignsubmission", "file"]
    assert b"Thin trees." in pages["8", "assignsubmission", "file"]


@pytest.mark.parametrize(
    "file", ["{}_101_900{}_hw1.ipynb", "{}_101_assignsubmission_file/{}.ipynb"]
)
def test_a_student_who_changes_their_name_and_resubmits_keeps_one_row(tmp_path, file):
    for n, (name, work) in enumerate(
        [("lovelace", Notebook("a1")), ("king", Notebook("a1").drop("fit_curve"))]
    ):
        rows = grade(save_zip(tmp_path / "in.zip", {file.format(name, n): work}), tmp_path / "out")
    assert {name: row["auto_total"] for name, row in rows.items()} == {"king": "17"}
