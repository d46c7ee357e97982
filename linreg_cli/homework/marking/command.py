"""`linreg mark`: serve the marking page until Ctrl-C, and then refresh the reports."""

import shlex
import signal
import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from ..grade import report
from ..marks import version_1
from ..marks.folder import Folder
from .desk import Desk
from .server import Server


def mark(args: Namespace) -> None:
    folder = Folder.open(args.out)
    if records := version_1.records(folder):
        homework = [*version_1.stock_names(records), "YOUR_SOLVED_NOTEBOOK"][0]
        raise ValueError(
            f"{args.out} was written by an earlier version, which kept no notebooks. Run this "
            "once, with the class's zip or folder. Your marks are kept.\n"
            f"  linreg grade {homework} SUBMISSIONS --out {shlex.quote(str(args.out))}"
        )
    if not folder.homework:
        raise ValueError(f"{args.out} is not a marks folder. Give one that `linreg grade` wrote.")
    desk = Desk(args.out.resolve(), isolated=not args.no_sandbox)
    if not desk.class_marks.assignment.written:
        raise ValueError(f"{desk.class_marks.assignment.name} has no written answers to mark.")
    with Server(desk) as server, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"Mark at {server.address}\nPress Ctrl-C here when you have done.", flush=True)
        if not args.no_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    with server.turn:
        desk.finish()
        report(desk.class_marks)
