"""Run the teacher's solution to one question, for any student's id.

Only the statements that the answer depends on are run, so nothing is drawn and it takes about a
millisecond. They are the teacher's own, and run in the grader's process, away from students' code.
"""

import ast
import copy
import io
import linecache
import random
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, cast

import numpy as np

from linreg_lib.samples import ID_VARIABLE

from . import code
from .datafiles import mentions

_ONE_AT_A_TIME = threading.Lock()  # a solution may seed NumPy's shared generator
_DRAWS = {*dir(np.random.Generator), *dir(np.random.RandomState), *dir(random.Random)}
_WATCH = "_watch_"
_WHERE = ". Put each data file beside the notebook, and name it in one piece of quoted text"


class BrokenSolution(ValueError):
    """The teacher's code gives no answer, so nobody can be marked against it."""


class Solution:
    """The code behind one variable. `earlier` is all that the notebook runs before its check."""

    def __init__(self, variable: str, earlier: list[ast.stmt], folder: Path) -> None:
        self.variable, self._earlier, self._folder = variable, earlier, folder

    @cached_property
    def steps(self) -> list[ast.stmt]:
        """The statements that may bear on the answer, but for the one that sets the id."""
        imports = [s for s in self._earlier if isinstance(s, ast.Import | ast.ImportFrom)]
        modules = frozenset(name for statement in imports for name in code.defined(statement))
        changes = {statement: _changed(statement, modules) for statement in self._earlier}
        needed = {self.variable, "*"}
        chosen: set[ast.stmt] = set()
        while new := {s for s, names in changes.items() if names & needed} - chosen:
            chosen |= new
            needed = needed.union(*map(code.read, new)) - {ID_VARIABLE}
        return [statement for statement in self._earlier if statement in chosen]

    @cached_property
    def is_personal(self) -> bool:
        return any(ID_VARIABLE in code.read(step) for step in self.steps)

    @property
    def nodes(self) -> list[ast.AST]:
        return [node for step in self.steps for node in ast.walk(step)]

    @property
    def constants(self) -> list[Any]:
        """The numbers and the text that are written in it."""
        return [node.value for node in self.nodes if isinstance(node, ast.Constant)]

    def arguments_of(self, calls: list[ast.Call], student_id: str) -> list[Any]:
        """Return the positional and keyword arguments of calls that follow the solution."""
        catch = ast.parse("lambda *args, **keywords: (args, keywords)", mode="eval").body
        caught = ast.List([ast.Call(catch, call.args, call.keywords) for call in calls])
        name = f"{self.variable}_examples"
        last = ast.parse(f"{name} = {ast.unparse(caught)}").body
        return list(Solution(name, self._earlier + last, self._folder).run(student_id)[name])

    def run(self, student_id: str, watch: Callable[[Any], Any] | None = None) -> dict[str, Any]:
        """Return the variables that the code leaves, when it is given a student's id.

        The result of each operation and call passes through `watch`, if that is given.
        """
        names = {ID_VARIABLE: student_id, "__name__": "solution", _WATCH: watch}
        try:
            with (
                _ONE_AT_A_TIME,
                redirect_stdout(_Muffled()),
                warnings.catch_warnings(action="ignore"),
            ):
                exec(self._watched if watch else self._compiled, names)
        except Exception as error:
            what = f"fails with {type(error).__name__}: {str(error).rstrip('.')}"
            advice = _WHERE if isinstance(error, OSError) else ""
            raise self.broken(student_id, what + advice) from None
        if self.variable not in names:
            raise self.broken("", f"never sets `{self.variable}`")
        return names

    def broken(self, student_id: str, what: str) -> BrokenSolution:
        whose = f"For the id {student_id!r}, the" if student_id and self.is_personal else "The"
        return BrokenSolution(f"{whose} teacher's solution to {self.variable} {what}.")

    @cached_property
    def _text(self) -> str:
        """The code to run, with the whole path of each data file."""
        steps = copy.deepcopy(self.steps)
        for node in list(mentions(steps, self._folder)):
            node.value = str(self._folder / str(node.value))
        return ast.unparse(ast.Module(steps, []))

    @cached_property
    def _compiled(self) -> CodeType:
        # The audit reads a function's source from here, as the checker reads a learner's.
        filename, text = f"<solution {hash(self._text)}>", self._text + "\n"
        linecache.cache[filename] = (len(text), None, text.splitlines(True), filename)
        return compile(text, filename, "exec")

    @cached_property
    def _watched(self) -> CodeType:
        return compile(ast.unparse(_Watching().visit(ast.parse(self._text))), "<solution>", "exec")


class _Watching(ast.NodeTransformer):
    """Passes the result of each operation and call through the function called `_WATCH`."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        is_watched = isinstance(node, ast.BinOp | ast.Call)
        return ast.Call(ast.Name(_WATCH), [cast(ast.expr, node)], []) if is_watched else node


@lru_cache(1000)  # every later question asks again
def _changed(statement: ast.stmt, modules: frozenset[str]) -> set[str]:
    return set(_changes(statement, modules))


def _changes(statement: ast.stmt, modules: frozenset[str]) -> Iterator[str]:
    """Yield the variables that a statement sets, or may alter in place."""
    if code.is_check(statement) or "get_ipython" in code.read(statement):
        return
    yield from code.defined(statement)
    for node in () if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
        match node:
            case ast.Subscript(whole, ctx=ast.Store()) | ast.Attribute(whole, ctx=ast.Store()):
                yield from code.read(whole)
            case ast.Expr(ast.Call(ast.Attribute(owner, "seed" | "shuffle"), args)):
                yield from code.read(owner).union(*map(code.read, args))
            case ast.Call(ast.Attribute(owner, draw)) if draw in _DRAWS:
                is_shared = ast.unparse(owner).endswith("random")  # each draw moves a generator on
                yield from code.read(owner) - (frozenset() if is_shared else modules)
            case ast.Expr(ast.Call(ast.Attribute(owner) as method)):
                if not re.search(r"\.(\w*plot|hist)\b", ast.unparse(method)):  # as pandas draws
                    yield from code.read(owner) - modules


class _Muffled(io.TextIOBase):
    """Drops what this thread prints. Another may be showing the grader's progress."""

    def __init__(self) -> None:
        self._thread, self._output = threading.get_ident(), sys.stdout

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() == self._thread else self._output.write(text)
