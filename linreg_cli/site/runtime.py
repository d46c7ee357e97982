"""Python for the browser: Pyodide, and one file that holds every package ready to import.

A stock JupyterLite unzips its wheels and compiles their modules on every visit. Here both are done
once, by the same Pyodide running under Node.js.
"""

import gzip
import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import linreg_lib
from linreg_lib.support.bundled import DATA, LESSON_SOLUTIONS, NOTEBOOKS

from ..start import learner_notebooks, not_yet_run
from .downloads import Downloads, call

SCRIPTS = Path(__file__).with_name("python")
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
UNUSED = [
    *("*/tests/*", "*.pyi", "*.data/*", "*.dist-info/RECORD", "*.dist-info/sboms/*"),
    *("*.a", "*.h", "*.c", "*.pxd", "*_tests.*.so", "*/nbextension/*", "*/labextension/*"),
    *("numpy/random/_examples/*", "pygments/lexers/*", "pydoc_data/*"),
]
USED = [f"pygments/lexers/{name}.py" for name in ("__init__", "_mapping", "python", "special")]
_LEFT_OUT = re.compile(r"^(notebooks|data)/|(^|/)(\.|__pycache__)")


def write(downloads: Downloads, scratch: Path, folder: Path) -> None:
    """Write Pyodide, the packages and the list of those that load on import into `folder`."""
    stage = scratch / "lib"
    unpack(downloads.pyodide / "python_stdlib.zip", stage)
    packages = stage / "site-packages"
    for wheel in downloads.wheels:
        unpack(wheel, packages)
    for name, content in library():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_bytes(content)
    shutil.copy(SCRIPTS / "linreg_kernel.py", packages)
    call("compile Python's packages", "node", SCRIPTS / "compile.mjs", downloads.pyodide, stage)

    folder.mkdir(parents=True)
    for name in CORE:
        shutil.copy(downloads.pyodide / name, folder)
    shutil.copy(SCRIPTS / "load.js", folder)
    (folder / "packages.bin").write_bytes(bundle(stage))
    (folder / "pyodide-lock.json").write_text(json.dumps(lock(downloads)), encoding="utf-8")


def library() -> Iterator[tuple[str, bytes]]:
    """Yield the library's files, by their names once installed, without the solved notebooks.

    The lessons' solutions are among them, for the last step of help. The homework's are not.
    """
    yield f"linreg_lib/notebooks/solutions/{LESSON_SOLUTIONS.name}", LESSON_SOLUTIONS.read_bytes()
    for path in learner_notebooks():  # to explain an error, the library looks up the cell
        name = path.relative_to(NOTEBOOKS).as_posix()
        yield f"linreg_lib/notebooks/{name}", not_yet_run(path).encode()
    package = Path(linreg_lib.__file__).parent
    for root, prefix in ((package, "linreg_lib"), (DATA, "linreg_lib/data")):
        for path in sorted(root.rglob("*")):
            inner = path.relative_to(root)
            if path.is_file() and not _LEFT_OUT.search(inner.as_posix()):
                yield f"{prefix}/{inner.as_posix()}", path.read_bytes()


def unpack(wheel: Path, folder: Path) -> None:
    """Unzip what a learner's code could use."""
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name in USED or not any(fnmatch(name, pattern) for pattern in UNUSED):
                archive.extract(name, folder)


def bundle(folder: Path) -> bytes:
    """Return, gzipped, a line of JSON with each file's name and size, and then the files."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    index = [(path.relative_to(folder).as_posix(), path.stat().st_size) for path in paths]
    pieces = [json.dumps(index).encode(), b"\n", *(path.read_bytes() for path in paths)]
    return gzip.compress(b"".join(pieces), compresslevel=6, mtime=0)


def lock(downloads: Downloads) -> dict[str, object]:
    """Return Pyodide's list of packages, with the address of each that the site does not hold."""
    listing: dict[str, dict[str, dict[str, object]]] = json.loads(
        (downloads.pyodide / "pyodide-lock.json").read_bytes()
    )
    ours = {wheel.name.partition("-")[0].replace("_", "-") for wheel in downloads.wheels}
    for name, package in listing["packages"].items():
        package["file_name"] = f"{downloads.distribution}/{package['file_name']}"
        package["bundled"] = name in ours
    return dict(listing)
