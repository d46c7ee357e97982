"""What runs on Gradescope: grade the one submission under a root folder, into results.json.

By default Gradescope gives 768 MB, half a processor and ten minutes, and a run that outlasts them
scores 0. So there is one sandbox with a small allowance, and the work stops in good time.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from ..editions.assignment import Assignment, load
from ..limits import SECONDS
from ..marks.receipts import ScoredFile
from ..marks.versions import best_of, marks
from ..running.batch import scorecard_of
from ..running.verify import verify_solutions
from ..sandbox import bubblewrap
from ..sandbox.server import Sandbox
from ..storage import write
from ..submissions.files import list_files
from ..submissions.platforms import Student
from ..submissions.written import Handout

ALL_SECONDS = 480
MEMORY = 400 << 20
_NOBODY = 65534


def main(root: Path) -> None:
    """Grade root/submission against the notebook in root/source/homework."""
    until = time.monotonic() + ALL_SECONDS
    results = root / "results" / "results.json"
    write(results, [json.dumps(_not_graded("The autograder was stopped. Tell your teacher."))])
    assignment = _assignment(root)
    try:
        files = list_files(root / "submission", set())
    except ValueError as error:
        write(results, [json.dumps(_not_graded(str(error)))])
        return
    scored_files, handout = [], Handout(assignment)
    with _sandbox(assignment) as sandbox:
        for file in sorted(files, key=lambda file: assignment.name not in file.name):
            found = vars(scorecard_of(assignment, handout, file.read, sandbox, SECONDS, until))
            scored_files.append(
                ScoredFile(student=Student(""), file=file.name, saved="", digest="", **found)
            )
            write(results, [json.dumps(_results(assignment, best_of(assignment, scored_files)))])
            if time.monotonic() > until:
                break
    if not files:
        write(results, [json.dumps(_not_graded(f"There is no {assignment.path.name} in this."))])


def try_solutions(root: Path) -> None:
    """Raise ValueError unless the teacher's answers earn full marks on this machine."""
    assignment = _assignment(root)
    with _sandbox(assignment) as sandbox:
        verify_solutions(assignment, sandbox)


def _assignment(root: Path) -> Assignment:
    return load(str(next((root / "source" / "homework").glob("*.ipynb"))))


def _sandbox(assignment: Assignment) -> Sandbox:
    # Most containers forbid a sandbox. There the code runs as a user who cannot open our folders.
    isolated = bubblewrap.is_available()
    user = _NOBODY if not isolated and os.geteuid() == 0 else 0
    return Sandbox(
        isolated=isolated,
        user=user,
        memory=MEMORY,
        files=assignment.files,
        imports=assignment.imports,
    )


def _not_graded(reason: str) -> dict[str, Any]:
    """Gradescope insists on a score, but the student sees this at once."""
    return {"score": 0, "output": f"Not graded: {reason}", "output_format": "text"}


def _results(assignment: Assignment, scored: ScoredFile) -> dict[str, Any]:
    if scored.reason:
        return _not_graded(f"{scored.file}. {scored.reason} Submit {assignment.path.name} again.")
    earned = marks(assignment, scored)
    lines = [f"Graded {scored.file}, with the student id: {', '.join(scored.ids) or 'none'}."]
    if scored.problems:
        lines.append("These lines did not run, and were skipped.")
    return {
        "output": "\n\n".join(lines + scored.problems),
        "output_format": "text",
        "test_output_format": "text",
        "tests": [
            {
                "name": question.name,
                "visibility": "after_published" if question.has_secret_result else "visible",
                "score": earned[question.name],
                "max_score": question.points,
                "output": scored.results[question.name].message,
            }
            for question in assignment.questions
        ],
    }


if __name__ == "__main__":
    (try_solutions if "--try" in sys.argv else main)(Path(sys.argv[1]))
