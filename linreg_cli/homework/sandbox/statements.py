"""Split a cell into statements that can fail one at a time. This runs inside the sandbox."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_WRAPPER = re.compile(r"\A(?:\s*(?:#.*|%%(?:time|timeit|capture|prun)\b.*)\n)+")
_NEW_STATEMENT = re.compile(r"^(?![\s#]|(?:else|elif|except|finally)\b)", re.MULTILINE)
_LONGEST_STATEMENT = 60
"""In a broken cell, a statement may have this many lines that are not indented."""

# These act on the student's computer or session, define nothing, and can take minutes.
_HOUSEKEEPING = re.compile(
    r"get_ipython\(\)\.(?:system\(|run_line_magic\(['\"]"
    r"(?:timeit|pip|conda|mamba|uv|matplotlib|reset|debug|pdb|pinfo2?)['\"])"
)


class Statement(NamedTuple):
    """Code to run, and the name it leaves blank if it is an unfilled gap."""

    code: str
    blank: str = ""


def split(source: str, to_python: Callable[[str], str]) -> list[Statement]:
    """Return the cell's statements. What will not parse is kept as it is, to fail by itself."""
    source = _WRAPPER.sub("", re.sub("\r\n?", "\n", source))
    whole = _parse(source, to_python)
    return list(_salvage(source, to_python)) if whole is None else whole


def _salvage(source: str, to_python: Callable[[str], str]) -> Iterator[Statement]:
    pieces = [piece for piece in _NEW_STATEMENT.split(source) if piece.strip()]
    while pieces:
        for length in range(1, min(len(pieces), _LONGEST_STATEMENT) + 1):
            found = _parse("".join(pieces[:length]), to_python)
            if found is not None:
                yield from found
                del pieces[:length]
                break
        else:
            yield Statement(pieces.pop(0))


def _parse(source: str, to_python: Callable[[str], str]) -> list[Statement] | None:
    for translate in (str, to_python):
        try:
            python = translate(source)
            body = ast.parse(python).body
            found = list(map(Statement, _texts(body, python), map(_left_blank, body)))
        except Exception:  # IPython's tokeniser raises more than SyntaxError
            continue
        return [statement for statement in found if not _HOUSEKEEPING.match(statement.code)]
    return None


def _texts(body: list[ast.stmt], python: str) -> Iterator[str]:
    """Yield each statement as it was typed, since its lines may be shown to the student."""
    lines = python.split("\n")
    starts = {node.lineno for node in body if node.col_offset}  # after a semicolon
    for node in body:
        match node:
            case ast.Assert(
                ast.Attribute(ast.Call(ast.Attribute(attr="check")) as check, "passed")
            ):
                yield ast.unparse(check)  # whether it fails makes no difference here
            case _ if starts & {node.lineno, node.end_lineno} or vars(node).get("decorator_list"):
                yield ast.unparse(node)
            case _:
                yield "\n".join(lines[node.lineno - 1 : node.end_lineno])


def _left_blank(node: ast.stmt) -> str:
    match node:
        case ast.Assign([ast.Name(name)], ast.Constant(value)) if value in (..., "..."):
            return name
        case ast.FunctionDef(name, body=body) if all(map(_does_nothing, body)):
            return name
    return ""


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return ast.unparse(node).startswith("raise NotImplementedError")
