"""The sandbox's first process: import everything once, then fork a fresh session for each run.

It never reads a submission, so a session inherits nothing of another student's. After each run it
kills every process, and if the run left any trace it exits, so that a new sandbox is built.
"""

import ctypes
import gc
import os
import resource
import signal
import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from linreg_lib.checks import call

from .session import MOST_MEMORY
from .shell import Shell

_PRELOAD = ("matplotlib.pyplot", "matplotlib.backends.backend_agg", "numpy.ma", "numpy.random")
_LIMITS = {
    resource.RLIMIT_AS: 4 << 30,
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_FSIZE: 32 << 20,
    resource.RLIMIT_NOFILE: 128,
}
_MOST_THREADS = 256
_PR_SET_DUMPABLE = 4


def main(control_fd: int, user: int, memory: int, imports: list[str]) -> None:
    """Serve the runner at the other end of a socket. Sessions run as `user`, unless it is 0."""
    control = socket.socket(fileno=control_fd)
    sandboxed = os.getpid() == 1
    if sandboxed:
        # Now no session can read this process's memory or, as it is number 1, signal it.
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    _warm_up([name for name in imports if not name.startswith("linreg")])
    shell = Shell()
    gc.freeze()
    gc.enable()
    untouched = _traces(sandboxed)
    while _traces(sandboxed) == untouched:
        control.sendall(b"ready")
        _, received, _, _ = socket.recv_fds(control, 1, 1)
        if not received:
            break
        with socket.socket(fileno=received[0]) as channel:
            session = os.fork()
            if session == 0:
                try:
                    control.close()
                    _confine(sandboxed, user, memory)
                    shell.serve(channel)
                finally:
                    os._exit(0)
        control.recv(1)
        _kill(-1 if sandboxed else -session, session)
    os._exit(0)


def _warm_up(imports: list[str]) -> None:
    """Do once what is slow the first time, so that no session has to."""
    reader = ["linreg_lib.datasets.tables.read"] if os.listdir() else []  # for the teacher's data
    for module in [*_PRELOAD, *reader, *imports]:
        with suppress(Exception):  # the notebook that needs it will say so
            import_module(module)
    pyplot = import_module("matplotlib.pyplot")
    pyplot.scatter([0], [0])
    pyplot.close()
    call(lambda x: x.mean(), [[1.0, 2.0]])


def _confine(sandboxed: bool, user: int, memory: int) -> None:
    os.setsid()
    os.dup2(1, 2)
    limits = _LIMITS | ({resource.RLIMIT_NPROC: _MOST_THREADS} if sandboxed or user else {})
    with suppress(OSError):  # if a container runs out of memory, this goes and the runner stays
        Path("/proc/self/oom_score_adj").write_text("1000")
    if memory < MOST_MEMORY:  # there is no room to spare, so an excess cannot wait to be noticed
        limits[resource.RLIMIT_DATA] = memory + _data_size()
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # it is lower already, or macOS does not have it
            resource.setrlimit(kind, (most, most))
    if user:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def _data_size() -> int:
    return int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()


def _kill(*targets: int) -> None:
    for target in targets:
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _traces(sandboxed: bool) -> list[object]:
    """Return the state of everything that a session could change for the next."""
    found: list[object] = []
    for top in ("/tmp", "/dev/shm") if sandboxed else (".",):
        for folder, folders, files in os.walk(top):
            folders[:] = [name for name in folders if not os.path.ismount(f"{folder}/{name}")]
            found += [(name, os.lstat(f"{folder}/{name}").st_ctime_ns) for name in (".", *files)]
    if sandboxed:
        shared = [Path("/proc/self/limits"), *Path("/proc/sysvipc").glob("*")]
        found += [path.read_text() for path in shared]
        found += [os.nice(0), os.sched_getaffinity(0), os.sched_getscheduler(0)]
    return found
