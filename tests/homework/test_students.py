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
        (
            [
                "one/hw1.ipynb",
                "two/hw1.ipynb",
                "two/work/a.png",
                "two/.ipynb_checkpoints/hw1.ipynb",
            ],
            PLAIN,
        ),
        (["all/one.ipynb", "all/two.ipynb", "__MACOSX/all/._one.ipynb", ".DS_Store"], PLAIN),
        (["term/all/one/hw1.ipynb", "term/all/two/hw1.ipynb"], PLAIN),
        (["one/hw1.ipynb", "one/hw2.ipynb", "one/02_cost_function.ipynb", "two/HW1.pdf"], PLAIN),
        (["backup_2026_03_01/one.ipynb", "backup_2026_03_01/two.ipynb"], PLAIN),
        (["late/onestudent_11_501_hw1.ipynb"], CANVAS[:1]),
        (["one/hw1.ipynb", ".two/hw1.ipynb", ".git/HEAD", ".gitignore"], [(".two", ""), PLAIN[0]]),
        ([".hw1.ipynb", "._one.ipynb", ".idea/workspace.xml"], [(".hw1", "")]),
        ([". Li_8_assignsubmission_file/a.txt"], [(". Li", "8")]),
        (["._8_assignsubmission_file/.a.ipynb"], [(".", "8")]),
        (["one/hw1.ipynb", "two/.ipynb_checkpoints/hw1.ipynb", "two/.gitignore"], PLAIN),
        (["submitted/one/hw1/hw1.ipynb", "submitted/two/hw1/hw1.ipynb"], PLAIN),
        ([f"2026-27 - Stats - Homework 1 2026/{name}.ipynb" for name, _ in PLAIN], PLAIN),
        (["index.html"], [("index", "")]),
        (["all/index.html", "all/5-8 - A - B - 1 March, 2026 930 AM/a.ipynb"], [("A - B", "5-8")]),
        (["5-8 - Ada - 1. März 2026 0930 - a - 2026.ipynb"], [("Ada", "5-8")]),
        (["Week_1_2_77_attempt_2026-03-01-09-30-00_a.ipynb"], [("77", "Week_1_2_77")]),
        (["pair_12_LATE_4105_90005_hw1.ipynb"], [("pair_12", "4105")]),
        (["onestudent_11_501_02_cost.ipynb", "twostudent_12_502_2027123_hw1.ipynb"], CANVAS),
        (["all/01.ipynb", "all/02.ipynb"], [("01", ""), ("02", "")]),
        (["onestudent_11_501_hw1-2.ipynb", "twostudent_LATE_12_502_my_3_4_hw.ipynb"], CANVAS),
        (["onestudent_11_text.html", "twostudent_12_5_a.ipynb", "twostudent_12_6_b.pdf"], CANVAS),
        (
            ["anon_a1B2c_5_hw1.ipynb", "LATE_anon_13_6_hw1.ipynb"],
            [("anon", "13"), ("anon", "a1B2c")],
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
    ("names", "expected"),
    [
        ("Kim/Ada.ipynb Kim/Bo.ipynb Roy/Cy.ipynb Roy/Di.pdf", "Kim/Ada Kim/Bo Roy/Cy Roy/Di"),
        ("late/Ada.ipynb late/Bo.pdf", "Ada Bo"),
        ("late/hw1.ipynb late/Ada.ipynb late/Bo.pdf", "Ada Bo hw1"),
        ("late/hw1.pdf late/Ada.ipynb", "Ada hw1"),
        ("Stats/Ada/hw1.ipynb Stats/Cy/scan.pdf", "Ada Cy/scan"),
        ("A/Lee/hw1.ipynb B/Lee/hw1.ipynb", "A/Lee B/Lee"),
        ("Ada/hw1.ipynb Ada/hw1-Copy1.ipynb Bo/hw1.ipynb", "Ada/hw1 Ada/hw1-Copy1 Bo"),
        ("A.Lee.pdf A.Roy.pdf", "A.Lee A.Roy"),
    ],
)
def test_files_that_could_be_two_peoples_are_kept_apart(tmp_path, names, expected):
    source = save_zip(tmp_path / "in.zip", dict.fromkeys(names.split(), b""))
    assert [name for name, _ in students(source)] == expected.split()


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
