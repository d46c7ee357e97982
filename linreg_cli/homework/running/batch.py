"""Grade many files at once, each in its own session."""

import math
import os
import queue
import re
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from linreg_lib.checks import Result

from ..editions.assignment import Assignment
from ..editions.verify import verify_solutions
from ..marks.attempts import Outcome
from ..sandbox.server import Sandbox
from ..submissions.notebook import Ungradable, read_cells
from ..submissions.written import Handout
from .runner import judge

_MOST_WORKERS = 8


def judge_all(
    assignment: Assignment, files: dict[str, Path], seconds: float, *, isolated: bool
) -> Generator[tuple[str, Outcome], None, None]:
    """Yield the name that `files` gives each file with its outcome, as they are finished."""
    handout = Handout(assignment)
    idle: queue.SimpleQueue[Sandbox] = queue.SimpleQueue()

    def judge_one(name: str) -> tuple[str, Outcome]:
        sandbox = idle.get()
        try:
            return name, outcome_of(assignment, handout, files[name].read_bytes, sandbox, seconds)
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


def outcome_of(
    assignment: Assignment,
    handout: Handout,
    read: Callable[[], bytes],
    sandbox: Sandbox,
    seconds: float,
    until: float = math.inf,
) -> Outcome:
    """Run one file, and read its written answers."""
    try:
        cells = read_cells(read())
        if not handout.is_answered_by(cells):
            raise Ungradable(f"The notebook has none of {assignment.name}'s questions.")
        verdict = judge(assignment, cells, sandbox, seconds, until)
    except Ungradable as error:
        return Outcome(reason=str(error))
    except MemoryError:
        return Outcome(reason="The file takes too much memory to read.")
    saved = {cell.result for cell in cells}
    once_right = [name for name in verdict.results if Result(name, "right").message in saved]
    wrong = [result.example for result in verdict.results.values() if not result.passed]
    errors = "\n".join(verdict.problems + wrong) if wrong else ""
    missing = sorted(set(re.findall(r"No module named '(\w+)'", errors)))
    written = handout.answers(cells)
    return Outcome(written=written, once_right=once_right, missing_modules=missing, **vars(verdict))


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
