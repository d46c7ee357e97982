"""Call a learner's function and record, as plain data, everything that it did.

This is the only part of a check that runs beside the learner's code. It holds no answers.
"""

import builtins
import dis
import inspect
import io
import linecache
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import CodeType
from typing import Any, NoReturn, TypeAlias

import numpy as np

from ..support.run import Run
from .guard import LIBRARY, Guard, Stopped, is_learners
from .values import LONGEST_TEXT, Plain, plain, same

# Output, input() and warnings belong to the whole process, so only one call may borrow them.
ONE_AT_A_TIME = threading.Lock()

MOST_PRINTED = 1000
"""The characters kept of what a call prints: enough for a few turns of a loop."""

OUR_FAULT = "CheckFailed"
"""An outcome's error when it was the check that went wrong."""

EMPTY_BODIES = {
    compile(f"def f(): {body}", "", "exec").co_consts[0].co_code
    for body in ("pass", "...", "'Text'", "\n pass", "\n 'Text'\n pass", "\n 'Text'\n ...")
}


@dataclass
class Outcome:
    """What one call did."""

    value: Plain = None
    name: str = ""  # the function's own, which may differ from the exercise's
    error: str = ""  # the exception's class
    detail: str = ""  # the exception's text
    line: str = ""  # the learner's line that raised it, or that was running when time ran out
    inside: str = ""  # the learner's function that holds that line, if not the one called
    printed: str = ""  # only the beginning
    changed: list[int] = field(default_factory=list)  # the positions of arguments it altered
    timed_out: bool = False
    lines: int = 0  # how many of the learner's lines ran
    empty: bool = False  # the body is only a docstring, `pass` or `...`
    parameters: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # parameters that the body never mentions
    outside: list[str] = field(default_factory=list)  # the notebook's numbers and arrays it reads
    library: list[str] = field(default_factory=list)  # public library functions that it called
    helpers: list[str] = field(default_factory=list)  # the learner's other functions that it called

    def __post_init__(self) -> None:
        """Refuse malformed data, since an outcome may come from another process."""
        self.value = plain(self.value)
        texts = [self.error, self.detail, self.line, self.inside, self.printed, *self.parameters]
        texts += [self.name, *self.unused, *self.outside, *self.library, *self.helpers]
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("An outcome's names and messages must be text.")
        if not all(isinstance(number, int) for number in [self.lines, *self.changed]):
            raise TypeError("An outcome's counts and positions must be whole numbers.")

    @property
    def returned(self) -> bool:
        """Whether the call came to its end, with no error and in time."""
        return not (self.error or self.timed_out)


Caller: TypeAlias = Callable[[list[Plain]], Outcome]


class AskedForInput(BaseException):
    """Raised in place of waiting at a prompt."""


def arguments(args: Sequence[Plain]) -> list[Any]:
    """Return plain arguments as a function receives them: each list becomes a new array."""
    return [np.array(arg) if isinstance(arg, list) else arg for arg in args]


def name_of(function: object) -> str:
    """Return a function's name, or "". A lambda goes by the variable that holds it."""
    name = getattr(function, "__name__", "")
    if name != "<lambda>":
        return str(name)
    for variable, value in getattr(function, "__globals__", {}).items():
        is_old_output = variable.startswith("_")  # IPython keeps those in `_`, `_7` and so on
        if value is function and not is_old_output:
            return str(variable)
    return ""


def call(function: Any, args: Sequence[Plain], guard: Guard | None = None) -> Outcome:
    """Call `function` under guard. Whatever it does, this returns an outcome."""
    if not callable(function):
        return Outcome(function, error="NotAFunction")
    if isinstance(getattr(sys.gettrace(), "__self__", None), Guard):
        raise RuntimeError("lr.check is inside the function. Move it to a cell of its own.")
    given, guard, output = arguments(args), guard or Guard(), Beginning()
    started = False
    try:
        with contained(output), guard:
            started = True
            value = function(*given)
            outcome = Outcome(value.theta if isinstance(value, Run) else value)
    except BaseException as error:
        outcome = _failure(error)
        if isinstance(error, Exception) and (not started or _is_from_guard(error)):
            return Outcome(error=OUR_FAULT, detail=f"{outcome.error}: {outcome.detail}")
    outcome.name, outcome.printed = name_of(function), output.getvalue()
    outcome.timed_out, outcome.lines = guard.stopped, guard.lines
    outcome.changed = [
        i
        for i, (arg, now) in enumerate(zip(args, map(plain, given), strict=True))
        if arg != now and not same(arg, now, 1e-12)
    ]
    outcome.helpers = [code.co_qualname for code in guard.learners][1:]
    function = inspect.unwrap(function.func if isinstance(function, partial) else function)
    if inspect.isfunction(function):
        guard.library.add(function.__code__)
        _read_source(function, outcome)
    outcome.library = sorted(code.co_name for code in guard.library if _is_mathematics(code))
    return outcome


