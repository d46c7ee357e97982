"""The rules for marks, a case at a time."""

import subprocess
import sys
import zipfile

import pytest

from linreg_cli.homework.rebuild import rebuild
from linreg_lib.support.bundled import SOLUTIONS
from tests.homework.classroom import (
    Notebook,
    grade,
    linreg,
    needs_sandbox,
    read_csv,
    save,
    save_zip,
)
from tests.homework.desk import column, fake_judge, mark, sheet, type_in, work


@pytest.fixture(autouse=True)
def judged(monkeypatch):
    return fake_judge(monkeypatch)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def hand_in(tmp_path, out):
    """Grade these files, from a zip of a new name."""
    sources = (tmp_path / f"in{number}.zip" for number in range(99))
    return lambda files, *options, **homework: grade(
        save_zip(next(sources), files), out, *options, **homework
    )


def page(out, name):
    return (out / "feedback" / f"{name}.html").read_text(encoding="utf-8")


def edited(tmp_path, change):
    return Notebook().edit(change).save(tmp_path / "mine" / "hw1.ipynb")


def points(name, value):
    return lambda notebook: notebook.cell(name)["metadata"]["nbgrader"].update(points=value)


def test_a_mark_is_held_until_it_is_changed_or_confirmed(hand_in, out):
    hand_in({"one.ipynb": work("one")})
    mark(out)
    for text, confirmed in [("Better.", "1 ok"), ("Best.", "1 ok ok")]:
        again = {"one.ipynb": work("one").set("who_decides", text)}
        for _ in range(2):
            row = hand_in(again)["one"]
            assert (row["general_slope"], row["who_decides"], row["total"]) == ("1", "", "")
            assert "Changed since you marked it: who_decides." in row["note"]
        assert f"“{confirmed}”" in row["note"]
        type_in(out, "one", who_decides=confirmed)
        assert hand_in(again)["one"]["total"] == "23"


def test_a_spreadsheet_that_reformats_a_held_mark_does_not_confirm_it(hand_in, out):
    hand_in({"one.ipynb": work("one")})
    mark(out, each="1.50")
    hand_in({"one.ipynb": work("one", "Other.")})
    mark(out, each="1,5")
    assert hand_in({"one.ipynb": work("one", "Other.")})["one"]["total"] == ""


def test_a_run_that_fails_on_the_sheet_loses_no_hold(hand_in, out):
    hand_in({"one.ipynb": work("one")})
    mark(out)
    good = (out / "written_marks.csv").read_bytes()
    save(out / "written_marks.csv", b'student,"key\n')
    with pytest.raises(SystemExit, match="quotation mark"):
        hand_in({"one.ipynb": work("one", "Other.")})
    save(out / "written_marks.csv", good)
    assert hand_in({"two.ipynb": work("two")})["one"]["total"] == ""


def test_the_newest_counts_and_the_teacher_can_choose_an_earlier_one(hand_in, out):
    first = {"Ada/hw1.ipynb": work("ada", "First.")}
    hand_in(first)
    mark(out)
    hand_in({"Ada/hw1.ipynb": work("ada", "Second.", worse=True)})
    row = hand_in(first | {"Ada/photo.png": b"photo"})["Ada"]
    assert (row["auto_total"], row["total"]) == ("17", "")
    assert "Second." in page(out, "Ada")
    (earlier,) = (word for word in row["note"].split("Also")[1].split() if "hw1" in word)
    assert (out / earlier).read_bytes() == bytes(first["Ada/hw1.ipynb"])
    assert grade(out / earlier, out)["Ada"]["total"] == "23"
    assert hand_in({"Ada/hw1.ipynb": work("ada", "Second.", worse=True)})["Ada"]["total"] == "23"


def test_canvas_numbers_tell_an_old_download_from_a_return_to_old_work(hand_in):
    good, bad = work("ada"), work("ada", worse=True)
    hand_in({"ada_11_600_hw1.ipynb": bad})
    assert hand_in({"ada_11_500_hw1.ipynb": good})["ada"]["auto_total"] == "17"
    assert hand_in({"ada_11_700_hw1-2.ipynb": good})["ada"]["auto_total"] == "20"


