"""Linear regression in one variable: the library behind the course.

θ is (theta0, theta1) everywhere: the intercept, then the slope.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .bowl import cost_surface, max_learning_rate
from .datasets import Dataset, load
from .descent import descend, gradient_descent
from .least_squares import fit_line, fit_slope
from .model import cost, gradient, predict
from .scaling import standardise, unstandardise
from .support.run import Run

if TYPE_CHECKING:
    from . import explore, plots
    from .checks import check
    from .exercises.problems.practice import practice

__all__ = [
    "Dataset",
    "Run",
    "check",
    "cost",
    "cost_surface",
    "descend",
    "explore",
    "fit_line",
    "fit_slope",
    "gradient",
    "gradient_descent",
    "load",
    "max_learning_rate",
    "plots",
    "practice",
    "predict",
    "standardise",
    "unstandardise",
]


def __getattr__(name: str) -> Any:
    """Import checks, figures and widgets on first use, so that the mathematics loads quickly."""
    if name == "check":
        return import_module(".checks", __name__).check
    if name == "practice":
        return import_module(".exercises.problems.practice", __name__).practice
    if name in ("explore", "plots"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _after_cell(result: Any) -> None:
    if not result.success:
        import_module(".checks.failed_cells", __name__).explain(result, _shell.user_ns)


_shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
if _shell:
    _shell.events.register("post_run_cell", _after_cell)
