"""What runs on Gradescope: grade the one submission under a root folder, into results.json."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ..commands import SECONDS
from ..editions.assignment import Assignment, load
from ..marks.attempts import Attempt
from ..marks.roster import best_of, marks
from ..running.batch import outcome_of
from ..sandbox import bubblewrap
from ..sandbox.server import Sandbox
from ..storage import write
from ..submissions.files import list_files
from ..submissions.students import Student
from ..submissions.written import Handout

_NOBODY = 65534


def main(root: Path) -> None:
    """Grade root/submission against the notebook in root/source/homework."""
    assignment = load(str(next((root / "source" / "homework").iterdir())))
    # Most containers forbid a sandbox. There the code runs as a user who cannot open our folders.
    isolated = bubblewrap.is_available()
    user = _NOBODY if not isolated and os.geteuid() == 0 else 0
    attempts, handout = [], Handout(assignment)
    with Sandbox(isolated=isolated, user=user) as sandbox:
        for file in list_files(root / "submission", set()):
            found = vars(outcome_of(assignment, handout, file.read, sandbox, SECONDS))
            attempts.append(
                Attempt(student=Student(""), file=file.name, saved="", digest="", **found)
            )
    attempt = best_of(assignment, attempts)
    write(root / "results" / "results.json", [json.dumps(_results(assignment, attempt))])


def _results(assignment: Assignment, attempt: Attempt) -> dict[str, Any]:
    if attempt.reason:  # Gradescope insists on a score, but the student sees this at once
        text = f"Not graded: {attempt.file}. {attempt.reason} Submit {assignment.path.name} again."
        return {"score": 0, "output": text, "output_format": "text"}
    earned = marks(assignment, attempt)
    lines = [f"Graded {attempt.file}, with the student id: {', '.join(attempt.ids) or 'none'}."]
    lines += ["These lines did not run, and were skipped."] * bool(attempt.problems)
    return {
        "output": "\n\n".join(lines + attempt.problems),
        "output_format": "text",
        "test_output_format": "text",
        "tests": [
            {
                "name": question.name,
                "score": earned[question.name],
                "max_score": question.points,
                "output": attempt.results[question.name].message,
            }
            for question in assignment.questions
        ],
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
