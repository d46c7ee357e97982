"""Stop a learner's code that would never finish, on any thread and any operating system.

A trace function counts the lines that run. A count, unlike a clock, gives the same verdict on a
slow machine as on a fast one. The clock is only a last resort, for lines that each take long.
"""

import sys
import sysconfig
import time
import tracemalloc
import weakref
from functools import cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

PATIENCE = 3_000_000
"""How many of the learner's lines one call may run, unless the exercise says otherwise."""

MOST_CPU_SECONDS = 10
MOST_IDLE_SECONDS = 15
MOST_BYTES = 200_000_000
WATCH_MEMORY_AFTER = 0.05

LIBRARY = str(Path(__file__).parents[1])
INSTALLED = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(np.__file__).parents[1]),
    "<frozen",
)


class Stopped(BaseException):
    """Raised inside the learner's code to end it."""


@cache
def is_learners(filename: str) -> bool:
    """Return whether a file holds the learner's code, not ours or an installed package's."""
    return not filename.startswith((LIBRARY, *INSTALLED))


class Guard:
    """While it is entered, limit the learner's code and note the functions that it calls."""

    def __init__(self, patience: int) -> None:
        self.lines_left = patience
        self.stopped = False
        self.helpers: dict[str, None] = {}
        self.library: set[CodeType] = set()
        self._owns_tracemalloc = False
        self._memory_at_start: int | None = None

    def __enter__(self) -> None:
        self._previous = sys.gettrace()
        self._started, self._cpu_started = time.monotonic(), time.thread_time()
        self._next_look = self._started + WATCH_MEMORY_AFTER
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._previous)
        if self._owns_tracemalloc:
            tracemalloc.stop()

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if is_learners(code.co_filename):
            self.helpers[code.co_name] = None
            return self._on_line
        if code.co_filename.startswith(LIBRARY):
            # What one library function asks of another is not the learner's doing.
            caller = frame.f_back
            if caller and not caller.f_code.co_filename.startswith(LIBRARY):
                self.library.add(code)
        return None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self.lines_left -= 1
        if self.lines_left < 0 or (time.monotonic() > self._next_look and self._overdrawn()):
            self.stopped, self.lines_left = True, 0
            if event == "line":
                self._survive_raising(frame)
                raise Stopped
        return self._on_line

    def _overdrawn(self) -> bool:
        now = time.monotonic()
        self._next_look = now + 0.005
        if self._memory_at_start is None:
            self._owns_tracemalloc = not tracemalloc.is_tracing()
            tracemalloc.start()
            self._memory_at_start = tracemalloc.get_traced_memory()[0]
        busy = time.thread_time() - self._cpu_started
        return (
            tracemalloc.get_traced_memory()[0] - self._memory_at_start > MOST_BYTES
            or busy > MOST_CPU_SECONDS
            or now - self._started > MOST_IDLE_SECONDS + 100 * busy
        )

    def _survive_raising(self, frame: FrameType) -> None:
        """Keep tracing after the next exception, so that a bare `except:` cannot swallow the stop.

        Python drops a trace function that raises. The moment it drops this one, we put ours back.
        """

        def resume() -> None:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line

        frame.f_trace = partial(self._on_line)
        weakref.finalize(frame.f_trace, resume)
