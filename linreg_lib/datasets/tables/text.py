"""A text file as a table."""

import csv
from collections.abc import Iterator
from typing import Any

import numpy as np

from .cells import SWAP_MARKS, count_numbers
from .dialect import GAP, SPACE, read_lines, split
from .table import Row, Run, Shape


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

    def run(self, lines: slice, shape: Shape, mark: str | None) -> Run | None:
        block = self._lines[lines]
        if self.separator in (GAP, mark) or not block[0].strip() or block[-1].count('"') % 2:
            return None
        if self.separator == SPACE:  # or NumPy may count spaces at the end as one more cell
            block = list(map(str.rstrip, block))
        if mark == ",":
            block = "\n".join(block).translate(SWAP_MARKS).split("\n")
        kinds = ["O" if shape.labelled else "f8", *["U1"] * (shape.width - 1)]
        kinds[shape.x] = kinds[shape.y] = "f8" if mark else "i8"
        tolerant = {i: _bare if mark else _whole for i, kind in enumerate(kinds) if "8" in kind}
        read = self._parse(block, kinds)
        if read is None:
            read = self._parse(block, [kind.replace("i", "f") for kind in kinds], tolerant)
        if read is None or len(read) != len(block):  # an empty line, or a cell that takes several
            return None
        x, y, first = (read[f"f{index}"] for index in (shape.x, shape.y, 0))
        if shape.labelled:
            return Run(x, y, first.tolist())
        return Run(np.where(np.isnan(first), np.nan, x), y, [])

    def _parse(self, block: list[str], kinds: list[str], converters: Any = None) -> Any:
        try:
            return np.loadtxt(
                block,
                dtype=[("", kind) for kind in kinds],
                converters=converters,
                delimiter=None if self.separator == SPACE else self.separator,
                quotechar='"',
                comments=None,
                ndmin=1,
            )
        except ValueError:
            return None

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether a quoted cell holds what look like rows of data, as ditto marks bring about."""
        inside = (line for cell in cells for line in cell.split("\n")[1:])
        return any(count_numbers(next(split([line], self.separator))) > 1 for line in inside)


def _bare(cell: str) -> float:
    try:
        return np.nan if "_" in cell else float(cell)
    except ValueError:
        return np.nan


def _whole(cell: str) -> float:
    return np.nan if "." in cell else _bare(cell)
