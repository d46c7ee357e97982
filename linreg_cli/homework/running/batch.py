"""Grade many files at once, each in its own session, and keep each result as it comes."""

import hashlib
import os
import queue
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from linreg_lib.checks import Result

from ..editions.assignment import Assignment
from ..editions.verify import verify_solutions
from ..marks.attempts import FOLDER, Attempt, load_attempts
from ..sandbox.bubblewrap import COMMAND, LIBRARY
from ..sandbox.server import Sandbox
from ..storage import write
from ..submissions.files import File, list_files
from ..submissions.notebook import Ungradable, read_cells
from ..submissions.students import Student, owners
from ..submissions.written import Handout, images
from .runner import judge

_MOST_WORKERS = 8


def grade_all(
    assignment: Assignment,
    source: Path,
    out: Path,
    new_sandbox: Callable[[], Sandbox],
    seconds: float,
) -> Generator[tuple[int, Attempt], None, None]:
    """Grade every file in `source` into `out`. Yield the number of files with each attempt."""
    files = list_files(source, ignored={out.resolve(), assignment.path.resolve()})
    if not files:
        raise ValueError(f"There are no submissions in {source}.")
    earlier = load_attempts(out)
    known = {name for attempt in earlier.values() for name in attempt.results}
    if known and known.isdisjoint(question.name for question in assignment.questions):
        raise ValueError(f"{out} holds the marks of another assignment. Give a new folder.")
    grader = _Grader(assignment, out, seconds)
    now = datetime.now(UTC).isoformat()
    idle: queue.SimpleQueue[Sandbox] = queue.SimpleQueue()

    def grade_one(file: File, student: Student) -> tuple[Path, Attempt]:
        place = hashlib.sha256(os.fsencode(source.resolve() / file.name)).hexdigest()[:24]
        path = out / FOLDER / f"{place}.json"
        before = earlier.get(path)
        blank = Attempt(student, file.name, file.saved, before.arrived if before else now)
        sandbox = idle.get()
        try:
            return path, grader.grade(file, blank, before, sandbox)
        finally:
            idle.put(sandbox)

    workers = min(len(files), _processors(), _MOST_WORKERS)
    with ExitStack() as stack:
        # On Ctrl-C these unwind in reverse: drop what waits, stop what runs, then join.
        pool = stack.enter_context(ThreadPoolExecutor(workers))
        sandboxes = [stack.enter_context(new_sandbox()) for _ in range(workers)]
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        verify_solutions(assignment, sandboxes[0], seconds)
        for sandbox in sandboxes:
            idle.put(sandbox)
        students = owners(files, assignment.name)
        for job in as_completed([pool.submit(grade_one, *pair) for pair in students.items()]):
            path, attempt = job.result()
            if path in earlier and _is_another_persons(attempt, earlier[path]):
                earlier[path].save(path.with_stem(path.stem + earlier[path].digest[:8]))
                attempt = replace(attempt, arrived=now)
            attempt.save(path)
            yield len(files), attempt


def _is_another_persons(attempt: Attempt, before: Attempt) -> bool:
    """Return whether a file was saved over someone else's, as when both came as hw1.ipynb."""
    ids = {*attempt.ids[:1], *before.ids[:1]}
    return len(ids) == 2 and not attempt.student.platform_id


class _Grader:
    def __init__(self, assignment: Assignment, out: Path, seconds: float) -> None:
        self._assignment, self._out, self._seconds = assignment, out, seconds
        self._handout = Handout(assignment)
        self._rules = hashlib.sha256(f"{assignment.digest} {seconds}".encode())
        for module in sorted([*LIBRARY.rglob("*.py"), *COMMAND.rglob("*.py")]):
            self._rules.update(module.read_bytes())

    def grade(self, file: File, blank: Attempt, before: Attempt | None, box: Sandbox) -> Attempt:
        """Fill in `blank`. A file that has not changed since it was graded is not run again."""
        try:
            content = file.read()
            digest = self._rules.copy()
            digest.update(content)
            if before and before.digest == digest.hexdigest() and not before.missing_modules:
                return replace(before, student=blank.student)
            cells = read_cells(content)
            if not self._handout.is_answered_by(cells):
                raise Ungradable(f"The notebook has none of {self._assignment.name}'s questions.")
            verdict = judge(self._assignment, cells, box, self._seconds)
        except Ungradable as error:
            return replace(blank, reason=str(error))
        except MemoryError:
            return replace(blank, reason="The file takes too much memory to read.")
        kept = self._out.resolve() / "handed_in" / f"{digest.hexdigest()[:16]}.ipynb"
        write(kept, content)
        written = self._handout.answers(cells)
        for path, data in images(cells).items():
            if any(path in text for text in written.values()):
                write(self._out / path, data)
        saved = {cell.result for cell in cells}
        once_right = [name for name in verdict.results if Result(name, "right").message in saved]
        return replace(
            blank,
            digest=digest.hexdigest(),
            edition=self._assignment.digest,
            written=written,
            kept=str(kept),
            once_right=once_right,
            **vars(verdict),
        )


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
