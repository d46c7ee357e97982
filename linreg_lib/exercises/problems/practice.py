"""`lr.practice`: one problem after another, answered in place or from code."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from html import escape
from numbers import Integral
from pathlib import Path
from string import ascii_uppercase

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Unicode

from ...checks import Choice, Exercise, Number, Result
from ...figures.still import Still
from .kinds import KINDS, kinds_of
from .problem import Kind, Pick

_NUMBER = r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)"

# JupyterLab prints an error in place of a saved widget. This hides it, or else the sentence.
_HIDE = (
    "<style>.jp-OutputArea-child:has(.lr-saved) + :not(:has(.lr-practice)), .jp-OutputArea-child"
    ":has(.lr-saved):has(+ * .lr-practice) {position: absolute; visibility: hidden}</style>"
)


def practice(
    lesson: int | None = None, *, kind: str | None = None, seed: int | None = None
) -> "Practice":
    """Set a problem with fresh numbers, on one lesson from 1 to 8 or on any of them.

    `kind` keeps to one kind of problem, and the same `seed` gives the same problems.
    """
    kinds = kinds_of(lesson)
    if kind is not None:
        names = [each.name for each in kinds]
        if kind not in names:
            raise ValueError(f"kind must be one of {', '.join(names)}, not {kind!r}.")
        kinds = [KINDS[kind]]
    if not isinstance(seed, Integral | None):
        raise ValueError(f"seed must be a whole number, such as 7, not {seed!r}.")
    return Practice(kinds, Pick(None if seed is None else str(seed)))


def read_number(text: str) -> float:
    """Read a typed number or fraction, or raise a ValueError that says how to write it."""
    text = re.sub(r"^ ?([+-]) ", r"\1", re.sub("[−–]", "-", " ".join(text.lower().split())))
    if len(text) > 100 or not (found := re.fullmatch(f"{_NUMBER}(?: ?/ ?{_NUMBER})?", text)):
        raise ValueError("Type one number or one fraction, such as −2, 1.5 or 3/4, with no unit.")
    if re.search(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise ValueError("That comma could mean two things. Write 1500, or 1.5, with no comma.")
    top, bottom = (float(part.replace(",", ".")) for part in found.groups("1"))
    if bottom == 0:
        raise ValueError("That fraction divides by zero.")
    return top / bottom


class Practice:
    """As a cell's last line, it is answered in place. In code, print it and call `check`."""

    def __init__(self, kinds: list[Kind], pick: Pick) -> None:
        self._kinds, self._pick = pick.sample(kinds, len(kinds)), pick
        self.another()

    def another(self) -> "Practice":
        """Move on to a new problem. Every kind has its turn before any comes again."""
        kind = self._kinds.pop(0)
        self._kinds.append(kind)
        self.kind, self.lesson = kind.name, kind.lesson
        self._problem = problem = kind.draw(self._pick)
        self.question, self.working = problem.question, problem.working
        self.options = dict(zip(ascii_uppercase, problem.options, strict=False))
        build: Callable[..., Exercise]
        if isinstance(problem.answer, str):
            wrong = {letter: problem.options[text] for letter, text in self.options.items()}
            del wrong[right := ascii_uppercase[list(problem.options).index(problem.answer)]]
            build = partial(Choice, answer=right, wrong=wrong)
        else:
            build = partial(Number, answer=problem.answer, mistakes=problem.mistakes)
        self._exercise = build("Your answer", where=kind.where, explanation=self.working)
        return self

    @property
    def pictures(self) -> list[Still]:
        """The figures that go with the question, if any."""
        return [Still([panel], alt) for panel, alt in self._problem.pictures]

    def check(self, answer: object) -> Result:
        """Judge a number, a number as it was typed, or an option's letter."""
        if isinstance(answer, str) and not self.options:
            try:
                answer = read_number(answer)
            except ValueError as error:
                return self._exercise.not_attempted(str(error))
        return self._exercise.check(answer)

    def __repr__(self) -> str:
        figures = [f"Figure: {alt}" for _, alt in self._problem.pictures]
        options = [f"{letter}. {text}" for letter, text in self.options.items()]
        return "\n".join([self.question, *figures, *options])

    def _ipython_display_(self) -> None:
        """Show a sentence, which is all that a saved notebook keeps, and then the widget."""
        if not hasattr(get_ipython(), "kernel"):
            return print(self)
        words = "Run this cell for a practice problem with fresh numbers."
        saved = {"text/html": f'<p class="lr-saved">{words}</p>{_HIDE}', "text/plain": words}
        display(saved, raw=True)  # type: ignore[no-untyped-call]
        bundle, metadata = Widget(self)._repr_mimebundle_() or ({}, {})
        display(bundle | {"text/plain": ""}, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]


class Widget(AnyWidget):
    """Its state, which a notebook may save, is the question. Verdicts travel as messages."""

    question = Unicode().tag(sync=True)
    _esm = Path(__file__).with_name("practice.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("practice.css").read_text(encoding="utf-8")

    def __init__(self, practice: Practice) -> None:
        self.practice = deepcopy(practice)
        super().__init__(question=self._question())
        self.on_msg(lambda _, request, buffers: self.send(self.reply(**request)))

    def reply(self, action: str, answer: str) -> dict[str, object]:
        """Act on a button, and return what to show under the question."""
        if action == "another":
            self.practice.another()
            self.question = self._question()
            return {"html": ""}
        if action == "working":
            return {"html": f"<p><b>The working.</b> {escape(self.practice.working)}</p>"}
        result = self.practice.check(answer)
        return {"html": result._repr_html_(), "status": result.status}

    def _question(self) -> str:
        practice = self.practice
        pictures = "".join(f"<div>{still._repr_html_()}</div>" for still in practice.pictures)
        options = "".join(
            f'<label><input type="radio" name="answer" value="{letter}" required> '
            f"{letter}. {escape(text)}</label>"
            for letter, text in practice.options.items()
        )
        box = '<label>Your answer <input name="answer" autocapitalize="off" size="12"></label>'
        return (
            f"<legend><small>Lesson {practice.lesson} · {practice.kind}</small>"
            f"{escape(practice.question)}</legend><figure>{pictures}</figure>{options or box}"
        )
