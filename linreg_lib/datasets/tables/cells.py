"""What a cell holds (a number, a word, or nothing), and the rows that cells make."""

import re
from functools import lru_cache
from typing import NamedTuple

from .units import is_unit

SWAP_MARKS = str.maketrans(".,", ",.")

_TYPOGRAPHY = str.maketrans("−–‐‑－＋．，’\xa0\u202f\u2009", "-----+.,'   ", "\u200b\u200e\ufeff")
_PARTS = re.compile(r"(?s)([+-]?)(?:([$€£¥]) ?(-?))?([\d.,' ]*\d\.?)([eE][+-]?\d+)? *(.*)")
_DIGITS = re.compile(r"(?:\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*)(?:\.\d*)?")
_NOTHING = re.compile(r"(?i)\W*(n\W?[ad]|nan|null|none|nil|missing|unknown|#\S+[!?])?\W*")
_DIGIT = re.compile(r"\d")
_COMMENT = re.compile(r"#(?!N/A|\S+[!?]$)|//")
_RULE = re.compile(r"[-=+:|_ ]{3,}|```\w*|")


class Exact(str):
    """A number that a workbook stores as a number, so that its point is surely a decimal point."""


class NumberCell(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. Either may be None."""

    point: float | None
    comma: float | None
    unit: str = ""

    def read(self, mark: str | None) -> float | None:
        return self.comma if mark == "," else self.point


class TableRow(NamedTuple):
    """A row's first and last lines (counting from 1), and its cells with no spaces around them."""

    line: int
    last: int
    cells: list[str]
    text: str = ""  # the first line as it stands in a text file

    def cell(self, index: int) -> str:
        """Return a cell, which is empty if the row stops short of it."""
        return self.cells[index] if index < len(self.cells) else ""

    def is_blank(self) -> bool:
        """Whether the row is empty, or only a ruled line or a code fence."""
        return all(map(_RULE.fullmatch, self.cells))

    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.cell(0)))

    def is_numbers(self) -> bool:
        return count_numbers(self.cells) > 1

    def __str__(self) -> str:
        return f"line {self.line}, {quote(' | '.join(self.cells))}"


@lru_cache(maxsize=4096, typed=True)
def number(cell: str) -> NumberCell | None:
    """Return the number in a cell such as `12.5`, `−1 234,5` or `12 cm`, if that is what it is."""
    if isinstance(cell, Exact):
        return NumberCell(float(cell), float(cell))
    parts = _PARTS.fullmatch(cell.translate(_TYPOGRAPHY).strip())
    if not parts:
        return None
    sign, currency, inner_sign, digits, exponent, unit = parts.groups("")
    if sign and inner_sign:
        return None
    if unit and (currency or not is_unit(unit)):
        return None
    point = _value(sign + inner_sign, digits, exponent)
    comma = _value(sign + inner_sign, digits.translate(SWAP_MARKS), exponent)
    return None if point is None and comma is None else NumberCell(point, comma, unit or currency)


def count_numbers(cells: list[str]) -> int:
    """How many of these cells are numbers."""
    return sum(map(bool, map(number, cells)))


def has_digit(cell: str) -> bool:
    """A cell without a digit is a missing value, however it is spelled."""
    return bool(_DIGIT.search(cell) and not cell.startswith("#DIV/0"))


def is_word(cell: str) -> bool:
    """Whether a cell could be a name: it is no number, and no usual way to write 'missing'."""
    return not number(cell) and not _NOTHING.fullmatch(cell[:40])


def quote(text: str) -> str:
    """Return a user's text fit for a message: short, on one line, in quotation marks."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _value(sign: str, digits: str, exponent: str) -> float | None:
    if not (valid := _DIGITS.fullmatch(digits)):
        return None
    return float(sign + digits.replace(valid[1] or ",", "") + exponent)
