"""What users stored with format version 2 (commit be12ed2) opens whole.

That commit's own commands wrote everything in version_2.zip, so it is never made again. Only the
pages, which every run writes afresh, were left out.

    my-course/    a learner's nine lessons, with every answer filled in
    handout/      hw1 and hw2, as handed out
    hw2-class/    a submission of hw2

Each of these has a marks folder of hw1, and the zips that were graded into it:

    canvas/       a gradebook, a PDF, a held mark, a changed name, two emailed files, and marks
                  from the marking page
    anonymous/    an anonymous download from Canvas, in which one student has been named since
    moodle/       a worksheet, a changed name, and an old download that was graded after a newer one
    folders/      two section folders, two students called Lee, and emailed files
    blackboard/   a download that version 2 did not know, so that it gave each file a row
    from-1/       the marks folder of version_1.zip, which still lacks one student's notebook
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from linreg_cli.homework.marking.desk import Desk
from linreg_cli.homework.marks.folder import Folder
from tests.homework.classroom import grade, needs_sandbox, read_csv, save_zip
from tests.homework.desk import column, fake_judge, open_to_mark, work
from tests.released.test_version_1 import RUN_CELLS

CLASSES = ["canvas", "anonymous", "moodle", "folders", "blackboard", "from-1"]


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version_2.zip"), tmp_path)
    return tmp_path


def standing(out):
    """Return all that a marks folder says of its class, apart from the wording of its notes."""
    rows = [row | {"note": "marked it" in row["note"]} for row in read_csv(out / "grades.csv")]
    lines = [line for path in out.glob("gradebook.csv") for line in read_csv(path)]
    to_import = sorted(str(line) for line in lines if "Points Possible" not in str(line))
    return rows, read_csv(out / "written_marks.csv"), to_import


@pytest.mark.parametrize(("lesson", "count"), list(enumerate([7, 6, 7, 6, 7, 8, 13, 6, 9], 1)))
def test_a_learners_lesson_runs_and_its_answers_are_still_right(stored, lesson, count):
    (path,) = stored.glob(f"my-course/0{lesson}_*.ipynb")
    ran = subprocess.run([sys.executable, "-c", RUN_CELLS, path], cwd=stored, capture_output=True)
    assert ran.returncode == 0, ran.stdout.decode()[-2000:] + ran.stderr.decode()
    assert json.loads((stored / "verdicts.json").read_text()) == [True] * count


@needs_sandbox
def test_handouts_and_submissions_earn_what_they_did(stored):
    shutil.copy(stored / "handout/hw2.ipynb", stored / "hw2-class/blank.ipynb")
    rows = grade(stored / "hw2-class", stored / "second", homework="hw2")
    assert (rows["studentg"]["auto_total"], rows["blank"]["auto_total"]) == ("20", "0")
    assert grade(stored / "handout/hw1.ipynb", stored / "third")["hw1"]["auto_total"] == "0"


@needs_sandbox
@pytest.mark.parametrize("name", CLASSES)
def test_neither_marking_nor_grading_again_changes_a_row_a_key_or_a_mark(stored, name):
    out = stored / name / "marks"
    before = standing(out)
    open_to_mark(shutil.copytree(out, stored / "copy"))
    assert standing(stored / "copy") == before
    # These save running the files a second time.
    shutil.copytree(
        stored / "copy/.record/scorecards", out / ".record/outcomes", dirs_exist_ok=True
    )
    for source in sorted(stored.glob(f"{name}/*.zip")):
        grade(source, out)
        assert standing(out) == before


def test_the_journal_puts_back_what_the_marking_page_saved(stored, monkeypatch):
    fake_judge(monkeypatch)
    (stored / "canvas/marks/written_marks.csv").unlink()
    grade(stored / "canvas/1.zip", stored / "canvas/marks")
    states = Desk(stored / "canvas/marks").everything()["questions"][1]["states"]
    marked = [(one["mark"], one["ticks"], one["comment"]) for one in states if one["ticks"]]
    assert marked == [(2, [1, 3], "Say why.")]


def test_an_upgrade_that_is_stopped_loses_nothing(stored, monkeypatch):
    fake_judge(monkeypatch)
    out = stored / "from-1/marks"
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Folder, "save", interrupt)
        open_to_mark(out)
    assert not any(out.glob(".record/outcomes/*"))
    assert open_to_mark(out)["studente"]["total"] == "22"  # only its scorecard is left of that file


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("name", "file", "student_id"),
    [
        ("canvas", "renamedd_104_9500_hw1.ipynb", "d104"),
        ("moodle", "Student A_7_assignsubmission_file/hw1.ipynb", "a101"),
        ("folders", "Monday/Lee.ipynb", "b102"),
    ],
)
def test_new_work_joins_its_old_row(stored, monkeypatch, name, file, student_id):
    fake_judge(monkeypatch)
    out = stored / name / "marks"
    keys = [line["key"] for line in read_csv(out / "written_marks.csv")]
    rows = grade(save_zip(stored / "new.zip", {file: work(student_id, "New.")}), out)
    assert [line["key"] for line in read_csv(out / "written_marks.csv")] == keys
    assert [one["total"] for one in rows.values() if one["student_id"] == student_id] == [""]


def test_a_mark_follows_the_work_when_canvas_names_it_after_the_upgrade(stored, monkeypatch):
    fake_judge(monkeypatch)
    out = stored / "anonymous/marks"
    (copy,) = out.glob("handed_in/anon/*/anon_Zk71q_9002_hw1.ipynb")
    rows = grade(
        save_zip(stored / "new.zip", {"studentb_102_9002_hw1.ipynb": copy.read_bytes()}), out
    )
    assert column(rows, "who_decides") == {"studenta": "3", "studentb": "1"}
