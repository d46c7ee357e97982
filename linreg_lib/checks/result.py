"""What a check tells the learner, as plain text and as HTML."""

from dataclasses import dataclass, replace
from html import escape
from typing import Any, Literal

from .blocks import Block, code, marked, together, words

Status = Literal["right", "wrong", "not_attempted", "given"]

# The sign and the words carry the verdict. These colours show on both a light and a dark page.
LOOKS = {
    "right": ("✓", "right", "#2e9e5b"),
    "wrong": ("✗", "not right yet", "#d9640d"),
    "not_attempted": ("○", "not attempted yet", "#8a8a8a"),
    "given": ("●", "answer given", "#3f7fd0"),
}

FIRST_MISTAKES: dict[str, dict[str, str | None]] = {}
"""The learner's first wrong answer to each exercise, since Python was started."""


@dataclass(frozen=True)
class Result:
    """The verdict on one answer. In `reason`, text between backticks is code."""

    name: str
    status: Status
    mistake: str | None = None
    reason: str = ""
    example: str = ""
    where: str = ""
    line: str | None = None  # the learner's faulty line
    span: tuple[int, int] | None = None  # the part of it that is marked
    slip: str = ""  # what kind of slip that is

    _help = ()  # This is not a field, so no help is ever stored with a result.

    def __post_init__(self) -> None:
        object.__setattr__(self, "span", self.span and tuple(self.span))  # JSON makes it a list

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.status == "right"

    @property
    def attempted(self) -> bool:
        """Whether there was an answer to judge."""
        return self.status != "not_attempted"

    @property
    def message(self) -> str:
        """Everything that the learner is told."""
        return f"{self._heading()}\n{together(self._body()).text}".rstrip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Show the result as a cell's output, where a screen reader should announce it.

        The first mistake is saved with the output, unseen, for the teacher's class report.
        """
        first = {"first": FIRST_MISTAKES[self.name]} if self.name in FIRST_MISTAKES else {}
        # An alert is the only live region that is announced when it arrives with its text.
        html = self._repr_html_(heading_role=' role="alert"')
        return {"text/html": html}, {"linreg": {"exercise": self.name, **first}}

    def _repr_html_(self, heading_role: str = "") -> str:
        heading = f"<div{heading_role}><strong>{escape(self._heading())}</strong></div>"
        content = together([Block(self._heading(), heading), *self._body()])
        # The two classes stop MathJax from reading a learner's $ signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:48em;padding:.5em .9em;'
            "line-height:1.45;overflow-wrap:anywhere;background:#8881;"
            f'border-left:4px solid {LOOKS[self.status][2]}">{content.html}</div>'
        )

    def _heading(self) -> str:
        sign, verdict, _ = LOOKS[self.status]
        return f"{sign} {self.name}: {verdict}"

    def _body(self) -> list[Block]:
        return [*self._help] or [self.diagnosis(), self.example_call(), self.pointer()]

    def showing(self, blocks: list[Block]) -> "Result":
        """Return the same verdict, with these blocks under its heading."""
        result = replace(self)
        object.__setattr__(result, "_help", blocks)
        return result

    def diagnosis(self) -> Block:
        """Return the reason, and the faulty line if one was found."""
        blocks = [words(self.reason), words(self.slip)]
        if self.line and self.span:
            blocks.append(marked(self.line, *self.span))
        return together(blocks)

    def example_call(self) -> Block:
        """Return the call that goes wrong. In plain text, it needs setting apart from a line."""
        text, html = code(self.example)
        return Block(f"For example:\n{text}" if self.span and text else text, html)

    def pointer(self) -> Block:
        """Return the sentence that names the place in the course."""
        return words(self.where and f"Look again at {self.where}.")
