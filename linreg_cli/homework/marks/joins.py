"""The small file in which the teacher says which rows are one student's.

Each line lists rows, by name or by key. A name that ends in a slash stands for every row from that
folder. Anything else on the line is an id in the gradebook, which is to get that student's mark.
"""

from pathlib import Path

from ..storage import read_sheet
from .row import Row

NAME = "same_student.csv"


def read_joins(out: Path) -> list[list[str]]:
    """Return the lines of the file, if the teacher has made one."""
    lines = read_sheet(out / NAME)[0] if (out / NAME).exists() else []
    return [[cell.strip() for cell in line if cell.strip()] for line in lines]


def join(rows: list[Row], lines: list[list[str]]) -> list[list[Row]]:
    """Return the rows of each student, with the one that the teacher listed first in front."""
    together = {row.key: {row.key: row} for row in rows}
    for line in lines:
        named = {cell: _rows_called(cell, rows) for cell in line}
        own: dict[str, Row] = {}
        for row in (row for found in named.values() for row in found):
            own |= together[row.key]
            row.gradebook_ids += [cell for cell in line if not named[cell]]
        together |= dict.fromkeys(own, own)
    return [list(own.values()) for key, own in together.items() if key == next(iter(own))]


def unused(lines: list[list[str]], rows: list[Row], in_gradebook: set[str]) -> list[str]:
    """Return what the teacher listed that is neither a row nor an id to which a row was given."""
    parts = [part for row in rows for part in row.parts]
    given = in_gradebook & {given for row in rows for given in row.gradebook_ids}
    cells = [cell for line in lines for cell in line if cell not in given]
    return [cell for cell in cells if not _rows_called(cell, parts)]


def _rows_called(cell: str, rows: list[Row]) -> list[Row]:
    if cell.endswith("/"):
        return [row for row in rows if f"{row.name}/".startswith(cell)]
    return [row for row in rows if cell in (row.name, row.key)]
