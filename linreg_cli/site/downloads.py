"""The pinned packages that a site is made from, and fetching them with pip and npm."""

import json
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

# The kernel names the Pyodide that it was made for, and Pyodide names the platform.
BUILDER = ["jupyterlite-core==0.8.8", "doit==0.37.0"]
KERNEL = "jupyterlite-pyodide-kernel==0.8.8"
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
ZIP_LIBRARY = "fflate@0.8.4"
EXTENSIONS = ["anywidget==0.11.0", "jupyterlab-widgets==3.0.17"]
IN_THE_BROWSER = [
    "asttokens==3.0.2",
    "charset-normalizer==3.5.3",
    "comm==0.2.3",
    "executing==2.3.0",
    "ipython==9.19.1",
    "ipython-pygments-lexers==1.2.0",
    "ipywidgets==8.1.9",
    "matplotlib-inline==0.2.2",
    "micropip==0.11.1",
    "numpy==2.6.0",
    "prompt-toolkit==3.0.53",
    "psygnal==0.17.0",
    "pure-eval==0.2.4",
    "pygments==2.21.1",
    "python-calamine==0.12.0",
    "stack-data==0.6.3",
    "traitlets==5.16.1",
    "typing-extensions==4.16.0",
    "wcwidth==0.9.7",
]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
OLDEST_NODE = 18


@dataclass(frozen=True)
class Downloads:
    """Where each thing was put."""

    builder: Path
    """A folder from which `jupyterlite_core` can be imported."""
    extensions: list[Path]
    """The wheels that hold JupyterLab extensions."""
    wheels: list[Path]
    """The wheels that Python imports from in the browser."""
    pyodide: Path
    zip_library: Path
    distribution: str
    """The address of Pyodide's own packages, such as matplotlib."""


def check_tools() -> None:
    """Say what is missing, before any time is spent."""
    missing = [tool for tool in ("node", "npm") if not shutil.which(tool)]
    advice = f"Install Node.js {OLDEST_NODE} or newer, with npm, from https://nodejs.org."
    if missing:
        raise ValueError(f"Building the site needs {' and '.join(missing)}. {advice}")
    version = call("start Node.js", "node", "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise ValueError(f"Node.js {version} is too old to build the site. {advice}")
    if not find_spec("pip"):
        raise ValueError(f"Building the site needs pip. Add it: {sys.executable} -m ensurepip")


def fetch(folder: Path) -> Downloads:
    """Fetch everything into `folder`. pip's and npm's own caches make a second time quick."""
    builder = folder / "builder"
    call("fetch JupyterLite with pip", *PIP, "install", "--no-deps", "-t", builder, *BUILDER)
    extensions = wheels([KERNEL, *EXTENSIONS], folder / "extensions")
    kernel = folder / "kernel"
    with zipfile.ZipFile(next(w for w in extensions if "pyodide" in w.name)) as archive:
        archive.extractall(kernel)
    constants = runpy.run_path(str(kernel / "jupyterlite_pyodide_kernel/constants.py"))
    own = [w for w in kernel.rglob("*.whl") if w.parent.name == "pypi" and "nbext" not in w.name]
    widgets = [wheel for wheel in extensions if "pyodide" not in wheel.name]
    return Downloads(
        builder=builder,
        extensions=extensions,
        wheels=[*wheels(IN_THE_BROWSER, folder / "wheels"), *widgets, *sorted(own)],
        pyodide=from_npm(f"pyodide@{constants['PYODIDE_VERSION']}", folder),
        zip_library=from_npm(ZIP_LIBRARY, folder),
        distribution=constants["PYODIDE_CDN_URL"],
    )


def wheels(pins: list[str], folder: Path) -> list[Path]:
    """Fetch exactly these packages, built for the browser."""
    only_these = ["--no-deps", "--only-binary=:all:", *PLATFORM]
    call(
        "fetch the browser's packages with pip", *PIP, "download", *only_these, "-d", folder, *pins
    )
    return sorted(folder.glob("*.whl"))


def from_npm(pin: str, folder: Path) -> Path:
    """Fetch and unpack one npm package, running none of its scripts."""
    report = call(f"fetch {pin} with npm", "npm", "pack", "--json", pin, cwd=folder)
    with tarfile.open(folder / json.loads(report)[0]["filename"]) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
        archive.extractall(folder / pin)
    return folder / pin / "package"


def call(purpose: str, program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
    """Run a program and return what it prints. If it fails, say what for, and its last words."""
    result = subprocess.run(
        [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        last = (result.stderr or result.stdout).strip().splitlines()[-8:]
        hint = " Is this computer online?" if purpose.startswith("fetch") else ""
        words = "".join(f"\n  {line[:300]}" for line in last)
        raise ValueError(f"Could not {purpose}.{hint} It said:{words}")
    return result.stdout
