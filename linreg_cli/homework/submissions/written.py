"""Find a student's written answers, by where they stand among the handout's own cells.

Each cell of the handout is looked for once, and only there are its lines taken out. So an answer
can quote the handout, and a handout that was worded a little differently is still recognised.
"""

import ast
import hashlib
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from urllib.parse import quote

from linreg_lib.checks.mentions import checks_in

from ..cells import Cell
from ..editions.assignment import Assignment
from ..editions.code import statements
from ..editions.release import TEXT_STUB, WORKING_STUB

ELSEWHERE = ""
"""The name under which text that belongs to no question is kept."""

_SHORTEST_LANDMARK = 12
_STUBS = (
    TEXT_STUB,
    WORKING_STUB,
    WORKING_STUB.splitlines()[1],
    "*Double-click this cell and replace this sentence with your answer.*",  # as version 1 has it
    "YOUR ANSWER HERE",  # nbgrader's
)
_PHRASE = re.compile(r"\b(\w+,? ){4}\w")
_EMPTY_FENCE = re.compile(r"```text\s*```")

_Homes = dict[int, dict[int, Counter[str]]]


class Handout:
    """The student's copy, as it was before they wrote in it."""

    def __init__(self, assignment: Assignment) -> None:
        self._cells = assignment.handout_cells()
        self._lines = [Counter(_lines(_without_stub(cell.source))) for cell in self._cells]
        self._questions = assignment.questions
        self._names = {question.name for question in assignment.written}
        # An answer has a cell of its own below its prompt, unless it is an nbgrader task.
        self._gaps = {q.cell: q.name for q in assignment.written if _is_gap(self._cells[q.cell])}
        self._owners = {q.cell - (q.cell in self._gaps): q.name for q in assignment.written}

    def is_answered_by(self, cells: list[Cell]) -> bool:
        """Return whether a notebook is this assignment at all."""
        text = "\n".join(cell.source for cell in cells)
        defined = {question.name for question in self._questions if question.is_defined_in(text)}
        checked = {check.name for check in checks_in(text)}
        is_chance = len(defined) == 1 and len(checked - defined) > 1  # two lessons can share a name
        if (defined and not is_chance) or any(cell.grade_id in self._names for cell in cells):
            return True
        uses = Counter(line for lines in self._lines for line in lines)
        landmarks = {line for line, n in uses.items() if n == 1 and len(line) >= _SHORTEST_LANDMARK}
        lines = {line for cell in cells for line in _lines(cell.source)}
        return len(lines & landmarks) > len(landmarks) / 2

    def answers(self, cells: list[Cell]) -> dict[str, str]:
        """Return what the student typed for each question, as Markdown, without saved outputs."""
        return {name: typed(parts) for name, parts in self.work(cells).items()}

    def work(self, cells: list[Cell]) -> dict[str, list[Cell]]:
        """Return the cells of each answer, with whatever is the handout's taken out of them."""
        if not self._names:
            return {}
        homes = self._homes(cells)
        prompted = {self._owners.get(place) for places in homes.values() for place in places}
        found: defaultdict[str, list[Cell]] = defaultdict(list)
        doubtful: list[tuple[str, Cell]] = []
        owner = ELSEWHERE
        for index, cell in enumerate(cells):
            if cell.grade_id in self._names - prompted:
                owner = cell.grade_id
            for place, text, sure in self._added(cell, homes.get(index, {})):
                if place is not None:
                    owner = self._owners.get(place, ELSEWHERE)
                if not text.strip() or self._is_blank(part := replace(cell, source=text.strip())):
                    continue
                if not sure and cell.grade_id not in self._gaps.values():
                    doubtful.append((owner, part))
                    continue
                # Where position and metadata disagree, the teacher sees the text under both.
                for name in {owner, cell.grade_id} & self._names or {ELSEWHERE}:
                    found[name].append(part)
        answered = set(found)
        for name, part in doubtful:
            found[ELSEWHERE if name in answered else name].append(part)
        found[ELSEWHERE] = [part for part in found[ELSEWHERE] if _is_prose(part)]
        return {name: parts for name, parts in found.items() if parts}

    def _is_blank(self, part: Cell) -> bool:
        lines = Counter(_lines(part.source))
        return any(lines == self._lines[place] for place in self._gaps)

    def _homes(self, cells: list[Cell]) -> _Homes:
        """Return, for each cell that holds cells of the handout, the lines to expect of each."""
        lines = [Counter(_lines(cell.source)) for cell in cells]
        holders: defaultdict[object, set[int]] = defaultdict(set)
        for index, cell in enumerate(cells):
            for clue in [
                *lines[index],
                ("all", cell.source),
                ("id", cell.id),
                ("role", cell.grade_id),
            ]:
                holders[clue].add(index)
        homes: defaultdict[int, dict[int, Counter[str]]] = defaultdict(dict)
        last = 0
        for place, printed in enumerate(self._cells):
            if place in self._gaps:
                continue
            wanted = self._lines[place]
            whole = "all", printed.source
            clues: list[object] = [whole] if holders[whole] else [*wanted]
            clues += [("id", printed.id or None), ("role", printed.grade_id or None)]
            suspects = set().union(*(holders[clue] for clue in clues))
            for among in (suspects, range(last, len(cells))):
                ranks = [
                    (likeness, index >= last, share, -lines[index].total(), -index)
                    for index in among
                    for likeness, share in [self._likeness(place, cells[index], lines[index])]
                    if any(likeness)
                ]
                if ranks:
                    home = -max(ranks)[-1]
                    break
            else:
                continue
            homes[home][place] = missing = wanted.copy()
            if printed.kind == "code":
                continue
            last = home
            for step in (-1, 1):  # a cell that was split goes on in its neighbours
                index = last + step
                while 0 <= index < len(cells) and cells[index].grade_id not in self._names:
                    if next(iter(lines[index]), "") not in missing - lines[last]:
                        break
                    homes[index][place] = lines[index] & (missing - lines[last])
                    missing -= homes[index][place]
                    index += step
        return self._in_place(homes)

    def _in_place(self, homes: _Homes) -> _Homes:
        """Leave out code that is not between the same texts as in the handout: it is working."""
        texts = sorted(
            (index, place)
            for index, places in homes.items()
            for place in places
            if self._cells[place].kind != "code"
        )
        for index, places in homes.items():
            at = bisect(texts, (index, len(self._cells)))
            above = texts[at - 1][1] if at else -1
            below = texts[at][1] if at < len(texts) else len(self._cells)
            for place in list(places):
                if self._cells[place].kind == "code" and not above < place < below:
                    del places[place]
        return homes

    def _likeness(
        self, place: int, cell: Cell, lines: Counter[str]
    ) -> tuple[tuple[bool, ...], float]:
        """Return the signs that `cell` is the handout's at `place`, best first, and its share."""
        printed, wanted = self._cells[place], self._lines[place]
        share = sum(map(len, wanted & lines)) / (sum(map(len, wanted)) or 1)
        heading = printed.kind != "code" and any(
            line.startswith("#") and line in lines for line in wanted
        )
        if cell.grade_id in self._gaps.values() and not (heading and share > 0.5):
            return (), share
        same_role = printed.grade_id == cell.grade_id != ""
        same_id = printed.id == cell.id != "" and printed.kind == cell.kind
        alike = share > 0.5 or (printed.kind == cell.kind and _is_reworded(printed, cell))
        return (same_role, same_id and share > 0, alike, same_id, heading), share

    def _added(
        self, cell: Cell, homes: dict[int, Counter[str]]
    ) -> Iterable[tuple[int | None, str, bool]]:
        """Yield the text after each handout cell in `cell`, and whether it is surely new."""
        place, source = next(iter(homes), None), _without_stub(cell.source)
        if place is not None and len(homes) == 1:
            printed = self._cells[place]
            if source == printed.source or cell.kind == printed.kind == "code":
                yield place, "", True
                return
        missing = Counter[str]()
        for wanted in homes.values():
            missing += wanted
        missing -= Counter(_lines(source))
        lines = source.splitlines()
        for line in missing:  # reworded since, or with the student's words run on to it
            if alike := get_close_matches(line, lines[:100], 1):
                lines[lines.index(alike[0])] = alike[0].partition(line)[2]
        added: dict[int | None, list[str]] = {}
        if place is not None and place not in self._owners and self._cells[place].kind != "code":
            place = None  # an answer that was merged with the cell below it
        for line in lines:
            holder = next(
                (at for at in (place, *homes) if at in homes and homes[at][line.strip()]), None
            )
            if holder is None:
                added.setdefault(place, []).append(line)
            else:
                homes[holder][line.strip()] -= 1
                place = max(holder, place or 0)
                added.setdefault(place, [])
        for at, own in added.items():
            yield at, "\n".join(own), not missing
        if homes:
            yield max(homes), "", True


