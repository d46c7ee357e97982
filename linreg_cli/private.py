"""Keep marks, keys and solutions out of git and off the site."""

from fnmatch import fnmatch
from pathlib import Path

PRIVATE_NAMES = (
    # What the manual calls a teacher's own files.
    "private",
    "submissions",
    "submissions*.zip",
    "export.csv",
    "same_student.csv",
    # What we write. These names still protect a file that was copied out of its folder.
    "*-marks",
    "written_marks.csv",
    "grades.csv",
    "gradebook.csv",
    "class.html",
    "feedback.zip",
    "*-autograder.zip",
    "key_[0-9]*.html",
    "canvas.zip",
    "moodle.xml",
)
"""The course's own .gitignore lists the same names."""

_HEADING = "# linreg wrote marks, keys or solutions here. Never publish them."

# Releases before 0.3 wrote no .gitignore. Each of their marks folders has one of these.
_RECORDS = (".record", ".attempts")


def keep_private(folder: Path, pattern: str = "*") -> None:
    """Have git ignore all that is in a folder, or only the files that match a pattern."""
    folder.mkdir(parents=True, exist_ok=True)
    if not _is_ignored(folder, pattern):
        with (folder / ".gitignore").open("a", encoding="utf-8") as file:
            file.write(f"\n{_HEADING}\n{pattern}\n")


def private_part(file: Path, top: Path) -> Path | None:
    """Return the file, or the folder round it, that must not be published, if there is one.

    Names count only inside the current folder, or else from the folder that holds `top`. Those
    above are not the teacher's choice: on macOS, every temporary file is under /private.
    """
    file = file.resolve()
    for folder in file.parents:
        if _is_ignored(folder, "*") or any((folder / name).is_dir() for name in _RECORDS):
            return folder
    here = Path.cwd().resolve()
    above = (here, *here.parents) if here in file.parents else top.resolve().parent.parents
    for path in (file, *file.parents):
        if path not in above and any(fnmatch(path.name.lower(), n) for n in PRIVATE_NAMES):
            return path
    return None


def _is_ignored(folder: Path, pattern: str) -> bool:
    """Return whether `keep_private` has been here with this pattern."""
    try:
        text = (folder / ".gitignore").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    return f"{_HEADING}\n{pattern}\n" in text
