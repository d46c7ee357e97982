"""The gradebook that each platform exports, and what its importer needs to get back."""

import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from ..editions.assignment import Assignment
from ..storage import read_sheet
from ..submissions.platforms import BRIGHTSPACE, Student
from .gradebook import Gradebook, GradebookEntry, Line, words


def read_gradebook(path: Path, column: str | None, assignment: Assignment) -> Gradebook:
    """Return the export at `path`, or say why it cannot be filled in."""
    header, *lines = read_sheet(path)[0] or [[]]
    header = [heading.strip() for heading in header]
    try:
        return _format_of(header, lines)(header, lines, column, assignment)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _format_of(header: Line, lines: list[Line]) -> type[Gradebook]:
    if "End-of-Line Indicator" in header:
        return Brightspace
    if "Username" in header and "[Total Pts:" in "".join(header):
        return Blackboard
    if "ID" in header[1:3]:
        return Canvas
    has_participants = all(re.fullmatch(r"\D+\d+\s*", line[0]) for line in lines)
    if lines and header[1:] and has_participants:
        return Moodle
    raise ValueError(
        "This is not a gradebook from Canvas (with the columns Student and ID), Blackboard (with "
        "Username) or Brightspace (with End-of-Line Indicator), or a grading worksheet from "
        "Moodle (with Identifier first)."
    )


class Canvas(Gradebook):
    """Its importer takes any cell that differs from the live mark for a change, blanks too."""

    HEADING = r"(?P<title>.+) \(\d+\)"
    IDENTITY = (
        r"Student|(Last|First)Name|(SIS User |SIS Login |Integration )?ID|Root Account|Section"
    )

    def entry(self, line: Line) -> GradebookEntry:
        place = self.header.index("ID")
        return GradebookEntry(line[place].strip(), " ".join(line[:place]), line)

    def maximum(self) -> str:
        return "".join(line[self.column] for line in self.lines if "Points Possible" in line[0])


class Moodle(Gradebook):
    """Its headings are translated, so columns are known by their place and their cells too."""

    IDENTITY = r"Email address|ID number|Group|Last modified \(grade\)"
    ADVICE = (
        "Upload it before feedback.zip. Moodle skips anyone whose grade or feedback has changed "
        "since the worksheet was downloaded, so download it afresh for each later upload."
    )

    def likely_columns(self, headings: list[re.Match[str]], homework: str) -> list[re.Match[str]]:
        if "Scale" in self.header:
            raise ValueError("The assignment is marked on a scale. Set its grade type to Point.")
        return [one for one in headings if one.string == "Grade"]

    def entry(self, line: Line) -> GradebookEntry:
        identifier, name = line[:2]
        is_hidden = not name or self.header[1] in ("Status", self.title)
        return GradebookEntry(
            re.sub(r"\D", "", identifier), identifier if is_hidden else name, line
        )

    def maximum(self) -> str:
        return "".join(self.lines[0][self.column + 1 : self.column + 2])

    def entries_for(self, student: Student) -> list[GradebookEntry]:
        """A team's folder has the team's number, which may also be some participant's."""
        return self._members[_as_in_a_path(student.name)] or super().entries_for(student)

    @cached_property
    def _members(self) -> defaultdict[str, list[GradebookEntry]]:
        """By team. In another language, the team could be in any column before the mark."""
        members = defaultdict(list)
        for entry in self.entries.values():
            is_english = self.title == "Grade"
            teams = self.cells(entry.line, "Group") if is_english else entry.line[2 : self.column]
            for team in teams:
                members[_as_in_a_path(team)].append(entry)
        return members

    def notes(self, entry: GradebookEntry) -> list[str]:
        """The status reads "Submitted for grading - 2 days late - Graded", or its translation."""
        cells = entry.line[1 : self.column]
        remarks = [part.strip() for cell in cells for part in cell.split(" - ")[1:]]
        if self.title == "Grade":
            return [f"Late: {said[:-5]}." for said in remarks if said.endswith(" late")]
        return [f"Moodle says: {said}." for said in remarks if re.match(r".*\d+ \w", said)]

    def show(self, mark: float) -> str:
        point = "," if re.search(r",\d\d?$", self.maximum()) else "."
        return super().show(mark).replace(".", point)

    def goes_back(self, place: int) -> bool:
        """The importer insists on "Last modified (grade)", which is the last column of dates."""
        dates = [
            later
            for later in range(place, len(self.header))
            if all(re.fullmatch(r"-|.*\d[:h]\d\d.{0,8}", line[later]) for line in self.lines)
        ]
        return place < 2 or dates == [place] or super().goes_back(place)


class Blackboard(Gradebook):
    """Its importer knows a student by username, and a column by the number in its heading."""

    # A column that shows letters or percentages would not read our mark as points.
    HEADING = r"(?P<title>.+) \[Total Pts: (?P<maximum>[\d.,]+)( Score)?\] *\|\d+"
    IDENTITY = r"Last Name|First Name|Username"
    UNMARKED = r"|Needs (Grading|Marking)|In Progress"
    QUOTE_ALL = True

    def entry(self, line: Line) -> GradebookEntry:
        name = " ".join(self.cells(line, "First Name", "Last Name"))
        return GradebookEntry(self.cells(line, "Username")[0], name, line)

    def entries_for(self, student: Student) -> list[GradebookEntry]:
        """The username follows one of the underscores in the id. Exactly one must fit."""
        endings = re.findall(r"_(?=(.+))", student.platform_id)
        found = [self.entries[ending] for ending in endings if ending in self.entries]
        return found if len(found) == 1 else []


class Brightspace(Gradebook):
    """The number in its downloads is not in its export, so only the whole name can match."""

    HEADING = r"(?P<title>.+) Points Grade( <Numeric MaxPoints:(?P<maximum>[\d.,]+).*>)?"
    IDENTITY = r"OrgDefinedId|Username|End-of-Line Indicator"

    def entry(self, line: Line) -> GradebookEntry:
        ids = self.cells(line, "Username", "OrgDefinedId")
        names = self.cells(line, "First Name", "Last Name")
        if not ids or not names:
            raise ValueError("Export it again with Username, Last Name and First Name ticked.")
        return GradebookEntry(ids[0].removeprefix("#"), " ".join(names), line)

    def entries_for(self, student: Student) -> list[GradebookEntry]:
        found = self._by_name[_in_any_order(student.name)]
        return found if len(found) == 1 and student.platform == BRIGHTSPACE else []

    @cached_property
    def _by_name(self) -> defaultdict[str, list[GradebookEntry]]:
        by_name = defaultdict(list)
        for entry in self.entries.values():
            by_name[_in_any_order(entry.name)].append(entry)
        return by_name


def _as_in_a_path(team: str) -> str:
    """Return a team's name as Moodle gives it to a folder."""
    return re.sub(r"""[&<>"`|':\\/]""", "", team).replace("_", " ")


def _in_any_order(name: str) -> str:
    return " ".join(sorted(words(name)))
