"""What a piece of a notebook's code defines, reads and checks, seen without running it."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

_CHECK = re.compile(
    r"""(?<![\w.])(?<!def\ )(?:lr\.|linreg_lib\.)?check\(\s*
    (?:["'](?P<name>[^"'\n]*)["']\s*,?\s*)?
    (?:(?P<variable>[^\W\d]\w*)\s*(?=[,)]))?
    (?P<sum_cost>,\s*average\s*=\s*False)?""",
    re.VERBOSE,
)


class Check(NamedTuple):
    """A call of `lr.check`: the exercise, the variable that holds the answer, and the cost."""

    name: str
    variable: str  # empty if the check is given an expression
    average: bool = True


def statements(code: str) -> list[ast.stmt]:
    """Return the statements of a cell, or none if it is neither Python nor IPython."""
    with suppress(SyntaxError, ValueError):
        return ast.parse(dedent(code)).body
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    with suppress(SyntaxError, ValueError):
        return ast.parse(TransformerManager().transform_cell(code)).body  # type: ignore[no-untyped-call]
    return []


def defined(node: ast.AST) -> list[str]:
    """Return the notebook's variables that a statement sets, in order."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
    children = () if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
    return [name for child in children for name in defined(child)]


def read(node: ast.AST) -> set[str]:
    """Return the notebook's variables that a statement reads, or a function will read."""
    match node:
        case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
            return {name}.union(*map(read, ast.iter_child_nodes(node)))
        case ast.FunctionDef(args=args, body=body):
            own = {name for statement in body for name in defined(statement)}
            own |= {arg.arg for arg in ast.walk(args) if isinstance(arg, ast.arg)}
            return set().union(*map(read, body)) - own | read(args)
    return set().union(*map(read, ast.iter_child_nodes(node)))


def calls(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.Call]]:
    """Yield every call in some code, with the name of what is called, such as `np.sum`."""
    for top in nodes:
        for node in ast.walk(top):
            if isinstance(node, ast.Call):
                yield ast.unparse(node.func), node


def bare_call(statement: ast.stmt, name: str) -> ast.Call | None:
    """Return the call, if a statement is nothing but a call of the function with this name."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(called)) as call) if called == name:
            return call
    return None


def checks_in(source: str) -> list[Check]:
    """Return what some code checks. It is read as text, since a student's may not be Python."""
    checks = []
    for found in _CHECK.finditer(re.sub("#.*", "", source)):
        name, variable, sum_cost = found.groups(default="")
        if name or variable:
            checks.append(Check(name or variable, variable, average=not sum_cost))
    return checks


def shows_check(line: str) -> bool:
    """Return whether a line is a check by itself, and not a part of something else."""
    return bool(_CHECK.match(line.removeprefix("assert ")))


def is_check(statement: ast.stmt) -> bool:
    """Return whether a statement calls `lr.check`."""
    return bool(_CHECK.search(ast.unparse(statement)))
