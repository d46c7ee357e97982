"""Call a learner's function and record, as plain data, everything that it did.

This is the only part of a check that runs beside the learner's code. It holds no answers.
"""

import builtins
import inspect
import io
import linecache
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from types import CodeType
from typing import Any, NoReturn, TypeAlias

import numpy as np

import linreg_lib

from ..descent import Run
from .guard import PATIENCE, Guard, Stopped, is_learners
from .values import LONGEST_TEXT, Plain, plain

# Output, input() and warnings belong to the whole process, so only one call may borrow them.
ONE_AT_A_TIME = threading.RLock()


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Plain = None
    error: str = ""  # the exception's class
    detail: str = ""  # the exception's text
    line: str = ""  # the learner's line that raised it, or that was running when time ran out
    inside: str = ""  # the learner's function that holds that line, if not the one called
    printed: str = ""  # only the beginning
    changed: list[int] = field(default_factory=list)  # the positions of arguments it altered
    timed_out: bool = False
    empty: bool = False  # the body is only a docstring, `pass` or `...`
    parameters: list[str] = field(default_factory=list)
    library: list[str] = field(default_factory=list)  # public library functions that it called
    helpers: list[str] = field(default_factory=list)  # the learner's other functions that it called
    outside: list[str] = field(default_factory=list)  # the notebook's numbers and arrays it names

    def __post_init__(self) -> None:
        """Refuse malformed data, since an outcome may come from another process."""
        texts = [self.error, self.detail, self.line, self.inside, self.printed]
        texts += [*self.parameters, *self.library, *self.helpers, *self.outside]
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("An outcome's names and messages must be text.")
        if not all(isinstance(position, int) for position in self.changed):
            raise TypeError("An outcome's changed arguments must be positions.")


Caller: TypeAlias = Callable[[list[Plain]], Outcome]


class AskedForInput(BaseException):
    """Raised in place of waiting at a prompt."""


def call(function: Any, args: Sequence[Plain], patience: int = PATIENCE) -> Outcome:
    """Call `function`, with each list in `args` as a new array, for at most `patience` lines."""
    if not callable(function):
        return Outcome(plain(function), error="NotAFunction")
    given = [np.array(arg) if isinstance(arg, list) else arg for arg in args]
    guard, output = Guard(patience), _Beginning()
    facts: dict[str, Any] = {}
    try:
        with _contained(output), guard:
            value = function(*given)
            facts["value"] = plain(value.theta if isinstance(value, Run) else value)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        facts = _describe(error)
    code = _code(function)
    return Outcome(
        **facts,
        printed=output.getvalue(),
        changed=[
            i
            for i, (arg, now) in enumerate(zip(args, given, strict=True))
            if isinstance(arg, list) and not np.array_equal(arg, now)
        ],
        timed_out=guard.stopped,
        empty=code is not None and code.co_code in EMPTY_BODIES and facts.get("value") is None,
        parameters=list(code.co_varnames[: code.co_argcount]) if code else [],
        library=[
            name
            for name, public in vars(linreg_lib).items()
            if inspect.isfunction(public) and public.__code__ in guard.library | {code}
        ],
        helpers=list(guard.helpers)[1:],
        outside=_outside_values(function, code),
    )


class _Beginning(io.StringIO):
    """A stream that keeps only the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: LONGEST_TEXT - self.tell()])
        return len(text)


@contextmanager
def _contained(output: io.StringIO) -> Iterator[None]:
    """Keep printing, warnings, prompts and `exit()` away from the notebook."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise AskedForInput

    # IPython's own `exit` would shut the kernel down. It lives in the notebook's namespace.
    replacements: list[tuple[dict[str, Any], str, Any]] = [
        (vars(builtins), "input", refuse),
        (vars(sys), "breakpointhook", lambda *_, **__: None),
        *((vars(builtins), name, sys.exit) for name in ("exit", "quit")),
        *((vars(sys.modules["__main__"]), name, sys.exit) for name in ("exit", "quit")),
    ]
    with ONE_AT_A_TIME, redirect_stdout(output), redirect_stderr(_Beginning()):
        saved = [(space, name, space[name]) for space, name, _ in replacements if name in space]
        try:
            for space, name, replacement in replacements:
                if callable(space.get(name)):
                    space[name] = replacement
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                yield
        finally:
            for space, name, original in saved:
                space[name] = original


def _describe(error: BaseException) -> dict[str, Any]:
    """Return the exception's facts, placed at the last line of the learner's that it passed."""
    facts = {}
    if not isinstance(error, Stopped):
        facts = {"error": type(error).__name__, "detail": str(error).strip()[: 2 * LONGEST_TEXT]}
    steps = [
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code.co_filename)
    ]
    if steps:
        code, number = steps[-1]
        facts["line"] = linecache.getline(code.co_filename, number or 0).strip()[:LONGEST_TEXT]
        if code is not steps[0][0] and "<" not in code.co_qualname:
            facts["inside"] = code.co_name
    return facts


def _code(function: Any) -> CodeType | None:
    function = inspect.unwrap(function.func if isinstance(function, partial) else function)
    return function.__code__ if inspect.isfunction(function) else None


def _outside_values(function: Any, code: CodeType | None) -> list[str]:
    space = getattr(function, "__globals__", {})
    return [
        step.argval
        for step in {step.argval: step for step in _global_loads(code)}.values()
        if isinstance(space.get(step.argval), int | float | list | tuple | np.ndarray | np.number)
    ]


def _global_loads(code: CodeType | None) -> Iterator[Any]:
    import dis

    if code:
        yield from (step for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from _global_loads(constant)


EMPTY_BODIES = {
    compile(f"def f():\n {body}", "", "exec").co_consts[0].co_code
    for docstring in ("", '"Text."\n ')
    for body in (f"{docstring}pass", f"{docstring}...", docstring or "pass")
}
