"""Students who hand in more than one notebook, or the wrong one, and getting feedback to them."""

import zipfile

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
    for name in ("one", "twostudent_12_5_course"):
        own = answered(name, TEXT_STUB).drop("fit_curve")
        course = {"homework/hw1.ipynb": own, "solutions/hw1.ipynb": Notebook()}
        save_zip(tmp_path / "in" / f"{name}.zip", course)
    save_zip(tmp_path / "in" / "three.zip", {"hw1.ipynb": answered("three", TEXT_STUB)})
    save(tmp_path / "out" / "same_student.csv", b"one/")
    rows = grade(tmp_path / "in", tmp_path / "out")
    assert {name: lost(row) for name, row in rows.items()} == {
        "one/homework": {"fit_curve"},
        "three": set(),
        "twostudent": {"fit_curve"},
    }
    for page in (tmp_path / "out" / "feedback").iterdir():
        assert "Rubric" not in page.read_text(encoding="utf-8")


def test_written_answers_in_the_notebook_with_the_lower_mark_are_shown(tmp_path):
    answered("one", TEXT_STUB).save(tmp_path / "in" / "one_1_5_draft.ipynb")
    answered("one", "Thick trees.").drop("fit_curve").save(tmp_path / "in" / "one_1_6_hw1.ipynb")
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


def with_choice(letters):
    return Notebook("one").set("tree_on_the_line", f'tree_on_the_line = "{letters}"')


def test_four_notebooks_buy_one_guess_at_a_choice(tmp_path):
    """Only one of them is read for it, so one order in four earns the mark."""
    guesses = ["ab", "ac", "bc", "ad"]
    files = {
        f"Student_{number}_assignsubmission_file/{place}.ipynb": with_choice(guess)
        for number in range(1, 5)
        for place, guess in enumerate(guesses[number:] + guesses[:number])
    }
    rows = grade(save_zip(tmp_path / "in.zip", files), tmp_path / "out")
    assert sorted(row["tree_on_the_line"] for row in rows.values()) == ["0", "0", "0", "1"]


def test_the_teacher_hears_of_an_answer_below_the_handouts_raise(tmp_path):
    stub = "    raise NotImplementedError  # replace this line with your code\n"
    below = Notebook("one").replace("fit_square", "    ### BEGIN", f"{stub}\n    ### BEGIN")
    blank = Notebook("two").set("fit_square", f"def fit_square(x, y):\n{stub}    # to do\nx[0]")
    source = save_zip(tmp_path / "in.zip", {"one.ipynb": below, "two.ipynb": blank})
    rows = grade(source, tmp_path / "out")
    assert lost(rows["one"]) == lost(rows["two"]) == {"fit_square"}
    assert "In fit_square, the code below “raise NotImplementedError”" in rows["one"]["note"]
    assert "NotImplementedError" not in rows["two"]["note"]
