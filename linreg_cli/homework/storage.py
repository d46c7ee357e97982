"""Write files so that an interruption leaves the old one whole, and text stays text."""

import csv
import io
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

from linreg_lib.datasets.tables.cells import number
from linreg_lib.datasets.tables.dialect import read_rows


def write(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace the file at `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            pieces = [content] if isinstance(content, bytes) else content
            for piece in pieces:
                file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        draft.replace(path)
    except PermissionError:
        raise OSError(f"Cannot write {path}. If it is open, close it and run this again.") from None
    finally:
        draft.unlink(missing_ok=True)


def read_sheet(path: Path) -> tuple[list[list[str]], str]:
    """Return the rows of a CSV file, none shorter than the first, and its separator."""
    content = path.read_bytes()
    try:
        rows, separator = read_rows(content)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows], separator


def write_sheet(
    path: Path, rows: Iterable[Sequence[str]], separator: str = ",", *, bom: bool | None = None
) -> None:
    """Write a CSV file, by default with a byte-order mark only if Excel needs one to read it."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    content = text.getvalue()
    write(path, ["\ufeff" * (not content.isascii() if bom is None else bom), content])


def as_text(text: str) -> str:
    """Return `text` so that no spreadsheet takes it, or a part after a separator, for a formula."""
    for start in "=+-@":
        text = text.replace(f";{start}", f"; {start}")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def read_mark(cell: str) -> float | None:
    """Return the number in a cell, written with a decimal point or a decimal comma."""
    found = number(cell.strip())
    if found is None or found.unit:
        return None
    return found.comma if "," in cell and "." not in cell else found.point


def show_mark(mark: float | None) -> str:
    """Return a mark with at most two decimals. No mark is blank, never 0."""
    return "" if mark is None else f"{round(mark, 2):g}"
