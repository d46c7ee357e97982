"""Tell whose each file is, from its path alone.

1. If a platform named the file, or a folder that it is in, that name says whose it is.
2. A folder that holds the handout under its own name is one student's, unless it also holds a
   notebook that is not one of the course's.
3. Any other file is a student's by itself, and they are named after its path.

So a folder with several notebooks of this homework is never one person's: it could be a section.
"""

import re
from collections import Counter
from os.path import commonprefix

from linreg_lib.support.bundled import SOLUTIONS

from .files import File
from .platforms import BRIGHTSPACE, BRIGHTSPACE_INDEX, Place, Student, named_by_platform

# Only these are taken off a name, since the "Lee" in "A.Lee" is no file's ending.
_ENDINGS = re.compile(r"(?i)(?<=.)(\.(ipynb|zip|json|txt|py|html?|pdf|docx?))+$")


def owners(files: list[File], homework: str) -> dict[File, tuple[Student, Place]]:
    """Return who handed in each file, and where that submission is."""
    found = {file: owner for file in files if (owner := named_by_platform(file.parts))}
    indexes = {
        (*place[:-1], BRIGHTSPACE_INDEX)
        for student, place in found.values()
        if student.platform == BRIGHTSPACE
    }
    rest = [file for file in files if file not in found and file.parts not in indexes]

    own_folders = _own_folders(files, homework)
    paths = {}
    for file in rest:
        path = next((folder for folder in _folders(file) if folder in own_folders), file.parts)
        paths[file] = [_stem(part) for part in path if part]
        if path in own_folders and len(path) > 1 and path[-1] == homework:
            paths[file].pop()  # nbgrader has Ada/hw1/hw1.ipynb
    # A folder round the whole class, such as a zip often has, is no part of anyone's name.
    shared = len(commonprefix(list(paths.values())))  # noqa: RUF071 (it compares whole parts)
    if any(len(path) == shared for path in paths.values()):
        shared = 0
    return found | {file: (Student("/".join(path[shared:])), ()) for file, path in paths.items()}


def _own_folders(files: list[File], homework: str) -> set[tuple[str, ...]]:
    """Return the folders that are one student's, by the second rule."""
    other_lessons = {path.name for path in SOLUTIONS.iterdir() if path.stem != homework}
    notebooks = {file for file in files if file.is_notebook and file.parts[-1] not in other_lessons}
    counts = Counter(folder for file in notebooks for folder in _folders(file))
    own = set()
    for file in files:
        folder, name = file.parts[:-1], file.parts[-1]
        rivals = counts[folder] - (file in notebooks)
        if _stem(name).lower() == homework.lower() and not rivals:
            own.add(folder)
    return own


def _folders(file: File) -> list[tuple[str, ...]]:
    """Return the folders that a file is in, from the innermost outwards."""
    return [file.parts[:depth] for depth in range(len(file.parts) - 1, 0, -1)]


def _stem(part: str) -> str:
    return _ENDINGS.sub("", part).strip() or part