@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
@pytest.mark.parametrize("zipped", [False, True])
def test_the_later_moodle_download_counts_in_either_order(tmp_path, out, days, zipped):
    for day in days:
        name, content = "Ada_7_assignsubmission_file/hw1.ipynb", work("ada", worse=day == 2)
        if zipped:  # whose own dates are the student's, and tell nothing
            name, content = f"{name}.zip", save_zip(tmp_path / "own.zip", {"a.ipynb": content})
        with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
            entry = zipfile.ZipInfo(name, (2026, 3, day, 9, 0, 0))
            archive.writestr(entry, content.read_bytes() if zipped else bytes(content))
        row = grade(tmp_path / "in.zip", out)["Ada"]
    assert (row["auto_total"], "Nothing shows" in row["note"]) == ("17", False)
    (earlier,) = (word for word in row["note"].split("Also")[1].split() if "ipynb" in word)
    assert grade(out / earlier, out)["Ada"]["auto_total"] == "20"


def test_the_teacher_is_told_when_nothing_dates_two_versions(tmp_path, out, capsys):
    for worse in (True, False):
        work("ada", worse=worse).save(tmp_path / "in/Ada_7_assignsubmission_file/hw1.ipynb")
        row = grade(tmp_path / "in", out)["Ada"]
    assert (row["auto_total"], "Nothing shows" in row["note"]) == ("20", True)
    assert "Check the versions of Ada." in capsys.readouterr().out


@pytest.mark.parametrize(("first", "second"), [("hw1", "hw1"), ("Lee", "lee"), ("Lee", "Lee")])
def test_a_second_file_with_no_id_is_another_students(hand_in, out, first, second):
    hand_in({f"{first}.ipynb": work("one")})
    type_in(out, first, comment="For the first")
    rows = hand_in({f"{second}.ipynb": work("", "Theirs.")})
    assert sorted(column(rows, "student_id").values()) == ["", "one"]
    for name, row in rows.items():
        assert ("For the first" in page(out, name)) == (row["student_id"] == "one")


def test_lessons_beside_a_late_homework_are_that_students(hand_in, tmp_path, out):
    hand_in({"Ada/hw1.ipynb": work("ada", worse=True), "Bo/hw1.ipynb": work("bo")})
    work("ada").save(tmp_path / "late/Ada/hw1.ipynb")
    for lesson in ("01_supervised_learning", "02_cost_function"):
        Notebook(homework="hw2").save(tmp_path / f"late/Ada/{lesson}.ipynb")
    assert column(grade(tmp_path / "late", out), "auto_total") == {"Ada": "20", "Bo": "20"}


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("layout", ["{}/{}.ipynb", "{}/{}/hw1.ipynb"])
def test_a_class_in_two_folders(hand_in, layout, has_ids):
    places = {"Ada": "Monday", "Bo": "Monday", "Cy": "Friday", "Di": "Friday"}
    files = {layout.format(day, who): work(who * has_ids, who) for who, day in places.items()}
    assert set(hand_in(files)) == {f"{day}/{who}" for who, day in places.items()}


def test_marks_and_a_comment_reach_a_student_who_handed_in_a_pdf(hand_in, out):
    pdf = {"one.pdf": b"%PDF"}
    hand_in(pdf)
    mark(out)
    type_in(out, "one", comment="Send the notebook next time")
    row = hand_in(pdf)["one"]
    assert (row["who_decides"], row["total"], "auto_by_hand" in row["note"]) == ("1", "", True)
    type_in(out, "one", auto_by_hand="12,5")
    assert hand_in(pdf)["one"]["total"] == "15.5"
    assert "Send the notebook next time" in page(out, "one")
    assert "15.5" in page(out, "one")
    save(out / "same_student.csv", ",".join(hand_in({"one.ipynb": work("one")})).encode())
    (row,) = hand_in(pdf).values()
    assert (row["auto_total"], row["total"]) == ("20", "")


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Très clair", "mac_roman"),
        ("Bien hecho, señor", "mac_roman"),
        ("Отлично", "cp1251"),
        ("Dobře, pěkně", "cp1250"),
        ("很好", "gbk"),
    ],
)
def test_a_comment_in_an_old_code_page_is_refused(hand_in, out, comment, encoding):
    hand_in({"one.ipynb": work("one")})
    type_in(out, "one", encoding, comment=comment)
    with pytest.raises(SystemExit, match="CSV UTF-8"):
        hand_in({"one.ipynb": work("one")})
    assert comment.encode(encoding) in (out / "written_marks.csv").read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        points("fit_curve_check", 5),
        points("who_decides", 8),
        lambda notebook: notebook.drop("who_decides"),
        lambda notebook: notebook.replace("fit_square", "x**4", "x**3"),
    ],
)
def test_another_edition_is_refused_until_it_is_asked_for(hand_in, tmp_path, out, change):
    files = {"one.ipynb": work("one")}
    hand_in(files, homework=edited(tmp_path, change))
    before = (out / "grades.csv").read_bytes()
    with pytest.raises(SystemExit, match="--new-edition"):
        hand_in(files)
    assert (out / "grades.csv").read_bytes() == before
    rows = hand_in({"two.ipynb": work("two")}, "--new-edition")
    assert column(rows, "auto_total") == {"one": "20", "two": "20"}
    hand_in(files)


