"""Tell whose each file is, from the names that Canvas, Moodle or the teacher gave it."""

import re
from dataclasses import dataclass

from .files import File

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_.*)?")
_CANVAS = (
    re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_.+"),
    # Canvas puts the student's name first, so hw1_2027_03_final.ipynb is not one of its names.
    re.compile(
        r"(?!(?i:hw|homework|assignment|submissions?)[\d_])(?P<name>.*?)(?P<late>_LATE|_late)?"
        r"_(?P<id>\d+)_(\d+_.+|(text|link)\.html)"
    ),
)
_EXTENSIONS = re.compile(r"(?i)(\.(ipynb|zip|json|txt|py|html?|pdf|docx?))+$")
_VERSION_WORDS = r"hw|homework|untitled|copy|of|draft|final|old|new|backup|v"


@dataclass(frozen=True)
class Student:
    """`platform_id` is Canvas's user id or Moodle's participant id, if the file's name has one."""

    name: str
    platform_id: str = ""
    late: bool = False
    from_moodle: bool = False

    @property
    def identity(self) -> str:
        return f"{self.name.casefold()}/{self.platform_id}"


def owners(files: list[File], homework: str) -> dict[File, Student]:
    """Return the student who handed in each file."""
    depth = 0
    while _is_wrapper(files, depth, homework):
        depth += 1
    # Inside a student's folder, a name like Canvas's is chance, unless most files have one.
    alike = sum(any(p.fullmatch(part) for p in _CANVAS for part in file.parts) for file in files)
    return {file: _owner(file.parts, depth, alike > len(files) / 2) for file in files}


def _owner(parts: tuple[str, ...], depth: int, from_canvas: bool) -> Student:
    for level, part in enumerate(parts):
        for pattern in (_MOODLE, *_CANVAS) if from_canvas or level == depth else (_MOODLE,):
            if match := pattern.fullmatch(part):
                late = bool(match.groupdict().get("late"))
                return Student(match["name"] or match["id"], match["id"], late, pattern is _MOODLE)
    return Student(_EXTENSIONS.sub("", parts[depth]).strip() or parts[depth])


def _is_wrapper(files: list[File], depth: int, homework: str) -> bool:
    """Return whether all notebooks lie in one folder that holds a class, not one student's work."""
    if len({file.parts[depth] for file in files}) != 1 or any(
        len(file.parts) <= depth + 1 for file in files
    ):
        return False
    names = {
        _EXTENSIONS.sub("", file.parts[depth + 1])
        for file in files
        if file.name.lower().endswith(".ipynb")
    }
    version = re.compile(rf"(?i){re.escape(homework)}|{_VERSION_WORDS}|[\W_]|(?<!\d)\d(?!\d)")
    people = [name for name in names if version.sub("", name)]
    return len(people) > 1 or _is_wrapper(files, depth + 1, homework)
