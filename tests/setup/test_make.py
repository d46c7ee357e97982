"""The Makefile's installs, with a stand-in for Python that records what it is asked to do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PYTHON = """#!/bin/sh
case "$*" in
    --version) echo "Python 3.9.6" ;;
    -c*) test ! -e too-old ;;
    "-m venv --clear .venv")
        rm -rf .venv && mkdir -p .venv/bin && cp -p "$0" .venv/bin/python
        cp "$0" .venv/bin/linreg
        echo "made .venv" >> log ;;
    "-m pip install"*) for last; do :; done; echo "installed $last" >> log; test ! -e offline ;;
    start) echo started >> log ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "a clone"
    (clone / "tools").mkdir(parents=True)
    for file in ("Makefile", "pyproject.toml", "tools/install.sh"):
        shutil.copy(ROOT / file, clone / file)
    (clone / "python").write_text(PYTHON)
    (clone / "python").chmod(0o755)
    return clone


def make(clone, target):
    """Return the steps that `make` took, and its complaints."""
    (clone / "log").write_text("")
    command = ["make", target, "PYTHON=./python"]
    env = {"PATH": os.environ["PATH"]}
    result = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True)
    return (clone / "log").read_text().splitlines(), result.stderr


def test_each_install_happens_once_and_a_learner_gets_no_extras(clone):
    assert make(clone, "lab")[0] == ["made .venv", "installed .", "started"]
    assert make(clone, "lab")[0] == ["started"]
    assert make(clone, "test")[0] == ["installed .[dev]"]
    assert make(clone, "test")[0] == []


def test_an_old_python_is_named_and_nothing_is_made(clone):
    (clone / "too-old").touch()
    steps, complaint = make(clone, "lab")
    assert steps == []
    assert "needs Python 3.11 or newer, and found Python 3.9.6" in complaint


def test_an_interrupted_first_install_starts_afresh(clone):
    (clone / "offline").touch()
    assert "started" not in make(clone, "lab")[0]
    (clone / "offline").unlink()
    assert make(clone, "lab")[0] == ["made .venv", "installed .", "started"]


def test_a_failed_later_install_leaves_a_working_course_alone(clone):
    make(clone, "lab")
    (clone / "offline").touch()
    make(clone, "test")
    assert make(clone, "lab")[0] == ["started"]
    assert make(clone, "test")[0] == ["installed .[dev]"]


def test_a_moved_clone_installs_again(clone):
    make(clone, "lab")
    assert make(clone.rename(clone.with_name("moved")), "lab")[0] == ["installed .", "started"]


def test_a_venv_whose_python_has_gone_is_made_again(clone):
    make(clone, "lab")
    (clone / ".venv/bin/python").unlink()
    assert make(clone, "lab")[0] == ["made .venv", "installed .", "started"]


@pytest.mark.parametrize(("ci", "summary"), [("true", "1 failed, 2 errors"), ("", "3 skipped")])
def test_a_skip_fails_in_ci_only(tmp_path, ci, summary):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "test_module.py").write_text("import pytest\npytest.importorskip('absent')")
    (tmp_path / "test_functions.py").write_text(
        "import pytest\ndef test_call(): pytest.skip()\n@pytest.mark.skip\ndef test_mark(): pass"
    )
    command = [sys.executable, "-m", "pytest", "--continue-on-collection-errors"]
    env = os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert summary in result.stdout
    assert bool(result.returncode) == bool(ci)
