"""Find what is shared with the published solutions, or between students. It is shown, not judged.

Prose is compared in phrases of four words. Formulas and numbers are left out, since right answers
share them, and so is any phrase of the handout's.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from ..submissions.written import ELSEWHERE
from .formulas import FORMULA

_PHRASE = 4  # words
_FEWEST_WORDS = 20  # that two people share, over all their answers, before it is shown
_NEARLY_THE_SAME = 0.6  # of the shorter answer's words
_LONG_PASSAGE = 18  # words on end, which are shown whatever else the answer says
_MOST_HOLDERS = 8  # remembered for each phrase, so that time grows in step with the class
_MOST_COMPARED = 3
_LONGEST_TEXT = 20_000

_UNSPACED = "\u3040-\u9fff"  # Chinese and Japanese, where each character counts as a word
_SIGN = rf"[^\s${_UNSPACED}]"
_WORD = re.compile(
    rf"````\n(?s:.*?)\n````|{FORMULA}|<img\b[^<>]*>|!\[[^\]\n]*\]\([^)\n]*\)"  # working, pictures
    rf"|(?<!{_SIGN}){_SIGN}*(?:[=^/\\]|\w[(_*]\w){_SIGN}*"  # a formula in plain text
    rf"|(?P<word>[{_UNSPACED}]|\b[^\W\d_{_UNSPACED}]{{2,}}\b)"
)
_SPELT_OUT = {"theta", "alpha", "delta", "sum", "dj", "dtheta", "xy", "xi", "yi", "np"}

Span = tuple[int, int]


@dataclass(frozen=True)
class Excerpt:
    """A text, and the parts of it that are found in the other."""

    text: str
    spans: list[Span]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the whole text in pieces, each with whether it is shared."""
        done = 0
        for start, end in self.spans:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


@dataclass(frozen=True)
class SharedText:
    """One answer, beside the text that it has something in common with."""

    question: str
    theirs: Excerpt
    other: Excerpt


@dataclass
class Likeness:
    """What `student` shares with `other`, who is None for the published solutions."""

    student: str
    other: str | None
    evidence: list[SharedText] = field(default_factory=list)


class _Prose:
    def __init__(self, text: str, common: set[str]) -> None:
        self.text = text[:_LONGEST_TEXT]
        found = [(m["word"].casefold(), m.span()) for m in _WORD.finditer(self.text) if m["word"]]
        found = [(word, span) for word, span in found if word not in _SPELT_OUT]
        self._spans = [span for _, span in found]
        words = [word for word, _ in found]
        self._in_order = [" ".join(words[i : i + _PHRASE]) for i in range(len(words) - _PHRASE + 1)]
        self.phrases = set(self._in_order) - common
        self.length = len(self.covered(self.phrases))

    def covered(self, phrases: set[str]) -> list[int]:
        """Return the positions of the words that stand in any of `phrases`."""
        starts = [i for i, phrase in enumerate(self._in_order) if phrase in phrases]
        return sorted({start + offset for start in starts for offset in range(_PHRASE)})

    def excerpt(self, phrases: set[str]) -> Excerpt:
        runs = _runs(self.covered(phrases))
        return Excerpt(self.text, [(self._spans[r[0]][0], self._spans[r[-1]][1]) for r in runs])

    def shared_with(self, other: "_Prose") -> int:
        """Return how many words the two share, or 0 if that could be chance."""
        words = self.covered(self.phrases & other.phrases)
        long_passage = any(len(run) >= _LONG_PASSAGE for run in _runs(words))
        alike = len(words) >= _NEARLY_THE_SAME * min(self.length, other.length)
        return len(words) if alike or long_passage else 0

    def beside(self, other: "_Prose", question: str) -> SharedText:
        phrases = self.phrases & other.phrases
        return SharedText(question, self.excerpt(phrases), other.excerpt(phrases))


def _runs(positions: list[int]) -> list[list[int]]:
    groups = groupby(enumerate(positions), lambda pair: pair[1] - pair[0])
    return [[position for _, position in group] for _, group in groups]


def alike_prose(
    answers: Mapping[str, Mapping[str, str]], published: Iterable[str], handout: Iterable[str]
) -> list[Likeness]:
    """Compare each student's answers with the model answers, and with those of students before."""
    quoted = {phrase for text in handout for phrase in _Prose(text, set()).phrases}
    models = [_Prose(text, quoted) for text in published]
    public = quoted.union(*(model.phrases for model in models))
    earlier: list[tuple[str, _Prose]] = []
    holders: defaultdict[str, list[int]] = defaultdict(list)
    found = []
    for student, own in answers.items():
        matches: defaultdict[str | None, list[tuple[str, _Prose, _Prose]]] = defaultdict(list)
        for question, text in own.items():
            prose = _Prose(text, quoted)
            if copied := [model for model in models if prose.shared_with(model)]:
                matches[None] += [(question, prose, model) for model in copied]
                prose = _Prose(text, public)  # two who took the solution did not take each other's
            if question == ELSEWHERE:  # it can be the words of another edition's handout
                continue
            votes = Counter(index for phrase in prose.phrases for index in holders[phrase])
            rivals = sorted(votes, key=lambda index: (-votes[index], index))[:_MOST_COMPARED]
            for other, theirs in map(earlier.__getitem__, rivals):
                if other != student and prose.shared_with(theirs):
                    matches[other].append((question, prose, theirs))
                    break
            for phrase in prose.phrases:
                if len(holders[phrase]) < _MOST_HOLDERS:
                    holders[phrase].append(len(earlier))
            earlier.append((student, prose))
        for source, pairs in matches.items():
            if sum(ours.shared_with(theirs) for _, ours, theirs in pairs) >= _FEWEST_WORDS:
                evidence = [ours.beside(theirs, question) for question, ours, theirs in pairs]
                found.append(Likeness(student, source, evidence))
    return found
