"""A lesson, graded as homework."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.running.batch import scorecard_of
from linreg_cli.homework.sandbox.server import Sandbox
from linreg_cli.homework.submissions.written import Handout
from linreg_lib.support.bundled import NOTEBOOKS, SOLUTIONS
from tests.homework.classroom import Notebook, grade, needs_sandbox, save, save_zip

pytestmark = needs_sandbox

LESSONS = sorted(path.name for path in SOLUTIONS.glob("0*.ipynb"))
VERSION_1 = zipfile.Path(Path(__file__).parents[1] / "released" / "version_1.zip", "my-course/")


@pytest.fixture(scope="module")
def scorecard():
    with Sandbox() as box:
        yield lambda lesson, path: scorecard_of(lesson, Handout(lesson), path.read_bytes, box, 20)


def wrong(found):
    assert not found.reason
    return [result.message for result in found.results.values() if not result.passed]


@pytest.mark.parametrize("name", LESSONS)
def test_a_point_to_each_exercise_and_none_for_the_blank_copy(scorecard, name):
    lesson = load(name[:2])
    assert lesson.points == (SOLUTIONS / name).read_text(encoding="utf-8").count("### Exercise")
    solved, blank = scorecard(lesson, SOLUTIONS / name), scorecard(lesson, NOTEBOOKS / name)
    assert wrong(solved) == solved.problems == blank.problems == []
    assert [result.message for result in blank.results.values() if result.attempted] == []


@pytest.mark.parametrize("name", LESSONS[:8])
def test_a_version_1_copy_can_earn_every_point(scorecard, name):
    lesson, path = load(name[:2]), VERSION_1 / name
    found, had = scorecard(lesson, path), path.read_text(encoding="utf-8").count("### Exercise")
    assert wrong(found) == []
    assert bool(found.warning) == (had < lesson.points)


@pytest.mark.parametrize(("kept", "points"), [(0, 0), (3, 4), (6, 8)])
def test_what_a_version_1_copy_lacks_is_given_in_proportion(scorecard, tmp_path, kept, points):
    """It has 11 of today's 13 exercises, and here answers only some of the six runs."""
    notebook = json.loads((VERSION_1 / LESSONS[6]).read_bytes())
    answers = [c for c in notebook["cells"] if c["metadata"].get("nbgrader", {}).get("solution")]
    for cell in answers[: len(answers) - kept]:
        cell["source"] = re.findall(r"(?m)^lr\.check.*", "".join(cell["source"]))
    found = scorecard(load("07"), save(tmp_path / "old.ipynb", json.dumps(notebook).encode()))
    assert 13 - len(wrong(found)) == points
    assert "without run_7, run_8" in found.warning


@pytest.mark.parametrize("name", LESSONS)
def test_a_teachers_copy_of_a_lesson_keeps_its_checks(tmp_path, name):
    (tmp_path / name).write_bytes((SOLUTIONS / name).read_bytes() + b"\n")
    assert [q.name for q in load(str(tmp_path / name)).questions if q.is_marked_later] == []


@pytest.mark.parametrize("name", LESSONS)
def test_no_other_notebook_is_taken_for_a_lesson(name):
    handout, paths = Handout(load(name[:2])), [*NOTEBOOKS.rglob("*.ipynb"), *VERSION_1.iterdir()]
    taken = {path.name for path in paths if handout.is_answered_by(read_cells(path.read_bytes()))}
    assert taken == {name}


def test_a_class_is_graded_on_a_lesson_by_its_number(tmp_path):
    second = Path(LESSONS[1]).stem
    files = {
        "ada.ipynb": (SOLUTIONS / LESSONS[1]).read_bytes(),
        "bo.ipynb": (SOLUTIONS / LESSONS[1]).read_bytes().replace(b"(2 * len(x))", b"len(x)"),
        "cy.ipynb": (NOTEBOOKS / f"{second}.ipynb").read_bytes(),
        "di.ipynb": Notebook(),
        **{f"lesson {name}": (SOLUTIONS / name).read_bytes() for name in LESSONS[2:]},
    }
    rows = grade(save_zip(tmp_path / "class.zip", files), tmp_path / "out", homework="2")
    graded = {name: row for name, row in rows.items() if row["status"] == "graded"}
    most = int(load("02").points)
    assert {name: int(row["total"]) for name, row in graded.items()} == {
        "ada": most,
        "bo": most - 1,
        "cy": 0,
    }
    assert (rows["bo"]["cost"], rows["ada"]["note"]) == ("0", "")
