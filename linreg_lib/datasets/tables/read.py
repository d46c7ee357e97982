"""From a file to its examples, or to a refusal with calls that are known to work."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from ..dataset import Dataset
from .body import Body
from .cells import TableRow
from .columns import choose
from .dialect import read_lines
from .header import has_names
from .layout import Table, find_layout, top_rows
from .request import RefusalError, Request
from .text import TextTable

MOST_BYTES = 200_000_000
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and .xls


def read_file(path: Path, typed: str, request: Request) -> Dataset:
    """Return the examples in a file. Its contents decide how it is read, not its name."""
    if (size := path.stat().st_size) > MOST_BYTES:
        raise ValueError(
            f"It is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Copy your "
            "two columns, or a sample of the rows, to a new file."
        )
    if (data := path.read_bytes()).startswith(_WORKBOOK):
        from .workbook import Sheet, read_sheets

        read = partial(_read_sheet, path.name, read_sheets(data, request.sheet) or {"": Sheet([])})
    elif request.sheet is not None:
        raise ValueError("This is not a workbook, so it has no sheets. Remove sheet=.")
    else:
        read = partial(_read_text, path.name, read_lines(data, request.encoding))
    try:
        return read(request)
    except RefusalError as refusal:
        message = str(refusal)
        for conditions, cured in islice(_cures(read, request, refusal, depth=3), 4):
            message += f"\nIf {', and '.join(conditions)}:\n    {cured.as_call(typed)}"
        raise ValueError(message) from None


def _cures(
    read: Callable[[Request], Dataset], request: Request, refusal: RefusalError, depth: int
) -> Iterator[tuple[list[str], Request]]:
    """Yield the requests that succeed, curing any further refusals on the way."""
    for condition, changes in refusal.cures if depth else ():
        try:
            read(changed := request._replace(**changes))
            yield [condition], changed
        except RefusalError as again:
            for further, cured in _cures(read, changed, again, depth - 1):
                yield [condition, *further], cured


def _read_text(name: str, lines: list[str], request: Request) -> Dataset:
    return _read_table(name, TextTable(lines, request.span), request)


def _read_sheet(name: str, sheets: Mapping[str, Table], request: Request) -> Dataset:
    """Read the one sheet that has rows of numbers, under the names asked for if any has."""
    titles = [title for title in sheets if title == request.sheet] or list(sheets)
    filled, named = [], []
    for title in titles:
        top = top_rows(sheets[title], request.span)
        if any(map(TableRow.is_numbers, top)):
            filled.append(title)
            if any(has_names(row, request) for row in top):
                named.append(title)
    titles = named or filled or titles[:1]
    if len(titles) > 1:
        raise RefusalError(
            f"The sheets {', '.join(map(repr, titles))} each hold numbers. Say which to use.",
            *((f"you want {title!r}", {"sheet": title}) for title in titles),
        )
    return _read_table(f"{name}, sheet {titles[0]!r}", sheets[titles[0]], request)


def _read_table(source: str, table: Table, request: Request) -> Dataset:
    layout = find_layout(table, request)
    chosen = choose(layout.columns, request.x, request.y)
    return Body(table, layout, chosen, request).read(source)
