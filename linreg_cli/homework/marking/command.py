"""`linreg mark`: serve the marking page until Ctrl-C, and then refresh the reports."""

import signal
import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from ..grade import report
from .desk import Desk
from .server import Server


def mark(args: Namespace) -> None:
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
