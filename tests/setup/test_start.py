"""`linreg start`, and the command around it."""

import json
import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from linreg_lib.bundled import NOTEBOOKS
from linreg_lib.cli import main

LESSON = "01_supervised_learning.ipynb"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_copies_lessons_and_homework_but_no_solutions(tmp_path, capsys):
    main(["start", "--no-lab"])
    course = tmp_path / "my-course"
    assert f"{course} (10 new, 0 left" in capsys.readouterr().out
    assert (course / LESSON).read_bytes() == (NOTEBOOKS / LESSON).read_bytes()
    assert (course / "homework/hw1.ipynb").exists()
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in course.rglob("*.ipynb"))


def test_it_keeps_a_learners_work_and_restores_what_they_deleted(tmp_path, capsys):
    course = tmp_path / "my notes" / "régression"
    main(["start", str(course), "--no-lab"])
    (course / LESSON).write_text("my work")
    (course / "homework/hw1.ipynb").unlink()
    main(["start", str(course), "--no-lab"])
    assert "(1 new, 9 left" in capsys.readouterr().out
    assert (course / LESSON).read_text() == "my work"
    assert (course / "homework/hw1.ipynb").exists()


def test_from_inside_the_course_it_carries_on_there(tmp_path, monkeypatch):
    main(["start", "--no-lab"])
    monkeypatch.chdir("my-course")
    main(["start", "--no-lab"])
    assert not (tmp_path / "my-course/my-course").exists()


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("taken", "taken is a file"),
        ("taken/course", "Not a directory: .*taken"),
        (str(NOTEBOOKS), "which an update replaces"),
    ],
)
def test_an_unusable_folder_gets_one_line(tmp_path, folder, message):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=f"^linreg: .*{message}.*$"):
        main(["start", folder, "--no-lab"])


def test_no_command_prints_the_help(capsys):
    main([])
    assert re.search(r"(?s)start.*links.*assign.*grade", capsys.readouterr().out)


def test_a_learner_needs_none_of_the_teachers_packages():
    code = "import sys, linreg_lib.cli as c; c.main(['start', '--no-lab']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "linreg_lib.homework.commands" in loaded
    assert "nbgrader" not in loaded


def test_jupyterlab_opens_at_lesson_1_with_this_pythons_kernel(tmp_path):
    stray = tmp_path / "data/kernels/python3/kernel.json"
    stray.parent.mkdir(parents=True)
    stray.write_text('{"argv": ["another-python"], "display_name": "Stray", "language": "python"}')
    (tmp_path / "jupyter_server_config.json").write_text('{"ServerApp": {"open_browser": false}}')
    settings = {
        "JUPYTER_CONFIG_DIR": str(tmp_path),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_PREFER_ENV_PATH": "0",
    }
    with subprocess.Popen(
        [sys.executable, "-c", "from linreg_lib.cli import main; main(['start'])"],
        env=os.environ | settings,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            printed = (
                re.search(r"(http://127.0.0.1:\d+)(\S*)(\?token=\w+)", s) for s in server.stderr
            )
            home, page, token = next(filter(None, printed)).groups()
            assert page == f"/lab/tree/{LESSON}"

            def api(path):
                with build_opener(ProxyHandler({})).open(f"{home}/api/{path}{token}") as reply:
                    return json.load(reply)

            assert api(f"contents/{LESSON}")["type"] == "notebook"
            assert "ipykernel_launcher" in api("kernelspecs/python3")["spec"]["argv"]
        finally:
            server.terminate()
