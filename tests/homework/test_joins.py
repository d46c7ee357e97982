"""Work that may be two people's gets two rows, and the teacher can join them without loss."""

import pytest

from linreg_cli.homework.marking.desk import Desk
from linreg_cli.homework.rebuild import rebuild
from tests.homework.classroom import grade, read_csv, save, save_zip
from tests.homework.desk import column, fake_judge, mark, sheet, type_in, work


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def hand_in(tmp_path, out, monkeypatch):
    fake_judge(monkeypatch)
    return lambda files: grade(save_zip(tmp_path / "in.zip", files), out)


def join(out, text):
    save(out / "same_student.csv", text.encode())
    rebuild(out)
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("stats_101_20271_hw1.ipynb", "stats_101_20272_hw1.ipynb"),
        ("hw1_2027_1_ada.ipynb", "hw1_2027_1_bo.ipynb"),
        ("Ada/final_1_2_really.ipynb", "Bo/final_1_2_really.ipynb"),
        ("A/Lee.ipynb", "B/Lee.ipynb"),
        ("Lee.ipynb", "Lee/hw1.ipynb"),
        ("Ada_7_assignsubmission_file/hw1.ipynb", "Bo_7_assignsubmission_file/hw1.ipynb"),
    ],
)
def test_two_people_are_never_merged(hand_in, first, second, together):
    files = {first: work("one"), second: work("two")}
    if not together:
        hand_in({first: files.pop(first)})
    assert sorted(column(hand_in(files), "student_id").values()) == ["one", "two"]


def test_a_class_with_no_ids_and_names_like_canvas_is_not_one_student(hand_in):
    files = {f"stats_101_2027{n}_hw1.ipynb": work("", "The same.") for n in range(3)}
    assert len(hand_in(files)) == len(hand_in(files)) == 3


def test_a_folder_that_is_given_again_from_further_out_doubles_nobody(hand_in):
    hand_in({"Ada.ipynb": work("a")})
    rows = hand_in({"late/Ada.ipynb": work("a"), "late/Bo.ipynb": work("a"), "Cy.pdf": b"%PDF"})
    assert list(rows) == ["Ada", "Cy", "late/Bo"]


def test_a_canvas_student_may_add_their_id_a_photo_and_a_lesson(hand_in):
    hand_in({"ada_1_5_hw1.ipynb": work("")})
    again = {"ada_1_6_a.png": b"photo", "ada_1_7_b.ipynb": b'{"cells": []}'}
    assert column(hand_in(again | {"ada_1_8_hw1.ipynb": work("a")}), "student_id") == {"ada": "a"}


@pytest.mark.parametrize(
    "file", ["{}_101_900{}_hw1.ipynb", "{}_101_assignsubmission_file/{}.ipynb", "{}/{}.ipynb"]
)
def test_a_changed_name_gets_a_row_and_a_note_until_it_is_joined(hand_in, out, capsys, file):
    hand_in({file.format("lovelace", 1): work("a"), "bo.ipynb": work("b")})
    rows = hand_in({file.format("king", 2): work("a", worse=True), "bo.ipynb": work("b")})
    _, king, lovelace = rows
    assert [name for name in rows if "same_student.csv" in rows[name]["note"]] == [king, lovelace]
    assert "Some rows may be one student's" in capsys.readouterr().out
    rows = join(out, f"{king}, {lovelace}\n")
    assert column(rows, "auto_total") == {"bo": "20", king: "17"}
    assert "same_student.csv" not in rows[king]["note"]
    assert {page.name[:2] for page in out.glob("feedback/*")} == {"bo", "ki"}


@pytest.mark.parametrize("line", ["old,new", "new,old"])
@pytest.mark.parametrize("seen", [True, False])
@pytest.mark.parametrize(
    ("marks", "text", "total"),
    [
        ({"old": "1"}, "First.", "23"),
        ({"old": "1"}, "Second.", ""),  # held: it was for another answer
        ({"new": "2"}, "Second.", "26"),
        ({"old": "2", "new": "2"}, "Second.", "26"),
        ({"old": "1", "new": "2"}, "First.", ""),  # held: two marks disagree
    ],
)
def test_joining_loses_no_typed_mark(hand_in, out, line, seen, marks, text, total):
    hand_in({"old.ipynb": work("a", "First.")})
    hand_in({"new.ipynb": work("b", text)})
    for name, each in marks.items():
        mark(out, name, each=each)
        type_in(out, name, comment=f"For {name}.")
    if seen:
        rebuild(out)
    typed = sheet(out)
    for _ in range(2):
        (row,) = join(out, line).values()
        assert row["total"] == total
        assert bool(total) != ("who_decides" in row["note"])
    page = (out / f"feedback/{row['student']}.html").read_text(encoding="utf-8")
    assert all(f"For {name}." in page for name in marks)
    assert sheet(out) == typed
    apart = {name: str(20 + 3 * int(each)) for name, each in marks.items()}
    assert column(join(out, "")) == {"old": "", "new": ""} | apart


def test_a_held_mark_can_be_confirmed_on_the_line_of_either_row(hand_in, out):
    hand_in({"old.ipynb": work("a", "First.")})
    mark(out)
    hand_in({"new.ipynb": work("b", "Second.")})
    assert "“1 ok”" in join(out, "new,old")["new"]["note"]
    mark(out, "old", each="1 ok")
    assert join(out, "new,old")["new"]["total"] == "23"


def test_the_marking_page_settles_two_marks_of_joined_rows(hand_in, out):
    hand_in({"old.ipynb": work("a"), "new.ipynb": work("b")})

    def press(desk, row, **change):
        version = desk.answer("who_decides", row.key)["version"]
        return desk.change("who_decides", row.key, version, **change)["state"]

    desk = Desk(out)
    for row, value in zip(desk.class_marks.rows, "12", strict=True):
        press(desk, row, mark=value, comment=f"For {row.name}.")
    (out / "written_marks.csv").unlink()  # so the journal alone has them
    assert "'1' and '2'" in join(out, "old,new")["old"]["note"]
    desk = Desk(out)
    state = press(desk, desk.class_marks.rows[0], mark="3")
    assert (state["mark"], state["held"], state["comment"]) == (3, "", "For old.\nFor new.")
    assert join(out, "old,new")["old"]["who_decides"] == "3"


def test_lines_that_overlap_a_folder_and_a_misspelt_name(hand_in, out):
    names = ["Ada/trees.ipynb", "Ada/scan.pdf", "Adam.pdf", "b.pdf", "c.pdf", "Lee, Jo.pdf"]
    rows = hand_in({name: name.encode() for name in names})
    assert "Same folder (Ada) as Ada/trees." in rows["Ada/scan"]["note"]
    rows = join(out, 'Ada/\nb,c\n"Lee, Jo",c,Adan\n')
    assert [name[:4] for name in rows] == ["Ada/", "Adam", "Lee,"]
    assert not any("handed in last" in row["note"] for row in rows.values())
    assert "has 'Adan', which fits no row" in "".join(rebuild(out).messages)
