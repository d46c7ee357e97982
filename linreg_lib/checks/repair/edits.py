"""Every small edit to a learner's functions, likeliest first."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

from . import expressions, statements
from .source import Edit, Source

ADDS = 1.6
"""An edit that costs more than this adds something. The others mend what is written."""

HUGE = 1000
"""An edit that multiplies a larger whole number could ask for any amount of memory."""


def edits(source: Source, phrases: Sequence[str] = ()) -> list[Edit]:
    """Return the edits at one place, and those that mend the same slip at several.

    `phrases` are further pieces of code that an edit may put in, such as the length of the data.
    """
    found = [edit for node in source.tree.body for edit in _of_function(source, node, phrases)]
    numbers = [node.value for node in ast.walk(source.tree) if isinstance(node, ast.Constant)]
    if any(isinstance(number, int) and number > HUGE for number in numbers):
        found = [edit for edit in found if edit.cost < ADDS]
    return sorted(found + twins(found), key=lambda edit: edit.cost)


def twins(found: list[Edit]) -> list[Edit]:
    """Return each edit made at once wherever it can be and, among a few places, in each pair."""
    groups: defaultdict[object, list[Edit]] = defaultdict(list)
    for edit in sorted(found, key=lambda edit: edit.marks):
        if edit.rule:
            groups[edit.slip, edit.rule].append(edit)
    joined = []
    for group in groups.values():
        if len(group) > 1:
            joined.append(_together(group))
        if len(group) in (3, 4):
            joined += map(_together, combinations(group, 2))
    return [edit._replace(cost=edit.cost + 0.1) for edit in joined]


def _together(group: Sequence[Edit]) -> Edit:
    """Join some edits, leaving out any that clashes with those before it."""
    return reduce(lambda joined, edit: joined.plus(edit) or joined, group)


def _of_function(source: Source, function: ast.stmt, given: Sequence[str]) -> Iterator[Edit]:
    nodes = list(ast.walk(function))
    born: dict[str, int] = {}  # the line on which each variable is first given a value
    for node in nodes:
        if isinstance(node, ast.arg):
            born.setdefault(node.arg, 0)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
            born[node.id] = min(node.lineno, born.get(node.id, node.lineno))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    indices = [source[loop.target] for loop in loops if source[loop.iter].startswith("range(")]
    # An element that the function picks out in one place may be what was meant in another.
    elements = [node for node in nodes if isinstance(node, ast.Subscript)]
    phrases = born | dict.fromkeys(given, 0)
    for element in elements:
        if isinstance(element.value, ast.Name):
            names = [part.id for part in ast.walk(element) if isinstance(part, ast.Name)]
            phrases[source[element]] = max(born.get(name, 0) for name in names)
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
        # The same addition is made twice only to the items of one tuple or list. On separate
        # lines, two additions to right values can make up for a fault that comes after them.
        parent = source.parents[node]
        is_item = isinstance(parent, ast.Tuple | ast.List)
        for edit in expressions.additions(source, node, atoms):
            yield edit._replace(rule=(edit.rule, parent) if is_item else None)
        yield from statements.assignments(source, node, [atom for atom in atoms if atom in born])
        yield from statements.places(source, node)


def _is_aside(source: Source, node: ast.AST) -> bool:
    """Return whether a node is part of a message or of the `def` line."""
    return any(
        isinstance(outer, ast.JoinedStr | ast.arguments | ast.Raise | ast.Assert)
        or (isinstance(outer, ast.Call) and source[outer.func] == "print")
        for outer in (node, *source.ancestors(node))
    )
