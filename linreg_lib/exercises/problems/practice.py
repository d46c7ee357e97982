"""`lr.practice`: one problem after another, answered in place or from code."""

import re
from copy import deepcopy
from html import escape
from numbers import Integral
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Unicode

from ...checks import Choice, Exercise, Number, Result
from ...explore.notebook import show
from ...figures.still import Still
from .kinds import kinds_of
from .problem import Kind, Pick

_NUMBER = r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)"


def practice(
    lesson: int | None = None, *, kind: str | None = None, seed: int | None = None
) -> "Practice":
    """Set fresh problems on one lesson, or on all. `kind` keeps to one kind, and `seed` repeats."""
    if not isinstance(seed, Integral | None):
        raise ValueError(f"seed must be a whole number, such as 7, not {seed!r}.")
    return Practice(kinds_of(lesson, kind), Pick(None if seed is None else str(seed)))


def read_number(text: str) -> float:
    """Read a typed number or fraction, or raise a ValueError that says how to write it."""
    text = re.sub(r"^([+-]) ", r"\1", re.sub("[−–]", "-", " ".join(text.lower().split())))
    found = re.fullmatch(f"{_NUMBER}(?: ?/ ?{_NUMBER})?", text) if len(text) < 100 else None
    if re.search(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise ValueError("That comma could mean two things. Write 1500, or 1.5, with no comma.")
    top, bottom = (float(n.replace(",", ".")) for n in found.groups("1")) if found else (0, 0)
    if bottom == 0:
        raise ValueError("Type one number or one fraction, such as −2, 1.5 or 3/4, with no unit.")
    return top / bottom


class Practice:
    """As a cell's last line, it is answered in place. In code, print it and call `check`."""

    def __init__(self, kinds: list[Kind], pick: Pick) -> None:
        self._kinds, self._pick = pick.sample(kinds, len(kinds)), pick
        self.another()

    def another(self) -> "Practice":
        """Move on to a new problem. Every kind has its turn before any comes again."""
        self._kinds.append(kind := self._kinds.pop(0))
        self._problem = problem = kind.draw(self._pick)
        self.kind, self.lesson = kind.name, kind.lesson
        self.question, self.working = problem.question, problem.working
        self.options = dict(zip("ABCDEFGH", problem.options, strict=False))
        self.pictures = [Still([panel], alt, small=True) for panel, alt in problem.pictures]
        return self

    def check(self, answer: object) -> Result:
        """Judge a number, a number as it was typed, or an option's letter."""
        if isinstance(answer, str) and not self.options:
            try:
                answer = read_number(answer)
            except ValueError as error:
                return self._exercise().not_attempted(str(error))
        return self._exercise().check(answer)

    def _exercise(self) -> Exercise:
        p, name, where = self._problem, "Your answer", self._kinds[-1].where
        if not isinstance(p.answer, str):
            return Number(name, p.answer, mistakes=p.mistakes, where=where, explanation=p.working)
        wrong = {key: p.options[text] for key, text in self.options.items() if text != p.answer}
        [right] = self.options.keys() - wrong.keys()
        return Choice(name, right, wrong=wrong, where=where, explanation=p.working)

    def __repr__(self) -> str:
        options = [f"{letter}. {text}" for letter, text in self.options.items()]
        return "\n".join([self.question, *map(repr, self.pictures), *options])

    def _ipython_display_(self) -> None:
        words = "Run this cell for a practice problem with fresh numbers."  # all that is saved
        code = "With no widgets: p = lr.practice(), then print(p) and p.check(your_answer)."
        show(f"<p>{words}</p>", f"{words} {code}", lambda: PracticeWidget(self))


class PracticeWidget(AnyWidget):
    """Its state, which a notebook may save, is the question. Verdicts travel as messages."""

    question = Unicode().tag(sync=True)
    _esm = Path(__file__).with_name("practice.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("practice.css").read_text(encoding="utf-8")

    def __init__(self, practice: Practice) -> None:
        self.practice = deepcopy(practice)
        super().__init__(question=_fields(practice))
        # Through the layout, for the reason that explore/widget.py gives.
        self.on_msg(lambda _, request, buffers: self.layout.send(self.reply(**request)))

    def reply(self, action: str, answer: str) -> dict[str, str]:
        """Act on a button, and return what the page must now show."""
        if action == "another":
            self.question = _fields(self.practice.another())
            return {"question": self.question}
        if action == "working":
            return {"html": f"<p><b>The working.</b> {escape(self.practice.working)}</p>"}
        result = self.practice.check(answer)
        return {"html": result._repr_html_(), "status": result.status}


def _fields(p: Practice) -> str:
    pictures = "".join(f"<div>{still._repr_html_()}</div>" for still in p.pictures)
    radio = '<label><input type="radio" name="answer" value="{0}" required> {0}. {1}</label>'
    options = "".join(radio.format(letter, escape(text)) for letter, text in p.options.items())
    box = '<label>Your answer, as a number or a fraction <input name="answer" size="12"></label>'
    heading = f"<small>Lesson {p.lesson} · {p.kind.replace('_', ' ')}</small>"
    return f"<legend>{heading}{escape(p.question)}</legend><span>{pictures}</span>{options or box}"
