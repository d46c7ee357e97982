"""Every small edit to a learner's functions, likeliest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from . import expressions, statements
from .source import Edit, Source

COUNT = re.compile(r"len\(\w+\)|\w+\.(size|shape\[0\])")
HUGE = 1000
"""An edit that multiplies a larger whole number could ask for any amount of memory."""


def edits(source: Source) -> list[Edit]:
    """Return the edits at one place, and those that mend the same slip at several."""
    found = [edit for function in source.tree.body for edit in _of_function(source, function)]
    numbers = [node.value for node in ast.walk(source.tree) if isinstance(node, ast.Constant)]
    if any(isinstance(number, int) and number > HUGE for number in numbers):
        found = [edit for edit in found if edit.cost < 1.6]
    return sorted(found + twins(found), key=lambda edit: edit.cost)


def twins(found: list[Edit]) -> list[Edit]:
    """Return each edit made at once wherever it can be, and in each likely pair of places."""
    groups: defaultdict[object, list[Edit]] = defaultdict(list)
    for edit in sorted(found, key=lambda edit: edit.marks):
        if edit.rule:
            groups[edit.slip, edit.rule].append(edit)
    joined = []
    for group in groups.values():
        pairs = pairwise(group) if 2 < len(group) < 6 else ()
        alternate = (group[::2], group[1::2]) if len(group) == 4 else ()
        for some in (group, *pairs, *alternate) if len(group) > 1 else ():
            joined.append(reduce(lambda a, b: a.plus(b) or a, some))
    return [edit._replace(cost=edit.cost + 0.1) for edit in joined]


def _of_function(source: Source, function: ast.stmt) -> Iterator[Edit]:
    nodes = list(ast.walk(function))
    born: dict[str, int] = {}  # the line on which each variable is first given a value
    for node in nodes:
        if isinstance(node, ast.arg):
            born.setdefault(node.arg, 0)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
            born[node.id] = min(node.lineno, born.get(node.id, node.lineno))
    loops = [n.target for n in nodes if isinstance(n, ast.For | ast.comprehension)]
    indices = [n.id for loop in loops for n in ast.walk(loop) if isinstance(n, ast.Name)]
    indices = [name for name in indices if name[0] in "ijk"]
    # Whatever else the function already says, such as `theta[0]`, may be what was meant.
    phrases = dict(born) | {
        source[node]: max(born.get(n.id, 0) for n in ast.walk(node) if isinstance(n, ast.Name))
        for node in nodes
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name)
    }
    phrases |= {
        f"{name}[{i}]": 0 for name in born if "theta" in name and not born[name] for i in "01"
    }
    phrases |= {
        f"{name}[{i}]": born.get(i, 0) for name in born.keys() & {"x", "y"} for i in indices
    }
    phrases |= {"len(x)": 0} if "x" in born and "len(" not in source[function] else {}
    for node in nodes:
        if _is_aside(source, node):
            continue
        line = getattr(node, "lineno", 0)
        atoms = [phrase for phrase, first in sorted(phrases.items()) if first <= line]
        yield from expressions.operators(source, node)
        yield from expressions.brackets(source, node)
        yield from expressions.calls(source, node)
        yield from expressions.orders(source, node)
        yield from expressions.numbers(source, node, atoms)
        yield from expressions.names(source, node, atoms, indices)
        # The same thing is left out twice only from the like parts of a result.
        whole = isinstance(source.parents[node], ast.stmt | ast.Tuple | ast.List)
        for edit in expressions.additions(source, node, atoms):
            rule = whole and (edit.rule, type(source.parents[node]), type(node))
            doubtful = _is_settled(source, node, edit.slip, bool(born.get(getattr(node, "id", ""))))
            yield edit._replace(rule=rule, cost=edit.cost + 0.3 * doubtful)
        yield from statements.assignments(source, node, [atom for atom in atoms if atom in born])
        yield from statements.places(source, node)


def _is_settled(source: Source, node: ast.AST, slip: str, is_variable: bool) -> bool:
    """A variable is mended where it is made, an argument in its function, and m not at all."""
    match source.parents[node]:
        case ast.Assign(_, value) if COUNT.fullmatch(source[value]):
            return True
        case ast.Call(ast.Name()) if isinstance(node, ast.Name) and slip != "missing_call":
            return True
        case ast.Return() if slip == "missing_term":
            return False
    return is_variable


def _is_aside(source: Source, node: ast.AST) -> bool:
    """Return whether a node is part of a message or of the `def` line."""
    return any(
        isinstance(outer, ast.JoinedStr | ast.arguments | ast.Raise | ast.Assert)
        or (isinstance(outer, ast.Call) and source[outer.func] == "print")
        for outer in (node, *source.ancestors(node))
    )
