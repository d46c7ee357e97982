"""Try an assignment on the runner before any student's mark depends on it."""

import os

from ..editions.assignment import Assignment
from ..limits import SECONDS
from ..sandbox import bubblewrap
from ..sandbox.server import Sandbox
from .runner import judge


def verify(assignment: Assignment) -> None:
    """Raise ValueError unless the solved notebook earns every mark, and the student's copy none."""
    assignment.require_vetted()
    if hasattr(os, "fork"):  # Windows cannot run it, and `linreg grade` tries the solutions again
        with Sandbox(isolated=bubblewrap.is_available(), files=assignment.files) as sandbox:
            verify_solutions(assignment, sandbox)
            _verify_handout(assignment, sandbox)


def verify_solutions(assignment: Assignment, sandbox: Sandbox, seconds: float = SECONDS) -> None:
    """Raise ValueError unless the teacher's own answers earn every automatic mark."""
    scorecard = judge(assignment, assignment.solved, sandbox, max(seconds, SECONDS))
    if failed := [result.message for result in scorecard.results.values() if not result.passed]:
        reason = (
            f"The solutions in {assignment.path} do not earn full marks, so a student's would not "
            "either. Name each data file in one piece of quoted text, and seed any random numbers."
        )
        raise ValueError("\n\n".join([reason, *failed, *scorecard.problems]))


def _verify_handout(assignment: Assignment, sandbox: Sandbox) -> None:
    scorecard = judge(assignment, assignment.handout_cells(), sandbox, SECONDS)
    if leaked := [name for name, result in scorecard.results.items() if result.passed]:
        raise ValueError(
            f"The student's copy would still hold the answer to {', '.join(leaked)}. Put it "
            "between ### BEGIN SOLUTION and ### END SOLUTION."
        )
