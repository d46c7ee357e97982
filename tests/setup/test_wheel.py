"""The built wheel is a whole course, far from any clone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
LITTER = [
    "notebooks/.ipynb_checkpoints/01-checkpoint.ipynb",
    "notebooks/solutions/.ipynb_checkpoints/01-checkpoint.ipynb",
    "linreg_lib/__pycache__/model.pyc",
    "my-course/01_supervised_learning.ipynb",
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """A wheel built by way of the source archive, from a clone that has been worked in."""
    clone = tmp_path_factory.mktemp("clone")
    for folder in ("linreg_lib", "linreg_cli", "data", "notebooks"):
        shutil.copytree(ROOT / folder, clone / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, clone)
    for file in LITTER:
        (clone / file).parent.mkdir(exist_ok=True)
        (clone / file).touch()
    run(sys.executable, "-m", "build", "--no-isolation", clone)
    return next(clone.glob("dist/*.whl"))


def test_it_holds_the_package_data_and_notebooks_and_no_litter(wheel):
    expected = {
        prefix + path.relative_to(ROOT).as_posix()
        for prefix, folder in [
            ("", "linreg_lib"),
            ("", "linreg_cli"),
            ("linreg_lib/", "data"),
            ("linreg_lib/", "notebooks"),
        ]
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_once_installed_it_works_from_another_folder(wheel, tmp_path):
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    code = "import linreg_lib as lr; print(lr.__file__); print(len(lr.load('black_cherry').x))"
    origin, trees = run(sys.executable, "-c", code, **elsewhere).splitlines()
    assert Path(origin).is_relative_to(site)
    assert trees == "31"

    run(site / "bin/linreg", "start", "--no-lab", **elsewhere)
    assert len(list(tmp_path.glob("my-course/0[1-9]_*.ipynb"))) == 9
    assert len(list(tmp_path.glob("my-course/homework/hw[12].ipynb"))) == 2
