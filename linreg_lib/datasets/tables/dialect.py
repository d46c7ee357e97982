"""From bytes to lines, and from lines to cells: the encoding and the separator of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import chardet

from .cells import count_numbers

SPACE, GAP = " ", "  "
"""Two ways to split text aligned with spaces: at any space, or only at two or more."""

# A table holds too few words to tell one old code page from another, so only the commonest is
# offered. The others agree with it on digits and separators.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SEPARATORS = "\t;|,"
_SEP_LINE = re.compile(r'(?i)"?sep=(.)"?[,;\t]*')
_NOT_A_TABLE = {
    "a saved web page or XML": r"(?i)<(!doctype|html|head|body|meta|table|div|!--|\?xml)",
    "JSON or a notebook": r'\{\s*"|\[\s*[\[{]',
    "a word processor's document": r"\{\\rtf",
}
_SPACED_CELL = {
    SPACE: re.compile(r'"([^"]*)"|(\S+(?: [(\[][^\s\d]\S{0,20}[)\]])?)'),
    GAP: re.compile(r'"([^"]*)"|(\S+(?: \S+)*)'),
}


def read_rows(data: bytes) -> tuple[list[list[str]], str]:
    """Return the cells of a CSV file, however a spreadsheet has saved it, and its separator."""
    lines, separator = read_lines(data, spaces=False)
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True)
    try:
        return [cells for cells in reader if any(cells)], separator
    except csv.Error as error:
        raise ValueError(
            f"A quotation mark on or above line {reader.line_num} is out of place ({error}). "
            "Remove it, or save the file again from a spreadsheet."
        ) from None


def read_lines(data: bytes, *, spaces: bool) -> tuple[list[str], str]:
    """Return a file's lines and its separator. With `spaces`, that may be SPACE or GAP."""
    text = _decode(data)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    while len(lines) > 1 and not lines[-1]:
        lines.pop()
    if declared := _SEP_LINE.fullmatch(lines[0]):
        lines[0] = ""
        return lines, declared[1]
    sample = lines[:15] + lines[15 :: len(lines) // 15 + 1]
    return lines, _separator([line[:2000] for line in sample], spaces=spaces)


def split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Yield the cells of each row. A quoted cell may take several of the lines."""
    if pattern := _SPACED_CELL.get(separator):
        return ([quoted or bare for quoted, bare in pattern.findall(line)] for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _decode(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if not found["encoding"]:
        raise ValueError(
            "This is not a text file. Open the data in a spreadsheet and save it as CSV."
        )
    text = data.decode(found["encoding"], errors="replace")
    for kind, opening in _NOT_A_TABLE.items():
        if re.match(opening, text[:1000].lstrip()):
            raise ValueError(
                f"This is {kind}, not a table. Download the data itself (look for a Raw or "
                "Download button), or paste the table into a spreadsheet and save it as CSV."
            )
    return text


def _separator(sample: list[str], *, spaces: bool) -> str:
    """Choose the separator that sets the numbers free.

    Splitting every line evenly is not enough: a comma does that to `1,5;2,5`.
    """
    text = "".join(sample)
    present = [mark for mark in _SEPARATORS if mark in text]
    if spaces and (" " in text or "\t" in text):
        present += [SPACE, GAP]
    if len(present) < 2:
        return present[0] if present else ","
    rows = {mark: [next(split([line], mark)) for line in sample] for mark in present}
    paired = {mark: [row for row in rows[mark] if count_numbers(row) > 1] for mark in present}
    most = max(map(len, paired.values()))
    likely = [mark for mark in present if len(paired[mark]) > most / 2]

    def evenness(mark: str) -> int:
        return max(Counter(len(row) for row in rows[mark] if len(row) > 1).values(), default=0)

    def freed(mark: str) -> int:
        return sum(len(cell) for row in paired[mark] for cell in row if count_numbers([cell]))

    if not likely:
        return max(present, key=lambda mark: mark != SPACE and evenness(mark))
    if likely[0] == "\t" and SPACE in likely and evenness(SPACE) > evenness("\t"):
        # Typed by hand, with as many tabs or spaces as it took to line the columns up.
        return SPACE if evenness(SPACE) == sum(map(bool, rows[SPACE])) else "\t"
    if likely[0] in "\t;|":
        return likely[0]
    spaced = max((mark for mark in likely if mark != ","), key=evenness, default=",")
    return "," if "," in likely and freed(",") >= freed(spaced) else spaced
