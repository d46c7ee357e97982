"""The runner's end of one student's session: send a request, and watch the limits while waiting."""

import json
import math
import socket
import time
from contextlib import suppress
from typing import Any

import psutil

MOST_MEMORY = 1 << 30
MOST_PROCESSES = 32
_INHERITED = 100 << 20  # about what each forked process shares with the fork server
_LONGEST_REPLY = 4 << 20
_TICK = 0.05


class Lost(Exception):
    """The session is over. The message says what the student's code did."""


class TooSlow(Lost):
    """It ran out of time."""


class Session:
    """Time here is time spent computing or sleeping. On Linux, waiting for a processor is free."""

    def __init__(
        self,
        channel: socket.socket,
        server: psutil.Process,
        depth: int,
        memory: int,
        until: float = math.inf,
    ) -> None:
        """The fork server is `depth` generations below `server`. `until` is a monotonic time."""
        self.seconds = 0.0
        self._memory, self._until = memory, until
        self._channel, self._server, self._depth = channel, server, depth
        self._cpu = 0.0
        channel.settimeout(_TICK)

    def ask(self, limit: float, *request: object) -> Any:
        """Return the reply to a request (see `shell.Shell`), which may take `limit` seconds."""
        unsent, reply = json.dumps(request).encode() + b"\n", bytearray()
        deadline = self.seconds + limit
        started = looked = time.monotonic()
        try:
            while not reply.endswith(b"\n"):
                if time.monotonic() - looked >= _TICK:
                    self._count_time(self._processes(), time.monotonic() - looked)
                    looked = time.monotonic()
                if self.seconds > deadline or looked > self._until:
                    raise TooSlow(f"was still running after {limit:g} seconds")
                with suppress(TimeoutError):
                    if unsent:
                        unsent = unsent[self._channel.send(unsent) :]
                        continue
                    received = self._channel.recv(1 << 16)
                    reply += received
                    if not received or len(reply) > _LONGEST_REPLY:
                        raise ConnectionError
            if time.monotonic() - started > _TICK / 2:
                self._processes()  # so that the next request is not blamed for what this one left
            return json.loads(reply)
        except (OSError, ValueError, RecursionError, psutil.Error):
            raise Lost("crashed Python or ran out of memory") from None

    def _processes(self) -> list[psutil.Process]:
        """Return the session's processes, oldest first, unless they are too many or too large."""
        family = self._server.children(recursive=True)
        if len(family) - self._depth > MOST_PROCESSES:
            raise Lost(f"started more than {MOST_PROCESSES} processes")
        memory = 0
        for process in family:
            with suppress(psutil.NoSuchProcess):
                memory += max(0, process.memory_info().rss - _INHERITED)
        if memory > self._memory:
            raise Lost(f"used more than {self._memory >> 20:,} MB of memory")
        return sorted(family, key=lambda p: (p.create_time(), p.pid))[self._depth :]

    def _count_time(self, processes: list[psutil.Process], passed: float) -> None:
        if not psutil.LINUX:  # macOS calls a sleeping process running, so only the clock will do
            self.seconds += min(passed, 1)  # any more, and the computer itself was asleep
            return
        if not processes:  # the fork server has not had its turn yet, or the session has left it
            self.seconds += _TICK
        for main in processes[:1]:
            status, cpu = main.status(), sum(main.cpu_times()[:2])
            if status == psutil.STATUS_ZOMBIE:
                raise ConnectionError
            idle = status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
            self.seconds += max(cpu - self._cpu, _TICK * idle)
            self._cpu = cpu
