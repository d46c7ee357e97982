"""How each platform names what it puts in a download."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

PATTERNS = [
    # Ada Lovelace_17_assignsubmission_file. The team of those who are in no team has no number.
    (MOODLE, r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_.*)?"),
    # Homework 1_ada_attempt_2026-03-01-09-30-00_hw1.ipynb. A title and a username can both hold
    # underscores, so nothing shows where one ends. Only the two together tell students apart.
    (BLACKBOARD, r"(?P<id>.+?_(?P<name>[^_]+))_attempt_(?P<time>\d{4}(-\d\d){5})([_.].*)?"),
    # 5123-88001 - Ada Lovelace - Mar 1, 2026 930 AM, then a slash or " - " and the file's name.
    # The date is in the teacher's language, but always has a year and ends with the time of day.
    (
        BRIGHTSPACE,
        r"(?P<id>\d+-\d+) - (?P<name>.+?) - "
        r"(?P<time>((?! - ).)*20\d\d[\d,./-]* \d\d?_?\d\d( [^\s-]+)?)( - .*)?",
    ),
    # anon_aB3x9_9001_hw1.ipynb, while an assignment is graded anonymously.
    (CANVAS, r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_((?P<upload>\d+)_)?.+\.\w+"),
    # lovelaceada_LATE_4103_9001_hw1.ipynb. It is last, since other names can fit it by chance.
    (
        CANVAS,
        r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_((?P<upload>\d+)_.+|text|link)\.\w+",
    ),
]
"""Each fits the whole name of a file or a folder. The first pattern that fits is used."""

NO_NUMBER = "0"
"""Stands for the number of Moodle's default group, which has none."""

COVER_SHEET = re.compile(r"_attempt_\d{4}(-\d\d){5}\.txt$")
"""Blackboard adds this file to each attempt. It holds the student's comment, if they made one."""

BRIGHTSPACE_INDEX = "index.html"
"""Brightspace's list of what is in a download, which is nobody's work."""

_PATTERNS = [(platform, re.compile(pattern)) for platform, pattern in PATTERNS]
_TIME_FORMATS = (
    "%Y-%m-%d-%H-%M-%S",
    "%b %d, %Y %I:%M %p",
    "%d %B, %Y %I:%M %p",
    "%d %B %Y %I:%M %p",
    "%d %B %Y %H:%M",
)


@dataclass(frozen=True)
class Student:
    """Whom a file's name points to, which can be a team, and what else the name says."""

    name: str
    platform: str = ""
    platform_id: str = ""  # what the platform knows them by
    late: bool = False
    upload: int = 0  # larger for later work: Canvas's number for the file, or an attempt's time

    @property
    def identity(self) -> str:
        return f"{self.name.casefold()}/{self.platform_id}"

    @property
    def anonymous(self) -> bool:
        return self.name == "anon" and self.platform == CANVAS


Place = tuple[str, ...]
"""The folder that holds a submission, and the time in its name. It tells two submissions apart."""


def named_by_platform(path: tuple[str, ...]) -> tuple[Student, Place] | None:
    """Return whose a file is, if a platform named it or a folder that it is in."""
    for platform, pattern in _PATTERNS:
        for depth, part in enumerate(path):
            if match := pattern.fullmatch(part):
                said = match.groupdict("")
                platform_id, time = said["id"] or NO_NUMBER, said.get("time", "")
                upload = _as_number(time) if time else int(said.get("upload") or 0)
                name, is_late = said["name"] or platform_id, bool(said.get("late"))
                return Student(name, platform, platform_id, is_late, upload), (*path[:depth], time)
    return None


def _as_number(time: str) -> int:
    """Return a time as its digits, from the year down, or 0 if it is in a form we do not know."""
    with_colon = re.sub(r" (\d\d?)_?(\d\d)( [AP]M)?$", r" \1:\2\3", time)
    for form in _TIME_FORMATS:
        with suppress(ValueError):
            return int(f"{datetime.strptime(with_colon, form):%Y%m%d%H%M%S}")
    return 0
