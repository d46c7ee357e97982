"""Read `answers/`, which has a file of model-written, model-labelled answers for each exercise.

An answer begins `## label: cause`. The cause is "right" for a right answer, and "-" where none is
named. `# <-` follows each faulty line, and `# <- shown` the one that the check must point at.
"""

import linecache
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

import linreg_lib as lr

MARK = re.compile(r" *# <-( shown)?$", re.MULTILINE)


def run_cell(source, notebook=None):
    """Run code as a notebook would, so that its source can be found, and return its variables."""
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    notebook = {"np": np, "lr": lr} if notebook is None else notebook
    exec(compile(source, filename, "exec"), notebook)
    return notebook


class Written(NamedTuple):
    exercise: str
    cause: str
    text: str

    def function(self):
        return run_cell(MARK.sub("", self.text))[self.exercise]

    def lines(self, mark):
        return [MARK.sub("", line).strip() for line in self.text.splitlines() if mark in line]


ANSWERS = {
    f"{path.stem}.{label}": Written(path.stem, cause, text)
    for path in sorted(Path(__file__).with_name("answers").glob("*.txt"))
    for label, cause, text in re.findall(
        r"(?ms)^## (\w+): (\S+)\n(.*?)(?=^## |\Z)", path.read_text(encoding="utf-8")
    )
}
