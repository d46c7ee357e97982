"""A row of cells, in a text file or on a sheet."""

import re
from typing import NamedTuple

from .cells import count_numbers, quote

_COMMENT = re.compile(r"#(?!N/A|\S+[!?]$)|//")
_RULE = re.compile(r"[-=+:|_ ]{3,}|```\w*|")


class Row(NamedTuple):
    """A row's first and last lines (counting from 1), and its cells with no spaces around them."""

    line: int
    last: int
    cells: list[str]
    text: str = ""  # the first line as it stands in a text file

    def cell(self, index: int) -> str:
        """Return a cell, which is empty if the row stops short of it."""
        return self.cells[index] if index < len(self.cells) else ""

    def is_blank(self) -> bool:
        """Whether the row is empty, or only a ruled line or a code fence."""
        return all(map(_RULE.fullmatch, self.cells))

    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.cell(0)))

    def is_numbers(self) -> bool:
        return count_numbers(self.cells) > 1

    def __str__(self) -> str:
        return f"line {self.line}, {quote(' | '.join(self.cells))}"
