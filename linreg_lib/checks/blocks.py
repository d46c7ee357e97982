"""The pieces of a message. Each is made as plain text and as HTML at once, so the two agree."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from textwrap import indent
from typing import NamedTuple

CODE = "font-family:var(--jp-code-font-family,monospace);color:inherit;background:#8882"
BLOCK = f"{CODE};margin:0;padding:.4em .6em;white-space:pre-wrap;word-break:normal"
MARK = "color:inherit;background:#d9640d44;border-bottom:2px solid #d9640d;font-weight:bold"
CELL = "text-align:left;vertical-align:top;padding:.2em .6em"
TABLE = f"{CODE};margin:0;table-layout:auto;font-size:inherit"
INDENT = "    "


class Block(NamedTuple):
    """One piece of a message. Whatever it was made from is escaped in `html`."""

    text: str
    html: str


def words(text: str) -> Block:
    """Return a paragraph, in which text between backticks is code."""
    as_code = rf'<code style="{CODE};padding:0 .2em;display:inline-block">\1</code>'
    return Block(text, re.sub(r"`([^`]+)`", as_code, escape(text)))


def code(text: str) -> Block:
    """Return lines that are shown just as they are."""
    return Block(indent(text, INDENT), f'<pre style="{BLOCK}">{escape(text)}</pre>')


def marked(line: str, start: int, end: int) -> Block:
    """Return a line of code with one part of it marked."""
    before, part, after = map(escape, (line[:start], line[start:end], line[end:]))
    carets = " " * start + "^" * (end - start)
    html = f'<pre style="{BLOCK}">{before}<mark style="{MARK}">{part}</mark>{after}</pre>'
    return Block(f"{INDENT}{line}\n{INDENT}{carets}", html)


def table(rows: Mapping[str, str]) -> Block:
    """Return a table with a name and a value in each row."""
    text = html = ""
    for name, value in rows.items():
        text += f"{INDENT}{name}: {value}\n"
        heading = f'<th scope="row" style="{CELL};white-space:nowrap">{escape(name)}</th>'
        html += f'<tr>{heading}<td style="{CELL}">{escape(value)}</td></tr>'
    return Block(text.rstrip(), f'<table style="{TABLE}">{html}</table>')


def numbered(steps: Iterable[Block]) -> Block:
    """Return a numbered list."""
    text = html = ""
    for number, step in enumerate(steps, start=1):
        text += f"{INDENT}{number}. {step.text}\n"
        html += f"<li>{step.html}</li>"
    return Block(text.rstrip(), f'<ol style="margin:0;padding-left:1.8em">{html}</ol>')


def fold(title: str, inside: Block) -> Block:
    """Return a block that stays shut until it is asked for. Plain text cannot be shut."""
    # Without this attribute, JupyterLab takes the Enter key for itself.
    summary = f'<summary data-lm-suppress-shortcuts style="cursor:pointer">{title}</summary>'
    return Block(f"{title}:\n{inside.text}", f"<details>{summary}{inside.html}</details>")


def together(blocks: Iterable[Block]) -> Block:
    """Return blocks one under another, leaving out any that are empty."""
    shown = [block for block in blocks if block.text]
    text = "\n".join(block.text for block in shown)
    html = "".join(f"<div>{block.html}</div>" for block in shown)
    return Block(text, f'<div style="display:grid;gap:.45em">{html}</div>')
