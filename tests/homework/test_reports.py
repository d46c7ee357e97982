"""From the first run to the gradebook: written marks, late work, pages and spreadsheets."""

import csv
import shutil

import pytest

from tests.homework.classroom import Notebook, grade, lost, needs_sandbox, read_csv, save, save_zip

pytestmark = needs_sandbox

ONE, TWO, THREE = "onestudent", "二student", "=1+1<i>"
WRITTEN = ["general_slope", "who_decides", "two_best_lines"]


def mistaken(student_id):
    return Notebook(student_id).replace(
        "fit_square", "(x**2 * y) / np.sum(x**4)", "(x * y) / np.sum(x**2)"
    )


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    students = {
        f"{ONE}_11_501_hw1.ipynb": Notebook("one"),
        f"{TWO}_LATE_12_502_hw1.ipynb": mistaken("two"),
        f"{THREE}_13_503_hw1.ipynb": mistaken("=2+2"),
        "four_14_504_hw1.pdf": b"%PDF",
    }
    for notebook in list(students.values())[:3]:
        for name in WRITTEN:
            notebook.set(name, "Mine. <script>alert(1)</script>")
    source = save_zip(folder / "submissions.zip", students)
    grade(source, folder / "out")
    return source, folder / "out"


@pytest.fixture
def source(first_run):
    return first_run[0]


@pytest.fixture
def out(first_run, tmp_path):
    return shutil.copytree(first_run[1], tmp_path / "out")


def type_marks(out, marks, separator=",", encoding="utf-8"):
    """Fill in the sheet and save it as a spreadsheet would, sorted the other way."""
    with (out / "written_marks.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *lines = csv.reader(file)
    for line in lines:
        line[1:5] = marks.get(line[0], line[1:5])
    with (out / "written_marks.csv").open(
        "w", encoding=encoding, errors="replace", newline=""
    ) as file:
        csv.writer(file, delimiter=separator).writerows([header, *reversed(lines)])


def test_the_columns_and_a_total_that_waits_for_written_marks(out):
    rows = {row["student"]: row for row in read_csv(out / "grades.csv")}
    assert list(rows[ONE])[:4] == ["student", "status", "auto_total", "rule_scores"]
    assert list(rows[ONE])[12:17] == [*WRITTEN, "total", "note"]
    assert (rows[ONE]["auto_total"], rows[ONE]["total"]) == ("20", "")
    assert rows[TWO]["note"].startswith("Late.")


def test_a_students_text_stays_text(out):
    row = read_csv(out / "grades.csv")[0]
    assert (row["student"], row["student_id"]) == (f"'{THREE}", "'=2+2")
    assert read_csv(out / "written_marks.csv")[0]["student"] == f"'{THREE}"
    for page in out.rglob("*.html"):
        text = page.read_text(encoding="utf-8")
        assert "<script" not in text
        assert "<i>" not in text


def test_only_the_teachers_pages_have_the_rubric(out):
    page = (out / "answers/1-1.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("Rubric", "Mine."))
    feedback = (out / "feedback" / f"{TWO}.html").read_text(encoding="utf-8")
    assert "That is the best slope for h = θx" in feedback
    assert not any(text in feedback for text in ("Rubric", "Model answer", "np.sum", ONE))


@pytest.mark.parametrize(
    ("separator", "encoding", "half"),
    [(",", "utf-8-sig", "3.5"), (";", "cp1252", "3,5"), ("\t", "utf-16", "3,5")],
)
def test_marks_are_read_however_the_sheet_was_saved(source, out, separator, encoding, half):
    type_marks(out, {TWO: [half, "2", "0", "Très clair, merci"]}, separator, encoding)
    typed = (out / "written_marks.csv").read_bytes()
    assert grade(source, out)[TWO]["total"] == "23.5"
    assert (out / "written_marks.csv").read_bytes() == typed
    assert "Très clair" in (out / "feedback" / f"{TWO}.html").read_text(encoding="utf-8")


def test_a_mark_that_makes_no_sense_gives_no_total(source, out):
    type_marks(out, {ONE: ["40", "3", "3", ""], TWO: ["02-May", "3", "3", ""]})
    rows = grade(source, out)
    assert rows[ONE]["total"] == rows[TWO]["total"] == ""
    assert "'40', but it needs one number from 0 to 4" in rows[ONE]["note"]


def test_late_work_joins_the_class_and_a_later_run_does_not_undo_it(source, out, tmp_path):
    type_marks(out, {ONE: ["4", "3", "2,5", "Good"]}, ";")
    late = tmp_path / "late"
    Notebook("two").save(late / f"{TWO}_LATE_12_600_hw1.ipynb")
    Notebook("four").save(late / "four_LATE_14_601_hw1.ipynb")
    save(late / f"{ONE}_11_602_hw1.ipynb", b"{")
    grade(late, out)
    rows = grade(source, out)
    assert len(rows) == 4
    assert lost(rows[TWO]) == lost(rows["four"]) == set()
    assert "502_hw1.ipynb (18)" in rows[TWO]["note"]
    assert rows[ONE]["total"] == "29.5"
    sheet = {row["student"]: row for row in read_csv(out / "written_marks.csv", delimiter=";")}
    assert (sheet[ONE]["comment"], sheet["four"]["comment"]) == ("Good", "")


def test_a_changed_file_is_graded_again_and_namesakes_keep_their_own_marks(tmp_path):
    Notebook("one").save(tmp_path / "a" / "hw1.ipynb")
    assert lost(grade(tmp_path / "a", tmp_path / "out")["hw1"]) == set()
    mistaken("one").save(tmp_path / "a" / "hw1.ipynb")
    assert lost(grade(tmp_path / "a", tmp_path / "out")["hw1"]) == {"fit_square"}
    rows = grade(Notebook("two").save(tmp_path / "b" / "hw1.ipynb"), tmp_path / "out")
    assert {name: row["auto_total"] for name, row in rows.items()} == {
        "hw1 (one)": "18",
        "hw1 (two)": "20",
    }


def test_another_assignment_cannot_share_the_folder(source, out):
    with pytest.raises(SystemExit, match="another assignment"):
        grade(source, out, homework="hw2")


def test_a_column_that_the_teacher_adds_is_not_taken_for_ours(source, out):
    save(
        out / "written_marks.csv",
        "student,general_slope (out of 4),general_slope (draft),comment,comment (private)\n"
        f"{ONE},4,1,Well argued,Copied perhaps\n".encode(),
    )
    assert grade(source, out)[ONE]["general_slope"] == "4"
    page = (out / "feedback" / f"{ONE}.html").read_text(encoding="utf-8")
    assert ("Well argued" in page, "Copied perhaps" in page) == (True, False)
