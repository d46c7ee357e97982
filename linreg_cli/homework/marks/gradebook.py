"""Read the teacher's exported Canvas gradebook or Moodle worksheet, and write one to import."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import read_mark, read_sheet, show_mark, write_sheet
from ..submissions.students import names_agree, words
from .roster import Row, some

NAME = "gradebook.csv"
_CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
_CANVAS_IDENTITY = re.compile(
    r"Student|(Last|First)Name|(SIS User |SIS Login |Integration )?ID|Root Account|Section"
)

SheetLine = list[str]


def read_gradebook(path: Path, column: str | None, assignment: Assignment) -> "Gradebook":
    """Return the export at `path`, or say why it cannot be filled in."""
    header, *lines = read_sheet(path)[0] or [[]]
    header = [heading.strip() for heading in header]
    if "ID" in header[1:3]:
        guesses = _canvas_guess(header, assignment.name)
        return Canvas(header, lines, _find(path, header, column, guesses), assignment.points)
    if lines and len(header) > 1 and all(re.fullmatch(r"\D+\d+\s*", line[0]) for line in lines):
        place = _find(path, header, column, ["Grade"])
        if "Scale" in header[place + 1 : place + 2]:
            raise ValueError(f"{path} is marked on a scale. Set its grade type to Point.")
        return Moodle(header, lines, place, assignment.points)
    raise ValueError(
        f"{path} is not a Canvas gradebook (with the columns Student and ID) or a Moodle "
        "grading worksheet (with Identifier first)."
    )


class Gradebook(ABC):
    """What goes back has only who is who, and the marks that are new. So it can undo nothing."""

    def __init__(
        self, header: SheetLine, lines: list[SheetLine], column: int, points: float
    ) -> None:
        self._header, self._lines, self._column, self._points = header, lines, column, points
        self.title = header[column]
        self._by_id = {self.number(line): line for line in lines if self.number(line)}
        self.lines_of: dict[str, list[SheetLine]] = {}  # by a row's key

    def match(self, rows: list[Row]) -> None:
        """Find each row's lines, and note on the row what they say. A disputed line is nobody's."""
        claims = self._claims([row for row in rows if row.platform_id])
        uses = Counter(self.number(line) for lines in claims.values() for line in lines)
        for row in rows:
            lines = claims.get(row.key, [])
            self.lines_of[row.key] = [line for line in lines if uses[self.number(line)] == 1]
            row.notes += self._notes(row)

    def write(self, rows: list[Row], out: Path) -> str:
        """Write the file to import. Return what the teacher should know."""
        maximum = read_mark(self._maximum()) or self._points
        new, kept, same, unfinished, unmatched = {}, [], 0, 0, []
        for row in rows:
            if not self.lines_of[row.key]:
                unmatched.append(row)
            elif row.total is None:
                unfinished += 1
            else:
                mark = show_mark(row.total * maximum / (self._points or 1))
                for line in self.lines_of[row.key]:
                    if not (there := line[self._column].strip()):
                        new[self.number(line)] = mark
                    elif read_mark(there) == read_mark(mark):
                        same += 1
                    else:  # a late penalty, say, or "EX"
                        kept.append(f"{row.name} has {there}, not {mark}")
        write_sheet(out / NAME, self._table(new), bom=False)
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
        if named := [self._why_not(row) for row in unmatched if not row.student.anonymous]:
            messages.append(f"Not found in it by number and name: {', '.join(named)}.")
        return "\n  ".join(messages + self._advice(rows))

    def _why_not(self, row: Row) -> str:
        if not (line := self._by_id.get(row.platform_id)):
            return row.name
        if names_agree(row.student.name, self.name(line)):
            return f"{row.name} (other work has the number {row.platform_id} too)"
        return f"{row.name} (number {row.platform_id} is {self.name(line)})"

    @abstractmethod
    def number(self, line: SheetLine) -> str: ...

    @abstractmethod
    def name(self, line: SheetLine) -> str: ...

    @abstractmethod
    def _maximum(self) -> str: ...

    @abstractmethod
    def _claims(self, rows: list[Row]) -> dict[str, list[SheetLine]]: ...

    @abstractmethod
    def _notes(self, row: Row) -> list[str]: ...

    @abstractmethod
    def _table(self, marks: dict[str, str]) -> list[SheetLine]: ...

    @abstractmethod
    def _advice(self, rows: list[Row]) -> list[str]: ...


class Canvas(Gradebook):
    """Its importer takes any cell that differs from the live mark for a change, blanks too."""

    def number(self, line: SheetLine) -> str:
        return line[self._header.index("ID")].strip()

    def name(self, line: SheetLine) -> str:
        return " ".join(line[: self._header.index("ID")])

    def _possible(self) -> list[SheetLine]:
        return [line for line in self._lines if line[0].strip() == "Points Possible"][:1]

    def _maximum(self) -> str:
        return "".join(line[self._column] for line in self._possible())

    def _claims(self, rows: list[Row]) -> dict[str, list[SheetLine]]:
        """A group's file has the group's name and one member's number, and the export no groups."""
        found = [
            row for row in rows if row.platform_id in self._by_id and not row.student.anonymous
        ]
        others = {row.key for row in found if not self._is_named(row)}
        in_groups = len(others) > max(1, len(found) / 2)

        def is_group(row: Row) -> bool:
            student = row.student
            return (
                bool(student.attachment)
                and (in_groups or student.named_as_team)
                and not any(names_agree(student.name, self.name(line)) for line in self._lines)
            )

        fitting = [row for row in found if row.key not in others or is_group(row)]
        return {row.key: [self._by_id[row.platform_id]] for row in fitting}

    def _is_named(self, row: Row) -> bool:
        return names_agree(row.student.name, self.name(self._by_id[row.platform_id]))

    def _notes(self, row: Row) -> list[str]:
        groups = [line for line in self.lines_of[row.key] if not self._is_named(row)]
        return [f"Taken for a group, whose mark goes to {self.name(line)}." for line in groups]

    def _table(self, marks: dict[str, str]) -> list[SheetLine]:
        identity = [i for i, name in enumerate(self._header) if _CANVAS_IDENTITY.fullmatch(name)]
        lines = [(line, line[self._column]) for line in [self._header, *self._possible()]]
        lines += [(line, marks[number]) for number, line in self._by_id.items() if number in marks]
        return [[*(line[place] for place in identity), last] for line, last in lines]

    def _advice(self, rows: list[Row]) -> list[str]:
        advice = ["Before a later import, export afresh, or it may undo changes made in Canvas."]
        hidden = all(line[self._column].strip() == "N/A" for line in self._by_id.values())
        if any(row.student.anonymous for row in rows) or (self._by_id and hidden):
            advice.append(
                "This assignment is graded anonymously, so Canvas hides whose work is whose and "
                "imports no marks. When you have finished marking, post its grades, download the "
                "submissions and the gradebook again, and grade into this same folder."
            )
        if groups := [row.name for row in rows if self._notes(row)]:
            matched = {self.number(line) for lines in self.lines_of.values() for line in lines}
            rest = [self.name(line) for n, line in self._by_id.items() if n not in matched]
            advice.append(
                f"Taken for groups: {some(groups)}. Canvas names only one member of each, whose "
                "mark is filled in. After importing, check that Canvas has given it to the other "
                f"members. They are among those with no work here: {'; '.join(rest) or 'nobody'}."
            )
        return advice


