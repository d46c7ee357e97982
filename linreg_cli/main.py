"""The `linreg` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from . import links, start
from .homework import commands
from .quiz import command as quiz
from .site import command as site


def main(argv: Sequence[str] | None = None) -> None:
    """Run a command. A mistake in what it was given ends in a message, not a traceback."""
    parser = argparse.ArgumentParser(
        prog="linreg", description="Take or teach the linear regression course."
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    start.add_command(subparsers)
    site.add_command(subparsers)
    links.add_command(subparsers)
    commands.add_commands(subparsers)
    quiz.add_command(subparsers)
    parser.set_defaults(run=lambda _: parser.print_help())
    args = parser.parse_args(argv)
    # Piped output on Windows cannot hold every letter of every student's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args.run(args)
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error
        sys.exit(f"linreg: {cause}")
    except ValueError as error:
        sys.exit(f"linreg: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
