"""What a piece of a notebook's code defines, reads and checks, seen without running it."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Check(NamedTuple):
    """A call of `lr.check`: the exercise, the variable that holds the answer, and the cost."""

    name: str
    variable: str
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


def check_calls(nodes: Iterable[ast.AST]) -> list[ast.Call]:
    """Return the calls of `lr.check`."""
    return [call for name, call in calls(nodes) if name in ("lr.check", "check")]


def checks(nodes: Iterable[ast.AST]) -> set[Check]:
    """Return what some code checks."""
    found = set()
    for call in check_calls(nodes):
        average = "average=False" not in ast.unparse(call)
        match call.args:
            case [ast.Name(variable)]:
                found.add(Check(variable, variable, average))
            case [ast.Constant(str(name)), ast.Name(variable)]:
                found.add(Check(name, variable, average))
            case _:
                raise ValueError(
                    'Write the check as `lr.check(function)` or `lr.check("name", variable)`.'
                )
    return found
