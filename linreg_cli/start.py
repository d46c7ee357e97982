"""`linreg start`: give the learner their own copy of the notebooks, and open it in JupyterLab."""

import argparse
import json
import os
from contextlib import suppress
from pathlib import Path

from linreg_lib.support.bundled import NOTEBOOKS

FIRST_LESSON = "01_supervised_learning.ipynb"
FOLDER = "my-course"


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `start` to `linreg`."""
    parser = subparsers.add_parser(
        "start",
        help="copy the notebooks to a folder of your own and open them",
        description="Copy the lessons and homework to DIR and open JupyterLab there. A notebook "
        "that is already in DIR is never replaced, so run this again to carry on.",
    )
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=f"default: {FOLDER}")
    parser.add_argument("--no-lab", action="store_true", help="copy, but do not open JupyterLab")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Carry out `linreg start`."""
    folder = (args.folder or default_folder()).expanduser().resolve()
    if folder.is_relative_to(NOTEBOOKS.resolve()):
        raise ValueError(
            f"{folder} is among the course's own notebooks, which an update replaces. "
            f"Choose a folder of your own: linreg start ~/{FOLDER}"
        )
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Give a folder to keep the notebooks in.")
    originals = learner_notebooks()
    new = sum(copy_if_absent(path, folder / path.relative_to(NOTEBOOKS)) for path in originals)
    kept = len(originals) - new
    print(f"Your notebooks are in {folder} ({new} new, {kept} left as you had them).", flush=True)
    if not args.no_lab:
        open_lab(folder)


def learner_notebooks() -> list[Path]:
    """Return the lessons and then the homework, unsolved."""
    return [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("homework/*.ipynb"))]


def default_folder() -> Path:
    """Return my-course, or the current folder for a learner who is already in their course."""
    return Path() if Path(FIRST_LESSON).exists() else Path(FOLDER)


def copy_if_absent(original: Path, copy: Path) -> bool:
    """Copy a notebook unless its place is taken, and say whether it was copied."""
    text = not_yet_run(original)
    copy.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError), copy.open("x", encoding="utf-8") as file:
        file.write(text)
        return True
    return False


def not_yet_run(path: Path) -> str:
    """Return a notebook without its outputs, which would answer each "predict" ahead of time."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def open_lab(folder: Path) -> None:
    """Run this Python's JupyterLab on `folder`, at lesson 1, until the learner stops it."""
    # Otherwise a "python3" kernel from some other installation could win, and lack the library.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ.setdefault("PYTHONSTARTUP", str(Path(__file__).with_name("kernel_startup.py")))
    os.chdir(folder)
    from jupyterlab.labapp import LabApp

    print("Opening JupyterLab. Leave this window open; press Ctrl+C twice to stop.", flush=True)
    # In a container or a fresh WSL, root is the only user there is.
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        ["--notebook-dir=.", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", "--allow-root"]
    )
