"""List what is in a folder or a zip, zips within it included. Nothing is ever unpacked to disk."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import IO, NoReturn

from ..cells import Ungradable

MOST_FILE_BYTES = 100_000_000
MOST_ZIP_BYTES = 2_000_000_000
MOST_ZIP_FILES = 20_000
_DEEPEST_ZIP = 3
_MOODLE = "_assignsubmission_"
_UTF8_NAME = 0x800
_CLUTTER = re.compile(
    r"(?i)__macosx|__pycache__|thumbs\.db|desktop\.ini|site-packages|~\$.*|\.~.*"
    r"|\.(git|venv|ipynb_checkpoints|virtual_documents|trash.*|cache|local|conda)"
    r"|\._(?!\d+_assignsubmission_).*"
)
_WORK = re.compile(r"(?i).*(\.(ipynb|zip|pdf|docx?)|_assignsubmission_[^/]*(/[^./][^/]*)*)")
_READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, eq=False)
class File:
    """`parts` is its path, in which a zip counts as a folder. `saved` is its date.

    `downloaded` is the time that Moodle's zip gives it, or gives the zip that it is in, as digits.
    Moodle dates every entry with the time of the download.
    """

    parts: tuple[str, ...]
    saved: str
    open: Callable[[], IO[bytes]]
    downloaded: int = 0

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return self.name.lower().endswith(".ipynb")

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                content = stream.read(MOST_FILE_BYTES + 1)
        except Ungradable:
            raise
        except _READ_ERRORS as error:
            raise Ungradable(f"The file cannot be read ({error}).") from None
        if len(content) > MOST_FILE_BYTES:
            raise Ungradable(f"The file is larger than {MOST_FILE_BYTES // 10**6} MB.")
        return content


def list_files(source: Path, ignored: set[Path]) -> list[File]:
    """Return every file in `source`. What cannot be opened is listed too, and says why if read."""
    source.stat()
    if source.is_dir():
        return [found for file in _walk(source.resolve(), (), ignored) for found in _expand(file)]
    whole = File((), "", partial(_open_on_disk, source))
    if source.suffix.lower() != ".zip":
        return [File((_tidy(source.name),), "", whole.open)]
    try:
        return [found for file in _members(whole) for found in _expand(file)]
    except Ungradable as error:
        raise ValueError(f"{source}: {error}") from None


def as_digits(time: str) -> int:
    """Return a time such as 2026-03-01T09:30:00 as one number, or 0 if there is none."""
    return int(re.sub(r"\D", "", f"0{time}"))


def _walk(folder: Path, parts: tuple[str, ...], ignored: set[Path]) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        inner = (*parts, _tidy(path.name))
        if _CLUTTER.fullmatch(path.name) or path in ignored or _is_marks_folder(path):
            continue
        if path.is_dir() and not path.is_symlink():
            try:
                found = list(_walk(path, inner, ignored))
            except OSError as error:
                found = [_refused((*inner, ""), f"The folder cannot be read ({error.strerror}).")]
            yield from (file for file in found or [_empty(inner)] if _is_work(file.parts))
        elif not _is_work(inner):
            continue
        elif path.is_symlink() or not path.is_file():  # a link could lead to the solutions
            yield _refused(inner, "It is a link, not a file.")
        else:
            saved = datetime.fromtimestamp(path.stat().st_mtime).isoformat()
            yield File(inner, saved, partial(_open_on_disk, path))


def _expand(file: File, depth: int = 0) -> list[File]:
    if not file.name.lower().endswith(".zip") or depth == _DEEPEST_ZIP:
        return [file]
    found: list[File] = []
    try:
        for member in _members(file):
            found += _expand(member, depth + 1)
            if len(found) > MOST_ZIP_FILES:
                raise Ungradable(f"The zip holds more than {MOST_ZIP_FILES:,} files.")
    except Ungradable as error:
        return [_refused(file.parts, str(error))]
    return found or [_refused(file.parts, "The zip is empty.")]


def _members(archive: File) -> Iterator[File]:
    try:
        entries = _opened(archive).infolist()
    except Ungradable:
        raise
    except _READ_ERRORS:
        raise Ungradable("The zip is cut short or damaged.") from None
    if len(entries) > MOST_ZIP_FILES or sum(e.file_size for e in entries) > MOST_ZIP_BYTES:
        raise Ungradable(
            f"The zip holds more than {MOST_ZIP_BYTES // 10**9} GB or {MOST_ZIP_FILES:,} files. "
            "If that is as it should be, unpack it and grade the folder."
        )
    folders: dict[tuple[str, ...], bool] = {}  # whether each holds any work
    for entry in entries:
        name = entry.filename
        if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 and does not say so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = [_tidy(part) for part in name.replace("\\", "/").split("/") if part.strip(".")]
        if not parts or name.endswith(("/", "\\")):
            continue
        if _is_work(parts):
            folders |= {tuple(parts[:depth]): True for depth in range(len(parts))}
            saved = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*entry.date_time)
            is_moodles = _MOODLE in name and _MOODLE not in archive.name and saved > "1981"
            downloaded = as_digits(saved) if is_moodles else archive.downloaded
            opener = partial(_open_member, archive, entry)
            yield File((*archive.parts, *parts), saved, opener, downloaded)
        else:
            shown = takewhile(lambda part: _is_work([part]), parts[:-1])
            folders.setdefault(tuple(shown), False)
    yield from (_empty((*archive.parts, *own)) for own, used in folders.items() if own and not used)


@lru_cache(maxsize=4)
def _opened(archive: File) -> zipfile.ZipFile:
    with archive.open() as stream:
        on_disk = isinstance(stream, io.BufferedReader) and stream.name
    return zipfile.ZipFile(on_disk or io.BytesIO(archive.read()))


def _open_on_disk(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: File, entry: zipfile.ZipInfo) -> IO[bytes]:
    # The other methods cannot be stopped part of the way through a bomb.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Ungradable("The zip uses an unusual kind of compression.")
    return _opened(archive).open(entry)


def _refused(parts: tuple[str, ...], reason: str) -> File:
    def refuse() -> NoReturn:
        raise Ungradable(reason)

    return File(parts, "", refuse)


def _empty(folder: tuple[str, ...]) -> File:
    return _refused((*folder, ""), "The folder is empty, or has only hidden files.")


def _is_work(parts: Sequence[str]) -> bool:
    """Return whether a person, and not a program, put a file there. A dot alone is no proof."""
    is_hidden = any(part.startswith(".") for part in parts)
    is_clutter = any(map(_CLUTTER.fullmatch, parts))
    return not is_clutter and (not is_hidden or bool(_WORK.fullmatch("/".join(parts))))


def _is_marks_folder(path: Path) -> bool:
    return any(os.access(path / name, os.F_OK) for name in (".record/folder.json", ".attempts"))


def _tidy(name: str) -> str:
    text = unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
    return "".join(letter if letter.isprintable() else " " for letter in text)
