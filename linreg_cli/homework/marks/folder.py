"""What a marks folder remembers. Everything else in it, but the teacher's files, follows from this.

handed_in/             a copy of each distinct file
.record/folder.json    the receipts, in order of arrival, and the teacher's settings
.record/assignment/    the solved notebook and its data
.record/export.csv     the gradebook that the teacher last gave
.record/marked.json    what each typed mark was given for
.record/journal.jsonl  what the marking page wrote in the sheet
.record/pages.json     the feedback pages that were last written
.record/scorecards/    what each file earned, so that it is run once
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from linreg_lib.checks import Result

from ...private import keep_private
from ..limits import SECONDS
from ..running.scorecard import Scorecard
from ..storage import write
from ..submissions.platforms import Student
from .receipts import Receipt

FORMAT = 3
RECORD = ".record"
HANDED_IN = "handed_in"
OTHER_EDITION = (
    "{} holds the marks of another assignment, or of an edition with other questions, points, "
    "solution code or data. Give the notebook that it was graded with, or a new --out. To grade "
    "everyone in it by this one, add --new-edition."
)
NO_FILE = "version1-"
"""How the digest of a receipt begins if format version 1 wrote it, which kept no files."""


@dataclass
class Folder:
    """`homework` is a stock assignment's name, or the file name of the teacher's own notebook."""

    path: Path
    homework: str = ""
    seconds: float = SECONDS
    column: str | None = None
    receipts: list[Receipt] = field(default_factory=list)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read a marks folder, or begin one. Nothing is written until `save`."""
        fields = read_json(path / RECORD / "folder.json")
        if fields.pop("format", FORMAT) > FORMAT:
            raise ValueError(f"{path} was written by a newer version of linreg. Upgrade this one.")
        receipts = [
            Receipt(**one | {"student": Student(**one["student"])})
            for one in fields.pop("receipts", [])
        ]
        return cls(path, receipts=receipts, **fields)

    def save(self) -> None:
        receipts = [vars(one) | {"student": vars(one.student)} for one in self.receipts]
        fields = vars(self) | {"format": FORMAT, "receipts": receipts}
        del fields["path"]
        write_json(self.record / "folder.json", fields)

    @property
    def record(self) -> Path:
        return self.path / RECORD

    @property
    def scorecards(self) -> Path:
        return self.record / "scorecards"

    def replace_pages(self, pages: list[str]) -> None:
        """Delete our feedback pages that are not among these. One could be sent to a namesake."""
        for page in set(read_json(self.record / "pages.json").get("pages", [])) - set(pages):
            (self.path / "feedback" / Path(page).name).unlink(missing_ok=True)
        write_json(self.record / "pages.json", {"pages": pages})

    def scorecard(self, digest: str) -> tuple[str, Scorecard | None]:
        """Return the rules by which some content was last graded, and what it earned."""
        try:
            fields = read_json(self.scorecards / f"{digest}.json")
            return fields.pop("rules"), scorecard_from(fields)
        except (ValueError, KeyError, TypeError):  # it can be graded again
            return "", None

    def keep_scorecard(self, digest: str, rules: str, scorecard: Scorecard) -> None:
        write_json(self.scorecards / f"{digest}.json", asdict(scorecard) | {"rules": rules})


def is_old(path: Path) -> bool:
    """Return whether a marks folder needs the code in upgrade/.

    One from version 1 does until each of its files has been given again.
    """
    fields = read_json(path / RECORD / "folder.json")
    if not fields:
        return (path / ".attempts").is_dir()
    digests = [receipt["digest"] for receipt in fields.get("receipts", [])]
    return fields.get("format", FORMAT) < FORMAT or any(one.startswith(NO_FILE) for one in digests)


def scorecard_from(fields: dict[str, Any]) -> Scorecard:
    """Return the scorecard that was stored as these fields, among others."""
    known = {name: fields[name] for name in fields.keys() & Scorecard.__dataclass_fields__.keys()}
    known["results"] = {name: Result(**result) for name, result in fields["results"].items()}
    return Scorecard(**known)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other command is changing a marks folder, and keep the others waiting."""
    keep_private(path)
    (path / RECORD).mkdir(exist_ok=True)
    with (path / RECORD / "lock").open("w") as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def read_json(path: Path) -> dict[str, Any]:
    """Return what a file holds, or nothing if there is no such file."""
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise ValueError(
            f"{path} is damaged. Put back a copy of it, or grade into a new folder and copy "
            "written_marks.csv across."
        ) from None


def write_json(path: Path, content: dict[str, Any]) -> None:
    write(path, json.dumps(content).encode())
