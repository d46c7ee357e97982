"""The files that go back to a platform give each mark and page to the right people."""

import pytest

from linreg_cli.homework.rebuild import rebuild
from tests.homework import importers
from tests.homework.classroom import grade, read_csv, save, save_zip
from tests.homework.desk import column, fake_judge, mark, sheet, work

OURS = "Homework 1 (6)"
CANVAS = (
    f"Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz 1 (5),{OURS},Current Score\n"
    ",,,,,,,Manual Posting,\n    Points Possible,,,,,,10.00,60.00,(read only)\n"
    '"One, Student",4103,007,one,A,keen,9.00,,90\n"Twó, Student",4104,008,two,A,,,,80\n'
    '"Three, Student",4105,009,three,A,,,,80\n'
)
MOODLE = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    "Participant 10,Student One,Submitted for grading - 2 days 3 hours late,Team Alder,,"
    "30.00,Yes,-,-,\n"
    "Participant 11,Student Two,Submitted for grading,Team Alder,,30.00,Yes,-,-,Old\n"
    "Participant 12,Student Three,Submitted for grading - Graded,Birch_2,,30.00,Yes,-,-,\n"
    "Participant 13,Student Four,No submission - Assignment is overdue by: 2 days,Default group,,"
    "30.00,Yes,-,-,\n"
)
GERMAN = (
    "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    'Teilnehmer/in10,Student One,Zur Bewertung abgegeben - 2 Tage zu spät,Erle,,"20,00",Ja,'
    '"Montag, 4. Januar 2027, 10:15",-,\n'
)


@pytest.fixture
def out(tmp_path, monkeypatch):
    fake_judge(monkeypatch)
    return tmp_path / "out"


@pytest.fixture
def finish(tmp_path, out):
    """Grade, give each written answer of `marked` (or everyone) 1, and grade with an export."""

    def finish(files, export, *options, marked=()):
        source = save_zip(tmp_path / "in.zip", files)
        grade(source, out)
        mark(out, *marked)
        content = export if isinstance(export, bytes) else export.encode()
        return grade(source, out, "--gradebook", save(tmp_path / "x.csv", content), *options)

    return finish


def moodle(*names):
    return {f"{name}_assignsubmission_file/hw1.ipynb": work("s", name[:5]) for name in names}


def test_canvas_changes_only_the_marks_that_we_have(finish, out):
    files = {"onestudent_4103_1_a.ipynb": work("a"), "twóstudent_4104_2_a.ipynb": work("b")}
    finish(files, CANVAS, marked=["onestudent"])
    since = {("4103", "Quiz 1 (5)"): "10", ("4104", OURS): "EX", ("4105", OURS): "30"}
    after = importers.canvas_gradebook(out / "gradebook.csv", dict(since))
    assert after == since | {("4103", OURS): "46"}
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", OURS]
    assert list(read_csv(out / "gradebook.csv")[0]) == header


def test_canvas_with_split_names_and_semicolons(finish, out):
    export = f"LastName;FirstName;ID;SIS Login ID;Section;{OURS}\nOne;Student;4103;one;A;\n"
    finish({"onestudent_4103_1_a.ipynb": work("a")}, export)
    assert importers.canvas_gradebook(out / "gradebook.csv", {}) == {("4103", OURS): "23"}


@pytest.mark.parametrize("there", ["EX", "41.00", "0"])
def test_a_mark_already_in_the_gradebook_is_kept_and_named(finish, out, capsys, there):
    finish({"onestudent_4103_1_a.ipynb": work("a")}, CANVAS.replace("9.00,,", f"9.00,{there},"))
    assert importers.canvas_gradebook(out / "gradebook.csv", {}) == {}
    assert f"onestudent has {there}, not 46" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["threestudent_4103_9", "nobody_4103_9", "team1_4103_0"])
def test_a_number_with_another_name_fills_nothing(finish, out, capsys, name):
    finish({f"{name}_a.ipynb": work("a")}, CANVAS)
    assert importers.canvas_gradebook(out / "gradebook.csv", {}) == {}
    assert "(number 4103 is One, Student)" in capsys.readouterr().out


@pytest.mark.parametrize("groups", [("hw1group2", "team7"), ("alder", "7")])
def test_a_canvas_group_gets_its_mark_once_the_teacher_names_its_members(
    finish, out, capsys, groups
):
    finish(
        {
            f"{groups[0]}_4103_90003_hw1.ipynb": work("a", "Alder."),
            f"{groups[1]}_4105_90005_hw1.ipynb": work("b", "Birch.", worse=True),
        },
        CANVAS,
    )
    assert importers.canvas_gradebook(out / "gradebook.csv", {}) == {}
    assert f"{groups[0]} (number 4103 is One, Student)" in capsys.readouterr().out
    save(out / "same_student.csv", f"{groups[0]},4103,4104\n{groups[1]},4105\n".encode())
    rebuild(out)
    marks = importers.canvas_gradebook(out / "gradebook.csv", {})
    assert marks == {("4103", OURS): "46", ("4104", OURS): "46", ("4105", OURS): "40"}
    pages = importers.canvas_comments(out / "feedback.zip", {"4103": "90003", "4105": "90005"})
    assert ("Alder." in pages["4103"], "Birch." in pages["4105"]) == (True, True)


