"""What a text file and a sheet have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ..inputs import Array


class Row(NamedTuple):
    """A row's first line (counting from 1), its cells with no spaces around them, its last line."""

    line: int
    cells: list[str]
    last: int


class Plain(NamedTuple):
    """A run of regular rows: the x and the y of each, and the texts in the first column."""

    x: Array
    y: Array
    labels: Sequence[str]


class Table(Protocol):
    """Rows of cells, to be read one at a time or, where they are regular, many at once."""

    separator: str
    """What parts the cells, or "" in a sheet."""

    def __len__(self) -> int:
        """Return the number of lines."""

    def rows(self, after: int) -> Iterator[Row]:
        """Yield the rows below line `after`, empty ones too."""

    def plain(self, lines: slice, x: int, y: int, width: int, mark: str | None) -> Plain | None:
        """Read `lines` at once, if each has `width` cells and bare numbers in columns x and y.

        Numbers in text must use the decimal `mark`, or be whole while that is not yet known.
        """
