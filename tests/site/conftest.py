"""One site for all of these tests, built as a teacher would: from an installed wheel."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from linreg_cli.start import FIRST_LESSON
from tools.lab import CHROMIUM
from tools.site import browser, hosted

ROOT = Path(__file__).parents[2]


def build(folder):
    added = folder / "added"
    added.mkdir()
    words = f"# Oaks & <b>ashes</b>\n\nOur own wood, after [lesson 1]({FIRST_LESSON})."
    cells = [v4.new_markdown_cell(words), v4.new_code_cell("6 * 7")]
    nbformat.write(v4.new_notebook(cells=cells), added / "our wood.ipynb")
    (added / "oaks.csv").write_text("Größe\tHöhe\n1\t2\n2\t4\n3\t7\n", encoding="utf-16")
    installed = folder / "installed"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
    ]
    for command in (
        [*pip, "--target", installed, ROOT],
        [installed / "bin/linreg", "site", "--out", "site", "--add", added],
    ):
        env = {**os.environ, "PYTHONPATH": str(installed)}
        result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared-site"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            folder.mkdir()
            build(folder)
    assert (folder / "site").exists(), "The build failed in another worker."
    return folder / "site"


@pytest.fixture(scope="module")
def host(site):
    with hosted(site, max_age=0) as host:
        yield host


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with browser(tmp_path_factory.mktemp("profile")) as window:
        yield window
