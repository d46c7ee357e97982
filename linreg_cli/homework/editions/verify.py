"""Try an assignment on the runner before any student's mark depends on it."""

import os

from ..commands import SECONDS
from ..running.runner import judge
from ..sandbox import bubblewrap
from ..sandbox.server import Sandbox
from .assignment import Assignment


def verify(assignment: Assignment) -> None:
    """Raise ValueError unless the solved notebook earns every mark, and the student's copy none."""
    if hasattr(os, "fork"):  # Windows cannot run it, and `linreg grade` tries the solutions again
        with Sandbox(isolated=bubblewrap.is_available(), files=assignment.files) as sandbox:
            verify_solutions(assignment, sandbox)
            _verify_handout(assignment, sandbox)


def verify_solutions(assignment: Assignment, sandbox: Sandbox, seconds: float = SECONDS) -> None:
    """Raise ValueError unless the teacher's own answers earn every automatic mark."""
    verdict = judge(assignment, assignment.solved, sandbox, max(seconds, SECONDS))
    if failed := [result.message for result in verdict.results.values() if not result.passed]:
        reason = (
            f"The solutions in {assignment.path} do not earn full marks, so a student's would not "
            "either. Name each data file in one piece of quoted text, and seed any random numbers."
        )
        raise ValueError("\n\n".join([reason, *failed, *verdict.problems]))


def _verify_handout(assignment: Assignment, sandbox: Sandbox) -> None:
    verdict = judge(assignment, assignment.handout_cells(), sandbox, SECONDS)
    if leaked := [name for name, result in verdict.results.items() if result.passed]:
        raise ValueError(
            f"The student's copy would still hold the answer to {', '.join(leaked)}. Put it "
            "between ### BEGIN SOLUTION and ### END SOLUTION."
        )
