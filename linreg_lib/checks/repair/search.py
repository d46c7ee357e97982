"""Search for the smallest edit that makes a function right, and say where it is, not what it is."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from ..answer import Answer
from ..evidence import Evidence, Probe, Trial
from ..guard import MANY_LINES
from ..values import Plain, layout, leaves
from .edits import edits
from .pointer import Pointer, point
from .rerun import FAILED
from .source import Edit, Source

BUDGET = 380_000
"""The most work for one search: characters compiled, lines run and calls made, roughly weighted."""

GIVE_UP_SECONDS = 15
"""Only code that is slow in a package takes this long to use the budget."""

MOST_NODES = 1000  # about 60 lines
BATCH, LEADS = 120, 6
ADDS = 1.6  # an edit that costs more than this adds something
CLOSE = 0.15  # edits whose costs differ by less are as likely as each other
BETWEEN = "\n\n# next\n\n"


class Tried(NamedTuple):
    """An edit, the number of calls that it got right, and its result on the next."""

    edit: Edit
    passed: int
    value: Plain


def faulty_line(
    answer: Answer, name: str, evidence: Evidence, sound: Collection[str]
) -> Pointer | None:
    """Look in the function, and in those of its helpers that are not known to be `sound`."""
    functions = answer.ask(["sources", name])
    if not functions:
        return None
    source = Source(BETWEEN.join(text for _, text in functions) + "\n")
    if len(source.parents) > MOST_NODES:
        return None
    search = Search(source, evidence, lambda *request: answer.ask(["rerun", name, *request]))
    spared = [
        source.span(body)
        for body, (helper, _) in zip(source.tree.body, functions, strict=True)
        if helper in sound
    ]
    found = [e for e in edits(source) if not any(a <= e.marks[0][0] < b for a, b in spared)]
    return search.run(found)


class Search:
    def __init__(self, source: Source, evidence: Evidence, rerun: Callable[..., Plain]) -> None:
        self.source, self.evidence, self.rerun = source, evidence, rerun
        changed = [trial for trial in evidence.trials if trial.outcome.changed]
        self.first: Trial = (evidence.failures or changed)[0]
        self.work, self.deadline = 0, time.monotonic() + GIVE_UP_SECONDS

    def run(self, found: list[Edit]) -> Pointer | None:
        [(as_it_is, _)] = self._results([Edit("", 0, (), ())], self.first.probe) or [(None, False)]
        outcome = self.first.outcome
        if not self.evidence.same(as_it_is, outcome.value) and not (
            as_it_is == FAILED and (not self.first.finite or outcome.lines > 500)
        ):
            return None  # this is not the code that ran
        if self.evidence.failures:
            found = [
                edit for edit in found if edit.slip not in ("in_place", "copy") or edit.cost < 1.2
            ]
        tiers = [e for e in found if e.cost < ADDS], [e for e in found if e.cost >= ADDS]
        tried: list[Tried] = []
        for tier in tiers:
            tried += self._try(tier)
            if mends := self._mends(tried):
                return self._choose(mends)
        leads = self._leads(tried, as_it_is)
        rounds = [(tier, lead) for tier in tiers for lead in leads]
        for tier, lead in sorted(rounds, key=lambda pair: pair[1] is not leads[0]):
            if self.work > BUDGET:
                break
            pairs = {both: edit for edit in tier if (both := lead[0].edit.plus(edit))}
            if mends := self._mends(self._try(list(pairs), lead[0].passed)):
                halves = [each.edit for each in lead], [pairs[both] for both in mends]
                ordered = sorted(halves, key=lambda half: half[0].cost)
                # One slip that raises, such as a wrong name, may take two edits to mend.
                chosen = (self._choose(half, more=not outcome.error) for half in ordered)
                pointer = next(filter(None, chosen), None)
                return None if pointer and pointer.line == outcome.line else pointer
        return self._only_suspect(tried, as_it_is)

    @cached_property
    def probes(self) -> list[Probe]:
        """Every call that a right answer must pass, those known to catch this one first."""
        known = [self.first.probe, *(trial.probe for trial in self.evidence.failures[:3])]
        return list(dict.fromkeys([*known, *self.evidence.probes()]))

    @cached_property
    def one_step_out(self) -> list[Plain]:
        """The right results of the first call with a count, such as `steps`, one too high."""
        args = self.first.args
        counts = [i for i, arg in enumerate(args) if type(arg) is int]
        return [self.evidence.expect([*args[:i], args[i] + 1, *args[i + 1 :]]) for i in counts]

    def _try(self, candidates: Sequence[Edit], start: int = 0) -> list[Tried]:
        """Take edits through the calls, beginning with one, and note where each drops out."""
        tried: list[Tried] = []
        for passed in count():
            if not candidates:
                break
            if passed and passed == len(self.probes):
                return tried + [Tried(edit, -1, None) for edit in candidates]
            probe = self.probes[(start + passed) % len(self.probes)] if start + passed else None
            probe, left = probe or self.first.probe, []
            results = self._results(candidates, probe, screening=not passed)
            for edit, (value, changed) in zip(candidates, results, strict=False):
                if self.evidence.accepts(probe, value) and not (changed and self.first.right):
                    left.append(edit)
                else:
                    tried.append(Tried(edit, passed, value))
            candidates = left
        return tried

    def _results(
        self, candidates: Sequence[Edit], probe: Probe, *, screening: bool = True
    ) -> list[tuple[Plain, bool]]:
        """Return what each edit gives on a call, as far as the budget goes."""
        lines = max(
            t.outcome.lines for t in self.evidence.trials if t.probe.m <= probe.m or t is self.first
        )
        most_lines = (300 + 2 * lines * (lines < 2000)) if screening else MANY_LINES // 5
        results: list[tuple[Plain, bool]] = []
        while len(results) < len(candidates) and self.work < BUDGET * (1 if screening else 1.3):
            size = BATCH if screening and results and lines < 200 else BATCH // 8
            batch = candidates[len(results) :][:size]
            versions = [edit.apply(self.source.text).split(BETWEEN) for edit in batch]
            reply = self.rerun(versions, probe.args, most_lines)
            results += [(value, bool(changed)) for value, changed, _ in reply]
            self.work += sum(work for *_, work in reply) + len(batch) * 40
            if len(reply) != len(batch) or time.monotonic() > self.deadline:
                self.work = BUDGET * 2
        return results

    @staticmethod
    def _mends(tried: Iterable[Tried]) -> list[Edit]:
        return [edit for edit, passed, _ in tried if passed < 0]

    def _choose(self, mends: list[Edit], *, more: bool = False) -> Pointer | None:
        """Point at the likeliest edit, unless one on another line is about as likely."""
        least = min(edit.cost for edit in mends)
        rivals = sorted((e for e in mends if e.cost < least + CLOSE), key=lambda e: e.cost)
        source = self.source
        rows = frozenset.intersection(*(source.rows(edit.marks) for edit in rivals))
        raised = {
            n for n, line in enumerate(source.lines) if line.strip() == self.first.outcome.line
        }
        # What was left out is missed where the result is finished, after any loop.
        last = max(source.rows(edit.marks[0] for edit in rivals))
        scaled = all(edit.slip in ("missing_factor", "missing_term") for edit in rivals)
        at_end = scaled and not source.lines[last].startswith(" " * 5)
        for wanted in (rows, raised, {last} if at_end else set()):
            for edit in rivals:
                for mark in edit.marks:
                    if source.row(mark[0]) in wanted:
                        return point(source, edit, mark, more=more)
        return None

    def _leads(self, tried: list[Tried], as_it_is: Plain) -> list[list[Tried]]:
        """Return edits that seem to mend one slip of two, with those that have the same effect."""
        alike: defaultdict[object, list[Tried]] = defaultdict(list)
        for each in tried:
            alike[each.passed, _rounded(each.value)].append(each)
        before = self._promise(Tried(tried[0].edit, 0, as_it_is)) if tried else ()
        ranked = [(self._promise(group[0]), group) for group in alike.values()]
        ranked.sort(key=lambda pair: (pair[0][0], pair[0][1] * 3 ** pair[1][0].edit.cost))
        return [group for promise, group in ranked if promise < before][:LEADS]

    def _promise(self, tried: Tried) -> tuple[float, float]:
        """Return a rank and a distance, both lower for a result that is nearer to being right."""
        if tried.passed:
            return -tried.passed - 2, 1
        if any(self.evidence.same(tried.value, near) for near in self.one_step_out):
            return -2, 1
        if (pairs := self._beside_truth(tried.value)) is None:
            return 2, 1
        wrong = [pair for pair in pairs if not _is(*pair)]
        right = 1 - len(wrong) / len(pairs)
        if wrong and _is_a_factor_out(wrong, self.first.m):
            return -1 - right, 1
        return -right, sum(abs(a - b) / (abs(a) + abs(b)) for a, b in wrong)

    def _beside_truth(self, value: Plain) -> list[tuple[float, float]] | None:
        """Pair each number of a result with the right one, if they can be paired."""
        got, wanted = list(leaves(value)), list(leaves(self.first.wanted))
        if len(got) != len(wanted) or not all(type(n) is float and abs(n) < 1e99 for n in got):
            return None
        return list(zip(got, wanted, strict=True)) or None

    def _only_suspect(self, tried: list[Tried], as_it_is: Plain) -> Pointer | None:
        """If one part of the result is right, find the one line that bears only on the rest."""
        wrong, parts = set(self.evidence.wrong_parts()), range(len(self.evidence.parts))
        if not 0 < len(wrong) < len(parts):
            return None
        moved: defaultdict[int, set[int]] = defaultdict(set)
        for edit, passed, value in tried:
            single = len(edit.marks) == 1 and edit.slip in ("operator", "missing_factor")
            if single and not passed and layout(value) == layout(as_it_is):
                changed = {i for i in parts if value[i] != as_it_is[i]}
                moved[self.source.row(edit.marks[0][0])] |= changed
        suspects = [row for row, changed in moved.items() if changed == wrong]
        if len(suspects) != 1:
            return None
        line = self.source.lines[suspects[0]].strip()
        return Pointer(line, (0, len(line)), "This line alone makes the part that is wrong.")


def _is(number: float, wanted: float) -> bool:
    return math.isclose(number, wanted, rel_tol=1e-6, abs_tol=1e-12)


def _rounded(value: Plain) -> str:
    return " ".join(f"{n:.7g}" if isinstance(n, float) else repr(n) for n in leaves(value))


def _is_a_factor_out(pairs: list[tuple[float, float]], m: int) -> bool:
    """Return whether only a sign, a 2, an m or a square stands between two results."""
    simple = 2, 0.5, m, 1 / m, 1, m * m, m**-2, m / (m - 1 or 1), (m - 1) / m
    for top, bottom in ((1, 1), (1, 2), (2, 1), (2, 2)):
        first, *rest = (got**top / (truth**bottom or 1e-99) for got, truth in pairs)
        if any(_is(abs(first), factor) for factor in simple) and all(_is(r, first) for r in rest):
            return True
    return False
