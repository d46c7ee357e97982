"""Every version of each line of the sheet that the marking page has written in.

A line carries the stamp of its version. So when a spreadsheet saves a copy that it opened earlier,
we know both what was typed in that copy and what it never saw.
"""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from .folder import RECORD

Cells = dict[str, str]


class Journal:
    """`versions` is by a student's key and then by stamp, oldest first. Use it under the lock."""

    def __init__(self, out: Path) -> None:
        self._path, self._read = out / RECORD / "journal.jsonl", 0
        self.versions: dict[str, dict[str, Cells]] = {}

    def catch_up(self) -> None:
        """Read what has been added since the last call, by any command."""
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            file.seek(self._read)
            for entry in file:
                with suppress(ValueError):  # a crash cut it short, so it was never reported saved
                    key, stamp, cells = json.loads(entry)
                    self.versions.setdefault(key, {})[stamp] = cells
            self._read = file.tell()

    def keep(self, key: str, cells: Cells, stamp: str | None = None) -> str:
        """Note what a line with this stamp now holds, or make a new version. Return the stamp."""
        stamp = f"s{secrets.token_hex(4)}" if stamp is None else stamp
        if self.versions.get(key, {}).get(stamp) != cells:
            with self._path.open("ab") as file:
                file.write(b"\n" + json.dumps([key, stamp, cells]).encode())
                file.flush()
                os.fsync(file.fileno())
            self.versions.setdefault(key, {})[stamp] = cells
        return stamp
