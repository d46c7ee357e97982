"""The autograder's own scripts, run in a local copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pytest

from linreg_cli.homework.gradescope import autograder
from linreg_cli.homework.sandbox.session import Session
from tests.homework.classroom import HW1_POINTS, Notebook, linreg, save
from tests.homework.teacher import function, hidden, only

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

# Stand-ins for the installers, which need root and a network. The "new" venv is this one.
INSTALLERS = {
    "apt-get": "",
    "python3": 'mkdir -p "$3/bin"; cp "$(dirname "$0")"/{pip,uv} "$3/bin"',
    "pip": "",
    "uv": f'[ "$1" = pip ] && test -s "${{@: -1}}" || ln -s "{sys.prefix}" "${{@: -1}}"',
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("gradescope")
    mine = Notebook().replace("data", '"rainforest"', '"my trees.csv"').save(scratch / "hw1.ipynb")
    save(
        scratch / "my trees.csv",
        b"d,m\r\n" + b"".join(b"%d,%d\r\n" % (d, d * d) for d in range(5, 70)),
    )
    linreg("gradescope", mine, "--out", scratch)
    for name, script in INSTALLERS.items():
        save(scratch / "bin" / name, f"#!/bin/bash\n{script}\n".encode()).chmod(0o755)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(scratch / "hw1-autograder.zip") as archive:
            for entry in archive.infolist():
                Path(archive.extract(entry, root / "source")).chmod(entry.external_attr >> 16)
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "results").mkdir()
        path = f"{scratch / 'bin'}:{os.environ['PATH']}"
        subprocess.run([root / "source" / "setup.sh"], env={"PATH": path}, check=True)
        yield root


def submit(root, content, path=os.environ["PATH"]):
    save(root / "submission" / "my work.ipynb", content)
    subprocess.run([root / "run_autograder"], env={"PATH": path}, check=True)
    return json.loads((root / "results" / "results.json").read_text())


@pytest.mark.parametrize("bubblewrap_runs", [True, False])
def test_marks_and_feedback_reach_results_json(root, tmp_path, bubblewrap_runs):
    if not bubblewrap_runs:  # as in most containers
        save(tmp_path / "bwrap", b"#!/bin/sh\nexit 1\n").chmod(0o755)
    notebook = Notebook("one").replace("fit_weighted_slope", "w * x**2", "x**2")
    notebook.replace("data", '"rainforest"', '"my trees.csv"')
    notebook.add("hoard = np.ones(70_000_000)\nfit_square = None", "data")
    notebook.add(f"open('{root}/source/homework/hw1.ipynb')")
    results = submit(root, notebook, f"{tmp_path}:{os.environ['PATH']}")
    tests = {test["name"]: test for test in results["tests"]}
    assert {name: test["max_score"] for name, test in tests.items()} == HW1_POINTS
    assert {name: test["score"] for name, test in tests.items()} == HW1_POINTS | {
        "fit_weighted_slope": 0
    }
    assert "hoard" in results["output"]  # 560 MB, which would have taken the container down
    assert [name for name in tests if tests[name]["visibility"] != "visible"] == [
        "tree_on_the_line"
    ]
    assert "Only one of your two sums" in tests["fit_weighted_slope"]["output"]
    if os.geteuid() == 0:  # as on Gradescope
        assert "FileNotFoundError" in results["output"] or "PermissionError" in results["output"]


def test_when_time_runs_out_the_marks_so_far_stand(root, monkeypatch):
    slow = Notebook("one").add("import time\ntime.sleep(15)\ntime.sleep(15)", "fit_square_check")
    save(root / "submission" / "my work.ipynb", slow)
    ask = Session.ask

    def late(session, limit, *request):
        if request[:2] == ("run", "time.sleep(15)"):
            monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 480)
        return ask(session, limit, *request)

    monkeypatch.setattr(Session, "ask", late)
    autograder.main(root)
    results = json.loads((root / "results" / "results.json").read_text())
    assert [test["name"] for test in results["tests"] if test["score"]] == [
        "change_units",
        "fit_square",
    ]
    assert "time ran out" in results["output"]


def test_a_damaged_file_is_reported_to_the_student(root):
    assert "cut short" in submit(root, bytes(Notebook())[:5000])["output"]


def test_the_requirements_are_the_graders(root):
    wanted = (root / "source" / "requirements.txt").read_text()
    assert "psutil>=" in wanted
    assert "pytest" not in wanted


def test_submitting_again_and_again_does_not_reveal_a_functions_examples(tmp_path):
    solution = function("new(a)", "return a * 7") + hidden("new(3)", "new(-2.5)")
    only(solution).save(tmp_path / "source/homework/mine.ipynb")
    only("def new(a):\n    return a").save(tmp_path / "submission/mine.ipynb")
    autograder.main(tmp_path)
    (test,) = json.loads((tmp_path / "results/results.json").read_text())["tests"]
    assert (test["score"], test["visibility"]) == (0, "after_published")