def typed(parts: Iterable[Cell]) -> str:
    """Return an answer as one text, in which each picture is named for its content."""
    return "\n\n".join(
        _name_pictures(f"````\n{part.source}\n````" if part.kind == "code" else part.source, part)
        for part in parts
    )


def _name_pictures(text: str, cell: Cell) -> str:
    for address, (kind, data) in cell.pictures().items():
        extension = kind.removeprefix("image/").replace("jpeg", "jpg")
        path = f"images/{hashlib.sha256(data).hexdigest()[:16]}.{extension}"
        text = text.replace(address, path).replace(quote(address, ":/"), path)
    return text


def _lines(source: str) -> list[str]:
    return [line.strip() for line in source.splitlines() if line.strip()]


def _is_gap(cell: Cell) -> bool:
    """Return whether a cell of the handout is there to be written in."""
    return cell.kind == "code" or _without_stub(cell.source) != cell.source


def _is_prose(cell: Cell) -> bool:
    """Return whether a cell is text. A new one is a code cell, and people write in it anyway."""
    if cell.kind != "code":
        return True
    return bool(_PHRASE.search(cell.source)) and all(
        isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
        for line in statements(cell.source)
    )


def _is_reworded(printed: Cell, cell: Cell) -> bool:
    if len(cell.source) > 3 * len(printed.source):
        return False
    ours, theirs = (set(re.findall(r"\w+", one.source)) for one in (printed, cell))
    return len(ours & theirs) > 0.6 * len(ours | theirs)


def _without_stub(source: str) -> str:
    for stub in _STUBS:
        source = source.replace(stub, "").replace(stub.strip("*"), "")
    return _EMPTY_FENCE.sub("", source)
