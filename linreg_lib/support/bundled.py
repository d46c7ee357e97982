"""Where the data and the notebooks are: inside the package once installed, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
SOLUTIONS = NOTEBOOKS / "solutions"
LESSON_SOLUTIONS = SOLUTIONS / "lessons.json"
"""The code that answers each exercise of the lessons, which `make notebooks` copies out of them."""
