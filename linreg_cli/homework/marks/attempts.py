"""What grading found in one file. These are kept, so that later runs add to earlier ones."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from linreg_lib.checks import Result

from ..storage import write
from ..submissions.notebook import Cell, read_cells
from ..submissions.students import Student

FOLDER = ".attempts"


@dataclass(frozen=True)
class Attempt:
    """One file. If it could not be graded, `reason` says why."""

    student: Student
    file: str
    saved: str  # the file's date
    arrived: str  # when it was first graded into this folder
    digest: str = ""  # of everything that the results depend on
    edition: str = ""  # the digest of the teacher's notebook alone
    reason: str = ""
    ids: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    once_right: list[str] = field(default_factory=list)  # by its saved outputs, which earn nothing
    kept: str = ""  # the path of our copy of the file

    def cells(self) -> list[Cell]:
        """Read the notebook. There are no cells if it was not graded, or no copy was kept."""
        return read_cells(Path(self.kept).read_bytes()) if self.kept and not self.reason else []

    @property
    def missing_modules(self) -> list[str]:
        """What it imports that is not installed, if it has lost any marks."""
        wrong = [result.example for result in self.results.values() if not result.passed]
        errors = "\n".join(self.problems + wrong) if wrong else ""
        return sorted(set(re.findall(r"No module named '(\w+)'", errors)))

    def save(self, path: Path) -> None:
        write(path, json.dumps(asdict(self)).encode())

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            fields = json.loads(path.read_bytes())
            results = {name: Result(**result) for name, result in fields["results"].items()}
            return cls(**fields | {"student": Student(**fields["student"]), "results": results})
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{path} is damaged. Delete it, and grade again.") from None


def load_attempts(out: Path) -> dict[Path, Attempt]:
    """Return every attempt that has been graded into a folder."""
    return {path: Attempt.load(path) for path in sorted((out / FOLDER).glob("*.json"))}
