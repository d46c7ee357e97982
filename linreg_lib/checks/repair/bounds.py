"""Keep edited code small and harmless. The guard cannot stop a call into compiled code, so each
such call must be kept from being huge, and from reaching beyond the calculation.
"""

import ast
import builtins
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from numpy import ndarray

from ..guard import PAUSE, Guard

MOST_VALUES, MOST_BYTES, MOST_SECONDS, CALLS_A_LINE = 10_000, 500_000_000, 0.25, 30
POWER = re.compile(r"\*\*(?<![,(]\*\*)(?<![,(] \*\*)=?")  # but not `f(**options)`
MATHEMATICS = {
    *("builtins", "copy", "decimal", "fractions", "functools", "math", "operator", "statistics"),
    *("linreg_lib", "numpy", "pandas", "scipy", "sklearn"),
}
WRITES_OR_DRAWS = re.compile(r"open|save\w*|tofile|to_(csv|excel|json|pickle)|plots?|hist|explore")


def only_calculates(code: str, variables: Iterable[object]) -> bool:
    """Return whether code may be run thousands of times: it writes no file, and draws nothing."""
    homes = [
        value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        for value in variables
    ]
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(aliases):
                homes += [alias.name for alias in aliases]
            case ast.ImportFrom(module):
                homes.append(module)
            case ast.Call(ast.Name(name)) | ast.Attribute(attr=name):
                if WRITES_OR_DRAWS.fullmatch(name):
                    return False
    return all(
        home.partition(".")[0] in MATHEMATICS and not WRITES_OR_DRAWS.search(home)
        for home in filter(None, homes)
    )


class Exponent:
    """`a ** (Exponent() ** b)` is `a ** b`, in floats if a whole number could grow vast."""

    def __pow__(self, power: Any) -> Any:
        return float(power) if type(power) is int and power > 2 else power


BUILTINS = vars(builtins) | {
    "_exponent_": Exponent(),
    "pow": lambda base, power: base ** Exponent() ** power,
    "range": lambda *limits: range(*limits)[: MOST_VALUES + 1],
    "display": lambda *_, **__: None,
}


def bounded(code: str) -> str:
    """Return code whose powers are safe to work out among the `BUILTINS`."""
    return POWER.sub(r"\g<0> _exponent_ **", code)


def _is_long(value: Any) -> bool:
    """Judge nested lists by their first items, as NumPy does. One may even hold itself."""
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
        for value in (*frame.f_locals.values(), *frame.f_globals.values()):
            kind = type(value)
            if (
                (kind is ndarray and value.size > MOST_VALUES)
                or (kind is int and value.bit_length() > 1000)
                or ((kind is list or kind is tuple) and _is_long(value))
            ):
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
