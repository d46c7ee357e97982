"""Find each student in the teacher's exported gradebook, and write the file to import."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..editions.assignment import Assignment
from ..storage import read_mark, show_mark, write_sheet
from ..submissions.platforms import Student
from . import joins
from .roster import some
from .row import Row

NAME = "gradebook.csv"
Line = list[str]


class GradebookEntry(NamedTuple):
    """One student in the export."""

    id: str
    name: str
    line: Line


class Gradebook:
    """What goes back has only who is who, and the marks that are new. So it can undo nothing.

    Each platform has a subclass, in gradebook_formats.py.
    """

    HEADING = r"(?P<title>.+)"  # of a column that takes marks. It may also give the `maximum`.
    IDENTITY = ""  # the headings of the other columns that go back
    UNMARKED = ""  # a cell that holds no mark yet
    ADVICE = "Before a later import, export afresh, or it may undo changes made since."
    QUOTE_ALL = False

    def __init__(
        self, header: Line, lines: list[Line], column: str | None, assignment: Assignment
    ) -> None:
        self.header, self.lines, self._points = header, lines, assignment.points
        headings = filter(None, (re.fullmatch(self.HEADING, heading) for heading in header))
        self._heading = self._find_column(list(headings), column, assignment.name)
        self.title = self._heading.string
        self.column = header.index(self.title)
        self.entries = {entry.id: entry for entry in map(self.entry, lines) if entry.id}
        self._entries_of: dict[str, list[GradebookEntry]] = {}  # by a row's key

    def entry(self, line: Line) -> GradebookEntry:
        """Return who is on a line. The id is empty if nobody is."""
        raise NotImplementedError

    def maximum(self) -> str:
        """Return what the column is out of, if the export says."""
        return self._heading.groupdict("").get("maximum", "")

    def entries_for(self, student: Student) -> list[GradebookEntry]:
        """Return the entries that a file's name points to. The number and the name must agree."""
        entry = self.entries.get(student.platform_id)
        return [entry] if entry and _has_name(student, entry.name) else []

    def notes(self, entry: GradebookEntry) -> list[str]:
        """Return what the export says about a student that the teacher should read."""
        return []

    def show(self, mark: float) -> str:
        """Return a mark as the importer needs it written."""
        return show_mark(mark)

    def goes_back(self, place: int) -> bool:
        """Return whether the file to import needs this column, beside the marks."""
        return bool(re.fullmatch(self.IDENTITY, self.header[place]))

    def cells(self, line: Line, *headings: str) -> list[str]:
        """Return what a line has under each of these headings that the export has."""
        return [line[self.header.index(name)].strip() for name in headings if name in self.header]

    def match(self, rows: list[Row]) -> None:
        """Find each row's entries, and note what they say. One that two rows claim is nobody's."""
        claims = {}
        for row in rows:
            found = {entry.id for entry in self.entries_for(row.student)}
            claims[row.key] = found | (self.entries.keys() & row.gradebook_ids)
        uses = Counter(entry_id for claimed in claims.values() for entry_id in claimed)
        for row in rows:
            own = [self.entries[one] for one in sorted(claims[row.key]) if uses[one] == 1]
            self._entries_of[row.key] = own
            if own:
                row.notes += self.notes(own[0])

    def confirms(self, row: Row) -> bool:
        """Return whether the export shows that the number in a row's file name is that row's."""
        return any(entry in self._entries_of[row.key] for entry in self.entries_for(row.student))

    def write(self, rows: list[Row], out: Path) -> str:
        """Write the file to import. Return what the teacher should know."""
        maximum = read_mark(self.maximum()) or self._points
        places = [p for p in range(len(self.header)) if p == self.column or self.goes_back(p)]
        new, kept, same, unfinished = [], [], 0, 0
        for row in rows:
            for entry in self._entries_of[row.key]:
                if row.total is None:
                    unfinished += 1
                    continue
                mark = self.show(row.total * maximum / (self._points or 1))
                there = entry.line[self.column].strip()
                if re.fullmatch(self.UNMARKED, there):
                    new.append(entry.line.copy())
                    new[-1][self.column] = mark
                elif read_mark(there) == read_mark(mark):
                    same += 1
                else:  # a late penalty, say, or "EX"
                    kept.append(f"{row.name} has {there}, not {mark}")
        table = [[line[place] for place in places] for line in [self.header, *new]]
        write_sheet(out / NAME, table, bom=False, quote_all=self.QUOTE_ALL)

        messages = [f"{NAME}: filled in {len(new)}, under “{self.title}”."]
        if maximum != self._points:
            messages.append(f"Marks out of {self._points:g} are scaled to its {maximum:g}.")
        if same:
            messages.append(f"Already in your export, so left out: {same}.")
        if unfinished:
            messages.append(f"No total yet, so left as they were: {unfinished}.")
        if kept:
            messages.append(
                f"Your export already had other marks, which are kept: {'; '.join(kept)}. To "
                "replace one, empty its cell in the export and run this again."
            )
        return "\n  ".join([*messages, *self._not_found(rows), self.ADVICE])

    def _not_found(self, rows: list[Row]) -> Iterable[str]:
        unmatched = [row for row in rows if not self._entries_of[row.key]]
        if anonymous := [row.name for row in unmatched if row.student.anonymous]:
            yield (
                f"Canvas hides who these are, and imports no marks for them: {some(anonymous)}. "
                "When you have finished marking, post its grades, download the submissions and the "
                "gradebook again, and grade into this same folder."
            )
        if named := [self._why_not(row) for row in unmatched if not row.student.anonymous]:
            yield (
                f"Not found in it: {', '.join(named)}. To say whose a row is, write a line in "
                f"{joins.NAME} with the row's name and then the id of each of its students, such "
                f"as {next(iter(self.entries), 'their number')}."
            )

    def _why_not(self, row: Row) -> str:
        if self.entries_for(row.student):
            return f"{row.name} (another row points to the same student)"
        if entry := self.entries.get(row.student.platform_id):
            return f"{row.name} (number {entry.id} is {entry.name})"
        return row.name

    def _find_column(
        self, headings: list[re.Match[str]], column: str | None, homework: str
    ) -> re.Match[str]:
        if column:
            found = [one for one in headings if column.strip() in (one.string, one["title"])]
        else:
            found = self.likely_columns(headings, homework)
        if len(found) != 1:
            # Where two columns have one title, only the whole heading tells them apart.
            choices = [one.string for one in found] or [one["title"] for one in headings]
            raise ValueError(
                "Say which column the marks go in, with --column. Those that take marks are: "
                f"{', '.join(map(repr, choices)) or 'none'}."
            )
        return found[0]

    def likely_columns(self, headings: list[re.Match[str]], homework: str) -> list[re.Match[str]]:
        """Return the columns that are named like this homework, or the only one there is."""
        named = [one for one in headings if _spaced(homework) in _spaced(one["title"])]
        if named or len(headings) > 1:
            return named
        # A number in its title could make even the only one another homework's.
        return [one for one in headings if not re.search(r"\d", one["title"])]


def _spaced(title: str) -> str:
    """Return "Homework 1" and "hw1" alike as " hw 1 "."""
    short = re.sub(r"home ?work", "hw", title.lower())
    return " ".join(["", *re.findall(r"[a-z]+|\d+", short), ""])


def _has_name(student: Student, name: str) -> bool:
    """Return whether a file's name has each word of this one: "lovelaceada" has "Ada Lovelace".

    The number counts too, since Moodle's hidden names read "Participant 7".
    """
    letters = "".join(words(student.identity))
    return all(word in letters for word in words(name))


@cache
def words(name: str) -> tuple[str, ...]:
    """Return the words of a name, without the case, accents and signs that platforms drop."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", plain))
