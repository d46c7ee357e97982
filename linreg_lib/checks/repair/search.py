"""Search for the smallest edit that makes a function right, and say where it is, not what it is."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..answer import Answer
from ..evidence import Evidence, Probe, Trial
from ..guard import MANY_LINES
from ..values import Plain, leaves
from .edits import ADDS, edits
from .pointer import Pointer, point
from .rerun import FAILED
from .source import Edit, Source

BUDGET = 380_000
"""The most work for one search: characters compiled, lines run and calls made, roughly weighted."""

GIVE_UP_SECONDS = 15
"""Only code that is slow in a package takes this long to use the budget."""

MOST_NODES = 1000
"""The largest code that is searched, which is about 60 lines."""

BATCH = 120
"""How many edits are sent to the learner's code at once, if it is quick."""

LEADS = 6
"""How many edits that mend nothing alone are tried again, each with a second edit."""

CLOSE = 0.15
"""Edits whose costs differ by less than this are as likely as each other."""

BETWEEN = "\n\n# next\n\n"
ALL = -1


class Tried(NamedTuple):
    """An edit, the number of calls that it got right (or `ALL`), and its result on the next."""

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
    found = []
    for edit in edits(source, _phrases(source, evidence)):
        place, _ = edit.marks[0]
        if not any(start <= place < end for start, end in spared):
            found.append(edit)
    return search.run(found)


def _phrases(source: Source, evidence: Evidence) -> list[str]:
    """Return code for the number of examples, and for each entry of an argument that is a pair."""
    first = evidence.trials[0]
    phrases = []
    for i, (name, arg) in enumerate(zip(first.outcome.parameters, first.args, strict=False)):
        if i in evidence.per_example[:1]:
            # If only something else is counted, that count is the slip, and is mended where it is.
            if f"len({name})" in source.text or "len(" not in source.text:
                phrases.append(f"len({name})")
        elif np.shape(arg) == (2,):
            phrases += [f"{name}[0]", f"{name}[1]"]
    return phrases


