"""What users stored with format version 1 (commit 65558e2) opens whole.

That commit's own commands wrote everything in version_1.zip, so it is never made again:

    my-course/        a learner's eight lessons, with every answer filled in
    handout/          hw1 and hw2, as handed out
    submissions.zip   four hw1 submissions, named as Canvas names them; one is a PDF
    late/             a fifth, graded afterwards
    marks/            their marks folder, with typed marks and comments
    hw2-class/        a submission of hw2
    edited/           a teacher's own hw1, with its handout, a submission and a marks folder
"""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from linreg_cli.homework.marks.folder import is_old
from tests.homework.classroom import grade, linreg, needs_sandbox, read_csv, save, save_zip
from tests.homework.desk import column, fake_judge, open_to_mark, type_in

RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from linreg_lib.checks import Result

shell, verdicts = InteractiveShell.instance(), []
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        ran = shell.run_cell("".join(cell["source"]))
        ran.raise_error()
        if isinstance(ran.result, Result):
            verdicts.append(ran.result.passed)
json.dump(verdicts, open("verdicts.json", "w"))
"""


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version_1.zip"), tmp_path)
    return tmp_path


def totals(rows):
    return {name: row["total"] for name, row in rows.items()}


@pytest.mark.parametrize(("lesson", "exercises"), list(enumerate([7, 6, 7, 6, 6, 8, 11, 6], 1)))
def test_a_learners_lesson_runs_and_its_answers_are_still_right(stored, lesson, exercises):
    (path,) = stored.glob(f"my-course/0{lesson}_*.ipynb")
    ran = subprocess.run([sys.executable, "-c", RUN_CELLS, path], cwd=stored, capture_output=True)
    assert ran.returncode == 0, ran.stdout.decode()[-2000:] + ran.stderr.decode()
    assert json.loads((stored / "verdicts.json").read_text()) == [True] * exercises


def test_marking_needs_no_files_unless_the_assignment_was_edited(stored):
    assert column(open_to_mark(stored / "marks")) == {
        "studenta": "30",
        "studentb": "23.5",
        "studentc": "",
        "studentd": "",
        "studente": "22",
    }
    with pytest.raises(SystemExit, match=r"linreg grade YOUR_SOLVED_NOTEBOOK .* --out .*marks"):
        linreg("mark", stored / "edited/marks")


def test_files_that_come_again_in_later_runs_are_not_new_work(stored, handed_in):
    before = open_to_mark(stored / "marks")
    for source in ("late", "submissions.zip", "late"):
        rows = grade(stored / source, stored / "marks")
        assert column(rows, "note") == column(before, "note")
    assert not is_old(stored / "marks")


@needs_sandbox
def test_a_marks_folder_keeps_every_student_mark_and_comment(stored):
    typed = read_csv(stored / "marks/written_marks.csv")
    for _ in range(2):
        rows = grade(stored / "submissions.zip", stored / "marks")
        assert totals(rows) == {
            "studenta": "30",
            "studentb": "23.5",
            "studentc": "",
            "studentd": "",
            "studente": "22",
        }
    assert rows["studentc"]["general_slope"] == "3"
    assert rows["studentd"]["status"] == "not graded"
    assert "Late" in rows["studente"]["note"]
    assert [rows[name]["note"] for name in ("studenta", "studentb", "studentc")] == [""] * 3
    kept = {row["key"]: row for row in read_csv(stored / "marks/written_marks.csv")}
    assert all(row.items() <= kept[row["key"]].items() for row in typed)
    page = (stored / "marks/feedback/studenta.html").read_text(encoding="utf-8")
    assert "Très clair." in page
    assert "the thick trees" in page
    late_page = (stored / "marks/feedback/studente.html").read_text(encoding="utf-8")
    assert "E: the thick trees" in late_page


@needs_sandbox
def test_handouts_and_submissions_earn_what_they_did(stored):
    rows = grade(stored / "submissions.zip", stored / "new")
    assert [rows[f"student{s}"]["auto_total"] for s in "abcd"] == ["20", "18", "20", ""]
    shutil.copy(stored / "handout/hw2.ipynb", stored / "hw2-class/blank.ipynb")
    rows = grade(stored / "hw2-class", stored / "second", homework="hw2")
    assert (rows["studentg"]["auto_total"], rows["blank"]["auto_total"]) == ("20", "0")


@needs_sandbox
def test_an_edited_assignment_is_handed_out_and_graded(stored):
    edited = stored / "edited"
    linreg("assign", edited / "mine.ipynb", "--out", edited / "handout")
    rows = grade(edited / "class", edited / "marks", homework=edited / "mine.ipynb")
    assert totals(rows) == {"studentf": "31"}
    assert (rows["studentf"]["spread"], rows["studentf"]["note"]) == ("5", "")


@pytest.fixture
def handed_in(stored, monkeypatch):
    """The files of submissions.zip, for a judge that calls every answer right."""
    fake_judge(monkeypatch)
    with zipfile.ZipFile(stored / "submissions.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def record_of(stored, name):
    paths = (stored / "marks/.attempts").iterdir()
    return next(path for path in paths if json.loads(path.read_bytes())["student"]["name"] == name)


@pytest.mark.parametrize("name", ["studentb_102_9002_hw1.ipynb", "studentb_102_9100_hw1-1.ipynb"])
@pytest.mark.parametrize("at_once", [True, False])
def test_only_an_answer_that_has_changed_is_held(stored, handed_in, name, at_once):
    if not at_once:
        grade(stored / "submissions.zip", stored / "marks")
    before = handed_in.pop("studentb_102_9002_hw1.ipynb")
    handed_in[name] = before.replace(b"errors are largest.", b"errors are largest. And more.")
    source = save_zip(stored / "again.zip", handed_in)
    for _ in range(2):
        rows = grade(source, stored / "marks")
        assert [rows[f"student{s}"]["total"] for s in "abe"] == ["30", "", "22"]
        assert (rows["studentb"]["general_slope"], rows["studentb"]["who_decides"]) == ("2.5", "")
    type_in(stored / "marks", "studentb", who_decides="2 ok")
    assert grade(source, stored / "marks")["studentb"]["total"] == "25.5"


def test_an_answer_that_version_1_cut_is_not_held(stored, handed_in):
    name = "studentb_102_9002_hw1.ipynb"
    notebook = json.loads(handed_in[name])
    cells = notebook["cells"]
    place = next(i for i, cell in enumerate(cells) if "B: the thick" in "".join(cell["source"]))
    quoted = max("".join(cells[place - 1]["source"]).splitlines(), key=len)
    cells[place]["source"] = "".join(cells[place]["source"]) + f"\n{quoted}"
    row = grade(save(stored / "in" / name, json.dumps(notebook).encode()), stored / "marks")
    assert (row["studentb"]["total"], row["studentb"]["note"]) == ("25.5", "")


def test_a_mark_that_version_1_had_just_held_stays_held(stored, handed_in):
    grades = stored / "marks/grades.csv"
    note = "Changed since you marked it: who_decides. Read it again."
    grades.write_text(grades.read_text().replace("30,,a101", f"30,{note},a101"))
    assert grade(stored / "submissions.zip", stored / "marks")["studenta"]["total"] == ""


def test_a_mark_for_a_better_but_earlier_version_is_held(stored, handed_in):
    record = json.loads(record_of(stored, "studente").read_bytes())
    record |= {"file": "studente_105_9200_hw1.ipynb", "digest": "0", "arrived": "2099"}
    record["results"]["fit_curve"]["status"], record["written"]["who_decides"] = "wrong", "New."
    save(stored / "marks/.attempts/later.json", json.dumps(record).encode())
    row = grade(stored / "submissions.zip", stored / "marks")["studente"]
    assert [row[name] for name in ("auto_total", "general_slope", "total")] == ["16", "1", ""]


def test_a_marks_folder_keeps_to_its_edition(stored, handed_in):
    mine = stored / "edited/mine.ipynb"
    with pytest.raises(SystemExit, match="--new-edition"):
        grade(stored / "edited/class", stored / "edited/marks")
    with pytest.raises(SystemExit, match="--new-edition"):
        grade(stored / "submissions.zip", stored / "marks", homework=mine)
    rows = grade(stored / "submissions.zip", stored / "marks", "--new-edition", homework=mine)
    assert (rows["studenta"]["status"], rows["studente"]["status"]) == ("graded", "not graded")
    assert "Grade its folder or zip again" in rows["studente"]["note"]
