"""Tell the header from the titles, comments and units around it, and line it up with the cells."""

import operator
import re
from itertools import dropwhile, product
from statistics import mode
from typing import NamedTuple

from .cells import TableRow, count_numbers, is_word, number
from .columns import Column, called
from .dialect import CELL, GAP, SPACE
from .request import RefusalError, Request
from .units import is_unit

_OTHER_UNIT = re.compile(r"[(\[].*[)\]]|\w{1,4}/\w{1,3}")
_DECIMAL = re.compile(r"[-+−$€£¥]?[\d, ]*\.\d+[^.]*$")
_MARKER = re.compile(r"\s*(?:#+|//|\w+:(?=\s)|)")


class _Merit(NamedTuple):
    """What speaks for a row as the header, with what counts most first."""

    has_names: bool
    is_likely: bool  # it is neither a comment nor a row of units
    different_words: int
    line: int


def has_names(row: TableRow, request: Request) -> bool:
    """Whether names were asked for, and this row has them."""
    names = [choice for choice in (request.x, request.y) if isinstance(choice, str)]
    columns = [Column(index, cell) for index, cell in enumerate(row.cells)]
    return bool(names) and len(columns) > 1 and all(called(name, columns) for name in names)


def as_names(row: TableRow, sample: list[TableRow], separator: str) -> TableRow:
    """Split a line of spaced text into a name for each column, or into none if it cannot be."""
    if separator not in CELL:
        return row
    text = row.text.expandtabs()
    start = len(_MARKER.findall(text)[0])
    # Names may be set apart by two spaces or more, or by any space.
    phrases, words = (list(CELL[gap].finditer(text, start)) for gap in (GAP, SPACE))
    has_gaps = len(phrases) > 1
    widest = max(sample, key=lambda it: len(it.cells))
    places = [cell.span() for cell in CELL[separator].finditer(widest.text.expandtabs())]
    if has_gaps and phrases[0].start() >= places[1][0]:
        # The first column has no name, so each column takes the words that stand over it.
        return row._replace(cells=[_words_between(words, *place) for place in places])
    widths = sorted({len(it.cells) for it in sample})
    # Failing an exact fit, there may be row names with no name, or a last column with no cells.
    nearly = [widths[0] - 1, widths[-1] + has_gaps]
    for width, names in product(widths + nearly, [phrases, words]):
        if len(names) == width:
            return row._replace(cells=["".join(name.groups("")) for name in names])
    return row._replace(cells=[])


def find_header(
    top: list[TableRow], sample: list[TableRow], separator: str, request: Request
) -> TableRow | None:
    """Return the row with the names asked for, or the most words over the sample's numbers."""
    first, headings = sample[0], dict[_Merit, TableRow]()
    for above, raw, after in zip([TableRow(0, 0, []), *top], top, top[1:], strict=False):
        is_above = raw.line < first.line
        if not is_above:
            # From here on only the names asked for can make a header. Years may be such names.
            if any(merit.has_names for merit in headings):
                break
            if raw.is_numbers() and (headings or raw != first):
                continue
        row = as_names(raw, sample, separator)
        named, words = has_names(row, request), _words_over(first, row)
        is_heading = is_above and _has_enough_words(row, words)
        if _is_prose(above, raw, after, separator):
            is_heading = False
        is_repeat = row.cells in [other.cells for other in headings.values()]
        if is_repeat or not (named or is_heading):
            continue
        if above.is_numbers():  # the earlier headings belong to those numbers
            headings.clear()
        unlikely = raw.is_comment() or (bool(headings) and is_units(row, first))
        headings[_Merit(named, not unlikely, len(set(words)), row.line)] = row
    return headings[max(headings)] if headings else None


def is_units(row: TableRow, first: TableRow) -> bool:
    """Whether a row gives units for the `first` row's numbers."""
    words = _words_over(first, row)
    units = sum(bool(is_unit(word) or _OTHER_UNIT.fullmatch(word)) for word in words)
    return units >= max(len(words) / 2, 1) and not count_numbers(row.cells)


def count_unnamed(
    header: TableRow, sample: list[TableRow], separator: str, request: Request
) -> int:
    """Return 1 if the rows start with their names, as R's do, and otherwise 0."""
    width = mode(len(row.cells) for row in sample)
    rows = [row for row in sample if len(row.cells) == width]
    lasts = [row.cells[-1] for row in rows]
    extra = width - len(header.cells) if any(lasts) else 0
    if extra == 1 and _have_row_names(rows, separator):
        return 1
    # Words beyond the last name are notes, if a decimal point shows that the first cell is whole.
    only_notes = any(_DECIMAL.match(row.cells[0]) for row in rows) and not count_numbers(lasts)
    too_many_cells = extra > 0 and not only_notes
    if separator == "," and not any(_DECIMAL.match(cell) for row in rows for cell in row.cells):
        # If commas split numbers such as 12,5 and a spreadsheet saved the result, then the
        # header ends in empty cells, and the last decimals stand under those.
        named = len(list(dropwhile(operator.not_, reversed(header.cells))))
        too_many_cells |= any(row.cell(named).isdecimal() for row in rows)
    too_many_names = any(header.cells[max(len(row.cells) for row in sample) :])
    if request.header is None and (too_many_cells or too_many_names):
        raise RefusalError(
            f"The names on {header}, do not line up with the cells on {rows[0]}. Give each column "
            "one name. If a comma has split a number such as 12,5, save with semicolons.",
            ("the first name belongs to the first cell", {"header": header.line}),
            ("each cell is whole", {"header": 0, "lines": (header.last + 1, request.span.stop)}),
        )
    return 0


def _have_row_names(rows: list[TableRow], separator: str) -> bool:
    """Whether the first cell of each row is its name: quoted, counted, or a word."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    firsts = list(columns[0])
    if len(set(firsts)) < len(rows):
        return False
    # If every cell is quoted, the quotation marks of the first say nothing.
    if all(row.text.startswith('"') and row.text.count('"') < 2 * len(columns) for row in rows):
        return True
    counts = [str(n) for n in range(len(rows) + 1)]
    are_counted = firsts in (counts[:-1], counts[1:])
    if separator == ",":  # the extra cell may be the tail of a number such as 12,5
        return are_counted and not all(map(str.isdecimal, columns[1]))
    return are_counted or (all(map(is_word, firsts)) and all(map(number, columns[-1])))


def _has_enough_words(row: TableRow, words: list[str]) -> bool:
    """Whether a row has two different words over numbers, or one among other names."""
    if len(words) == 1:
        return not count_numbers(row.cells) and sum(map(bool, row.cells)) > 1
    return len(set(words)) > 1


def _is_prose(above: TableRow, row: TableRow, after: TableRow, separator: str) -> bool:
    """Whether a row is a line of a longer comment. Its last line may still be spaced as names."""
    runs_on = separator in CELL and above.is_comment() and GAP not in row.text
    return row.is_comment() and (runs_on or after.is_comment())


def _words_between(words: list[re.Match[str]], left: int, right: int) -> str:
    return " ".join(word[0] for word in words if word.start() < right and left < word.end())


def _words_over(numbers: TableRow, row: TableRow) -> list[str]:
    pairs = zip(row.cells, numbers.cells, strict=False)
    return [word for word, cell in pairs if number(cell) and is_word(word)]
