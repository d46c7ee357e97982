"""Keep edited code small and harmless. The guard cannot stop a call into compiled code, so each
such call must be kept from being huge, and from reaching beyond the calculation.
"""

import ast
import builtins
import io
import random
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np
from numpy import ndarray

from ..guard import PAUSE, Guard
from .source import parse

MOST_VALUES, MOST_BYTES, MOST_SECONDS, CALLS_A_LINE = 10_000, 500_000_000, 0.25, 30
POWER = re.compile(r"\*\*(?<![,(]\*\*)(?<![,(] \*\*)=?")  # but not `f(**options)`
MATHEMATICS = {
    *("builtins", "copy", "decimal", "fractions", "functools", "math", "operator", "statistics"),
    *("linreg_lib", "numpy", "pandas", "scipy", "sklearn"),
}
_OPEN = io.open
DRAWS = re.compile(r"plots?|hist|explore")


def only_calculates(code: str, variables: Iterable[object]) -> bool:
    """Return whether code may be run thousands of times: it uses only mathematics, and no plot."""
    homes = [
        value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        for value in variables
    ]
    for node in ast.walk(parse(code)):
        match node:
            case ast.Import(aliases):
                homes += [alias.name for alias in aliases]
            case ast.ImportFrom(module):
                homes.append(module)
            case ast.Attribute(attr=name) if DRAWS.fullmatch(name):
                return False
    return all(
        home.partition(".")[0] in MATHEMATICS and not DRAWS.search(home)
        for home in filter(None, homes)
    )


def _open_to_read(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    if mode.strip("rbt"):
        raise PermissionError("Edited code may not write to a file.")
    return _OPEN(file, mode, *args, **options)


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """Refuse to write files, and afterwards put back NumPy's and Python's random state.

    NumPy, pandas and SciPy all open their files through one of the two names replaced here.
    """
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        for module in (builtins, io):
            stack.callback(setattr, module, "open", module.open)
            vars(module)["open"] = _open_to_read
        yield


class Exponent:
    """`a ** (Exponent() ** b)` is `a ** b`, in floats if a whole number could grow vast."""

    def __pow__(self, power: Any) -> Any:
        return float(power) if type(power) is int and power > 2 else power


BUILTINS = vars(builtins) | {
    "_exponent_": Exponent(),
    "pow": lambda base, power: base ** Exponent() ** power,
    "range": lambda *limits: range(*limits)[: MOST_VALUES + 1],
    "open": _open_to_read,
    "display": lambda *_, **__: None,
}


def bounded(code: str) -> str:
    """Return code whose powers are safe to work out among the `BUILTINS`."""
    return POWER.sub(r"\g<0> _exponent_ **", code)


def _is_too_large(value: Any) -> bool:
    """Judge nested lists by their first items, as NumPy does. One may even hold itself."""
    kind = type(value)
    if kind is int:
        return bool(value.bit_length() > 1000)
    if kind not in (ndarray, list, tuple):
        return False
    size = 1
    for _ in range(6):
        if not (type(value) in (list, tuple) and value):
            return size * (value.size if type(value) is ndarray else 1) > MOST_VALUES
        size, value = size * len(value), value[0]
    return True


class StrictGuard(Guard):
    """Code that we have edited is owed no patience: it has so many lines, and only small values."""

    pause = -1.0  # look at every line

    def __init__(self, most_lines: int) -> None:
        super().__init__()
        self.most_lines = most_lines
        self.most_calls = CALLS_A_LINE * most_lines  # an edit may set a package's code looping

    def _is_spent(self, frame: FrameType) -> bool:
        if any(map(_is_too_large, (*frame.f_locals.values(), *frame.f_globals.values()))):
            return True
        return self.lines > self.most_lines or (
            time.monotonic() > self._started + PAUSE and self._busy() > MOST_SECONDS
        )


@contextmanager
def little_memory() -> Iterator[None]:
    """Where the system can, make a vast request a MemoryError, and not the end of the kernel."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (min(used + MOST_BYTES, soft % 2**64), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
