"""`linreg mark`: what its keys save, what the student sees, and what can never be lost."""

import json
from http.client import HTTPConnection

import pytest
from bs4 import BeautifulSoup

from linreg_cli.homework.marking.desk import Desk, Refused
from linreg_cli.homework.marks.marks_sheet import MarksSheet
from linreg_cli.homework.marks.rubric import read_rubric
from linreg_lib.samples import draw
from tests.homework.classroom import Notebook, grade, linreg, read_csv, save_zip
from tests.homework.desk import WRITTEN, fake_judge, serving, sheet, type_in, work

Q = "who_decides"
MARK = f"{Q} (out of 3)"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def hand_in(tmp_path, out, monkeypatch):
    fake_judge(monkeypatch)
    return lambda files, **options: grade(save_zip(tmp_path / "in.zip", files), out, **options)


@pytest.fixture
def desk(hand_in, out):
    hand_in({"Ada.ipynb": work("id1"), "Bo.ipynb": work("id2"), "Cyril.pdf": b"%PDF"})
    return Desk(out)


def key(desk, name):
    return next(row.key for row in desk.class_marks.rows if row.name == name)


def state(desk, name, question=Q):
    states = desk.everything()["questions"][WRITTEN.index(question)]["states"]
    return next(one for one in states if one["key"] == key(desk, name))


def press(desk, name, question=Q, **change):
    version = desk.answer(question, key(desk, name))["version"]
    return desk.change(question, key(desk, name), version, **change)


def feedback(out, name):
    page = BeautifulSoup((out / f"feedback/{name}.html").read_bytes(), "html.parser")
    return page.main.get_text(" ")


def test_ticks_and_a_zero_make_a_total_and_looking_makes_none(desk, out):
    press(desk, "Ada", tick=[1])
    press(desk, "Ada", tick=[3])
    press(desk, "Ada", "general_slope", mark="0")
    press(desk, "Ada", "two_best_lines", mark="2,5")
    press(desk, "Bo", tick=[2])
    press(desk, "Bo", untick=[2])
    assert [sheet(out)[name][MARK] for name in ("Ada", "Bo")] == ["2", ""]
    assert desk.finish()["totals"] == 1
    assert [row["total"] for row in read_csv(out / "grades.csv")] == ["24.5", "", ""]


def test_a_student_reads_the_lines_they_earned_and_nothing_that_gives_the_rest_away(desk, out):
    press(desk, "Ada", tick=[2], comment="Give <script>numbers</script>.")
    desk.finish()
    text = feedback(out, "Ada")
    assert "no single slope can suit" in text
    assert "Line 3 of the rubric was not earned" in text
    assert "Give <script>numbers</script>." in text
    assert not [words for words in ("thick trees dominate", "Model answer") if words in text]
    assert "numbers</script>" not in feedback(out, "Bo")
    type_in(out, "Ada", who_decides="3")
    desk.finish()
    assert "not earned" not in feedback(out, "Ada")


def test_nothing_that_the_page_is_sent_names_a_student(desk):
    answers = [desk.answer(Q, row.key) for row in desk.class_marks.rows]
    sent = json.dumps([desk.everything(), answers])
    assert not [name for name in ("Ada", "Cyril", "id1") if name in sent]
    assert answers[0]["numbers"] != answers[1]["numbers"]
    trees = draw("rainforest", "id1")
    x, y = trees.x, trees.y
    assert f"the line's prediction: {8 * (x @ y) / (x @ x):g}" in answers[0]["numbers"][0][1]
    assert desk.file(int(answers[2]["files"][0].split("/")[1])) == b"%PDF"


@pytest.mark.parametrize("mark", ["4", "-1", "nan", "two"])
def test_an_impossible_mark_is_refused(desk, out, mark):
    with pytest.raises(Refused, match="from 0 to 3"):
        press(desk, "Ada", mark=mark)
    assert sheet(out)["Ada"][MARK] == ""


def test_two_commands_add_to_each_others_work(desk, out):
    other = Desk(out)
    press(desk, "Ada", tick=[1], comment="Units?")
    press(other, "Ada", tick=[2], comment="Why?", was="")
    press(desk, "Bo", comment="=1+1")
    assert (state(desk, "Ada")["mark"], state(desk, "Ada")["comment"]) == (2, "Units?\n\nWhy?")
    assert sheet(out)["Bo"][f"comment: {Q}"] == "'=1+1"
    assert state(other, "Bo")["comment"] == "=1+1"


@pytest.mark.parametrize("opened_after_marking", [False, True])
def test_a_spreadsheet_that_saves_an_old_copy_loses_nothing(desk, out, opened_after_marking):
    if opened_after_marking:
        press(desk, "Ada", tick=[1])
    path = out / "written_marks.csv"
    old = path.read_bytes()
    press(desk, "Ada", tick=[1, 2], comment="Nearly.")
    press(desk, "Bo", mark="0")
    for typed in (1, 4):  # it stays open, and is saved twice
        path.write_bytes(old)
        type_in(out, "Ada", general_slope=typed)
        ada, bo, _ = Desk(out).class_marks.rows
        assert (ada.written["general_slope"], ada.written[Q], bo.written[Q]) == (typed, 2, 0)
        assert (sheet(out)["Ada"][MARK], ada.comments[Q]) == ("2", "Nearly.")


