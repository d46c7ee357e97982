"""One file that was handed in, and what grading found in it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..cells import Cell, Ungradable, read_cells
from ..running.scorecard import Scorecard
from ..submissions.students import Student


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """What is known of a file without running it. The marks folder lists these as they came."""

    number: int = 0  # its place in that list
    run: int = 0  # shared by the files that came together
    submission: int = 0  # shared by those of them that are one student's
    student: Student
    file: str
    saved: str  # the file's date
    downloaded: str = ""  # when, if it came in Moodle's zip
    digest: str  # of its content
    kept: str = ""  # the path of our copy, if there is one
    chosen: bool = False  # whether the teacher asked for this version
    key: str = ""  # its student's, if format version 1 gave them one


@dataclass(frozen=True, kw_only=True)
class ScoredFile(Receipt, Scorecard):
    """A file's receipt together with its scorecard."""

    def cells(self) -> list[Cell]:
        """Read the notebook. There are no cells if it was not graded, or no copy was kept."""
        with suppress(FileNotFoundError, Ungradable):
            return read_cells(Path(self.kept).read_bytes()) if self.kept and not self.reason else []
        return []
