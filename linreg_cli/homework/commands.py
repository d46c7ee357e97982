"""The teacher's commands: assign, grade, mark and gradescope. Each is imported only when run."""

import argparse
from importlib import import_module
from pathlib import Path

from .limits import SECONDS

_MODULES = {"gradescope": ".gradescope.bundle", "mark": ".marking.command"}


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add the teacher's commands to `linreg`."""

    def add(name: str, purpose: str, default_out: str = "") -> argparse.ArgumentParser:
        parser = subparsers.add_parser(name, help=purpose, description=purpose)
        parser.add_argument(
            "homework",
            metavar="HOMEWORK",
            help="hw1, hw2, a lesson (01 to 09) or the path of a solved notebook",
        )
        parser.add_argument(
            "--out",
            metavar="DIR",
            type=Path,
            required=not default_out,
            help="the folder to write in" + (f" (default: {default_out})" if default_out else ""),
        )
        parser.set_defaults(run=lambda args: _run(name, args))
        return parser

    add("assign", "write the student's copy of an assignment")
    grade = add(
        "grade", "grade a class's notebooks, and write marks and feedback", "HOMEWORK-marks"
    )
    grade.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        help="the zip from Canvas, Moodle, Blackboard or Brightspace, or a folder of notebooks",
    )
    grade.add_argument(
        "--gradebook",
        metavar="CSV",
        type=Path,
        help="your exported gradebook, or Moodle's grading worksheet, to get a file to import",
    )
    grade.add_argument("--column", metavar="TITLE", help="the gradebook's column for the marks")
    grade.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=float,
        help=f"the time allowed for one statement (default: as before, or {SECONDS:g})",
    )
    grade.add_argument(
        "--new-edition",
        action="store_true",
        help="grade everyone in the folder again, by a HOMEWORK whose questions or answers differ",
    )
    purpose = "mark the written answers in your browser"
    mark = subparsers.add_parser("mark", help=purpose, description=purpose)
    mark.set_defaults(run=lambda args: _run("mark", args))
    mark.add_argument("out", metavar="DIR", type=Path, help="the folder that `linreg grade` wrote")
    mark.add_argument("--no-browser", action="store_true", help="only print the page's address")
    for parser in (grade, mark):
        parser.add_argument(
            "--no-sandbox",
            action="store_true",
            help="run the students' code with no protection for your files",
        )
    add("gradescope", "build the autograder zip for Gradescope")


def _run(name: str, args: argparse.Namespace) -> None:
    try:
        command = getattr(import_module(_MODULES.get(name, f".{name}"), __package__), name)
    except ModuleNotFoundError as error:
        raise ValueError(
            f"`linreg {name}` needs the teacher's packages, and {error.name} is missing. In the "
            'course\'s folder, run: python -m pip install ".[teacher]"'
        ) from None
    command(args)
