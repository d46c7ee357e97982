"""The teacher's commands: assign, grade and gradescope."""

import argparse


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add the teacher's commands to `linreg`."""
