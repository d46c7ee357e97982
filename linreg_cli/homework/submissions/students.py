"""Tell whose each file is, from the names that Canvas, Moodle or the teacher gave it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from .files import File

_TEAM = re.compile(r"(?i)group|grupp?[eo]|groep|team|[eé]quip[eo]")
_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_.*)?")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_(?P<rest>.+)")
_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<rest>\d+_.+|(text|link)\.html)"
)
_EXTENSIONS = re.compile(r"(?i)(\.(ipynb|zip|json|txt|py|html?|pdf|docx?))+$")
_VERSION_WORDS = (
    r"hw|homework|assignment|lesson|notebooks?|solutions?|answers?|submission|untitled|work"
    r"|copy|of|draft|final|old|new|backup|mine|my|v|[\W_]|(?<!\d)\d(?!\d)"
)
_CLASS_FOLDER = re.compile(
    r"(?i)(late|sec(tion)?|class|tutorial|(re)?submissions|downloads?|dl|e-?mail(s|ed)?)"
    r"([\W_]+[a-z]|(?-i:[A-Z]))?[\W\d_]*"
)
_CLASS_WORD = re.compile(
    r"(?i)submissions|section|tutorial|\b(class|group|lab|(mon|tues|wednes|thurs|fri)day)(\b|_|\d)"
)


@dataclass(frozen=True)
class Student:
    """Whom a file's name points to. That can be a team.

    `platform_id` is Canvas's number for a user, or Moodle's for a participant or a group.
    `attachment` is Canvas's number for the file, which rises with time.
    """

    name: str
    platform_id: str = ""
    late: bool = False
    from_moodle: bool = False
    attachment: int = 0

    @property
    def identity(self) -> str:
        return f"{self.name.casefold()}/{self.platform_id}"

    @property
    def anonymous(self) -> bool:
        return self.name == "anon" and bool(self.platform_id)

    @property
    def named_as_team(self) -> bool:
        return bool(_TEAM.search(self.name))


def owners(
    files: list[File], homework: str, id_in: Callable[[File], str | None] = lambda _: ""
) -> dict[File, tuple[Student, tuple[str, ...]]]:
    """Return who handed in each file, and the folder that holds their work among others'.

    `id_in` gives the id typed in a notebook, or None if the notebook is not this homework.
    """
    # Inside a student's folder, a name like Canvas's is chance, unless most files have one.
    from_canvas = sum(any(map(_on_canvas, file.parts)) for file in files) > len(files) / 2
    found = {}
    for file in files:
        for level, part in enumerate(file.parts):
            if student := _on_moodle(part) or (from_canvas and _on_canvas(part)):
                found[file] = student, file.parts[:level]
                break
    rest = [file for file in files if file not in found]
    return found | dict(_Folders(homework, cache(id_in)).owners(rest, 0))


def names_nobody(name: str, homework: str) -> bool:
    """Return whether anyone might give their work this name, as with "Copy of hw1"."""
    left = re.sub(rf"(?i){re.escape(homework)}|{_VERSION_WORDS}", "", name)
    return not left or bool(_CLASS_FOLDER.fullmatch(name))


def names_agree(one: str, other: str) -> bool:
    """Return whether one name is made of the other's words: "lovelaceada" and "Ada Lovelace"."""

    def spells(name: str, parts: str) -> bool:
        left = "".join(words(name))
        for word in sorted(words(parts), key=len, reverse=True):
            left = left.replace(word, " ", 1)
        return bool(left) and not left.strip()

    return one == other or spells(one, other) or spells(other, one)


