"""Beside the learner's code: find its source, and run edited versions of it. It holds no answers.

An edited version runs under the guard, among copies of the notebook's variables.
"""

import ast
import copy
import inspect
import linecache
import textwrap
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ...support.run import Run
from ..calling import Beginning, arguments, contained, names_read
from ..guard import MANY_LINES, Stopped, is_learners
from ..values import Plain, plain
from .bounds import BUILTINS, StrictGuard, bounded, leaving_no_trace, little_memory, only_calculates
from .source import parse

NUMPY = "_numpy_"
"""The name by which an edit reaches NumPy, whatever the learner has imported."""

FILE = "<edited>"
FAILED = {"type": "error"}
SLOWEST_BATCH = 3.0
"""Seconds. The search is bounded by a count, and this stops only very slow code."""


class Program:
    """A learner's function, the helpers that it uses, and the variables that they read."""

    def __init__(self, function: object) -> None:
        self.texts: dict[FunctionType, str] = {}
        self.variables: dict[str, Any] = {}
        self._add(function)

    def _add(self, function: object) -> None:
        if not inspect.isfunction(function) or function in self.texts:
            return
        if text := _source(function.__code__):
            self.texts[function] = text
            cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
            read = (names_read(function.__code__)[1] - {"display"}) & function.__globals__.keys()
            used = {name: function.__globals__[name] for name in sorted(read)}
            used |= {name: cell.cell_contents for name, cell in cells}
            self.variables |= used
            for value in used.values():
                self._add(value)

    def sources(self) -> list[list[str]]:
        """Return the name and the text of each function, the answer's first, if they may be run."""
        others = (v for v in self.variables.values() if not _is_among(v, self.texts))
        if not only_calculates("\n".join(self.texts.values()), others):
            return []
        return [[function.__name__, text] for function, text in self.texts.items()]

    def build(self, texts: Sequence[str], names: dict[str, Any]) -> Any:
        """Make the functions again from other texts, to live among `names`."""
        made = {
            old: FunctionType(_compiled(text), names, old.__name__)
            for old, text in zip(self.texts, texts, strict=True)
        }
        for old, new in made.items():
            new.__defaults__ = copy.deepcopy(old.__defaults__)
            new.__kwdefaults__ = copy.deepcopy(old.__kwdefaults__)
        names |= {k: made[v] for k, v in self.variables.items() if _is_among(v, made)}
        return next(iter(made.values()))


def rerun(
    function: object, versions: Sequence[Sequence[str]], args: Sequence[Plain], most_lines: int
) -> list[Plain]:
    """Return for each version its result, whether it changed an argument, and the work it took."""
    program, results = Program(function), []
    stop = time.monotonic() + SLOWEST_BATCH
    # Given nan or inf, the routines behind `np.linalg` print complaints, and some never return.
    with _apart(), np.errstate(all="raise", under="ignore"):
        for texts in versions:
            given, guard = arguments(args), StrictGuard(most_lines)
            size = sum(len(text) for text in texts if text.strip() not in program.texts.values())
            try:
                edited = program.build(texts, copies(program.variables))
                with guard:
                    value = edited(*given)
                    value = plain(value.theta if isinstance(value, Run) else value)
            except KeyboardInterrupt:
                break
            except BaseException:
                value = FAILED
            # Code that we could not make again, such as a class, still lives in the notebook.
            if any(code.co_filename not in (FILE, "<string>") for code in guard.learners):
                break
            changed = [a.tolist() if isinstance(a, np.ndarray) else a for a in given] != args
            results.append([value, changed, guard.lines + guard.calls + size // 6])
            if time.monotonic() > stop:
                break
    return results


@contextmanager
def _apart() -> Iterator[None]:
    """Keep edited code's output, warnings, files and random numbers out of the notebook."""
    with contained(Beginning()), leaving_no_trace(), little_memory():
        yield


def copies(variables: Mapping[str, Any]) -> dict[str, Any]:
    """Return variables that can be changed with no harm to the notebook."""
    names: dict[str, Any] = {NUMPY: np, "__builtins__": BUILTINS}
    for name, value in variables.items():
        with suppress(Exception):  # what cannot be copied is left out
            names[name] = value if isinstance(value, ModuleType) else copy.deepcopy(value)
    return names


def typed(name: str, cells: Sequence[str]) -> Iterator[str]:
    """Yield the statements whose arithmetic may have given an answer, the latest first."""
    variables = {name}
    for cell in reversed(cells):
        if "check(" not in cell and not any(variable in cell for variable in variables):
            continue
        nodes = [node for node in _nodes(cell) if isinstance(node, ast.Assign | ast.Call)]
        for node in sorted(nodes, key=lambda node: -node.lineno):
            match node:
                case ast.Call(ast.Attribute(attr="check"), [*first, value]):
                    if any(getattr(arg, "value", name) != name for arg in first):
                        continue
                case ast.Assign([ast.Name(variable)], value) if variable in variables:
                    pass
                case _:
                    continue
            if isinstance(value, ast.Name):
                variables.add(value.id)
            elif isinstance(value, ast.BinOp | ast.UnaryOp | ast.Tuple | ast.List | ast.Call):
                yield _segment(cell, node)


def evaluate(statement: str, names: Mapping[str, Any]) -> Plain:
    """Return the value that such a statement, or an edited version of it, assigns or checks."""
    try:
        node: Any = parse(bounded(statement)).body[0]
        value = node.value if isinstance(node, ast.Assign) else node.value.args[-1]
        if "check(" in ast.unparse(value):  # One check cannot run inside another.
            return FAILED
        used = {
            n.id: names[n.id] for n in ast.walk(value) if isinstance(n, ast.Name) and n.id in names
        }
        with _apart(), StrictGuard(MANY_LINES):
            code = compile(ast.Expression(value), FILE, "eval")
            return plain(eval(code, copies(used)))
    except (Exception, Stopped):
        return FAILED


def _is_among(value: object, functions: Mapping[FunctionType, object]) -> bool:
    return inspect.isfunction(value) and value in functions


def _segment(cell: str, node: ast.AST) -> str:
    return ast.get_source_segment(cell, node) or ""


@lru_cache(maxsize=16)
def _nodes(cell: str) -> list[ast.AST]:
    try:
        return list(ast.walk(parse(cell)))
    except SyntaxError:
        return []


def _source(code: CodeType) -> str:
    """Return the text of a function of the learner's, or "" if it is not to be had."""
    lines = linecache.getlines(code.co_filename) if is_learners(code.co_filename) else []
    for node in _nodes(cell := "".join(lines)):
        match node:
            case ast.FunctionDef(code.co_name) | ast.Assign(value=ast.Lambda()):
                if node.lineno == code.co_firstlineno:
                    return textwrap.dedent(
                        "".join(lines[node.lineno - 1 : node.end_lineno])
                    ).strip()
            case ast.Lambda() if node.lineno == code.co_firstlineno and code.co_name == "<lambda>":
                return _segment(cell, node)
    return ""


@lru_cache(maxsize=256)
def _compiled(text: str) -> CodeType:
    constants = compile(bounded(text), FILE, "exec").co_consts
    return next(c for c in constants if isinstance(c, CodeType))
