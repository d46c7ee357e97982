"""The files that learners see: the course's notebooks, and whatever a teacher adds."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from linreg_lib.support.bundled import NOTEBOOKS

from ..private import private_part
from ..start import learner_notebooks, not_yet_run

_SOLVED = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def gather(added: Sequence[Path]) -> dict[str, bytes]:
    """Return each file's content by its path on the site.

    An added notebook with the name of one of the course's takes its place. Added files lie beside
    every added notebook, so that a bare file name finds them.
    """
    files = {p.relative_to(NOTEBOOKS).as_posix(): read(p) for p in learner_notebooks()}
    places = {PurePosixPath(place).name: place for place in files}
    extra: dict[str, bytes] = {}
    for given in added:
        _refuse_private(given)
    for name, path in (pair for given in added for pair in expand(given)):
        if re.search(r"[%#?:\\]", name):
            raise ValueError(f"JupyterLite cannot open {name}. Rename it without % # ? : or \\.")
        content = read(path)
        if extra.setdefault(name, content) != content:
            raise ValueError(f"Two of the added files are called {name}. Rename one.")
    folders = {PurePosixPath(places.get(name, "")).parent for name in ("", *extra)}
    for name, content in extra.items():
        if is_notebook(name):
            files[places.get(name, name)] = content
        else:
            files |= {(folder / name).as_posix(): content for folder in folders}
    return files


def _refuse_private(given: Path) -> None:
    for _, path in expand(given):
        if found := private_part(path, given):
            raise ValueError(
                f"{found} is where marks, keys, solutions or students' work are kept, and anyone "
                "can read the site. Leave it out of --add. If a file there is safe to publish, "
                "copy it to another folder, under another name if need be."
            )


def is_notebook(name: str) -> bool:
    """Return whether a file's name is a notebook's."""
    return name.endswith(".ipynb")


def expand(given: Path) -> Iterator[tuple[str, Path]]:
    """Yield a file, or all that is in a folder and not hidden, each with its name on the site."""
    if not given.is_dir():
        yield given.name, given
    for path in sorted(given.rglob("*")):
        inner = path.relative_to(given)
        if path.is_file() and not any(part.startswith((".", "~$")) for part in inner.parts):
            yield inner.as_posix(), path


def read(path: Path) -> bytes:
    """Return what to publish of a file. A notebook loses its outputs and gains an edition."""
    content = path.read_bytes()
    if is_solved(content):
        raise ValueError(
            f"{path} holds solutions, and anyone can read the site. Add the student's copy, "
            "which `linreg assign` writes."
        )
    if not is_notebook(path.name):
        return content
    try:
        notebook = json.loads(not_yet_run(path))
        sources = json.dumps(["".join(cell["source"]) for cell in notebook["cells"]])
        notebook["metadata"].pop("widgets", None)
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is not a notebook that Jupyter can open.") from None
    # The page compares this with a learner's saved copy, to tell them of a newer one.
    notebook["metadata"]["linreg_edition"] = hashlib.sha256(sources.encode()).hexdigest()[:12]
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def is_solved(content: bytes) -> bool:
    """Return whether a file has nbgrader's markers, or is a zip, like an autograder, with one."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return bool(_SOLVED.search(content))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(is_solved(archive.read(name)) for name in archive.namelist())
    except (zipfile.BadZipFile, RuntimeError):  # damaged, or locked with a password
        return False
