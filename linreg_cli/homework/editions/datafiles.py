"""A teacher's own data files: those beside the solved notebook that its code names."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from . import code
from .outline import Part

MOST_BYTES = 50_000_000

_WRITES = re.compile(r"(?:^|\.)(save|to_|write)\w*$")


def data_files(parts: list[Part], folder: Path) -> dict[str, bytes]:
    """Return the files that students need, by their paths from the notebook's folder."""
    shown = "\n".join(part.shown for part in parts)
    paths = {}
    for part in parts:
        for node in mentions(part.body, folder):
            path = PurePosixPath(str(node.value))
            if path.is_absolute() or ".." in path.parts or str(path).startswith("~"):
                raise part.refuse(
                    f"Students will not have {node.value!r}. Put the file beside the notebook, "
                    f"and call it {path.name!r}."
                )
            if path.name not in shown:
                raise part.refuse(
                    f"Only your solution names {path.name}, so it would not be handed out. Load it "
                    "in a cell that students get, or name it in the question."
                )
            paths[str(path)] = folder / path
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise ValueError(f"Its data files come to more than {MOST_BYTES // 10**6} MB.")
    return {name: path.read_bytes() for name, path in sorted(paths.items())}


def mentions(body: list[ast.stmt], folder: Path) -> Iterator[ast.Constant]:
    """Yield each piece of quoted text that is the path of a file to read."""
    written = [call.args[0] for name, call in code.calls(body) if _is_writing(name, call)]
    for node in (node for statement in body for node in ast.walk(statement)):
        match node:
            case ast.Constant(str(text)) if "." in text and node not in written:
                path = folder / os.path.expanduser(text)
                if os.path.isfile(path) and path.suffix != ".ipynb":
                    yield node


def _is_writing(name: str, call: ast.Call) -> bool:
    opens = name == "open" and re.search(r", (mode=)?'[wax]", ast.unparse(call))
    return bool(call.args and (opens or _WRITES.search(name)))
