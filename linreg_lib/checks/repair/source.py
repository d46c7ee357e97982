"""A learner's code as text, with the place of each part of it, and edits as changes to that text.

Editing the text, not the tree, lets Python read the result afresh, just as if it had been typed.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

Span = tuple[int, int]
Change = tuple[int, int, str]

OPERATOR = re.compile(r"(?:[\s)\\]|#.*)*(\*\*=?|//=?|[-+*/<>=!]=|[-+*/@^%&|<>=]|and|or)?")


def parse(text: str) -> ast.Module:
    """Parse a learner's code. Python has already shown them any warning about it."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


class Edit(NamedTuple):
    """`cost` is how unlikely the slip is. Edits with the same `rule` mend the same slip."""

    slip: str
    cost: float
    marks: tuple[Span, ...]  # the faulty parts
    changes: tuple[Change, ...]
    rule: object = None

    def plus(self, other: "Edit") -> "Edit | None":
        """Return both edits at once, unless they change the same text."""
        changes = sorted(self.changes + other.changes, key=lambda change: change[:2])
        if any(before[1] > after[0] for before, after in pairwise(changes)):
            return None
        return self._replace(marks=self.marks + other.marks, changes=tuple(changes))

    def apply(self, text: str) -> str:
        for start, end, new in reversed(self.changes):
            text = text[:start] + new + text[end:]
        return text


class Source:
    """Parsed code. `source[node]` is the text of a node."""

    def __init__(self, text: str) -> None:
        self.text, self.tree = text, parse(text)
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def __getitem__(self, node: ast.expr | ast.stmt) -> str:
        return self.at(self.span(node))

    def at(self, span: Span) -> str:
        start, end = span
        return self.text[start:end]

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> Span:
        def place(line: int | None, column: int | None) -> int:
            row = (line or 1) - 1
            return self.starts[row] + len(self.lines[row].encode()[:column].decode())

        return place(node.lineno, node.col_offset), place(node.end_lineno, node.end_col_offset)

    def operator(self, left: ast.expr) -> Span:
        """Return where the operator after an operand is. It is empty if it is not arithmetic."""
        match = OPERATOR.match(self.text, self.span(left)[1])
        assert match
        return match.span(1) if match[1] else (match.end(), match.end())

    def sides(self, node: ast.BinOp) -> tuple[Span, Span]:
        """Return the two operands, each with any brackets round it."""
        (start, end), (before, after) = self.span(node), self.operator(node.left)
        left, right = self.text[start:before].rstrip(), self.text[after:end].lstrip()
        return (start, start + len(left)), (end - len(right), end)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def row(self, place: int) -> int:
        return self.text.count("\n", 0, place)

    def rows(self, marks: Iterable[Span]) -> frozenset[int]:
        return frozenset(self.row(start) for start, _ in marks)

    def shown(self, mark: Span) -> tuple[str, Span]:
        """Return the line on which a mark starts, and the part of that line which it covers."""
        start, end = mark
        row = self.row(start)
        indented = self.lines[row]
        line = indented.strip()
        first = self.starts[row] + indented.index(line)
        return line, (max(start - first, 0), min(end - first, len(line)))


def replaced(slip: str, cost: float, span: Span, new: str, rule: object = None) -> Edit:
    return Edit(slip, cost, (span,), ((*span, new),), rule or new)


def wrapped(slip: str, cost: float, span: Span, pattern: str) -> Edit:
    """Put a piece of code in the place of the {} in a pattern."""
    (start, end), (before, _, after) = span, pattern.partition("{}")
    return Edit(slip, cost, (span,), ((start, start, before), (end, end, after)), pattern)


def trimmed(slip: str, cost: float, whole: Span, kept: Span, rule: object) -> Edit:
    """Take away all of a piece of code but one part, which is put in brackets."""
    (start, end), (kept_start, kept_end) = whole, kept
    before, after = (start, kept_start), (kept_end, end)
    mark = before if kept_start - start >= end - kept_end else after  # the longer cut
    return Edit(slip, cost, (mark,), ((*before, "("), (*after, ")")), rule)
