"""Fill in the teacher's exported Canvas gradebook or Moodle grading worksheet."""

import re
from collections import Counter
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import read_mark, read_sheet, show_mark, write_sheet
from .roster import Row

NAME = "gradebook.csv"
_CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")


class Gradebook:
    """It is read before grading starts, so that a wrong file is refused at once."""

    def __init__(self, path: Path, column: str | None, assignment: Assignment) -> None:
        self._points = assignment.points
        self._table, self._separator = read_sheet(path)
        header, *lines = self._table or [[]]
        header = [heading.strip() for heading in header]
        if "ID" in header[1:3]:
            self._column = _find(path, header, column, _canvas_guess(header, assignment.name))
            possible = [line for line in lines if line[0].strip() == "Points Possible"]
            self._maximum = possible[0][self._column] if possible else ""
            self._lines = {line[header.index("ID")].strip(): line for line in lines}
        elif lines and all(re.fullmatch(r"\D+\d+\s*", line[0]) for line in lines):
            self._column = _find(path, header, column, ["Grade"])
            beside = header[self._column + 1 : self._column + 2]
            if beside == ["Scale"]:
                raise ValueError(f"{path} is marked on a scale. Set its grade type to Point.")
            # Moodle puts the maximum, whatever its heading is in this language, next to the grade.
            has_maximum = beside and re.fullmatch(r"[\d.,]+", lines[0][self._column + 1])
            self._maximum = lines[0][self._column + 1] if has_maximum else ""
            self._lines = {re.sub(r"\D", "", line[0]): line for line in lines}
        else:
            raise ValueError(
                f"{path} is not a Canvas gradebook (with the columns Student and ID) or a Moodle "
                "grading worksheet (with Identifier first)."
            )

    def write(self, rows: list[Row], out: Path) -> list[str]:
        """Write a copy with every finished total in it. Return what the teacher should know."""
        maximum = read_mark(self._maximum) or self._points
        uses = Counter(row.platform_id for row in rows)
        point = "," if re.search(r",\d\d?$", self._maximum) else "."
        unfinished, unmatched, kept = [], [], []
        for row in rows:
            line = self._lines.get(row.platform_id) if row.platform_id else None
            if not line or uses[row.platform_id] > 1:
                unmatched.append(row.name)
            elif row.total is None:
                unfinished.append(row.name)
            else:
                mark = show_mark(row.total * maximum / (self._points or 1)).replace(".", point)
                there = line[self._column].strip()
                if not there:
                    line[self._column] = mark
                elif read_mark(there) != read_mark(mark):  # a late penalty, say, or "EX"
                    kept.append(f"{row.name} has {there}, not {mark}")
        write_sheet(out / NAME, self._table, self._separator, bom=False)
        filled = len(rows) - len(unfinished) - len(unmatched) - len(kept)
        title = self._table[0][self._column].strip()
        messages = [f"{NAME}: filled in {filled} of {len(rows)}, under “{title}”."]
        if maximum != self._points:
            messages.append(f"Marks out of {self._points:g} are scaled to its {maximum:g}.")
        if unfinished:
            messages.append(f"No total yet, so left as they were: {len(unfinished)}.")
        if kept:
            messages.append(
                f"Your export already had other marks, which are kept: {'; '.join(kept)}. To "
                "replace one, empty its cell in the export and run this again."
            )
        if unmatched:
            messages.append(f"Not found in it by Canvas or Moodle id: {', '.join(unmatched)}.")
        return ["\n  ".join(messages)]


def _canvas_guess(header: list[str], homework: str) -> list[str]:
    """Return the assignment columns that are named like this homework, or the only one there is."""

    def short(title: str) -> str:
        return re.sub(r"home ?work", "hw", title.lower())

    titles = {h: match[1] for h in header if (match := _CANVAS_ASSIGNMENT.fullmatch(h))}
    pattern = r"\b" + r"[\W_]*".join(re.findall(r"[a-z]+|\d+", short(homework))) + r"\b"
    named = [heading for heading, title in titles.items() if re.search(pattern, short(title))]
    # A number in its title could make even the only one another homework's.
    return named or [h for h in titles if len(titles) == 1 and not re.search(r"\d", titles[h])]


def _find(path: Path, header: list[str], column: str | None, guesses: list[str]) -> int:
    names = [column.strip()] if column else guesses
    found = [i for i, h in enumerate(header) if {h, _CANVAS_ASSIGNMENT.sub(r"\1", h)} & {*names}]
    if len(found) != 1:
        raise ValueError(
            f"Say which column of {path} the marks go in, with --column. Its columns are: "
            f"{', '.join(header)}."
        )
    return found[0]