def _is_from_guard(error: Exception) -> bool:
    """Return whether the guard broke. It may also be where a learner's recursion runs out."""
    files = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)}
    ours = Guard.__enter__.__code__.co_filename in files
    return ours and not isinstance(error, RecursionError | MemoryError)


def _is_mathematics(code: CodeType) -> bool:
    """Return whether this is a function at the library's top level, such as `fit_line`."""
    return os.path.dirname(code.co_filename) + os.sep == LIBRARY and code.co_qualname.isidentifier()


class Beginning(io.StringIO):
    """A stream that keeps only the start of what is written to it, and marks the cut."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}…")
        return len(text)


@contextmanager
def contained(output: io.StringIO) -> Iterator[None]:
    """Keep printing, figures, warnings, prompts and `exit()` away from the notebook."""

    def refuse(*_: object) -> NoReturn:
        raise AskedForInput

    stand_ins = {"input": refuse, "exit": sys.exit, "quit": sys.exit, "breakpoint": lambda: None}
    with ONE_AT_A_TIME, ExitStack() as stack:
        # IPython's own `exit`, which would shut the kernel down, lives in the notebook's namespace.
        for space in (vars(builtins), vars(sys.modules["__main__"])):
            for name, stand_in in stand_ins.items():
                if callable(space.get(name)):
                    stack.callback(space.__setitem__, name, space[name])
                    space[name] = stand_in
        # A hook, unlike IPython's capture_output, leaves the kernel's other threads alone.
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell and hasattr(shell.display_pub, "register_hook"):
            shell.display_pub.register_hook(_drop)
            stack.callback(shell.display_pub.unregister_hook, _drop)
        stack.callback(_close_figures, _figures())
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        with redirect_stdout(output), redirect_stderr(Beginning()), np.errstate(all="ignore"):
            yield


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums() if pyplot else ())


def _close_figures(kept: set[int]) -> None:
    for number in _figures() - kept:
        sys.modules["matplotlib.pyplot"].close(number)


def _drop(message: object) -> None:
    """Swallow something that the learner's code displays."""


def _failure(error: BaseException) -> Outcome:
    """Describe an exception, and place it at the last line of the learner's that it passed."""
    outcome = Outcome()
    if not isinstance(error, Stopped):
        # The standard library's wording is safe even when the exception's own __str__ is broken.
        text = "".join(traceback.format_exception_only(error)).partition(": ")[2]
        outcome.error, outcome.detail = type(error).__name__, text.strip()[: 2 * LONGEST_TEXT]
    steps = [
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code.co_filename)
    ]
    if steps:
        code, number = steps[-1]
        outcome.line = linecache.getline(code.co_filename, number or 0).strip()[:LONGEST_TEXT]
        called, holder = (step.co_qualname.split(".")[0] for step in (steps[0][0], code))
        outcome.inside = holder if holder != called else ""
    return outcome


def _read_source(function: Any, outcome: Outcome) -> None:
    """Add what the function's code shows without being run."""
    code = function.__code__
    local_names, global_names = names_read(code)
    outcome.empty = code.co_code in EMPTY_BODIES and outcome.value is None and not outcome.error
    outcome.parameters = list(code.co_varnames[: code.co_argcount])
    outcome.unused = [name for name in outcome.parameters if name not in local_names]
    for name in sorted(global_names):
        value = function.__globals__.get(name)
        if isinstance(value, int | float | list | tuple) or hasattr(type(value), "__array__"):
            outcome.outside.append(name)


@lru_cache
def names_read(code: CodeType) -> tuple[set[str], set[str]]:
    """Return the local and the global names that some code reads."""
    local_names, global_names = set(code.co_cellvars), set()
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            global_names.add(step.argval)
        elif "LOAD_FAST" in step.opname:
            local_names.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
        elif isinstance(step.argval, CodeType):
            global_names |= names_read(step.argval)[1]
    return local_names, global_names