def test_the_wrong_homework_does_not_claim_a_new_folder(hand_in):
    files = {"one.ipynb": work("one")}
    assert hand_in(files, homework="hw2")["one"]["status"] == "not graded"
    assert hand_in(files)["one"]["auto_total"] == "20"


def test_rewording_changes_nothing(hand_in, tmp_path, out):
    def reword(notebook):
        notebook.set("who_decides", "A new rubric.").set("fit_square", "# Take care.\n{}")
        notebook.cells[notebook.cells.index(notebook.cell("who_decides")) - 1]["source"] = "Why?"

    files = {"one.ipynb": work("one")}
    hand_in(files)
    mark(out)
    before = hand_in(files)
    assert hand_in(files, homework=edited(tmp_path, reword)) == before == hand_in(files)


def test_a_new_maximum_holds_its_marks_and_changes_the_heading(hand_in, tmp_path, out):
    files, mine = {"one.ipynb": work("one")}, edited(tmp_path, points("general_slope", 8))
    hand_in(files)
    mark(out)
    for _ in range(2):
        row = hand_in(files, homework=mine)["one"]
        assert (row["total"], row["who_decides"]) == ("", "1")
        assert "out of 4, and it is now out of 8" in row["note"]
    assert sheet(out)["one"]["general_slope (out of 8)"] == "1"
    type_in(out, "one", general_slope="7")
    assert hand_in(files, homework=mine)["one"]["total"] == "29"


def test_the_folder_alone_is_enough_to_mark_and_rebuild(hand_in, tmp_path, out, judged):
    mine = edited(tmp_path, points("general_slope", 8))
    hand_in({"one.ipynb": work("one"), "two.ipynb": work("two")}, homework=mine)
    for path in (mine, tmp_path / "in0.zip"):
        path.unlink()
    type_in(out, "one", general_slope=8, who_decides=0, two_best_lines=2.5, comment="'=Good")
    type_in(out, "two", comment="Typed meanwhile")
    rows = rebuild(out).rows
    assert [(row.total, row.comment) for row in rows] == [
        (30.5, "=Good"),
        (None, "Typed meanwhile"),
    ]
    assert sheet(out)["one"]["comment"] == "'=Good"
    assert read_csv(out / "grades.csv")[0]["total"] == "30.5"
    assert len(judged) == 2


def test_the_teacher_hears_of_a_new_answer_that_they_may_be_marking(hand_in, capsys):
    hand_in({"one.ipynb": work("one"), "two.ipynb": work("two")})
    hand_in({"one.ipynb": work("one", "Other."), "two.ipynb": work("two", worse=True)})
    assert "have changed for one. If" in capsys.readouterr().out


def test_the_folder_is_named_for_the_homework_and_is_not_taken_for_a_student(tmp_path, monkeypatch):
    monkeypatch.chdir(work("one").save(tmp_path / "one.ipynb").parent)
    linreg("grade", "hw1", ".")
    assert list(column(grade(tmp_path, tmp_path / "second"))) == ["one"]
    assert len(read_csv(tmp_path / "hw1-marks" / "grades.csv")) == 1


def test_a_lesson_has_totals_at_once_and_no_sheet(hand_in, out):
    files = {"Ada/02_cost_function.ipynb": (SOLUTIONS / "02_cost_function.ipynb").read_bytes()}
    row = hand_in(files, homework="02")["Ada"]
    assert float(row["total"]) == float(row["auto_total"]) > 0
    assert not (out / "written_marks.csv").exists()
    assert rebuild(out).rows[0].total == float(row["total"])


@needs_sandbox
def test_a_rerun_loads_nothing_that_only_grading_needs(tmp_path, out):
    file = work("one").save(tmp_path / "one.ipynb")
    code = "import sys; from linreg_cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "grade", "hw1", file, "--out", out]
    first, again = (set(subprocess.check_output(command, text=True).split()) for _ in range(2))
    sandbox = "linreg_cli.homework.sandbox.server"
    assert sandbox in first
    assert not again & {sandbox, "nbgrader", "nbformat", "IPython"}
    assert "linreg_cli.homework.upgrade" not in first | again