def test_canvas_feedback_names_the_latest_upload_even_if_an_email_counts(tmp_path, out, capsys):
    for number, text in [(500, "First."), (600, "Second."), (0, "Emailed.")]:
        grade(work("a", text).save(tmp_path / f"one_LATE_4103_{number}_2_hw1.ipynb"), out)
    grade(work("b").save(tmp_path / "two_4104_0_hw1.ipynb"), out)
    assert "Emailed." in importers.canvas_comments(out / "feedback.zip", {"4103": "600"})["4103"]
    assert "send their pages yourself: two." in capsys.readouterr().out


def test_anonymous_marks_follow_the_work_once_canvas_names_it(finish, tmp_path, out, capsys):
    files = {"anon_aB3x9_501_hw1.ipynb": work("a"), "LATE_anon_04104_502_hw1.ipynb": work("b")}
    finish(files, CANVAS.replace(",,90", ",N/A,90").replace(",,80", ",N/A,80"))
    assert "post its grades" in capsys.readouterr().out
    assert (
        len(importers.canvas_comments(out / "feedback.zip", {"aB3x9": "501", "04104": "502"})) == 2
    )
    named = {
        "onestudent_4103_501_hw1.ipynb": work("a"),
        "threestudent_4105_502_hw1.ipynb": work("b"),
    }
    export = save(tmp_path / "x.csv", CANVAS.encode())
    rows = grade(save_zip(tmp_path / "named.zip", named), out, "--gradebook", export)
    assert (list(rows), len(sheet(out))) == (["onestudent", "threestudent"], 2)
    marks = importers.canvas_gradebook(out / "gradebook.csv", {})
    assert marks == {("4103", OURS): "46", ("4105", OURS): "46"}


def test_a_moodle_team_gets_its_own_mark_and_its_own_page(finish, out, capsys):
    finish(moodle("Team Alder_12", "Birch 2_10", "Default group"), MOODLE, marked=["Team Alder"])
    assert importers.moodle_worksheet(out / "gradebook.csv") == {"10": "23", "11": "23"}
    pages = importers.moodle_feedback(out / "feedback.zip", {"12": ["10", "11"], "10": ["12"]})
    teams = {
        n: [t for t in ("Alder", "Birch", "Default") if t in page] for n, page in pages.items()
    }
    assert teams == {"10": ["Alder"], "11": ["Alder"], "12": ["Birch"]}
    assert "send their pages yourself: Default group." in capsys.readouterr().out


@pytest.mark.parametrize("team", ["Team Alder_12", "Alder_12", "Red Dragons_12"])
def test_a_moodle_team_gets_no_zip_until_its_members_are_known(tmp_path, out, capsys, team):
    grade(save_zip(tmp_path / "in.zip", moodle(team)), out)
    assert not (out / "feedback.zip").exists()
    assert "--gradebook" in capsys.readouterr().out


def test_moodle_students_lateness_and_the_order_of_uploads(finish, out, capsys):
    rows = finish(moodle("Student One_10", "Student Three_12", "Student Five_11"), MOODLE)
    assert importers.moodle_worksheet(out / "gradebook.csv") == {"10": "23", "12": "23"}
    assert set(importers.moodle_feedback(out / "feedback.zip")) == {"10", "12"}
    assert [name for name, row in rows.items() if "Late" in row["note"]] == ["Student One"]
    assert "Late: 2 days 3 hours." in rows["Student One"]["note"]
    assert "Upload it before feedback.zip" in capsys.readouterr().out


def test_moodle_with_hidden_names_and_with_a_dot_for_a_name(finish, out):
    export = "Identifier,Full name,Grade,Last modified (grade)\n"
    export += "Participant 7,,,-\nParticipant 8,. Li,,-\n"
    finish(moodle("Participant_7", ". Li_8"), export)
    assert importers.moodle_worksheet(out / "gradebook.csv") == {"7": "23", "8": "23"}
    assert set(importers.moodle_feedback(out / "feedback.zip")) == {"7", "8"}
    revealed = {"Ada_7_assignsubmission_file/hw1.ipynb": work("s", "Parti")}
    assert grade(save_zip(out.parent / "named.zip", revealed), out)["Ada"]["total"] == "23"


@pytest.mark.parametrize("name", ["Student One_10", "Erle_3"])
def test_moodle_in_another_language_needs_its_column_named(finish, out, name):
    with pytest.raises(SystemExit, match="--column"):
        finish(moodle(name), GERMAN)
    (row,) = finish(moodle(name), GERMAN, "--column", "Bewertung").values()
    headings = "ID", "Bewertung", "Zuletzt geändert (Bewertung)"
    assert importers.moodle_worksheet(out / "gradebook.csv", headings) == {"10": "15,33"}
    assert "2 Tage zu spät" in row["note"]


