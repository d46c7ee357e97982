"""What a student's code can see: Python, its packages and the course's data, all read-only."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

import linreg_lib
from linreg_lib.checks.registry import CONTENT
from linreg_lib.support.bundled import DATA, NOTEBOOKS

PYTHON = Path(sys.executable).resolve()
LIBRARY = Path(linreg_lib.__file__).resolve().parent
COMMAND = Path(__file__).resolve().parents[2]

_SYSTEM = ("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache")
_ANSWERS = (LIBRARY.parent.joinpath(*CONTENT.split(".")), NOTEBOOKS.resolve())
_SCRATCH_BYTES = 100_000_000

_HOW_TO_GET_ONE = (
    "On Linux, install bubblewrap (sudo apt install bubblewrap); the teacher's guide has the steps "
    "for Ubuntu 24.04, containers, Windows and macOS. Or add --no-sandbox, which lets the "
    "students' code do anything that you can do on this computer."
)


class NoSandbox(OSError):
    """Bubblewrap is missing, or this computer does not let it run."""


def package_folders() -> list[Path]:
    """Return the folders that hold installed packages."""
    folders = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    folders.append(Path(np.__file__).parents[1])
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


@cache
def command() -> list[str]:
    """Return the words to put before a command to run it in a new sandbox."""
    program = shutil.which("bwrap")
    if not program:
        raise NoSandbox(f"There is no sandbox to run the students' code in. {_HOW_TO_GET_ONE}")
    usage = subprocess.run([program, "--help"], capture_output=True, text=True).stdout
    size = ["--size", str(_SCRATCH_BYTES)] if "--size" in usage else []
    words = [
        *(program, "--unshare-all", "--cap-drop", "ALL"),
        *("--as-pid-1", "--die-with-parent", "--new-session"),
        *("--proc", "/proc", "--dev", "/dev"),
        *(*size, "--tmpfs", "/dev/shm", *size, "--tmpfs", "/tmp", "--chdir", "/tmp"),
        *_mounts(),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
    ]
    trial = subprocess.run([*words, PYTHON, "-ISc", ""], capture_output=True, text=True)
    if trial.returncode:
        raise NoSandbox(f"The sandbox does not start ({trial.stderr.strip()}). {_HOW_TO_GET_ONE}")
    return words


def is_available() -> bool:
    """Return whether a sandbox can be made here."""
    try:
        return bool(command())
    except NoSandbox:
        return False


def _mounts() -> Iterator[str]:
    # Not the whole of /usr or of Python's prefix: people keep their own files in both.
    base = Path(sys.base_prefix).resolve()
    ours = [base / "lib", base / "lib64", PYTHON, *package_folders(), LIBRARY, COMMAND]
    ours.append(DATA.resolve())
    for path in dict.fromkeys(map(str, [*_SYSTEM, *_SETTINGS, *ours])):
        if path in _SYSTEM and os.path.islink(path):
            yield from ("--symlink", os.readlink(path), path)
        else:
            yield from ("--ro-bind-try", path, path)
    for answers in _hidden(base):
        if any(answers.is_relative_to(str(path)) for path in [*ours, *_SYSTEM]):
            yield from ("--tmpfs", str(answers), "--remount-ro", str(answers))


def _hidden(base: Path) -> list[Path]:
    """Return the folders that hold answers, and every other installed copy of the library."""
    for answers in _ANSWERS:
        if not answers.is_dir():
            raise ValueError(
                f"The sandbox must hide the answers in {answers}, but there is no such folder. If "
                "they have moved, students' code could read them. Install the course again."
            )
    others = [folder / LIBRARY.name for folder in package_folders()]
    others += base.glob(f"lib/python*/*-packages/{LIBRARY.name}")
    return [*_ANSWERS, *sorted({other.resolve() for other in others if other.is_dir()} - {LIBRARY})]
