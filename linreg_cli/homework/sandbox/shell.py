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
import warnings
from typing import Any
from unittest.mock import MagicMock

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import linreg_lib
from linreg_lib.checks import Result, respond
from linreg_lib.checks.registry import CONTENT

from .statements import Statement, split


class _Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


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
        # Figures earn no marks, and the answers that the checks hold are not for importing.
        vars(linreg_lib).update(check=self._note_check, plots=MagicMock(), explore=MagicMock())
        sys.modules[CONTENT] = None  # type: ignore[assignment]
        self._modules = [(vars(module), dict(vars(module))) for module in (np, linreg_lib)]

    def serve(self, channel: socket.socket) -> None:
        """Answer requests, one line of JSON each, until the runner hangs up."""
        me = os.getpid()
        sys.path.append("")  # as in Jupyter, a notebook can import a file that it has written
        for line in channel.makefile("rb"):
            request, *args = json.loads(line)
            sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _Silence(), _Silence()
            reply = getattr(self, request)(*args)
            if os.getpid() != me:  # the student's code forked, and this is the copy
                return
            channel.sendall(json.dumps(reply).encode() + b"\n")

    def split(self, source: str) -> list[Statement]:
        """Return the statements of a cell."""
        with warnings.catch_warnings(action="ignore"):
            return split(source, self._ipython.transform_cell)

    def run(self, code: str, blank: str, watched: list[str]) -> tuple[str, list[str], list[str]]:
        """Run a statement. Return its error, the watched names it set, and the checks it made."""
        if blank in self._names:  # a spare copy of the empty answer cell must not undo the answer
            return "", [], []
        before = {name: self._names.get(name, self) for name in watched}
        self._checked.clear()
        self._history.append(code)
        filename = f"<notebook {hash(code)}>"
        linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
        error = ""
        try:
            exec(compile(code, filename, "exec"), self._names)
        except MemoryError:  # what it has already taken would starve the statements after it
            raise
        except BaseException as raised:
            text = raised.msg if isinstance(raised, SyntaxError) else raised
            error = f"{type(raised).__name__}: {text}"[:300]
        self._builtins.update(self._usual_builtins)  # this class needs them too
        changed = [
            name for name in watched if self._names.get(name, before[name]) is not before[name]
        ]
        return error, changed, list(self._checked)

    def answer(self, name: str, checked: bool, request: list[Any]) -> Any:
        """Meet a judge's request about a variable, or what the last statement gave to a check."""
        answer = (self._checked if checked else self._names).get(name, ...)
        return respond(request, answer, self._names, self._history)

    def keep(self, except_for: list[str]) -> None:
        """Remember what is defined now, for `restore`."""
        self._given = {k: _fresh(v) for k, v in self._names.items() if k not in except_for}

    def restore(self) -> None:
        """Undo any damage to what `keep` remembered, to NumPy and to names such as `sum`."""
        self._names.update({name: _fresh(value) for name, value in self._given.items()})
        for name in self._names.keys() & self._builtins.keys() - self._given.keys():
            if not callable(self._names[name]):
                del self._names[name]
        for contents, original in self._modules:
            contents.update(original)

    def _note_check(self, exercise: Any, *answer: Any, **_: Any) -> Result:
        name = str(exercise if answer else getattr(exercise, "__name__", ""))
        self._checked[name] = answer[0] if answer else exercise
        return Result(name, "right")


def _fresh(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, np.ndarray | linreg_lib.Dataset) else value
