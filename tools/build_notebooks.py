"""Regenerate outputs and learner copies: `python -m tools.build_notebooks [PREFIX ...]`.

The result depends on the sources alone, so a second run changes nothing.
"""

import argparse
import hashlib
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from linreg_lib.support.bundled import LESSON_SOLUTIONS

from .notebooks import for_learner, learner_path, lesson_solutions, read, solved_paths

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode) -> None:
    """Run every cell with this Python, whatever kernels are installed, in an empty folder."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, manager, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder, cleanup_kc=True, stderr=DEVNULL)


def fingerprint(text: str) -> str:
    """Return 32 hexadecimal digits that depend on `text` alone."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def name_cells(notebook: NotebookNode) -> None:
    """Give each cell an id from its text, so that adding one cell leaves the others' ids alone."""
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = fingerprint(f"{seen[cell.source]} {cell.source}")[:8]
    notebook.nbformat_minor = 5


def settle(notebook: NotebookNode) -> None:
    """Remove whatever differs from one run, or one machine, to the next."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for position, output in enumerate(cell.get("outputs", [])):
            if view := output.get("data", {}).get(WIDGET_VIEW):
                view["model_id"] = fingerprint(f"{cell.id} {position}")


def run_and_save(notebook: NotebookNode, path: Path) -> None:
    """Execute a notebook and write it to `path`, which is left alone if a cell fails."""
    try:
        execute(notebook)
    except CellExecutionError as error:
        raise RuntimeError(f"{path} failed.\n{error}") from None
    settle(notebook)
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def build(solved: Path) -> None:
    """Refresh a solved notebook and its learner's copy."""
    notebook = read(solved)
    name_cells(notebook)
    run_and_save(notebook, solved)
    run_and_save(for_learner(notebook, solved), learner_path(solved))


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate outputs and learner copies.")
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as 03 or hw")
    prefixes = tuple(parser.parse_args().prefixes) or ("",)
    paths = [path for path in solved_paths() if path.name.startswith(prefixes)]
    if not paths:
        parser.error(f"no solved notebook's name starts with {' or '.join(prefixes)}")
    LESSON_SOLUTIONS.write_text(lesson_solutions(), encoding="utf-8", newline="\n")
    with ProcessPoolExecutor() as pool:
        builds = {path: pool.submit(build, path) for path in paths}
        for path, job in builds.items():
            print(job.exception() or f"Built {path.name}", flush=True)
    sys.exit(any(job.exception() for job in builds.values()))


if __name__ == "__main__":
    main()
