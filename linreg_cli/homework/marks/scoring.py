"""Give every file in a marks folder its scorecard, running only those that have none."""

import hashlib
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import linreg_cli
import linreg_lib

from ..editions.assignment import Assignment
from ..running.scorecard import Scorecard
from ..storage import show_mark
from ..submissions.platforms import COVER_SHEET
from .folder import Folder
from .receipts import Receipt, ScoredFile
from .versions import marks

NO_COPY = "There is no copy of it to grade by the present edition. Grade its folder or zip again."


def score_all(folder: Folder, assignment: Assignment, *, isolated: bool) -> list[ScoredFile]:
    """Return each receipt with its scorecard. A new scorecard is kept as it comes, and printed."""
    rules = _rules(assignment, folder.seconds)
    scorecards: dict[str, Scorecard] = {}
    waiting: dict[str, Receipt] = {}
    for digest, receipt in {one.digest: one for one in reversed(folder.receipts)}.items():
        by, scorecard = folder.scorecard(digest)
        scorecards[digest] = scorecard or Scorecard(reason=NO_COPY)
        is_fresh = by == rules and not any(map(_is_installed, scorecards[digest].missing_modules))
        if not is_fresh and _is_intact(folder, receipt):
            waiting[digest] = receipt
    if waiting and can_grade(folder, assignment):
        from ..running.batch import judge_all  # only a run with something new needs a sandbox

        paths = {digest: folder.path / waiting[digest].kept for digest in reversed(waiting)}
        with closing(judge_all(assignment, paths, folder.seconds, isolated=isolated)) as judged:
            for done, (digest, scorecard) in enumerate(judged, 1):
                folder.keep_scorecard(digest, rules, scorecard)
                scorecards[digest] = scorecard
                earned = show_mark(sum(marks(assignment, scorecard).values()))
                said = scorecard.reason or f"{earned} / {show_mark(assignment.auto_points)}"
                if not COVER_SHEET.search(waiting[digest].file):
                    print(f"[{done}/{len(waiting)}] {waiting[digest].file}: {said}", flush=True)
    return [
        ScoredFile(
            **vars(replace(receipt, kept=receipt.kept and str(folder.path / receipt.kept))),
            **vars(_covering(assignment, scorecards[receipt.digest])),
        )
        for receipt in folder.receipts
    ]


def can_grade(folder: Folder, assignment: Assignment) -> bool:
    """Return whether the assignment says all that grading needs. One from 0.2.0 may not.

    Then the marks that it has already given stand, but new work raises ValueError.
    """
    kept = [folder.scorecard(receipt.digest) for receipt in folder.receipts]
    if _rules(assignment, folder.seconds) in (rules for rules, _ in kept):
        return True  # it has graded before, so it need not be audited again
    if any(scorecard is None for _, scorecard in kept):
        assignment.require_vetted()
    return not assignment.objections


def _covering(assignment: Assignment, scorecard: Scorecard) -> Scorecard:
    if scorecard.reason or all(
        question.name in scorecard.results for question in assignment.questions
    ):
        return scorecard
    return replace(scorecard, reason=NO_COPY)


def _is_intact(folder: Folder, receipt: Receipt) -> bool:
    copy = folder.path / receipt.kept
    return copy.is_file() and hashlib.sha256(copy.read_bytes()).hexdigest() == receipt.digest


def _is_installed(module: str) -> bool:
    return module.isidentifier() and module != "__main__" and find_spec(module) is not None


def _rules(assignment: Assignment, seconds: float) -> str:
    """Return a digest of everything but the file itself that a scorecard depends on."""
    rules = hashlib.sha256(f"{assignment.digest} {seconds}".encode())
    for package in (linreg_lib, linreg_cli):
        for module in sorted(Path(package.__path__[0]).rglob("*.py")):
            rules.update(module.read_bytes())
    return rules.hexdigest()
