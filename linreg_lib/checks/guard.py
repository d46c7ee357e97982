"""Stop a learner's code that would never finish, on any thread and any operating system.

A trace function watches the learner's lines. It stops the code only when both a count and a clock
have run out: the count protects a right answer on a slow machine, and the clock protects a
long-winded one on any machine.
"""

import dis
import math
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
EDITED_SECONDS, CALLS_A_LINE = 0.25, 30

# In a browser there is one thread, and no clock for it.
_busy_clock = getattr(time, "thread_time", time.monotonic)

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


def _is_bottomless(value: Any) -> bool:
    """Return whether a list holds itself. NumPy would fill all memory in reading it."""
    for _ in range(6):
        if not (isinstance(value, list | tuple) and value):
            return False
        value = value[0]
    return True


class Guard:
    """While it is entered, limit the learner's code and note the functions that it calls.

    Code that we have edited is not owed such patience, and is stopped after `most_lines`.
    """

    def __init__(self, most_lines: float = math.inf) -> None:
        self.lines = self.calls = 0
        self.stopped = False
        self.learners: dict[CodeType, None] = {}  # in the order of their first calls
        self.library: set[CodeType] = set()
        self._most_lines = most_lines
        self._pauses = 0
        self._importing: tuple[float, float] | None = None  # the two clocks when it began
        self._owns_tracemalloc = False
        self._memory_at_start: int | None = None

    def __enter__(self) -> None:
        self._previous = sys.gettrace()
        self._started, self._cpu_started = time.monotonic(), _busy_clock()
        self._next_look = self._started + PAUSE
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
            self._importing = time.monotonic(), _busy_clock()
            return self._on_import
        self.calls += 1
        if self.calls > CALLS_A_LINE * self._most_lines and not self.stopped:
            self.stopped = True  # an edit may set a package's own code looping
            self._survive_raising(frame)
            raise Stopped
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
            self._started += time.monotonic() - self._importing[0]
            self._cpu_started += _busy_clock() - self._importing[1]
            self._importing, self._next_look = None, time.monotonic() + PAUSE
        return self._on_import

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            spent = self.stopped or self.lines > self._most_lines
            if self._most_lines < math.inf:
                spent |= any(_is_bottomless(v) for v in frame.f_locals.values() if type(v) is list)
            if spent or (time.monotonic() > self._next_look and self._overdrawn()):
                self.stopped = True
                self._survive_raising(frame)
                raise Stopped
        return self._on_line

    def _overdrawn(self) -> bool:
        now, busy = time.monotonic(), _busy_clock() - self._cpu_started
        self._next_look = now + PAUSE
        self._pauses += 1
        if self._memory_at_start is None:  # watching it slows code, so quick answers go without
            self._owns_tracemalloc = not tracemalloc.is_tracing()
            tracemalloc.start()
            self._memory_at_start = tracemalloc.get_traced_memory()[0]
        asleep = now - self._started - 20 * busy  # allows for a machine shared with others
        return (
            (self.lines > MANY_LINES and busy > BUSY_SECONDS)
            or (self._most_lines < math.inf and busy > EDITED_SECONDS)
            or (self._pauses > MANY_PAUSES and max(busy, asleep) > SLOW_SECONDS)
            or tracemalloc.get_traced_memory()[0] - self._memory_at_start > MOST_BYTES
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
