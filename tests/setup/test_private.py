"""Following the manual publishes no solution, key, mark or student's name."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from linreg_cli.private import PRIVATE_NAMES
from linreg_cli.site.contents import gather
from tests.homework.classroom import grade, linreg, needs_sandbox, save
from tests.homework.desk import fake_judge, work

ROOT = Path(__file__).parents[2]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    return tmp_path


def staged():
    subprocess.run(["git", "add", "-A"], check=True)
    return set(subprocess.check_output(["git", "ls-files"], text=True).split())


def test_git_ignores_what_we_write_in_any_repository(repository, tmp_path_factory, monkeypatch):
    fake_judge(monkeypatch)
    handed_in = work("a1").save(tmp_path_factory.mktemp("in") / "ada.ipynb")
    grade(handed_in, Path("term/week3"))
    linreg("quiz", "--lessons", "1", "--versions", "1", "--out", "test")
    assert staged() == {"test/papers/paper_1.html"}
    for added in ("term", "term/week3/feedback/ada.html", "test", "test/banks"):
        with pytest.raises(ValueError, match="anyone can read the site"):
            gather([Path(added)])
    assert "paper_1.html" in gather([Path("test/papers")])


@needs_sandbox
def test_an_autograder_is_ignored_and_nothing_beside_it_is(repository):
    Path(".gitignore").write_text("mine.log")
    for name in ("notes.md", "mine.log"):
        Path(name).touch()
    for _ in range(2):
        linreg("gradescope", "hw1", "--out", ".")
    assert staged() == {".gitignore", "notes.md"}
    assert Path(".gitignore").read_text().count("autograder") == 1
    assert "notes.md" in gather([Path("notes.md")])


def manuals_names():
    """Return the teacher's own files, as the manual's grading commands name them."""
    text = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    commands = " ".join(re.findall(r"linreg (?:grade|mark) ([^`#\n|]*)", text))
    return sorted({word for word in commands.split() if re.search(r"\w[./]\w", word)})


@pytest.mark.parametrize(
    "name", [*manuals_names(), *(re.sub(r"\[.*?\]|\*", "1", name) for name in PRIVATE_NAMES)]
)
def test_the_clone_ignores_each_private_name_and_the_site_refuses_it(repository, name):
    shutil.copy(ROOT / ".gitignore", repository)
    save(Path(name), b"a,b\n1,2\n")
    assert staged() == {".gitignore"}
    with pytest.raises(ValueError, match="anyone can read the site"):
        gather([Path(name)])


@pytest.mark.parametrize("release", ["version_1.zip", "version_2_editions.zip"])
def test_the_site_refuses_a_marks_folder_from_an_earlier_release(tmp_path, release):
    shutil.unpack_archive(ROOT / "tests/released" / release, tmp_path)
    with pytest.raises(ValueError, match="anyone can read the site"):
        gather([next(tmp_path.rglob("marks/feedback"))])


def test_a_link_does_not_hide_where_a_file_is_kept(repository):
    key = save(Path("private/key.csv"), b"42")
    Path("site-files").mkdir()
    Path("site-files/data.csv").symlink_to(key.resolve())
    with pytest.raises(ValueError, match="anyone can read the site"):
        gather([Path("site-files")])


def test_the_folders_above_the_course_may_have_any_name(tmp_path):
    data = save(tmp_path / "private/course/site-files/oaks.csv", b"a,b\n1,2\n")
    assert "oaks.csv" in gather([data.parent])