class Moodle(Gradebook):
    """Its headings are translated, so columns are known by their place and their cells too."""

    def number(self, line: SheetLine) -> str:
        return re.sub(r"\D", "", line[0])

    def name(self, line: SheetLine) -> str:
        return line[1] if self._column > 1 and self._header[1] != "Status" else line[0]

    def _maximum(self) -> str:
        beside = "".join(self._lines[0][self._column + 1 : self._column + 2])
        return beside if re.fullmatch(r"[\d.,]+", beside) else ""

    def _claims(self, rows: list[Row]) -> dict[str, list[SheetLine]]:
        """A team's folder has the group's number, which may also be some participant's."""
        groups = defaultdict(list)
        if (place := self._group_column(rows)) is not None:
            for line in self._lines:
                groups[_letters(line[place])].append(line)
        claims = {}
        for row in rows:
            name, own = row.student.name, self._by_id.get(row.platform_id)
            if place and _letters(name) and (members := groups[_letters(name)]):
                claims[row.key] = members * (len({line[place] for line in members}) == 1)
            elif own and (names_agree(name, self.name(own)) or names_agree(name, own[0])):
                claims[row.key] = [own]
        return claims

    def _group_column(self, rows: list[Row]) -> int | None:
        if "Group" in self._header:
            return self._header.index("Group")
        if "Grade" in self._header:
            return None
        names = {_letters(row.student.name) for row in rows} - {""}
        places = range(2, self._column)
        return next((p for p in places if names & {_letters(x[p]) for x in self._lines}), None)

    def _notes(self, row: Row) -> list[str]:
        """The status reads "Submitted for grading - 2 days late - Graded", or its translation."""
        cells = [cell for line in self.lines_of[row.key][:1] for cell in line[1 : self._column]]
        remarks = [part.strip() for cell in cells for part in cell.split(" - ")[1:]]
        if "Grade" in self._header:
            return [f"Late: {said[:-5]}." for said in remarks if said.endswith(" late")]
        return [f"Moodle says: {said}." for said in remarks if re.match(r".*\d+ \w", said)]

    def _table(self, marks: dict[str, str]) -> list[SheetLine]:
        dates = [
            place
            for place in range(self._column + 1, len(self._header))
            if all(re.fullmatch(r"-|.*\d[:h]\d\d.{0,8}", line[place]) for line in self._lines)
        ]
        named = [p for p, name in enumerate(self._header) if name == "Last modified (grade)"]
        identity = {"Email address", "ID number", "Group"}
        places = {0, 1, self._column, *(named or dates[-1:])}  # it insists on that date
        places |= {place for place, name in enumerate(self._header) if name in identity}
        point = "," if re.search(r",\d\d?$", self._maximum()) else "."
        table = [[self._header[place] for place in sorted(places)]]
        for line in self._lines:  # it skips a blank
            mark = marks.get(self.number(line), "").replace(".", point)
            table.append([mark if p == self._column else line[p] for p in sorted(places)])
        return table

    def _advice(self, rows: list[Row]) -> list[str]:
        return [
            "Upload it before feedback.zip. Moodle skips anyone whose grade or feedback has "
            "changed since the worksheet was downloaded, so download it afresh for each "
            "later upload."
        ]


def _letters(name: str) -> str:
    return "".join(words(name))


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
