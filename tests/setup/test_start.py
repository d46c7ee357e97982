"""`linreg start`, and the command around it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from linreg_cli.main import main
from linreg_lib.support.bundled import NOTEBOOKS

LESSON = "01_supervised_learning.ipynb"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_copies_lessons_and_homework_but_no_solutions(tmp_path, capsys):
    main(["start", "--no-lab"])
    course = tmp_path / "my-course"
    assert f"{course} (11 new, 0 left" in capsys.readouterr().out
    assert (course / "homework/hw1.ipynb").exists()
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in course.rglob("*.ipynb"))


def test_a_copy_has_every_cell_but_has_not_been_run(tmp_path):
    main(["start", "--no-lab"])
    original, copy = (nbformat.read(f / LESSON, 4) for f in (NOTEBOOKS, tmp_path / "my-course"))
    nbformat.validate(copy)
    assert [cell.source for cell in copy.cells] == [cell.source for cell in original.cells]
    assert any(cell.get("outputs") for cell in original.cells)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)


def test_it_keeps_a_learners_work_and_restores_what_they_deleted(tmp_path, capsys):
    course = tmp_path / "my notes" / "régression"
    main(["start", str(course), "--no-lab"])
    (course / LESSON).write_text("my work")
    (course / "homework/hw1.ipynb").unlink()
    main(["start", str(course), "--no-lab"])
    assert "(1 new, 10 left" in capsys.readouterr().out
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
    code = "import sys, linreg_cli.main as c; c.main(['start', '--no-lab']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "linreg_cli.homework.commands" in loaded
    assert "nbgrader" not in loaded


def test_jupyterlab_opens_at_lesson_1_with_this_pythons_kernel(tmp_path):
    stray = tmp_path / "data/kernels/python3/kernel.json"
    stray.parent.mkdir(parents=True)
    stray.write_text('{"argv": ["another-python"], "display_name": "Stray", "language": "python"}')
    (tmp_path / "jupyter_server_config.json").write_text('{"ServerApp": {"open_browser": false}}')
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    settings = {
        "JUPYTER_CONFIG_DIR": str(tmp_path),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_PORT": str(address[1]),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "JUPYTER_TOKEN": "test",
    }

    def get(path):
        url = f"http://127.0.0.1:{address[1]}/{path}"
        request = Request(url, headers={"Authorization": "token test"})
        return build_opener(ProxyHandler({})).open(request, timeout=60)

    command = [sys.executable, "-c", "from linreg_cli.main import main; main(['start'])"]
    with subprocess.Popen(command, env=os.environ | settings) as server:
        try:
            wait_until_listening(server, address)
            assert get("").url.rstrip("?").endswith(f"/lab/tree/{LESSON}")
            assert json.load(get(f"api/contents/{LESSON}"))["type"] == "notebook"
            assert "ipykernel_launcher" in json.load(get("api/kernelspecs/python3"))["spec"]["argv"]
        finally:
            server.terminate()


def test_a_new_kernel_has_the_library_loaded_and_no_name_defined(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"PATH": os.environ["PATH"], "HOME": str(tmp_path)})
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    main(["start"])
    code = "import sys; print('linreg_lib' in sys.modules, 'linreg_lib' in globals())"
    manager, client = start_new_kernel(env=os.environ)
    shown = []
    client.execute_interactive(code, output_hook=lambda m: shown.append(m["content"].get("text")))
    client.stop_channels()
    manager.shutdown_kernel(now=True)
    assert "".join(filter(None, shown)) == "True False\n"


def wait_until_listening(server, address):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError), socket.create_connection(address):
            return
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")
