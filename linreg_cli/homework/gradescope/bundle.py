"""`linreg gradescope`: build the autograder's zip, with the library and the solved notebook."""

import io
import zipfile
from argparse import Namespace
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

from linreg_lib.support.bundled import DATA, NOTEBOOKS

from ...private import keep_private
from ..editions.assignment import load
from ..running.verify import verify
from ..sandbox.bubblewrap import COMMAND, LIBRARY
from ..storage import show_mark, write

_SCRIPTS = Path(__file__).with_name("scripts")


def gradescope(args: Namespace) -> None:
    """Write HOMEWORK-autograder.zip."""
    assignment = load(args.homework)
    verify(assignment)
    files = {script.name: script for script in _SCRIPTS.iterdir()}
    files[f"homework/{assignment.name}.ipynb"] = assignment.path
    files |= {f"library/data/{path.name}": path for path in DATA.glob("*.csv")}
    # With the published handouts, it can tell which of a choice's options are the teacher's.
    for path in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]:
        files[f"library/notebooks/{path.relative_to(NOTEBOOKS).as_posix()}"] = path
    for path in [*LIBRARY.rglob("*.py"), *COMMAND.rglob("*.py")]:
        files[f"library/{path.relative_to(LIBRARY.parent).as_posix()}"] = path
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in sorted(files.items()):
            # Git on Windows may have changed the line endings, which bash cannot read.
            _add(archive, name, path.read_bytes().replace(b"\r\n", b"\n"), path.parent == _SCRIPTS)
        for name, data in assignment.files.items():
            _add(archive, f"homework/{name}", data, executable=False)
        _add(archive, "requirements.txt", "\n".join(_requirements()).encode(), executable=False)
    path = args.out / f"{assignment.name}-autograder.zip"
    keep_private(args.out, "*-autograder.zip")
    write(path, content.getvalue())
    print(
        f"Upload {path} to Gradescope, and give the autograder "
        f"{show_mark(assignment.auto_points)} points. The zip holds the solutions."
    )


def _add(archive: zipfile.ZipFile, name: str, content: bytes, executable: bool) -> None:
    entry = zipfile.ZipInfo(name)
    entry.create_system = 3  # Unix, or the permissions are ignored
    entry.external_attr = (0o100755 if executable else 0o100644) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _requirements() -> list[str]:
    wanted = map(Requirement, requires("linreg-lib") or [])
    return [
        f"{package.name}{package.specifier}"
        for package in wanted
        if not package.marker or package.marker.evaluate({"extra": "teacher"})
    ]
