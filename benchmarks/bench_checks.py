"""Time `lr.check`: the lessons' own solutions, and the wrong answers that the tests hold."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from time import perf_counter
from typing import Any

import numpy as np

import linreg_lib as lr
from benchmarks.harness import Row, timed
from linreg_lib.checks import Choice, Number, exercises
from tests.checks.answer_files import ANSWERS, run_cell
from tests.checks.test_small_edits import SOLVED

LOADING = """
import time, linreg_lib as lr
start = time.perf_counter()
lr.check("predict", lambda theta, x: theta[0] + theta[1] * x)
print(time.perf_counter() - start)
"""


def once(name: str, answer: Any) -> float:
    """Time a single check, since a repeat would find its calls prepared and its edits compiled."""
    start = perf_counter()
    lr.check(name, answer)
    return perf_counter() - start


def rows() -> Iterator[Row]:
    loading = float(subprocess.check_output([sys.executable, "-c", LOADING]))
    yield Row("check: the very first, which loads the checker and every exercise", loading)

    lr.check("height_at_40", 0)  # that loading is timed above
    np.random.default_rng()
    right = {}
    for name, (function, defined) in SOLVED.items():
        answer = run_cell("\n".join(defined.values()), {"np": np, "lr": lr})[function]
        right[name] = once(name, answer)
    slowest = max(right, key=right.__getitem__)
    label = f"first check, right: {{}} of {len(right)} functions"
    yield Row(label.format("median"), statistics.median(right.values()), target="under 20 ms")
    yield Row(label.format(f"slowest ({slowest})"), right[slowest], target="under 20 ms")

    wrong = [a for a in ANSWERS.values() if a.cause not in ("right", "endless_loop")]
    seconds = [once(answer.exercise, answer.function()) for answer in wrong]
    label = f"check, wrong: {{}} of {len(wrong)} answers, with the search for the line"
    yield Row(label.format("median"), statistics.median(seconds), target="under 150 ms")
    yield Row(label.format("slowest"), max(seconds), target="at most 1.5 s")

    by_hand = [e for e in exercises().values() if isinstance(e, Number | Choice)]
    values = [(e, value) for e in by_hand for value in (e.answer, -123.456)]
    each = timed(lambda: [e.check(value) for e, value in values]) / len(values)
    yield Row("check: a number or a choice", each, target="under 20 ms")

    def endless(theta: Any, x: Any, y: Any) -> None:
        while True:
            pass

    yield Row("check: an endless loop", once("cost", endless), target="about 2 s, by design")
