"""Stop a learner's code that would never finish, on any thread and any operating system.

A trace function watches the learner's lines. It stops the code only when both a count and a clock
have run out: the count protects a right answer on a slow machine, and the clock protects a
long-winded one on any machine.
"""

import dis
import os
import re
import sys
import sysconfig
import time
import tracemalloc
import weakref
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

# Each limit is a pair. An ordinary answer runs a few hundred lines in a millisecond.
MANY_LINES, BUSY_SECONDS = 50_000, 2.0
MANY_PAUSES, SLOW_SECONDS = 6, 10.0
MOST_BYTES = 200_000_000
PAUSE = 0.02

# In a browser there is one thread, and no clock for it.
busy_clock = getattr(time, "thread_time", time.monotonic)

SHORT_JUMP = re.compile(re.escape(bytes([dis.opmap["JUMP_BACKWARD"]])) + b"[\x01\x02]")
LIBRARY = f"{Path(__file__).parents[1]}{os.sep}"
NOT_THE_LEARNERS = (
    LIBRARY,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    f"{Path(np.__file__).parents[1]}{os.sep}",
    f"{Path(dis.__file__).parent}{os.sep}",  # in a browser, the standard library is a zip file
    "<frozen",
)


class Stopped(BaseException):
    """Raised inside the learner's code to end it."""


@cache
def is_learners(filename: str) -> bool:
    """Return whether a file holds the learner's code, not ours or an installed package's."""
    return not filename.startswith(NOT_THE_LEARNERS)


@lru_cache
def _spins(code: CodeType) -> bool:
    """Return whether an instruction jumps to itself. `while True: pass` reaches no new line."""
    return bool(SHORT_JUMP.search(code.co_code)) and any(
        step.opcode in dis.hasjrel and step.argval == step.offset
        for step in dis.get_instructions(code)
    )


class Guard:
    """While it is entered, limit the learner's code and note the functions that it calls."""

    most_calls, pause = sys.maxsize, PAUSE

    def __init__(self) -> None:
        self.lines = self.calls = 0
        self.stopped = False
        self.learners: dict[CodeType, None] = {}  # in the order of their first calls
        self.library: set[CodeType] = set()
        self._pauses = 0
        self._importing: float | None = None  # when it began
        self._cpu_started: float | None = None
        self._owns_tracemalloc = False
        self._memory_at_start: int | None = None

    def __enter__(self) -> None:
        self._previous = sys.gettrace()
        self._started = time.monotonic()
        self._next_look = self._started + self.pause
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._previous)
        self._forget_memory()

    def _forget_memory(self) -> None:
        if self._owns_tracemalloc:
            tracemalloc.stop()
        self._owns_tracemalloc, self._memory_at_start = False, None

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if self._importing:
            return None
        code = frame.f_code
        if code.co_name == "_find_and_load":
            self._forget_memory()
            self._importing, self._cpu_started = time.monotonic(), None
            return self._on_import
        self.calls += 1
        if self.calls > self.most_calls and not self.stopped:
            self._stop(frame)
        if is_learners(code.co_filename):
            self.learners[code] = None
            if _spins(code):
                frame.f_trace_opcodes = True
            return self._on_line
        if code.co_filename.startswith(LIBRARY):
            # What one library function asks of another is not the learner's doing.
            caller = frame.f_back
            if caller and not caller.f_code.co_filename.startswith(LIBRARY):
                self.library.add(code)
        return None

    def _on_import(self, frame: FrameType, event: str, arg: object) -> Any:
        """Give back the time that loading a package took."""
        if event == "return" and self._importing:
            self._started += time.monotonic() - self._importing
            self._importing, self._next_look = None, time.monotonic() + self.pause
        return self._on_import

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            if self.stopped or (time.monotonic() > self._next_look and self._is_spent(frame)):
                self._stop(frame)
        return self._on_line

    def _busy(self) -> float:
        """Return the processor time since this was first asked. Quick code is spared the asking."""
        now = busy_clock()
        self._cpu_started = self._cpu_started or now
        return now - self._cpu_started

    def _is_spent(self, frame: FrameType) -> bool:
        now, busy = time.monotonic(), self._busy()
        self._next_look = now + PAUSE
        self._pauses += 1
        if self._memory_at_start is None:  # watching it slows code, so quick answers go without
            self._owns_tracemalloc = not tracemalloc.is_tracing()
            tracemalloc.start()
            self._memory_at_start = tracemalloc.get_traced_memory()[0]
        asleep = now - self._started - 20 * busy  # allows for a machine shared with others
        has_many_lines = self.lines > MANY_LINES and busy > BUSY_SECONDS
        has_slow_lines = self._pauses > MANY_PAUSES and max(busy, asleep) > SLOW_SECONDS
        bytes_taken = tracemalloc.get_traced_memory()[0] - self._memory_at_start
        return has_many_lines or has_slow_lines or bytes_taken > MOST_BYTES

    def _stop(self, frame: FrameType) -> None:
        """Raise, and keep tracing afterwards, so that a bare `except:` cannot swallow the stop.

        Python drops a trace function that raises. The moment it drops this one, we put ours back.
        """

        def resume() -> None:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line

        frame.f_trace = partial(self._on_line)
        weakref.finalize(frame.f_trace, resume)
        self.stopped = True
        raise Stopped
