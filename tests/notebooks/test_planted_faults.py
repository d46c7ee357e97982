"""nbval bites: an error of 1% in the library fails the lesson that teaches that piece."""

import os
import shutil
import subprocess
import sys

import pytest

from linreg_lib.support.bundled import NOTEBOOKS, SOLUTIONS

ROOT = NOTEBOOKS.parent

WRONG_RESULT = """
def {name}(*args, _right={name}, **options):
    result = _right(*args, **options)
    return tuple({factor} * x for x in result) if type(result) is tuple else {factor} * result
"""
WRONG_STEP = """
def descend(gradient, start, alpha, steps, _right=descend, **options):
    return _right(gradient, start, {factor} * alpha, steps, **options)
"""
FAULTS = {
    "cost": ("model.py", WRONG_RESULT, "02"),
    "fit_slope": ("least_squares.py", WRONG_RESULT, "03"),
    "gradient": ("model.py", WRONG_RESULT, "04"),
    "fit_line": ("least_squares.py", WRONG_RESULT, "04"),
    "step": ("descent.py", WRONG_STEP, "05"),
}


def validate_with_fault(name, factor, copy):
    """Run nbval, with the project's own settings, on a copy whose `name` is off by `factor`."""
    module, fault, lesson = FAULTS[name]
    for folder in ("linreg_lib", "data"):
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("pyproject.toml", "tests/nbval.cfg", "notebooks/solutions/lessons.json"):
        (copy / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, copy / file)
    notebook = shutil.copy(next(SOLUTIONS.glob(f"{lesson}_*.ipynb")), copy)
    with (copy / "linreg_lib" / module).open("a") as source:
        source.write(fault.format(name=name, factor=factor))
    return subprocess.run(
        [sys.executable, "-m", "pytest", "--exitfirst", notebook],
        cwd=copy,
        env={**os.environ, "PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("name", FAULTS)
def test_an_error_of_one_percent_fails_the_lesson(name, tmp_path):
    result = validate_with_fault(name, 1.01, tmp_path)
    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout
    assert "Cell outputs differ" in result.stdout


def test_the_copy_passes_when_the_error_is_zero(tmp_path):
    result = validate_with_fault("fit_slope", 1.0, tmp_path)
    assert result.returncode == pytest.ExitCode.OK, result.stdout
