"""From bytes to lines, and from lines to cells: the encoding and the separator of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from charset_normalizer import from_bytes

from .cells import count_numbers

MOST_LINES = 5_000_000
SPACE, GAP = " ", "  "  # text aligned with spaces is split at any space, or only at two or more
CELL = {
    GAP: re.compile(r'"([^"]*)"|(\S+(?: \S+)*)'),
    SPACE: re.compile(r'"((?:\\"|[^"])*)"|(\S+(?: [(\[][^\s\d]\S{0,20}[)\]])?)'),
}

# A table holds too few words to tell one old code page from another, so the first of these that
# fits is taken. Other code pages agree with them on digits and separators.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
_SEPARATORS = "\t;|,"
_NOT_A_TABLE = re.compile(
    r"(?is)\s*(<(!doctype|html|head|body|meta|table|div|!--|\?xml)"
    r'|\{\s*"|\[\s*[\[{]|\{\\rtf)|([^\0]*\0){3}'
)


def read_lines(data: bytes, encoding: str | None) -> list[str]:
    """Return a file's lines."""
    allowed = [encoding] if encoding else [*_ENCODINGS, "utf_16_le", "utf_16_be"]
    disorder = 100 if encoding else 2  # text stays below 2 unless it is half NULs
    fits = from_bytes(data, cp_isolation=allowed, threshold=disorder, preemptive_behaviour=False)
    fit = min(fits, key=lambda it: [*_ENCODINGS, it.encoding].index(it.encoding), default=None)
    if fit is None:
        why = f"cannot be read with encoding={encoding!r}" if encoding else "is not a text file"
        raise ValueError(f"It {why}. Open the data in a spreadsheet and save it as CSV UTF-8.")
    if _NOT_A_TABLE.match((text := str(fit))[:1000]):
        raise ValueError(
            "This is a web page, JSON or a document, not a table. Download the data itself (look "
            "for a Raw or Download button), or paste it into a spreadsheet and save it as CSV."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.rstrip("\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise ValueError(f"It has more than {MOST_LINES:,} lines. Copy a sample to a new file.")
    return lines


def split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Yield the cells of each row. A quoted cell may take several of the lines."""
    if pattern := CELL.get(separator):
        return ([quoted or bare for quoted, bare in pattern.findall(line)] for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(sample: list[str]) -> str:
    """Choose the separator that sets the numbers free.

    Splitting every line evenly is not enough: a comma does that to `1,5;2,5`.
    """
    text = "".join(sample)
    present = [mark for mark in _SEPARATORS if mark in text]
    if " " in text or "\t" in text:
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
