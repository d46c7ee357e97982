"""What a text file and a sheet have in common."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from ...support.inputs import Array

_RULE = re.compile(r"[-=+:|_ ]{3,}|```\w*|")
_COMMENT = re.compile(r"#(?!N/A|\S+[!?]$)|//")


def is_comment(text: str) -> bool:
    """Whether a row that starts so is a comment."""
    return bool(_COMMENT.match(text))


class Row(NamedTuple):
    """A row's first line (counting from 1), its cells with no spaces around them, its last line."""

    line: int
    cells: list[str]
    last: int

    def cell(self, index: int) -> str:
        """Return a cell, which is empty if the row stops short of it."""
        return self.cells[index] if index < len(self.cells) else ""

    def is_blank(self) -> bool:
        """Whether the row is empty, or only a ruled line or a code fence."""
        return all(map(_RULE.fullmatch, self.cells))


class Shape(NamedTuple):
    """What a regular row looks like."""

    x: int
    y: int
    width: int
    labelled: bool
    """Whether the first column holds words."""


class Run(NamedTuple):
    """Rows read at once: x and y, with NaN where a row needs a closer look, and any labels."""

    x: Array
    y: Array
    labels: list[str]


class Table(Protocol):
    """Rows of cells, to be read one at a time or, where they are regular, many at once."""

    separator: str
    """What parts the cells, or "" in a sheet."""

    def __len__(self) -> int:
        """Return the number of lines."""

    def rows(self, after: int) -> Iterator[Row]:
        """Yield the rows below line `after`, empty ones too."""

    def run(self, lines: slice, shape: Shape, mark: str | None) -> Run | None:
        """Read the bare numbers on `lines` at once, or return None if the rows differ in shape.

        Numbers in text must use the decimal `mark`, or be whole while that is not yet known.
        """
