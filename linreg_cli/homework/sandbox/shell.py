"""The student's Python session, inside the sandbox. It runs code and returns values.

Nothing here knows a right answer, and nothing that it says is trusted.
"""

import builtins
import copy
import io
import json
import linecache
import os
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from operator import is_
from typing import Any
from unittest.mock import MagicMock

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import import_pylab
from traitlets.config import Config

import linreg_lib
from linreg_lib.checks import Result, respond
from linreg_lib.checks.calling import name_of
from linreg_lib.checks.registry import CONTENT

from .statements import Statement, split


class _Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class _PendingResult:
    """What `lr.check` returns here. The runner is asked only if the code looks at the result."""

    def __init__(self, fetch: Callable[[], Result]) -> None:
        self._fetch = cache(fetch)
        # Fetching replaces sys.stdout. If that frees the old one during a `print`, Python crashes.
        self._stdout = sys.stdout

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._fetch(), name)

    def __bool__(self) -> bool:
        return self._fetch().passed

    def __str__(self) -> str:
        return self._fetch().message


class Shell:
    """Each public method but `serve` is a request that the runner can make."""

    def __init__(self) -> None:
        config = Config(HistoryManager={"enabled": False})
        self._ipython = InteractiveShell.instance(config=config)
        self._names: dict[str, Any] = self._ipython.user_ns
        self._builtins, self._usual_builtins = vars(builtins), dict(vars(builtins))
        self._checked: dict[str, Any] = {}
        self._given: dict[str, Any] = {}
        self._history: list[str] = []
        self._running: tuple[int, int] | None = None  # the process and thread of a statement
        self._ipython.register_magic_function(self._pylab, magic_name="pylab")
        # These earn no marks, and the answers that the checks hold are not for importing.
        vars(linreg_lib).update({name: MagicMock() for name in ("explore", "plots", "practice")})
        vars(linreg_lib).update(check=self._note_check)
        sys.modules[CONTENT] = None  # type: ignore[assignment]
        self._modules = [(vars(module), dict(vars(module))) for module in (np, linreg_lib)]

    def serve(self, channel: socket.socket) -> None:
        """Answer requests, one line of JSON each, until the runner hangs up."""
        sys.path.append("")  # as in Jupyter, a notebook can import a file that it has written
        self._channel, self._requests = channel, channel.makefile("rb")
        self._listen()

    def _listen(self) -> Any:
        """Meet requests until the runner sends a check's result, and return that."""
        me = os.getpid()
        for line in self._requests:
            request, *args = json.loads(line)
            if request == "result":
                return args[0]
            sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _Silence(), _Silence()
            reply = getattr(self, request)(*args)
            if os.getpid() != me:  # the student's code forked, and this is the copy
                break
            self._send(reply)
        os._exit(0)

    def _send(self, message: Any) -> None:
        self._channel.sendall(json.dumps(message).encode() + b"\n")

    def split(self, source: str) -> list[Statement]:
        """Return the statements of a cell."""
        with warnings.catch_warnings(action="ignore"):
            return split(source, self._ipython.transform_cell)

    def run(
        self, code: str, blank: str, watched: list[str], turn: int | None = None
    ) -> tuple[str, list[str], list[str], str]:
        """Run a statement. Return its error, the watched names it set, its checks and any bad line.

        A cell's last statement comes with the cell's `turn`, for IPython's `_` and `Out`.
        """
        if blank in self._names:  # a spare copy of the empty answer cell must not undo the answer
            return "", [], [], ""
        before = {name: self._names.get(name, self) for name in watched}
        self._checked.clear()
        self._history.append(code)
        filename = f"<notebook {hash(code)}>"
        linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
        error = line = ""
        self._running = os.getpid(), threading.get_ident()
        try:
            self._execute(code, filename, turn)
        except MemoryError:  # what it has already taken would starve the statements after it
            raise
        except BaseException as raised:
            text: object = raised
            if isinstance(raised, SyntaxError):
                text, line = raised.msg, str(raised.text or "")
            error = f"{type(raised).__name__}: {text}"[:300]
        self._running = None
        self._builtins.update(self._usual_builtins)  # this class needs them too
        changed = [
            name for name in watched if self._names.get(name, before[name]) is not before[name]
        ]
        return error, changed, list(self._checked), line

    def answer(self, name: str, checked: bool, request: list[Any]) -> Any:
        """Meet a judge's request about a variable, or what the last statement gave to a check."""
        answer = (self._checked if checked else self._names).get(name, ...)
        return respond(request, answer, self._names, self._history)

    def keep(self, except_for: list[str]) -> None:
        """Remember what is defined now, for `restore`."""
        self._given = {k: _fresh(v) for k, v in self._names.items() if k not in except_for}

    def is_intact(self) -> bool:
        """Return whether `restore` would have nothing to undo."""
        for name, kept in self._given.items():
            if not name.startswith("_") and not _same(self._names.get(name), kept):
                return False
        for now, original in self._modules:
            if not all(map(is_, map(now.get, original), original.values())):
                return False
        return not self._shadows()

    def restore(self, after_given: bool) -> None:
        """Undo any damage to what `keep` remembered, to NumPy and to names such as `sum`."""
        if after_given:  # what the assignment's own cells change is meant to change
            self._given = {k: _fresh(self._names.get(k, v)) for k, v in self._given.items()}
        self._names.update({name: _fresh(value) for name, value in self._given.items()})
        for name in self._shadows():
            del self._names[name]
        for contents, original in self._modules:
            contents.update(original)

    def _shadows(self) -> list[str]:
        hidden = self._names.keys() & self._builtins.keys() - self._given.keys()
        return [name for name in hidden if not callable(self._names[name])]

    def _execute(self, code: str, filename: str, turn: int | None) -> None:
        names, expression = self._names, None
        with suppress(SyntaxError):
            expression = None if turn is None else compile(code, filename, "eval")
        if expression is None:
            exec(compile(code, filename, "exec"), names)
        elif (shown := eval(expression, names)) is not None:
            names.update(_=shown, __=names.get("_"), ___=names.get("__"))
            names[f"_{turn}"] = names["Out"][turn] = shown

    def _pylab(self, options: str) -> None:
        """Import what `%pylab` does, without its search for a screen."""
        import_pylab(self._names, import_all="--no-import-all" not in options)  # type: ignore[no-untyped-call]

    def _note_check(self, exercise: Any, *answer: Any, **_: Any) -> _PendingResult:
        name = str(exercise) if answer else name_of(exercise)
        given = self._checked[name] = answer[0] if answer else exercise

        def fetch() -> Result:
            statement = os.getpid(), threading.get_ident()
            if self._running != statement or name in self._names.get("marked_later", ()):
                return Result(name, "given")
            self._running, self._checked[name] = None, given
            self._send({"check": name})
            result = Result(**self._listen())
            self._running = statement
            return result

        return _PendingResult(fetch)


def _same(now: Any, kept: Any) -> bool:
    if isinstance(kept, linreg_lib.Dataset) and type(now) is type(kept):
        return _same(now.x, kept.x) and _same(now.y, kept.y)
    if isinstance(kept, np.ndarray) and type(now) is type(kept):
        return (now.shape, now.dtype, now.tobytes()) == (kept.shape, kept.dtype, kept.tobytes())
    return now is kept


def _fresh(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, np.ndarray | linreg_lib.Dataset) else value
