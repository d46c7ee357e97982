"""Start, reuse and stop the process that students' sessions are forked from."""

import math
import os
import socket
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Self

import psutil

from . import bubblewrap
from .session import MOST_MEMORY, Session

_START = (
    "import sys; sys.path += sys.argv[5:]; from linreg_cli.homework.sandbox.forkserver import main"
    "; main(*map(int, sys.argv[1:4]), sys.argv[4].split())"
)
_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}


class Sandbox:
    """Runs one session at a time. Unless `isolated`, only `user` can keep it from your files."""

    def __init__(
        self,
        *,
        isolated: bool = True,
        user: int = 0,
        memory: int = MOST_MEMORY,
        files: Mapping[str, bytes] | None = None,
        imports: Sequence[str] = (),
    ) -> None:
        """`files` are in every session's folder. `imports` are made once, to save time."""
        if not hasattr(os, "fork"):
            raise OSError("Grading needs Linux or macOS. On Windows, run this command in WSL.")
        self._prefix = bubblewrap.command() if isolated else []
        self._user, self._memory = user, memory
        self._files, self._imports = files or {}, imports
        self._lock = threading.Lock()
        self._closed = False
        self._resources = ExitStack()
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            self._resources.close()

    @contextmanager
    def session(
        self, files: Mapping[str, bytes] | None = None, until: float = math.inf
    ) -> Iterator[Session]:
        """Give a fresh session, with `files` in its folder. Afterwards kill all that it started."""
        if files is not None and files != self._files:
            self._files = files
            self._start()
        if not self._ready():
            self._start()
            if not self._ready():
                self._errors.seek(0)
                raise OSError(f"The runner did not start:\n{self._errors.read()[-2000:]}")
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._control, [b"f"], [theirs.fileno()])
            try:
                yield Session(ours, self._server, 1 if self._prefix else 0, self._memory, until)
            finally:
                with suppress(OSError):
                    self._control.sendall(b"k")

    def _ready(self) -> bool:
        try:
            return bool(self._control.recv(16))
        except OSError:
            return False

    def _start(self) -> None:
        with self._lock:
            if self._closed:
                raise InterruptedError
            self._resources.close()
            keep = self._resources.enter_context
            scratch = keep(TemporaryDirectory(prefix="linreg-", ignore_cleanup_errors=True))
            if self._user:
                os.chown(scratch, self._user, self._user)
            mounts = []
            for name, content in self._files.items():
                copy = Path(scratch, name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                mounts += ["--ro-bind", str(copy), f"/tmp/{name}"] if self._prefix else []
            home = "/tmp" if self._prefix else scratch
            self._errors = keep(TemporaryFile("w+", errors="replace"))  # noqa: SIM115
            self._control, theirs = socket.socketpair()
            paths = [bubblewrap.LIBRARY.parent, *bubblewrap.package_folders()]
            python = [
                bubblewrap.PYTHON,
                "-PSc",
                _START,
                theirs.fileno(),
                self._user,
                self._memory,
                " ".join(self._imports),
                *paths,
            ]
            with theirs:
                self._server = psutil.Popen(
                    [*self._prefix, *mounts, *map(str, python)],
                    cwd=scratch,
                    env=_ENVIRONMENT | {"HOME": home, "TMPDIR": home},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=self._errors,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            self._resources.callback(self._stop)

    def _stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in [*self._server.children(recursive=True), self._server]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._server.wait()
        self._control.close()
