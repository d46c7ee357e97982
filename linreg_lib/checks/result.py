"""What a check tells the learner, as plain text and as HTML."""

import re
from dataclasses import dataclass
from html import escape
from textwrap import indent
from typing import Any, Literal

Status = Literal["right", "wrong", "not_attempted", "given"]

# The sign and the words carry the verdict. These colours show on both a light and a dark page.
LOOKS = {
    "right": ("✓", "right", "#2e9e5b"),
    "wrong": ("✗", "not right yet", "#d9640d"),
    "not_attempted": ("○", "not attempted yet", "#8a8a8a"),
    "given": ("●", "answer given", "#3f7fd0"),
}
CODE = "font-family:var(--jp-code-font-family,monospace);color:inherit;background:#8882"
BLOCK = f"{CODE};margin:0;padding:.4em .6em;white-space:pre-wrap;word-break:normal"
MARK = "color:inherit;background:#d9640d44;border-bottom:2px solid #d9640d;font-weight:bold"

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
        line = ""
        if self.line and self.span:
            line = f"{self.line}\n{' ' * self.span[0]}{'^' * (self.span[1] - self.span[0])}"
        line, example = (indent(code, "    ") for code in (line, self.example))
        example = f"For example:\n{example}" if line and example else example
        parts = [self._heading(), self.reason, self.slip, line, example, self._pointer()]
        return "\n".join(filter(None, parts))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Save the first mistake with the output, unseen, for the teacher's class report."""
        first = {"first": FIRST_MISTAKES[self.name]} if self.name in FIRST_MISTAKES else {}
        return {}, {"linreg": {"exercise": self.name, **first}}

    def _repr_html_(self) -> str:
        blocks = [f"<strong>{escape(self._heading())}</strong>"]
        code = rf'<code style="{CODE};padding:0 .2em">\1</code>'
        blocks += [re.sub(r"`([^`]+)`", code, escape(s)) for s in (self.reason, self.slip) if s]
        if self.line and self.span:
            start, end = self.span
            before, part, after = map(
                escape, (self.line[:start], self.line[start:end], self.line[end:])
            )
            blocks.append(
                f'<pre style="{BLOCK}">{before}<mark style="{MARK}">{part}</mark>{after}</pre>'
            )
        if self.example:
            blocks.append(f'<pre style="{BLOCK}">{escape(self.example)}</pre>')
        if self.where:
            blocks.append(escape(self._pointer()))
        # The two classes stop MathJax from reading a learner's $ signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="display:grid;gap:.45em;'
            "max-width:48em;padding:.5em .9em;line-height:1.45;overflow-wrap:anywhere;"
            f'background:#8881;border-left:4px solid {LOOKS[self.status][2]}">'
            + "".join(f"<div>{block}</div>" for block in blocks)
            + "</div>"
        )

    def _heading(self) -> str:
        sign, verdict, _ = LOOKS[self.status]
        return f"{sign} {self.name}: {verdict}"

    def _pointer(self) -> str:
        return self.where and f"Look again at {self.where}."