class Search:
    """One search. It tries single edits, and then pairs of edits."""

    def __init__(self, source: Source, evidence: Evidence, rerun: Callable[..., Plain]) -> None:
        self.source, self.evidence, self.rerun = source, evidence, rerun
        self.first: Trial = evidence.faulty[0]
        self.work, self.deadline = 0, time.monotonic() + GIVE_UP_SECONDS

    def run(self, found: list[Edit]) -> Pointer | None:
        if not self._is_the_code_that_ran():
            return None
        if self.evidence.failures:
            # Copying what a call returns may mend a wrong result only because it makes an array.
            found = [edit for edit in found if edit.slip != "copy" or edit.cost < 1]
        tried = self._try_likeliest_first(found)
        if mends := _mends(tried):
            return self._choose(mends)
        mending = [edit for edit in found if edit.cost < ADDS]
        adding = [edit for edit in found if edit.cost >= ADDS]
        for lead in self._leads(tried):
            # Two additions can make almost any formula fit, so at most one of a pair may add.
            first = lead[0]
            for tier in (mending, adding) if first.edit.cost < ADDS else (mending,):
                if seconds := self._second_edits(first, tier):
                    return self._choose_half([each.edit for each in lead], seconds)
        return None

    def _try_likeliest_first(self, found: list[Edit]) -> list[Tried]:
        """Try edits, which come sorted by cost, until the rest cannot rival one that works."""
        tried: list[Tried] = []
        for cost, equals in groupby(found, key=lambda edit: edit.cost):
            if any(cost >= mend.cost + CLOSE for mend in _mends(tried)):
                break
            tried += self._try(list(equals))
        return tried

    def _is_the_code_that_ran(self) -> bool:
        """Return whether the source, with no edit, does what the learner's function did."""
        outcome = self.first.outcome
        [(value, _)] = self._results([Edit("", 0, (), ())], self.first.probe) or [(None, False)]
        # Edited code is stopped at a nan, and after fewer lines than the learner's own.
        may_be_stopped = not self.first.finite or outcome.lines > 500
        return self.evidence.same(value, outcome.value) or (value == FAILED and may_be_stopped)

    def _second_edits(self, lead: Tried, tier: list[Edit]) -> list[Edit]:
        """Return the edits that make the function right once the lead has been made too."""
        if self.work > BUDGET:
            return []
        pairs = {both: edit for edit in tier if (both := lead.edit.plus(edit))}
        return [pairs[both] for both in _mends(self._try(list(pairs), lead.passed))]

    def _choose_half(self, firsts: list[Edit], seconds: list[Edit]) -> Pointer | None:
        """Point at the likelier of two edits that are needed together."""
        outcome = self.first.outcome
        for half in sorted([firsts, seconds], key=lambda edits: edits[0].cost):
            # One slip that raises, such as a wrong name, may take two edits to mend.
            if pointer := self._choose(half, more=not outcome.error):
                return None if pointer.line == outcome.line else pointer
        return None

    @cached_property
    def probes(self) -> list[Probe]:
        """Every call that a right answer must pass, those known to catch this one first."""
        known = [self.first.probe, *(trial.probe for trial in self.evidence.failures[:3])]
        return list(dict.fromkeys([*known, *self.evidence.probes()]))

    def _try(self, candidates: Sequence[Edit], start: int = 0) -> list[Tried]:
        """Take edits through the calls, beginning with one, and note where each drops out."""
        tried: list[Tried] = []
        for passed, probe in enumerate(self.probes[start:] + self.probes[:start]):
            if not candidates:
                break
            results, left = self._results(candidates, probe, screening=not passed), []
            for edit, (value, changed) in zip(candidates, results, strict=False):
                if self.evidence.accepts(probe, value) and not (changed and self.first.right):
                    left.append(edit)
                else:
                    tried.append(Tried(edit, passed, value))
            candidates = left
        return tried + [Tried(edit, ALL, None) for edit in candidates]

    def _results(
        self, candidates: Sequence[Edit], probe: Probe, *, screening: bool = True
    ) -> list[tuple[Plain, bool]]:
        """Return what each edit gives on a call, as far as the budget goes."""
        no_larger = [trial for trial in self.evidence.trials if trial.m <= probe.m]
        lines = max(trial.outcome.lines for trial in (self.first, *no_larger))
        # The few edits that get past their first call are given more room, to be confirmed.
        budget, most_lines = 1.3 * BUDGET, MANY_LINES // 5
        if screening:
            budget, most_lines = BUDGET, 300
            if lines < 2000:  # More than this is a loop that does not end.
                most_lines += 2 * lines
        results: list[tuple[Plain, bool]] = []
        while len(results) < len(candidates) and self.work < budget:
            is_quick = screening and results and lines < 200
            size = BATCH if is_quick else BATCH // 8
            batch = candidates[len(results) :][:size]
            versions = [edit.apply(self.source.text).split(BETWEEN) for edit in batch]
            reply = self.rerun(versions, probe.args, most_lines)
            results += [(value, changed) for value, changed, _ in reply]
            self.work += sum(work for *_, work in reply) + len(batch) * 40
            if len(reply) != len(batch) or time.monotonic() > self.deadline:
                self.work = BUDGET * 2
        return results

    def _choose(self, mends: list[Edit], *, more: bool = False) -> Pointer | None:
        """Point at the likeliest edit, unless one on another line is about as likely."""
        source = self.source
        least = min(edit.cost for edit in mends)
        rivals = sorted((e for e in mends if e.cost < least + CLOSE), key=lambda e: e.cost)
        shared = frozenset.intersection(*(source.rows(edit.marks) for edit in rivals))
        error_line = self.first.outcome.line
        raised = {row for row, line in enumerate(source.lines) if line.strip() == error_line}
        choices = [shared, raised]
        if least >= ADDS:
            # What was left out could be added at any step, and each is right as far as it goes.
            # So the last is shown, unless it only names a value that an earlier line made.
            start, end = max(
                (edit.marks[0] for edit in rivals), key=lambda mark: (mark[1], -mark[0])
            )
            if not source.text[start:end].isidentifier():
                choices.append({source.row(start)})
        for rows in choices:
            for edit in rivals:
                for start, end in edit.marks:
                    if source.row(start) in rows:
                        return point(source, edit, (start, end), more=more)
        return None

    def _leads(self, tried: list[Tried]) -> list[list[Tried]]:
        """Return edits that seem to mend one slip of two, with those that have the same effect."""
        alike: defaultdict[object, list[Tried]] = defaultdict(list)
        for each in tried:
            alike[each.passed, _rounded(each.value)].append(each)
        unedited = self._nearness(0, self.first.outcome.value)
        ranked = []
        for group in alike.values():
            edit, passed, value = group[0]
            rank, distance = self._nearness(passed, value)
            if (rank, distance) < unedited:
                # Some addition always comes near by chance, so it must come much nearer to count.
                ranked.append((rank, distance * 3**edit.cost, group))
        ranked.sort(key=lambda lead: lead[:2])
        return [group for _, _, group in ranked[:LEADS]]

    def _nearness(self, passed: int, value: Plain) -> tuple[float, float]:
        """Return a rank and a distance, both lower for a result that is nearer to being right.

        Best is to pass some calls, then to be out by a simple factor, then to have parts right.
        """
        if passed:
            return -passed - 2, 1
        got, wanted = list(leaves(value)), list(leaves(self.first.wanted))
        if len(got) != len(wanted) or not all(type(n) is float and abs(n) < 1e99 for n in got):
            return 2, 1
        wrong = [pair for pair in zip(got, wanted, strict=True) if not _is(*pair)]
        share_right = 1 - len(wrong) / len(got)
        if wrong and _is_a_factor_out(wrong, self.first.m):
            return -1 - share_right, 1
        return -share_right, sum(abs(a - b) / (abs(a) + abs(b)) for a, b in wrong)


def _mends(tried: Iterable[Tried]) -> list[Edit]:
    return [edit for edit, passed, _ in tried if passed == ALL]


def _is(number: float, wanted: float) -> bool:
    return math.isclose(number, wanted, rel_tol=1e-6, abs_tol=1e-12)


def _rounded(value: Plain) -> str:
    return " ".join(f"{n:.7g}" if isinstance(n, float) else repr(n) for n in leaves(value))


def _is_a_factor_out(pairs: list[tuple[float, float]], m: int) -> bool:
    """Return whether only a sign, a 2 or an m stands between the results and the right ones."""
    first, *rest = (got / (truth or 1e-99) for got, truth in pairs)
    is_simple = any(_is(abs(first), factor) for factor in (1, 2, 0.5, m, 1 / m))
    return is_simple and all(_is(ratio, first) for ratio in rest)
