"""A text file as a table."""

import csv
from collections.abc import Iterator

import numpy as np

from .cells import SWAP_MARKS, count_numbers
from .dialect import GAP, SPACE, read_lines, split
from .table import Plain, Row


class Text:
    """The `Table` in a CSV, TSV or space-aligned file."""

    def __init__(self, data: bytes) -> None:
        self._lines, self.separator = read_lines(data, spaces=True)

    def __len__(self) -> int:
        return len(self._lines)

    def rows(self, after: int) -> Iterator[Row]:
        last = line = after

        def lines() -> Iterator[str]:
            nonlocal last
            for index in range(after, len(self)):
                last = index + 1
                yield self._lines[index] + "\n"

        try:
            for cells in split(lines(), self.separator):
                if last > line + 1 and self._swallows_rows(cells):
                    raise csv.Error
                yield Row(line + 1, [cell.strip() for cell in cells], last)
                line = last
        except csv.Error:
            raise ValueError(
                f"Line {line + 1} has a cell that runs on and on, most likely because a quotation "
                'mark (") opens there and does not close. Remove the mark.'
            ) from None

    def plain(self, lines: slice, x: int, y: int, width: int, mark: str | None) -> Plain | None:
        block = self._lines[lines]
        if self.separator in (GAP, mark) or not block[0].strip() or block[-1].count('"') % 2:
            return None
        if mark == ",":
            block = "\n".join(block).translate(SWAP_MARKS).split("\n")
        kinds = ["O", *["U1"] * (width - 1)]
        kinds[x] = kinds[y] = "f8" if mark else "i8"
        delimiter = None if self.separator == SPACE else self.separator
        try:
            read = np.loadtxt(
                block,
                dtype=[("", kind) for kind in kinds],
                delimiter=delimiter,
                quotechar='"',
                comments=None,
                ndmin=1,
            )
        except ValueError:
            return None
        if len(read) != len(block):  # an empty line, or a cell that takes several
            return None
        return Plain(read[f"f{x}"], read[f"f{y}"], read["f0"].tolist() if x and y else [])

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether a quoted cell holds what look like rows of data, as ditto marks bring about."""
        inside = (line for cell in cells for line in cell.split("\n")[1:])
        return any(count_numbers(next(split([line], self.separator))) > 1 for line in inside)