def test_a_total_that_is_held_leaves_the_gradebook_without_being_asked(finish, tmp_path, out):
    finish({"onestudent_4103_1_a.ipynb": work("a")}, CANVAS)
    grade(work("a", "Other.").save(tmp_path / "onestudent_4103_2_a.ipynb"), out)
    assert importers.canvas_gradebook(out / "gradebook.csv", {}) == {}


def test_a_moodle_number_that_the_worksheet_does_not_confirm_gets_no_page(finish, out):
    save(out / "same_student.csv", b"Student Five,12")
    finish(moodle("Student One_10", "Student Five_11"), MOODLE)
    assert importers.moodle_worksheet(out / "gradebook.csv") == {"10": "23", "12": "23"}
    assert set(importers.moodle_feedback(out / "feedback.zip")) == {"10"}


BLACKBOARD = [
    ["Last Name", "First Name", "Username", "Student ID", "Total [Total Pts: up to 70 Score] |7"],
    ["One", "Student", "20271", "", ""],
    ["Twó", "Student", "ada_l", "", ""],
    ["Three", "Student", "bo_l", "", ""],
    ["Four", "Student", "1", "", ""],
]


def blackboard(title, separator=",", encoding="utf-8-sig", shown_as="Score"):
    cells = [f"{title} [Total Pts: 60 {shown_as}] |337483", "Needs Grading", "", "12.00", ""]
    lines = [[*line, cell] for line, cell in zip(BLACKBOARD, cells, strict=True)]
    return "".join(separator.join(f'"{c}"' for c in line) + "\r\n" for line in lines).encode(
        encoding
    )


def attempt(title, username, day, notebook):
    prefix = f"{title}_{username}_attempt_2026-03-{day:02}-09-30-00"
    return {
        f"{prefix}.txt": f"Name: Someone ({username})".encode(),
        f"{prefix}_my_1_2.ipynb": notebook,
    }


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
@pytest.mark.parametrize("title", ["Homework 1", "Regression_1", "2027_3_4_week"])
def test_blackboard(finish, out, capsys, title, separator, encoding):
    files = attempt(title, "20271", 10, work("a", worse=True)) | attempt(
        title, "20271", 9, work("a")
    )
    files |= attempt(title, "ada_l", 9, work("b")) | attempt(title, "bo_l", 9, work("c"))
    rows = finish(files, blackboard(title, separator, encoding), "--column", title)
    assert column(rows, "auto_total") == {"20271": "17", "ada_l": "20", "bo_l": "20"}
    assert [bool(row["note"]) for row in rows.values()] == [True, False, False]
    assert "Nothing shows" not in rows["20271"]["note"]
    marks = importers.blackboard_gradebook(out / "gradebook.csv")
    assert marks == {("20271", "337483"): "40", ("ada_l", "337483"): "46"}
    said = capsys.readouterr().out
    assert ("bo_l has 12.00, not 46" in said, ".txt" in said) == (True, False)
    assert not (out / "feedback.zip").exists()


def test_a_blackboard_column_of_percentages_is_not_given_points(finish):
    with pytest.raises(SystemExit, match="take marks are: none"):
        finish(attempt("hw1", "1", 9, work("a")), blackboard("hw1", shown_as="Percentage"))


BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,"
    "Homework 1 Points Grade <Numeric MaxPoints:15 Weight:10>,End-of-Line Indicator\n"
    "#007,#one,One,Student,4,,#\n#008,#lee1,Lee,Jo,,,#\n#009,#lee2,Lee,Jo,,,#\n"
)


@pytest.mark.parametrize("between", ["/", " - "])
def test_brightspace(finish, out, capsys, between):
    attempts = {
        "51-880 - Student One - Oct 10, 2025 122 PM": work("a", worse=True),
        "51-880 - Student One - Oct 10, 2025 1022 AM": work("a"),
        "51-880 - Student One - Sep 30, 2025 1159 PM": work("a", "Early."),
        "52-880 - Jo Lee - Oct 9, 2025 900 AM": work("b"),
    }
    files = {f"{name}{between}hw1 - final.ipynb": own for name, own in attempts.items()}
    rows = finish(files | {"index.html": b"<html>"}, BRIGHTSPACE)
    assert {name: row["total"] for name, row in rows.items()} == {
        "Jo Lee": "23",
        "Student One": "20",
    }
    assert importers.brightspace_gradebook(out / "gradebook.csv") == {("one", "Homework 1"): "10"}
    said = capsys.readouterr().out
    assert ("Not found in it: Jo Lee." in said, "Moodle" in said) == (True, False)
    save(out / "same_student.csv", b"Jo Lee,lee2")
    rebuild(out)
    assert importers.brightspace_gradebook(out / "gradebook.csv")["lee2", "Homework 1"] == "11.5"


def test_a_brightspace_export_without_names_says_what_to_tick(finish):
    export = "Username,hw1 Points Grade,End-of-Line Indicator\n#one,,#\n"
    with pytest.raises(SystemExit, match="Last Name and First Name ticked"):
        finish({"one.ipynb": work("a")}, export)
