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
from tests.homework.classroom import grade, needs_sandbox, read_csv
from tests.homework.desk import fake_judge
from tests.released.test_version_1 import RUN_CELLS

CLASSES = ["canvas", "anonymous", "moodle", "folders", "blackboard", "from-1"]


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version_2.zip"), tmp_path)
    return tmp_path


def standing(out):
    """Return all that a marks folder says of its class, apart from the wording of its notes."""
    rows = [row | {"note": "marked it" in row["note"]} for row in read_csv(out / "grades.csv")]
    to_import = [line for path in out.glob("gradebook.csv") for line in read_csv(path)]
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
def test_no_download_that_is_given_again_changes_a_row_a_key_or_a_mark(stored, name):
    out = stored / name / "marks"
    before = standing(out)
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
