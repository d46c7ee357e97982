"""What each command does first, when its marks folder is old. Call these under the lock."""

import shlex
from pathlib import Path

from ..editions.assignment import Assignment
from ..marks.folder import OTHER_EDITION, RECORD, read_json
from . import version_1, version_2


def upgrade_to_grade(out: Path, assignment: Assignment, source: Path, *, new_edition: bool) -> None:
    """Upgrade a folder, and give it those of its files that it lacks and `source` has."""
    if not _upgrade(out, assignment):
        if not new_edition:
            raise ValueError(OTHER_EDITION.format(out))
        version_1.upgrade(out, assignment)
    version_1.attach_files(out, assignment, source)


def upgrade_to_mark(out: Path) -> None:
    """Upgrade a folder from what is in it."""
    if not _upgrade(out, None):
        raise ValueError(
            f"{out} was written by an earlier version, which kept no copy of your assignment. Run "
            "this once, with the class's zip or folder. Your marks are kept.\n"
            f"  linreg grade YOUR_SOLVED_NOTEBOOK SUBMISSIONS --out {shlex.quote(str(out))}"
        )


def _upgrade(out: Path, given: Assignment | None) -> bool:
    """Return False if the folder is of version 1, and we do not have the edition that it used."""
    version = read_json(out / RECORD / "folder.json").get("format", 1)
    if version == 1:
        if not (theirs := version_1.their_edition(out, given)):
            return False
        version_1.upgrade(out, theirs)
    elif version == 2:
        version_2.upgrade(out)
    return True