@cache
def words(name: str) -> tuple[str, ...]:
    """Return the words of a name, without the case, accents and signs that platforms drop."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", plain))


def _on_moodle(part: str) -> Student | None:
    match = _MOODLE.fullmatch(part)  # the group of those who have none has no number
    return Student(match["name"], match["id"] or "0", from_moodle=True) if match else None


def _on_canvas(part: str) -> Student | None:
    if not (match := _ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)):
        return None
    name, is_team = match["name"], bool(_TEAM.search(match["name"]))
    # Canvas puts the student's name first, so hw1_2027_03_final.ipynb is not one of its names.
    if re.match(r"(?i)(hw|homework|assignment|submissions?)\d*(_|$)", name) and not is_team:
        return None
    numbers = [match["id"], *re.findall(r"\d+", re.split(r"(?:^|_)(?!\d+_)", match["rest"])[0])]
    if len(numbers) > 2 and match.re is _CANVAS and not match["late"]:
        # A team's name can end in a number, and a file's name can begin with one.
        first, second, third = map(len, numbers[:3])
        if first < second <= third and (first <= 3 if is_team else first <= 2 < second - 1):
            name += f"_{numbers.pop(0)}"
    attachment = int(numbers[1]) if numbers[1:] else 0
    return Student(name or numbers[0], numbers[0], bool(match["late"]), attachment=attachment)


@dataclass
class _Folders:
    """Tells a folder that holds one student's work from one that holds a class."""

    homework: str
    id_in: Callable[[File], str | None]

    def owners(
        self, files: list[File], depth: int
    ) -> Iterator[tuple[File, tuple[Student, tuple[str, ...]]]]:
        classes = self._classes(files, depth)
        for part, inside in _by_part(files, depth).items():
            if part in classes:
                yield from self.owners(inside, depth + 1)
            else:
                student = _on_canvas(part) or Student(_stem(part))
                yield from ((file, (student, file.parts[:depth])) for file in inside)

    def _classes(self, files: list[File], depth: int) -> set[str]:
        """Return the folders at this depth that hold several people's work."""
        folders = {
            part: inside
            for part, inside in _by_part(files, depth).items()
            if all(len(file.parts) > depth + 1 for file in inside)
        }
        uses = Counter(name for own in folders.values() for name in _by_part(own, depth + 1))
        sure = {part for part, own in folders.items() if self._is_class(part, own, depth + 1, uses)}
        # Ids cannot show it when all but one have sent a PDF, or have typed the same id.
        return sure | {
            part
            for part, own in folders.items()
            if self._has_only_people(part, own, depth + 1, uses)
            and (
                2 * len(sure) >= len(folders) or _CLASS_WORD.search(part) or _is_nested(own, depth)
            )
        }

    def _people(self, folder: str, files: list[File], depth: int) -> dict[str, str]:
        """Return what may be a person's name, for each thing in a folder that has one."""
        names = {part: _stem(part).replace(folder, "") for part in _by_part(files, depth)}
        return {part: name for part, name in names.items() if not names_nobody(name, self.homework)}

    def _has_only_people(
        self, folder: str, files: list[File], depth: int, uses: Counter[str]
    ) -> bool:
        """Return whether a folder has several names of its own, and no work that is not in one."""
        named = {
            part: name
            for part, name in self._people(folder, files, depth).items()
            if uses[part] == 1 and not set(words(name)) & set(words(folder))
        }
        loose = [f for f in files if f.parts[depth] not in named and f.name.endswith(".ipynb")]
        return len(set(named.values())) > 1 and all(self.id_in(file) is None for file in loose)

    def _is_class(self, folder: str, files: list[File], depth: int, uses: Counter[str]) -> bool:
        if _CLASS_FOLDER.fullmatch(_stem(folder)) and self._people(folder, files, depth):
            return True
        notebooks = [file for file in files if file.name.lower().endswith(".ipynb")]
        if len(notebooks) < 2:
            return False
        notebooks = [file for file in notebooks if self.id_in(file) is not None]
        named, ids = self._people(folder, notebooks, depth), set(map(self.id_in, notebooks))
        if len(ids - {""}) > 1:
            several = len(set(named.values())) > 1
        else:  # a name that other folders have too is a habit, not a person
            several = "" in ids and len({named[part] for part in named if uses[part] == 1}) > 1
        return several or bool(self._classes(notebooks, depth))


def _is_nested(files: list[File], depth: int) -> bool:
    """Return whether a folder holds only folders, with files of one name in each."""
    inner = _by_part(files, depth + 1).values()
    names = [{_stem(f.parts[-1]) for f in own if len(f.parts) > depth + 2} for own in inner]
    return bool(set.intersection(*names))


def _by_part(files: list[File], depth: int) -> dict[str, list[File]]:
    parts = defaultdict(list)
    for file in files:
        parts[file.parts[depth]].append(file)
    return parts


def _stem(part: str) -> str:
    return _EXTENSIONS.sub("", part).strip() or part
