"""Choose, among one student's files, the one that counts."""

from itertools import groupby

from ..editions.assignment import Assignment
from ..running.scorecard import Scorecard
from ..submissions.platforms import COVER_SHEET
from ..submissions.written import ELSEWHERE
from .receipts import ScoredFile


def marks(assignment: Assignment, scorecard: Scorecard) -> dict[str, float]:
    """Return the automatic marks of a file, or none if it was not graded."""
    questions = [] if scorecard.reason else assignment.questions
    return {q.name: q.points if scorecard.results[q.name].passed else 0 for q in questions}


def newest(assignment: Assignment, files: list[ScoredFile]) -> list[ScoredFile]:
    """Return the notebooks of the newest submission that has any, or else the last submission."""
    submissions = [list(own) for _, own in groupby(files, key=lambda scored: scored.submission)]
    current: list[ScoredFile] = []
    seen: dict[str, int] = {}  # by digest, the highest order with which that content has come
    for submission in submissions:
        order = max(scored.order for scored in submission)
        is_old_download = 0 < order < max(seen.values(), default=0)
        notebooks = [scored for scored in submission if _is_own_notebook(assignment, scored)]
        fresh = [scored for scored in notebooks if _is_fresh(scored, seen, current)]
        if submission[0].chosen:
            current = submission
        elif fresh and not (is_old_download and current):
            current = fresh
        for scored in submission:
            seen[scored.digest] = max(seen.get(scored.digest, 0), scored.order)
    return current or submissions[-1]


def _is_own_notebook(assignment: Assignment, scored: ScoredFile) -> bool:
    """A zip of the whole course has our solved copy in it, beside the student's own."""
    return not scored.reason and assignment.solved_id not in scored.ids


def _is_fresh(scored: ScoredFile, seen: dict[str, int], current: list[ScoredFile]) -> bool:
    """Return whether a notebook is anything but a version that a later one has replaced."""
    if scored.digest not in seen:
        return True
    was_handed_in_again = 0 < seen[scored.digest] < scored.order
    return was_handed_in_again or any(scored.digest == other.digest for other in current)


def best_of(assignment: Assignment, files: list[ScoredFile]) -> ScoredFile:
    """Return the best file of one submission. Among equals, the fullest and then the newest.

    Whether a choice is right plays no part, or each further notebook would buy another guess.
    """
    choices = {question.name for question in assignment.questions if question.is_guessable}

    def merit(scored: ScoredFile) -> tuple[object, ...]:
        own = marks(assignment, scored)
        earned = sum(own[name] for name in own if name not in choices)
        choices_made = sum(
            scored.results[name].attempted for name in choices & scored.results.keys()
        )
        return (
            assignment.solved_id not in scored.ids,
            not scored.reason,
            earned,
            choices_made,
            len(scored.written.keys() - {ELSEWHERE}),
            scored.file.lower().endswith(".ipynb"),
            not COVER_SHEET.search(scored.file),
            scored.submission,
            scored.saved,
        )

    return max(reversed(files), key=merit)


def sources(
    assignment: Assignment, best: ScoredFile, files: list[ScoredFile]
) -> dict[str, ScoredFile]:
    """Return where each written answer is: in the best notebook, unless only another has it."""
    others = [scored for scored in reversed(files) if _is_own_notebook(assignment, scored)]
    return {
        question.name: next((one for one in [best, *others] if question.name in one.written), best)
        for question in assignment.written
    }
