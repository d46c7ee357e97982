"""The sheets of a workbook as tables."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...support.inputs import Array
from .cells import Exact, TableRow

MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 30_000_000

_NUMERIC = {int, float}


class Sheet:
    """The rows of one sheet, read as `TextTable` reads its lines."""

    separator = ""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def text(self, line: int) -> str:
        return " ".join(map(str, self._rows[line - 1]))

    def rows(self, after: int) -> Iterator[TableRow]:
        for index in range(after, len(self)):
            yield TableRow(index + 1, index + 1, [_as_text(value) for value in self._rows[index]])

    def run(self, lines: slice, columns: list[int], width: int, marks: object) -> Array:
        block = self._rows[lines]
        cells = [[r[i] if type(r[i]) in _NUMERIC else np.nan for r in block] for i in columns]
        comments = [type(row[0]) is str and row[0][:1] in ("#", "/") for row in block]
        return np.where(comments, np.nan, np.array(cells, float))


def read_sheets(data: bytes, wanted: str | None) -> dict[str, Sheet]:
    """Return the sheet that is `wanted` or, if none is named, every visible one."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if (size := sum(part.file_size for part in parts)) > MOST_UNPACKED_BYTES:
            raise ValueError(
                f"This unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MOST_UNPACKED_BYTES / 1e6:.0f} MB. Copy your two columns to a new file."
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {name: _read_sheet(book, name) for name in _choose(book, wanted)}
    except (CalamineError, zipfile.BadZipFile, NotImplementedError) as error:
        raise ValueError(
            f"This cannot be read as a workbook ({error}). It may be damaged, locked with a "
            "password, or another kind of file, such as a zip to unpack first. Open the data in "
            "a spreadsheet and save it as .xlsx or CSV."
        ) from None


def _choose(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    for sheet in sheets:
        if sheet.name.strip().casefold() == str(wanted).strip().casefold():
            return [sheet.name]
    names = ", ".join(repr(sheet.name) for sheet in sheets)
    raise ValueError(f"There is no sheet called {wanted!r}. Choose from {names}.")


def _read_sheet(book: CalamineWorkbook, name: str) -> Sheet:
    # Some releases warn that merged cells will have to be asked for, which older ones cannot do.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        sheet = book.get_sheet_by_name(name)
    rows, columns = (last + 1 for last in sheet.end or (0, 0))
    if rows * columns > MOST_CELLS:
        raise ValueError(
            f"Sheet {name!r} reaches row {rows:,} and column {columns:,}, and the limit is "
            f"{MOST_CELLS:,} cells. Copy your two columns to a new file."
        )
    cells = sheet.to_python(skip_empty_area=False)
    # A number in merged cells is stored in the top one only, and stands for each of their rows.
    with suppress(CalamineError):  # the merged cells of an .ods file cannot be read
        for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
            for above, row in pairwise(cells[top : bottom + 1]):
                if column < len(row) and type(above[column]) in _NUMERIC and any(row):
                    row[column] = above[column]
    return Sheet(cells)


def _as_text(value: object) -> str:
    if type(value) in _NUMERIC:
        return Exact(repr(value).removesuffix(".0"))
    return str(value).strip()
