"""Tell the header from the titles, comments and units around it, and line it up with the cells."""

import re
from itertools import product
from statistics import mode

from .cells import Row, count_numbers, is_word, number
from .columns import Column, called
from .dialect import CELL, GAP
from .request import RefusalError, Request
from .units import is_unit

_OTHER_UNIT = re.compile(r"[(\[].*[)\]]|\w{1,4}/\w{1,3}")
_MARKER = re.compile(r"\s*(?:#+|//|\w+:(?=\s)|)")


def has_names(row: Row, request: Request) -> bool:
    """Whether names were asked for, and this row has them."""
    names = [choice for choice in (request.x, request.y) if isinstance(choice, str)]
    columns = [Column(index, cell) for index, cell in enumerate(row.cells)]
    return bool(names) and len(columns) > 1 and all(called(name, columns) for name in names)


def as_names(row: Row, sample: list[Row], separator: str) -> Row:
    """Split a line of spaced text into a name for each column, or into none if it cannot be."""
    if separator not in CELL:
        return row
    text, widest = row.text.expandtabs(), max(sample, key=lambda it: len(it.cells))
    gapped, words = (list(it.finditer(text, len(_MARKER.findall(text)[0]))) for it in CELL.values())
    places = [cell.span() for cell in CELL[separator].finditer(widest.text.expandtabs())]
    if gapped[1:] and gapped[0].start() >= places[1][0]:  # the first column has no name over it
        over = ([it[0] for it in words if it.start() < b and a < it.end()] for a, b in places)
        return row._replace(cells=list(map(" ".join, over)))
    widths = sorted({len(it.cells) for it in sample})
    nearly = [widths[0] - 1, widths[-1] + bool(gapped[1:])]
    for width, found in product(widths + nearly, [gapped, words]):
        if len(found) == width:
            return row._replace(cells=[it[it.lastindex or 0] for it in found])
    return row._replace(cells=[])


def find_header(top: list[Row], sample: list[Row], separator: str, request: Request) -> Row | None:
    """Return the row with the names asked for, or the most words over the sample's numbers."""
    first, merits = sample[0], dict[tuple[bool, bool, int, int], Row]()
    for above, raw, after in zip([Row(0, 0, []), *top], top, top[1:], strict=False):
        below = raw.line >= first.line
        if below and raw.is_numbers() and (merits or raw != first):
            continue
        words = _words_over(first, row := as_names(raw, sample, separator))
        named = has_names(row, request) and not (below and any(key[0] for key in merits))
        running = separator in CELL and above.is_comment() and GAP not in raw.text
        prose = raw.is_comment() and (running or after.is_comment())
        lone = len(words) == 1 and not count_numbers(row.cells) and sum(map(bool, row.cells)) > 1
        heading = named or (not below and not prose and (len(set(words)) > 1 or lone))
        if heading and all(row.cells != other.cells for other in merits.values()):
            if above.is_numbers():  # the earlier headings belong to those numbers
                merits.clear()
            unlikely = raw.is_comment() or (bool(merits) and is_units(row, first))
            merits[named, not unlikely, len(set(words)), row.line] = row
    return merits[max(merits)] if merits else None


def is_units(row: Row, first: Row) -> bool:
    """Whether a row gives units for the `first` row's numbers."""
    words = _words_over(first, row)
    units = sum(bool(is_unit(word) or _OTHER_UNIT.fullmatch(word)) for word in words)
    return units >= max(len(words) / 2, 1) and not count_numbers(row.cells)


def count_unnamed(header: Row, sample: list[Row], separator: str, request: Request) -> int:
    """Return 1 if the rows start with their names, as R's do, and otherwise 0."""
    width = mode(len(row.cells) for row in sample)
    rows = [row for row in sample if len(row.cells) == width]
    firsts, lasts = [row.cells[0] for row in rows], [row.cells[-1] for row in rows]
    extra = width - len(header.cells) if any(lasts) else 0
    if extra == 1 and len(set(firsts)) == len(rows):
        quoted = all(row.text.startswith('"') and row.text.count('"') < 2 * width for row in rows)
        numbered = any(firsts == [str(n) for n, _ in enumerate(rows, it)] for it in (0, 1))
        worded = all(map(is_word, firsts)) and all(map(number, lasts))
        # Between commas, the extra cell may be the tail of a number such as 12,5.
        split = separator == "," and all(row.cells[1].isdecimal() or worded for row in rows)
        if quoted or ((numbered or worded) and not split):
            return 1
    harmless = not count_numbers(lasts) and any("." in cell and number(cell) for cell in firsts)
    reached = max(len(row.cells) for row in sample)
    if request.header is None and ((extra > 0 and not harmless) or any(header.cells[reached:])):
        raise RefusalError(
            f"The names on {header}, do not line up with the cells on {rows[0]}. Give each column "
            "one name. If a comma has split a number such as 12,5, save with semicolons.",
            ("the first name belongs to the first cell", {"header": header.line}),
            ("each cell is whole", {"header": 0, "lines": (header.last + 1, request.span.stop)}),
        )
    return 0


def _words_over(numbers: Row, row: Row) -> list[str]:
    pairs = zip(row.cells, numbers.cells, strict=False)
    return [word for word, cell in pairs if number(cell) and is_word(word)]