def test_a_mark_given_in_both_places_is_held_until_one_is_chosen(desk, out):
    path = out / "written_marks.csv"
    type_in(out, "Ada", who_decides=1)
    typed = path.read_bytes()
    type_in(out, "Ada", who_decides="")
    press(desk, "Ada", mark="3")
    path.write_bytes(typed)
    assert "'1 or 3'" in state(desk, "Ada")["held"]
    press(desk, "Ada", mark="3")
    path.write_bytes(typed)
    assert (state(desk, "Ada")["mark"], state(desk, "Ada")["held"]) == (3, "")


@pytest.mark.parametrize(("typed", "mark"), [("1", 1), ("", None)])
def test_a_sheet_that_is_up_to_date_has_the_last_word(desk, out, typed, mark):
    press(desk, "Ada", mark="3")
    type_in(out, "Ada", who_decides=typed)
    assert state(desk, "Ada")["mark"] == mark == Desk(out).class_marks.rows[0].written[Q]


def test_a_save_from_a_spreadsheet_in_the_middle_of_ours_is_kept(desk, out, monkeypatch):
    record = MarksSheet.record
    with monkeypatch.context() as patch:
        patch.setattr(
            MarksSheet, "record", lambda *args: (record(*args), type_in(out, "Bo", who_decides=2))
        )
        press(desk, "Ada", mark="1")
    assert [state(desk, name)["mark"] for name in ("Ada", "Bo")] == [1, 2]


def test_a_locked_sheet_and_a_crash_lose_nothing(desk, out, monkeypatch):
    def locked(_):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(MarksSheet, "save", locked)
        press(desk, "Ada", tick=[1])
        assert "once it is closed" in press(desk, "Ada", tick=[2])["warning"]
    with (out / ".record/journal.jsonl").open("a") as journal:
        journal.write('\n["k1", "s')
    press(Desk(out), "Bo", mark="1")
    assert [sheet(out)[name][MARK] for name in ("Ada", "Bo")] == ["2", "1"]
    (out / "written_marks.csv").unlink()
    assert [row.written[Q] for row in Desk(out).class_marks.rows] == [2, 1, None]


def test_a_mark_is_for_the_answer_on_the_screen_and_a_held_one_can_be_kept(desk, hand_in):
    version = state(desk, "Ada")["version"]
    hand_in({"Ada.ipynb": work("id1", "Other.")})
    press(desk, "Ada", tick=[1])
    desk.finish()
    with pytest.raises(Refused, match="read it again"):
        desk.change(Q, key(desk, "Ada"), version, mark="3")
    assert "Changed since" in press(desk, "Ada", comment="Not a confirmation")["state"]["held"]
    press(desk, "Ada", mark="1")
    desk.finish()
    assert desk.class_marks.rows[0].written[Q] == 1


def test_a_tick_follows_its_line_when_the_rubric_is_edited(desk, hand_in, tmp_path, out):
    press(desk, "Ada", tick=[2])
    rubric = "- 1: no single slope can suit both thin and thick trees.\n- 1: Bark.\n- 1: Roots."
    mine = Notebook().set(Q, rubric).save(tmp_path / "mine/hw1.ipynb")
    hand_in({"Ada.ipynb": work("id1")}, homework=mine)
    assert "no single slope" in feedback(out, "Ada")
    assert "Bark" not in feedback(out, "Ada")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- 1: a\n- 0,5: b\n  c\n- -1: d", [(1, "a"), (0.5, "b\n  c"), (-1, "d")]),
        ("* **2 marks:** a\n1. (1 point) b\n- c [1 pt]", [(2, "a"), (1, "b"), (1, "c")]),
        ("- 1: the answer\n\n**Rubric**\n\n- 2: a", [(2, "a")]),
        ("Be generous.\n\n- 40 cm is best\n- 3 pointers help", []),
    ],
)
def test_the_lines_of_a_rubric(text, lines):
    rubric = read_rubric(text, 3, [])
    assert [(line.points, line.text) for line in rubric.lines] == lines
    assert lines or rubric.rest == text


def test_only_the_teachers_own_page_is_answered(desk, out):
    change = {"question": Q, "key": key(desk, "Ada"), "version": state(desk, "Ada")["version"]}
    with serving(desk) as server:

        def status(path="change", token=server.token, **headers):
            body = json.dumps(change | {"mark": "1"}) if path == "change" else None
            connection = HTTPConnection(*server.server_address)
            connection.request("POST" if body else "GET", f"/{token}/{path}", body, headers)
            with connection.getresponse() as response:
                return response.status

        assert server.server_address[0] == "127.0.0.1"
        assert status(token="wrong") == status("", token="") == 403
        assert status(Host="example.org") == status(Origin="http://example.org") == 403
        assert status("reports/../written_marks.csv") == 404
        assert sheet(out)["Ada"][MARK] == ""
        assert status() == status("") == status("reports/feedback/Ada.html") == 200


def test_a_folder_with_no_marks_is_refused_and_left_alone(tmp_path):
    with pytest.raises(SystemExit, match="not a marks folder"):
        linreg("mark", tmp_path)
    assert not list(tmp_path.iterdir())
