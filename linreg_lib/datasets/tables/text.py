"""A text file as a table."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from ...support.inputs import Array
from .cells import SWAP_MARKS, TableRow, count_numbers
from .dialect import GAP, SPACE, find_separator, split
from .request import RefusalError

_SEP_LINE = re.compile(r'(?i)"?sep=(.)"?[,;\t]*')


class TextTable:
    """The rows of a CSV, TSV or space-aligned file, to be read one at a time or many at once."""

    def __init__(self, lines: list[str], span: slice) -> None:
        """Choose the separator that suits the lines in this span, unless the file declares one."""
        if declared := _SEP_LINE.fullmatch(lines[0]):
            lines = ["", *lines[1:]]
        part = range(len(lines))[span]
        sample = [lines[i][:2000] for i in (*part[:15], *part[15 :: len(part) // 15 + 1])]
        self._lines, self.separator = lines, declared[1] if declared else find_separator(sample)

    def __len__(self) -> int:
        return len(self._lines)

    def text(self, line: int) -> str:
        return self._lines[line - 1]

    def rows(self, after: int) -> Iterator[TableRow]:
        """Yield the rows below line `after`, empty ones too."""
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
                yield TableRow(line + 1, last, [cell.strip() for cell in cells], self._lines[line])
                line = last
        except csv.Error:
            raise RefusalError(
                f"Line {line + 1} has a cell that runs on and on, most likely because a quotation "
                'mark (") opens there and does not close. Remove the mark.',
            ) from None

    def run(self, lines: slice, columns: list[int], width: int, marks: list[str]) -> Array | None:
        """Read two columns at once, with NaN where a row needs a closer look, or None if all do."""
        block = self._lines[lines]
        clash = "," in marks and ("." in marks or self.separator == ",")
        if clash or self.separator == GAP or not block[0].strip() or block[-1].count('"') % 2:
            return None
        if self.separator == SPACE:  # or NumPy may count spaces at the end as one more cell
            block = list(map(str.rstrip, block))
        text = "\n".join(block)
        if "," in marks:
            block = (text := text.translate(SWAP_MARKS)).split("\n")
        kinds = [("", "f8" if i in columns else "U1") for i in range(width)]
        delimiter = None if self.separator == SPACE else self.separator
        parse = partial(np.loadtxt, block, kinds, None, delimiter, quotechar='"', ndmin=1)
        read = np.array([])
        for converters in (None, dict.fromkeys(columns, _bare)):
            with suppress(ValueError):
                read = read if len(read) else parse(converters)
        if len(read) != len(block):  # an empty line, or a cell that takes several
            return None
        values = np.array([read[f"f{i}"] for i in columns])
        for column, mark in zip(values, marks, strict=True):
            if not mark:  # only whole numbers are the same with either mark
                doubtful = ".000" in text and np.array([".000" in line for line in block])
                column[(column != np.rint(column)) | doubtful] = np.nan
        if "#" in text or "//" in text:
            values[:, [line.lstrip(' \t"')[:1] in "#/" for line in block]] = np.nan
        return values

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether a quoted cell holds what look like rows of data, as ditto marks bring about."""
        inside = (line for cell in cells for line in cell.split("\n")[1:])
        return any(count_numbers(next(split([line], self.separator))) > 1 for line in inside)


def _bare(cell: str) -> float:
    try:
        return np.nan if "_" in cell else float(cell)
    except ValueError:
        return np.nan
