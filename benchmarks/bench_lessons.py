"""Importing the library, and each solved lesson's Run All beside a notebook with one plot."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from tools.build_notebooks import execute
from tools.notebooks import read, solved_paths

from .harness import Row, timed

ONE_PLOT = [new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2, 3])\nplt.show()")]
CLOCK = "print(__import__('time').time())"
MEMORY = "print(open('/proc/self/status').read())"  # Linux only
REPEATS = 3


def import_time(module: str) -> float:
    """Return the seconds that a new Python takes to import `module`."""
    return timed(lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True))


def run_all(cells: list[NotebookNode]) -> tuple[float, float, float]:
    """Return the seconds to run `cells` with and without the kernel's start, and its peak MB."""
    first, last, memory = (new_code_cell(source) for source in (CLOCK, CLOCK, MEMORY))
    launched = time.time()
    execute(new_notebook(cells=[first, *cells, last, memory]))
    began, ended = (float(cell.outputs[0].text) for cell in (first, last))
    kibibytes = int(re.findall(r"VmHWM:\s*(\d+)", memory.outputs[0].text)[0])
    return ended - launched, ended - began, kibibytes * 1024 / 1e6


def rows() -> Iterator[Row]:
    ours, numpy = import_time("linreg_lib"), import_time("numpy")
    yield Row("start Python, `import linreg_lib`", ours, "`import numpy`", numpy)
    for number, path in enumerate((p for p in solved_paths() if p.name[0].isdigit()), 1):
        pairs = [(run_all(read(path).cells), run_all(ONE_PLOT)) for _ in range(REPEATS)]
        (whole, cells, megabytes), (peer_whole, peer_cells, _) = np.median(pairs, axis=0)
        name = f"lesson {number}, Restart and Run All (peak {megabytes:.0f} MB)"
        yield Row(name, whole, "one plot", peer_whole, "at most 3× as long, under 500 MB")
        yield Row(f"lesson {number}, its cells alone", cells, "one plot", peer_cells)
