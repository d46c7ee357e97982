"""Whose file is whose, in folders and zips as they really come."""

import zipfile

import pytest

from linreg_cli.homework.cells import Ungradable
from linreg_cli.homework.submissions import files
from linreg_cli.homework.submissions.students import owners
from tests.homework.classroom import save, save_zip


def students(source):
    found = owners(files.list_files(source, set()), "hw1").values()
    return sorted({(student.name, student.platform_id) for student, _ in found})


PLAIN = [("one", ""), ("two", "")]
CANVAS = [("onestudent", "11"), ("twostudent", "12")]
MOODLE = [("Student One", "7"), ("Студент Два", "8")]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["one.ipynb", "one.pdf", "two.IPYNB"], PLAIN),
        (["one/hw1.ipynb", "two/work/hw1.ipynb", "two/.ipynb_checkpoints/hw1.ipynb"], PLAIN),
        (["all/one.ipynb", "all/two.ipynb", "__MACOSX/all/._one.ipynb", ".DS_Store"], PLAIN),
        (["term/all/one/hw1.ipynb", "term/all/two/hw1.ipynb"], PLAIN),
        (["one/hw1.ipynb", "one/hw1-Copy1.ipynb", "one/hw1_final.ipynb"], PLAIN[:1]),
        (["one/hw1.ipynb", "two/final_1_2_really.ipynb"], PLAIN),
        (["late/onestudent_11_501_hw1.ipynb"], CANVAS[:1]),
        (["one/hw1.ipynb", ".two/hw1.ipynb", ".git/HEAD", ".gitignore"], [(".two", ""), PLAIN[0]]),
        ([".hw1.ipynb", "._one.ipynb", ".idea/workspace.xml"], [(".hw1", "")]),
        ([". Li_8_assignsubmission_file/a.txt"], [(". Li", "8")]),
        (["._8_assignsubmission_file/.a.ipynb"], [(".", "8")]),
        (["one/hw1.ipynb", "two/.ipynb_checkpoints/hw1.ipynb", "two/.gitignore"], PLAIN),
        (["Section A/one/hw1.ipynb", "sec2/two.ipynb"], PLAIN),
        (["one/notes.ipynb", "one/try.ipynb", "two/notes.ipynb", "two/try.ipynb"], PLAIN),
        (["team_7_4105_90005_hw1.ipynb"], [("team_7", "4105")]),
        (["pair_12_LATE_4105_90005_hw1.ipynb"], [("pair_12", "4105")]),
        (["onestudent_11_501_02_cost.ipynb", "twostudent_12_502_2027123_hw1.ipynb"], CANVAS),
        (["all/01.ipynb", "all/02.ipynb"], [("01", ""), ("02", "")]),
        (["onestudent_11_501_hw1-2.ipynb", "twostudent_LATE_12_502_my_3_4_hw.ipynb"], CANVAS),
        (["onestudent_11_text.html", "twostudent_12_5_a.ipynb", "twostudent_12_6_b.pdf"], CANVAS),
        (
            ["anon_a1B2c_5_hw1.ipynb", "LATE_anon_13_6_hw1.ipynb"],
            [("anon", "13"), ("anon", "a1B2c")],
        ),
        (
            ["hw1_2027_1_one.ipynb", "hw1_2027_1_two.ipynb"],
            [(f"hw1_2027_1_{n}", "") for n, _ in PLAIN],
        ),
        ([f"{name}_{n}_assignsubmission_file/a_1_2_b.ipynb" for name, n in MOODLE], MOODLE),
        ([f"{name}_{n}_assignsubmission_file_hw1.ipynb" for name, n in MOODLE], MOODLE),
    ],
)
def test_each_layout(tmp_path, names, expected, zipped):
    for name in names:
        save(tmp_path / "in" / name, b"")
    source = save_zip(tmp_path / "in.zip", dict.fromkeys(names, b"")) if zipped else tmp_path / "in"
    assert students(source) == expected


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ({"Kim/Ada.ipynb": "1", "Kim/Bo.ipynb": "2", "Roy/Cy.ipynb": "3", "Roy/Di.pdf": ""}, None),
        ({"Lab 1/Ada.ipynb": "1", "Lab 1/Bo.pdf": "", "Lab 2/Cy.ipynb": "3", "Lab 2/Di": ""}, None),
        ({f"hw1 submissions/{name}.ipynb": "1" for name in ("Ada", "Bo", "Cy", "Di")}, None),
        (
            {"Stats/Ada/hw1.ipynb": "1", "Stats/Bo/hw1.ipynb": "1", "Stats/Cy/hw1.pdf": ""},
            "Ada Bo Cy",
        ),
        ({"late/Ada/trees.ipynb": "1", "late/Ada/derivation.pdf": ""}, "Ada"),
        ({"Ada/code/hw1.ipynb": "1", "Ada/photos/q3.jpg": "", "Bo/hw1.ipynb": "2"}, "Ada Bo"),
        ({"Group 1/hw1.ipynb": "1", "Group 1/scan.pdf": "", "Group 1/photo.jpg": ""}, "Group 1"),
    ],
)
def test_a_section_is_split_even_if_its_ids_do_not_differ(tmp_path, ids, expected):
    listed = files.list_files(save_zip(tmp_path / "in.zip", dict.fromkeys(ids, b"")), set())
    found = owners(listed, "hw1", lambda file: ids[file.name]).values()
    assert " ".join(sorted({student.name for student, _ in found})) == (expected or "Ada Bo Cy Di")


def test_a_zip_in_a_zip_belongs_to_its_student(tmp_path):
    inner = save_zip(tmp_path / "inner.zip", {"work\\hw1.ipynb": b"inside"}).read_bytes()
    source = save_zip(tmp_path / "in.zip", {"onestudent_11_5_work.zip": inner})
    assert students(source) == CANVAS[:1]
    assert files.list_files(source, set())[0].read() == b"inside"


def test_a_zip_writes_nothing(tmp_path):
    source = save_zip(tmp_path / "a" / "in.zip", {"../one.ipynb": b"", "/two.ipynb": b""})
    assert students(source) == PLAIN
    assert [path.name for path in tmp_path.rglob("*")] == ["a", "in.zip"]


def test_a_zip_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("one.ipynb", b"")
        archive.filelist[0].file_size = 2_000_000_001
    with pytest.raises(ValueError, match="more than 2 GB"):
        students(tmp_path / "in.zip")


def test_links_and_empty_folders_are_listed_but_not_read(tmp_path):
    (tmp_path / "in" / "one").mkdir(parents=True)
    (tmp_path / "in" / "two.ipynb").symlink_to(save(tmp_path / "solved.ipynb", b"answers"))
    assert students(tmp_path / "in") == PLAIN
    for file, reason in zip(
        files.list_files(tmp_path / "in", set()), ["empty", "link"], strict=True
    ):
        with pytest.raises(Ungradable, match=reason):
            file.read()
