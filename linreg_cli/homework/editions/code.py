"""What a piece of a notebook's code defines, reads and checks, seen without running it."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import dedent

from linreg_lib.checks.mentions import CHECK

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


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


def shows_check(line: str) -> bool:
    """Return whether a line is a check by itself, and not a part of something else."""
    return bool(CHECK.match(line.removeprefix("assert ")))


def is_check(statement: ast.stmt) -> bool:
    """Return whether a statement calls `lr.check`."""
    return bool(CHECK.search(ast.unparse(statement)))
