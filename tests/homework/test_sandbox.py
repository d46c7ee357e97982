"""What a submission can and cannot reach. Every target is a file or server made by the test."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from linreg_cli.homework.sandbox import bubblewrap
from linreg_cli.homework.sandbox.server import Sandbox
from linreg_cli.homework.sandbox.session import Lost, TooSlow
from linreg_lib.exercises import hw1
from linreg_lib.support.bundled import SOLUTIONS
from tests.homework.classroom import Notebook, grade, lost, needs_sandbox


def run(sandbox, code):
    """Return the error that `code` gives in a new session, or "" if there is none."""
    with sandbox.session() as session:
        return session.ask(20, "run", code, "", [])[0]


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as box:
        yield box


@needs_sandbox
def test_the_teachers_files_are_out_of_sight(sandbox, tmp_path):
    private = tmp_path / "marks.txt"
    private.write_text("private")
    for path in (private, SOLUTIONS / "hw1.ipynb", hw1.__file__, __file__):
        assert run(sandbox, f"open({str(path)!r})").startswith("FileNotFoundError")
    assert run(sandbox, "import linreg_lib; linreg_lib.load('galton')") == ""


@needs_sandbox
def test_no_module_of_exercises_can_be_read(sandbox):
    for module in Path(hw1.__file__).parent.rglob("*.py"):
        assert run(sandbox, f"open({str(module)!r})").startswith("FileNotFoundError")


@needs_sandbox
def test_answers_that_have_moved_stop_the_grader(tmp_path, monkeypatch):
    monkeypatch.setattr(bubblewrap, "_ANSWERS", (tmp_path / "gone",))
    monkeypatch.setattr(bubblewrap, "command", bubblewrap.command.__wrapped__)
    Notebook().save(tmp_path / "class" / "one.ipynb")
    with pytest.raises(SystemExit, match=r"must hide the answers in .*gone"):
        grade(tmp_path / "class", tmp_path / "out")
    assert not (tmp_path / "out" / "grades.csv").exists()


@needs_sandbox
def test_the_library_cannot_be_changed(sandbox):
    assert run(sandbox, f"import os; assert not os.access({bubblewrap.__file__!r}, os.W_OK)") == ""


@needs_sandbox
def test_the_teachers_environment_is_out_of_sight(monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "private")
    with Sandbox() as box:
        assert run(box, "import os; os.environ['TEACHERS_SETTING']").startswith("KeyError")


@needs_sandbox
def test_there_is_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}, 5)"
        assert run(sandbox, code).startswith("ConnectionRefusedError")
        with Sandbox(isolated=False) as unprotected:
            assert run(unprotected, code) == ""


@needs_sandbox
@pytest.mark.parametrize(
    ("leave", "expect"),
    [
        ("import numpy; numpy.left = 1", "import numpy; assert not hasattr(numpy, 'left')"),
        ("open('/tmp/left', 'w')", "import os; assert not os.path.exists('/tmp/left')"),
        ("open('/dev/shm/left', 'w')", "import os; assert not os.listdir('/dev/shm')"),
        (
            "import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)",
            "import os; assert sum(map(str.isdigit, os.listdir('/proc'))) == 2",
        ),
        (
            "import resource as r; r.prlimit(1, r.RLIMIT_CPU, (900, 900))",
            "import resource as r; assert r.getrlimit(r.RLIMIT_CPU)[0] != 900",
        ),
        ("import os; os.kill(os.getppid(), 9)", "pass"),
    ],
)
def test_nothing_is_left_for_the_next_student(sandbox, leave, expect):
    assert run(sandbox, leave) == ""
    assert run(sandbox, expect) == ""


@needs_sandbox
def test_too_many_processes_end_the_session(sandbox):
    code = "import os\nfor _ in range(40): os.fork() or os.execlp('sleep', 'sleep', '9')\nos.wait()"
    with pytest.raises(Lost, match="more than 32 processes"):
        run(sandbox, code)


@needs_sandbox
def test_waiting_for_a_busy_processor_is_not_counted(sandbox):
    """With one processor shared among six, the clock shows several times the limit."""
    processor = {min(os.sched_getaffinity(0))}
    rivals = [psutil.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(5)]
    work = (
        f"import os, time\nos.sched_setaffinity(0, {processor})\nos.nice(5)\n"
        "end = time.process_time() + 0.15\nwhile time.process_time() < end: pass"
    )
    try:
        for rival in rivals:
            os.sched_setaffinity(rival.pid, processor)
        with sandbox.session() as session:
            session.ask(20, "run", "pass", "", [])
            assert session.ask(0.6, "run", work, "", [])[0] == ""
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_the_time_limit_holds_where_a_sleeping_process_is_said_to_be_running(monkeypatch):
    """As on macOS."""
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    with Sandbox(isolated=False) as box, box.session() as session, pytest.raises(TooSlow):
        session.ask(0.3, "run", "import time; time.sleep(30)", "", [])


def test_without_a_sandbox_the_teacher_must_choose(tmp_path, monkeypatch):
    Notebook().save(tmp_path / "class" / "one.ipynb")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(bubblewrap, "command", bubblewrap.command.__wrapped__)
    with pytest.raises(SystemExit, match=r"apt install bubblewrap.*--no-sandbox"):
        grade(tmp_path / "class", tmp_path / "out")
    assert not (tmp_path / "out" / "grades.csv").exists()
    assert lost(grade(tmp_path / "class", tmp_path / "out", "--no-sandbox")["one"]) == set()


@needs_sandbox
def test_ctrl_c_stops_everything_and_leaves_earlier_results_whole(tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    Notebook("one").save(folder / "one.ipynb")
    grade(folder, out)
    before = {path: path.read_bytes() for path in out.glob("*.*") if path.is_file()}
    Notebook("two").add("while True: pass", "data").save(folder / "two.ipynb")
    start = (
        "import signal; signal.signal(2, signal.default_int_handler); import linreg_cli.main as c"
    )
    words = ["grade", "hw1", folder, "--out", out, "--timeout", "600"]
    command = [sys.executable, "-c", f"{start}; c.main()", *words]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as grader:
        assert b"[1/2] one.ipynb" in grader.stdout.readline()
        started = grader.children(recursive=True)
        grader.send_signal(signal.SIGINT)
        assert grader.communicate(timeout=100)[1] == b""
    alive = psutil.wait_procs(started, timeout=5)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert {path: path.read_bytes() for path in before} == before
