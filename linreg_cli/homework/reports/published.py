"""The solutions that anyone can read, and the code in a submission that was taken from them."""

import keyword
import re
from collections.abc import Iterator

from linreg_lib.support.bundled import SOLUTIONS

from ..cells import Cell, read_cells
from ..editions.assignment import Assignment
from .copying import Excerpt, SharedText

# Right answers are often the same for a line or two, and with other names for longer still.
_FEWEST_TOKENS = 45
_FEWEST_TOKENS_RENAMED = 70

_SOLUTION = re.compile(r"(?s)### BEGIN SOLUTION\n(.*?)\n[ \t]*### END SOLUTION")
_TOKEN = re.compile(r"#.*|(\.?\w+|\*\*|\S)")


class Published:
    """The published notebooks that have a question of this assignment, whatever its edition."""

    def __init__(self, assignment: Assignment) -> None:
        names = {cell.grade_id for cell in assignment.solved}
        cells: list[Cell] = []
        self.handout = [cell.source for cell in assignment.handout_cells()]
        given = "\n".join(self.handout)
        for path in sorted(SOLUTIONS.glob("*.ipynb")):
            notebook = read_cells(path.read_bytes())
            solved = [cell for cell in notebook if cell.grade_id and cell.grade_id != "student_id"]
            solved = [
                cell for cell in solved if cell.kind != "code" or _SOLUTION.search(cell.source)
            ]
            if any(cell.grade_id in names for cell in solved):
                cells += solved
                self.handout += [cell.source for cell in notebook if not cell.grade_id]
        self.prose = [cell.source for cell in cells if cell.kind != "code"]
        self._code = [
            (cell, region)
            for cell in cells
            for region in _SOLUTION.finditer(cell.source)
            if region[1].strip() not in given
        ]
        self._wanted = [[token[1] for token in _tokens(region[1])] for _, region in self._code]

    def code_in(self, cells: list[Cell]) -> Iterator[SharedText]:
        """Yield each solution that stands in a code cell, and is too particular to be chance."""
        code = [cell.source for cell in cells if cell.kind == "code"]
        tokens = {source: _tokens(source) for source in code}
        for (solved, region), wanted in zip(self._code, self._wanted, strict=True):
            for source, own in tokens.items():
                if region[0] in source:  # with the markers, which no handout has
                    start = source.index(region[0])
                    span, original = (start, start + len(region[0])), region.span()
                elif "\n" in region[1] and (found := _find(wanted, own)):
                    span, original = found, region.span(1)
                else:
                    continue
                yield SharedText(
                    solved.grade_id, Excerpt(source, [span]), Excerpt(solved.source, [original])
                )
                break


def _tokens(code: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(code) if token[1]]


def _find(wanted: list[str], tokens: list[re.Match[str]]) -> tuple[int, int] | None:
    """Return where `wanted` stands among `tokens`, whatever the spacing and the comments."""
    if len(wanted) < _FEWEST_TOKENS:
        return None
    may_rename = len(wanted) >= _FEWEST_TOKENS_RENAMED
    for start in range(len(tokens) - len(wanted) + 1):
        names: dict[str, str] = {}
        for offset, ours in enumerate(wanted):
            theirs = tokens[start + offset][1]
            if may_rename and ours.isidentifier() and not keyword.iskeyword(ours):
                ours = names.setdefault(ours, theirs)
            if ours != theirs:
                break
        else:
            return tokens[start].start(), tokens[start + len(wanted) - 1].end()
    return None
