"""From a file to its examples."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..dataset import Dataset
from .body import Body
from .columns import Choice, called, choose
from .layout import Layout, find_layout
from .table import Table

MOST_BYTES = 200_000_000
MOST_LINES = 5_000_000

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and .xls


def read_file(
    path: Path,
    x: Choice,
    y: Choice,
    sheet: str | None,
    decimal: str | None,
    missing: Sequence[float] | None,
    encoding: str | None,
) -> Dataset:
    """Return the examples in a file. Its contents decide how it is read, not its name."""
    names = [choice for choice in (x, y) if isinstance(choice, str)]
    tables = _open(path, sheet, encoding)
    title = _only_sheet(tables, names) if len(tables) > 1 else next(iter(tables))
    source = f"{path.name}, sheet {title!r}" if title else path.name
    layout = find_layout(tables[title], names)
    body = Body(tables[title], layout, choose(layout.columns, x, y), decimal)
    xs, ys, left_out = body.read(missing)
    return Dataset(xs, ys, body.label(0), body.label(1), source, left_out)


def _open(path: Path, sheet: str | None, encoding: str | None) -> Mapping[str, Table]:
    size = path.stat().st_size
    if size > MOST_BYTES:
        raise ValueError(
            f"It is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Copy your "
            "two columns, or a sample of the rows, to a new file."
        )
    data = path.read_bytes()
    if data.startswith(_WORKBOOK):
        from .workbook import Sheet, read_sheets

        return read_sheets(data, sheet) or {"": Sheet([])}
    if sheet is not None:
        raise ValueError("This is not a workbook, so it has no sheets. Remove sheet=.")
    if size > MOST_LINES and max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise ValueError(
            f"It has more than {MOST_LINES:,} lines, which is the limit. Copy a sample of the "
            "rows to a new file."
        )
    if encoding is not None:
        try:
            data = data.decode(encoding).encode()
        except (LookupError, UnicodeError):
            raise ValueError(
                f"It cannot be read with encoding={encoding!r}. Try another, or save it from a "
                "spreadsheet as CSV UTF-8."
            ) from None
    from .text import Text

    return {"": Text(data)}


def _only_sheet(sheets: Mapping[str, Table], names: list[str]) -> str:
    """Return the one sheet that has a table of numbers, with these column names if any has."""
    layouts: dict[str, Layout] = {}
    for title, table in sheets.items():
        with suppress(ValueError):
            layouts[title] = find_layout(table, names)
    fitting = [
        title
        for title, layout in layouts.items()
        if sum(column.numeric for column in layout.columns) > 1
        and all(called(name, layout.columns) for name in names)
    ]
    titles = fitting or list(layouts) or list(sheets)[:1]
    if len(titles) > 1:
        raise ValueError(
            f"The sheets {', '.join(map(repr, titles))} each hold numbers. Say which to use: add "
            f"sheet={titles[0]!r} to lr.load."
        )
    return titles[0]
