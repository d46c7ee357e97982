"""Grade many files at once, each in its own session."""

import math
import os
import queue
import re
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_lib.checks import Result

from ..cells import Ungradable, read_cells
from ..editions.assignment import Assignment
from ..sandbox.server import Sandbox
from ..submissions.written import Handout
from .runner import judge
from .scorecard import Scorecard
from .verify import verify_solutions

_MOST_WORKERS = 8


def judge_all(
    assignment: Assignment, files: dict[str, Path], seconds: float, *, isolated: bool
) -> Generator[tuple[str, Scorecard], None, None]:
    """Yield the name that `files` gives each file with its scorecard, as they are finished."""
    handout = Handout(assignment)
    idle: queue.SimpleQueue[Sandbox] = queue.SimpleQueue()

    def judge_one(name: str) -> tuple[str, Scorecard]:
        sandbox = idle.get()
        try:
            return name, scorecard_of(assignment, handout, files[name].read_bytes, sandbox, seconds)
        finally:
            idle.put(sandbox)

    needs: dict[str, Any] = {"files": assignment.files, "imports": assignment.imports}
    workers = min(len(files), _processors(), _MOST_WORKERS)
    with ExitStack() as stack:
        # On Ctrl-C these unwind in reverse: drop what waits, stop what runs, then join.
        pool = stack.enter_context(ThreadPoolExecutor(workers))
        sandboxes = [
            stack.enter_context(Sandbox(isolated=isolated, **needs)) for _ in range(workers)
        ]
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        verify_solutions(assignment, sandboxes[0], seconds)
        for sandbox in sandboxes:
            idle.put(sandbox)
        for job in as_completed([pool.submit(judge_one, name) for name in files]):
            yield job.result()


def scorecard_of(
    assignment: Assignment,
    handout: Handout,
    read: Callable[[], bytes],
    sandbox: Sandbox,
    seconds: float,
    until: float = math.inf,
) -> Scorecard:
    """Run one file, and read its written answers."""
    try:
        cells = read_cells(read())
        if not handout.is_answered_by(cells):
            raise Ungradable(f"The notebook has none of {assignment.name}'s questions.")
        scorecard = judge(assignment, cells, sandbox, seconds, until)
    except Ungradable as error:
        return Scorecard(reason=str(error))
    except MemoryError:
        return Scorecard(reason="The file takes too much memory to read.")
    saved = {cell.result for cell in cells}
    once_right = [name for name in scorecard.results if Result(name, "right").message in saved]
    wrong = [result.example for result in scorecard.results.values() if not result.passed]
    errors = "\n".join(scorecard.problems + wrong) if wrong else ""
    missing = sorted(set(re.findall(r"No module named '(\w+)'", errors)))
    written = handout.answers(cells)
    return replace(scorecard, written=written, once_right=once_right, missing_modules=missing)


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
