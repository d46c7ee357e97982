"""One file as it was handed in, and the same together with what running it found."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..cells import Cell, Ungradable, read_cells
from ..running.scorecard import Scorecard
from ..submissions.platforms import Student


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """What is known of a file without running it. The marks folder lists these as they came."""

    number: int = 0  # its place in that list
    run: int = 0  # shared by the files that came together
    submission: int = 0  # shared by those of them that one student handed in at one time
    key: str = ""  # shared by all the files of one student
    student: Student
    file: str
    saved: str  # the file's date
    downloaded: int = 0  # the time of the download as digits, if it came in Moodle's zip
    digest: str  # of its content
    kept: str = ""  # the path of our copy, if there is one
    typed_id: str | None = None  # the student id in it, or None if it is not a student's notebook
    chosen: bool = False  # whether the teacher asked for this version

    @property
    def order(self) -> int:
        """A number that is larger for a student's later work, or 0 if nothing shows that."""
        return self.student.upload or self.downloaded


@dataclass(frozen=True, kw_only=True)
class ScoredFile(Receipt, Scorecard):
    """A file's receipt together with its scorecard."""

    def cells(self) -> list[Cell]:
        """Read the notebook. There are no cells if it was not graded, or no copy was kept."""
        with suppress(FileNotFoundError, Ungradable):
            return read_cells(Path(self.kept).read_bytes()) if self.kept and not self.reason else []
        return []
