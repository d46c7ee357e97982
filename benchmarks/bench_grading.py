"""`linreg grade`, with the sandbox on, beside `nbgrader autograde` on the same submissions."""

import csv
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

import psutil

from benchmarks.harness import Row
from tests.homework.classroom import Notebook, read_csv
from tests.homework.test_editions import guides_edition

SLIPS = [
    ("change_units", "/ x_factor", "* x_factor"),
    ("rule_scores", " / 2", ""),
    ("fit_square", "x**4", "x**3"),
    ("fit_weighted_slope", "w * x**2", "x**2"),
    ("curve_gradient", "np.mean", "np.sum"),
    ("fit_curve", "return", "return 1 +"),
    ("tree_on_the_line", '"ac"', "..."),
]
PLOT = "import matplotlib.pyplot as plt\nplt.scatter(x, y)\nplt.show()"
WRITTEN = ("general_slope", "who_decides", "two_best_lines")


def make_class(folder: Path, size: int) -> None:
    """Write submissions in nbgrader's layout. A student makes two slips on average."""
    chance = random.Random(size)
    for number in range(size):
        notebook = Notebook(f"s{number}")
        for slip in chance.sample(SLIPS, chance.randint(0, 4)):
            notebook.replace(*slip)
        for name in WRITTEN:
            notebook.set(name, f"Answer {number}. {{}}")
        if chance.random() < 0.5:
            notebook.add(PLOT, "data")
        notebook.save(folder / "submitted" / f"s{number}" / "hw1" / "hw1.ipynb")


def type_marks(sheet: Path) -> None:
    """Give every written answer a mark, as a teacher does in a spreadsheet."""
    rows = read_csv(sheet)
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        for row in rows:
            writer.writerow(row | {name: "2" for name in row if name.startswith(WRITTEN)})


def run(folder: Path, command: str) -> tuple[float, float]:
    """Return a command's seconds, and the megabytes that all its processes held at their peak."""
    program, *words = command.split()
    scripts = Path(sys.executable).parent
    path = {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    quiet = subprocess.DEVNULL
    start = perf_counter()
    process = psutil.Popen(
        [scripts / program, *words], cwd=folder, env=os.environ | path, stdout=quiet, stderr=quiet
    )
    waiter = Thread(target=process.wait)
    waiter.start()
    peak = 0
    while waiter.is_alive():
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        waiter.join(0.25)
    if process.returncode:
        raise RuntimeError(f"`{command}` failed")
    return perf_counter() - start, peak / 1e6


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        seconds, _ = run(Path(name), f"linreg assign {guides_edition(Path(name))} --out handout")
        yield Row("assign the manual's private edition, with the audit of two functions", seconds)
    for size in (1, 60, 600):
        with TemporaryDirectory() as name:
            folder = Path(name)
            make_class(folder, size)
            ours, memory = run(folder, "linreg grade hw1 submitted --out marks")
            if size < 600:
                Notebook().save(folder / "source" / "hw1" / "hw1.ipynb")
                run(folder, "nbgrader generate_assignment hw1")
                peer, _ = run(folder, "nbgrader autograde hw1")
                target = "15x" if size == 60 else ""
                yield Row(f"grade {size}", ours, "nbgrader autograde", peer, target)
            if size > 1:
                target = "no more than at 60" if size == 600 else ""
                yield Row(f"grade {size}, each (peak {memory:.0f} MB)", ours / size, target=target)
                type_marks(folder / "marks" / "written_marks.csv")
                again, _ = run(folder, "linreg grade hw1 submitted --out marks")
                target = "a third of version 0.1.0's time" if size == 60 else ""
                yield Row(f"grade {size} again, after typing marks", again, target=target)
