"""The small edits to whole statements: how one assigns, where it stands, whether it belongs."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from .rerun import NUMPY
from .source import Edit, Source, replaced, wrapped

ASSIGNMENTS = {"=": "+= -=", "+=": "= -= *=", "-=": "= +=", "*=": "/= +=", "/=": "*=", "//=": "/="}


def assignments(source: Source, node: ast.AST, variables: list[str]) -> Iterator[Edit]:
    match node:
        case ast.Assign([target], value) | ast.AugAssign(target, _, value):
            start, end = span = source.operator(target)
            name, old, right = source[target], source.at(span), source.span(value)
            for new in ASSIGNMENTS.get(old, "").split():
                cost = 1.5 if (old, new) == ("-=", "+=") else 1
                yield replaced("assignment", cost, span, new, (old, new))
            if (sign := source.text[end]) in "+-":  # `=-` was typed for `-=`
                yield replaced("assignment", 1, (start, end + 1), f"{sign}=")
            if old != "=":
                whole = wrapped("in_place", 1, right, f"{name} {old[:-1]} ({{}})")
                yield whole._replace(
                    marks=(span,), changes=((*span, "="), *whole.changes), rule=old
                )
            elif isinstance(value, ast.Name | ast.Call | ast.Subscript):
                cost = 0.6 if isinstance(value, ast.Name) else 1.5
                yield wrapped("copy", cost, right, f"{NUMPY}.array({{}}, float)")
                yield wrapped("integers", 0.8, right, "({}).astype(float, copy=False)")
            for other in variables if isinstance(target, ast.Name) else ():
                if other != name:
                    yield replaced("name", 1.5, source.span(target), other, (name, other))
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            span = source.span(node)
            yield wrapped("unused", 1, span, "return {}")
            for other in variables:
                yield wrapped("unused", 1.2, span, f"{other} = {{}}")


def places(source: Source, node: ast.AST) -> Iterator[Edit]:
    """Move a statement into or out of a block, or past its neighbour, or take it away."""
    for block in (getattr(node, field, None) for field in ("body", "orelse")):
        if not isinstance(block, list):
            continue
        for statement in block if len(block) > 1 else ():
            yield replaced("statement", 1.3, source.span(statement), "pass")
        for first, second in pairwise(block):
            yield _moved(source, "place", [second], first.lineno, first)._replace(cost=1.2)
            if isinstance(first, ast.Assign | ast.AugAssign) and type(second) is type(first):
                yield _at_once(source, first, second)
        for i, loop in enumerate(block):
            if isinstance(loop, ast.For | ast.While | ast.If):
                body, after = loop.body, (loop.end_lineno or 0) + 1
                top = body[0]
                for n in (1, 2, 3):
                    if n < len(body):
                        yield _moved(source, "indentation", body[-n:], after, loop)
                        yield _moved(source, "place", body[:n], loop.lineno, loop)
                    if n < len(block) - i:
                        yield _moved(source, "indentation", block[i + 1 :][:n], after, top)
                    for j in range(i - n + 1):
                        yield _moved(source, "place", block[j : j + n], top.lineno, top)


def _moved(source: Source, slip: str, group: list[ast.stmt], to: int, like: ast.stmt) -> Edit:
    """Put some statements above the line numbered `to`, indented like another statement."""
    first, last = group[0].lineno - 1, group[-1].end_lineno or 0
    indent = source.lines[like.lineno - 1][: like.col_offset]
    text = "".join(f"{indent}{line[group[0].col_offset :]}\n" for line in source.lines[first:last])
    there = source.starts[to - 1]
    changes = sorted([(source.starts[first], source.starts[last], ""), (there, there, text)])
    return Edit(slip, 0.9 + len(group) / 10, tuple(map(source.span, group)), tuple(changes))


def _at_once(
    source: Source, first: ast.Assign | ast.AugAssign, second: ast.Assign | ast.AugAssign
) -> Edit:
    """Work out the values of two assignments before either is made."""
    values = f"_a_, _b_ = ({source[first.value]}), ({source[second.value]}); "
    (start, _), late = source.span(first), source.span(second.value)
    changes = (start, start, values), (*source.span(first.value), "_a_"), (*late, "_b_")
    return Edit("too_soon", 1, (late,), changes)
