"""The front page: what the course is, a picture, and a link to each notebook."""

import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
from jinja2 import Environment, StrictUndefined

import linreg_lib as lr

from .colab import UNKNOWN
from .contents import is_notebook

LONGEST_SUMMARY = 130
"""A longer one is cut at a comma, or else left out."""


@dataclass(frozen=True)
class Entry:
    """A notebook, as its first cell describes it."""

    path: str
    number: str
    title: str
    length: str
    summary: str


def page(files: dict[str, bytes], opener: str | None) -> str:
    """Return the page for these files. `opener` is the address under which Colab opens them."""
    sections: dict[str, list[Entry]] = {"Lessons": [], "Homework": [], "From your teacher": []}
    for path in sorted(filter(is_notebook, files)):
        lesson, homework = re.match(r"\d\d_[^/]*$", path), path.startswith("homework/")
        section = "Lessons" if lesson else "Homework" if homework else "From your teacher"
        sections[section].append(describe(path, files[path]))
    data = {PurePosixPath(path).name: path for path in files if not is_notebook(path)}
    source = Path(__file__).with_name("front.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    return template.render(
        sections=sections, data=data, opener=opener, unknown=UNKNOWN, **picture()
    )


def describe(path: str, content: bytes) -> Entry:
    """Read the heading, the bold words after it, and the first aim or else the first sentence."""
    texts = ["".join(c["source"]) for c in json.loads(content)["cells"] if c["cell_type"] != "code"]
    heading = re.search(r"^# +(.+)\s*(?:\*\*(.+?)\*\*)?((?s:.*))", "".join(texts[:1]), re.MULTILINE)
    title, length, rest = heading.groups("") if heading else (PurePosixPath(path).stem, "", "")
    numbered = re.fullmatch(r"(?:Lesson|Homework) (\d+): (.+)", title)
    number, title = numbered.groups() if numbered else ("", title)
    aims = re.findall(r"^- ([a-z][^$\n]+)[;.]$", rest, re.MULTILINE)
    summary = plain(aims[0] if aims else re.split(r"\.\s|\n", rest.strip())[0].rstrip("."))
    if len(summary) > LONGEST_SUMMARY:
        summary = summary[:LONGEST_SUMMARY].rpartition(",")[0]
    summary = f"{summary[0].upper()}{summary[1:]}." if summary and "$" not in summary else ""
    return Entry(path, number, plain(title), plain(length).rstrip("."), summary)


def plain(markdown: str) -> str:
    """Return text without its emphasis, code marks and links."""
    return re.sub(r"[*`]", "", re.sub(r"\[(.*?)\]\(.*?\)", r"\1", markdown)).strip()


def picture() -> dict[str, object]:
    """Return the cherry trees, and the lines of a real descent, in the drawing's pixels."""
    trees = lr.load("black_cherry")
    mean, spread = np.mean(trees.x), np.std(trees.x)
    run = lr.gradient_descent((trees.x - mean) / spread, trees.y, (18.5, -0.5), 0.3, 60)
    ends = np.array([18, 55])

    def across(x: object) -> list[float]:
        return list(np.round(56 + (np.asarray(x) - 18) * 12.5, 1))

    def up(y: object) -> list[float]:
        return list(np.round(340 - (np.asarray(y) - 16) * 27, 1))

    steps = [*run.path[:8], run.theta]
    return {
        "points": list(zip(across(trees.x), up(trees.y), strict=True)),
        "ends": across(ends),
        "lines": [up(lr.predict(theta, (ends - mean) / spread)) for theta in steps],
        "x_ticks": {x: across([x])[0] for x in (20, 30, 40, 50)},
        "y_ticks": {y: up([y])[0] for y in (18, 21, 24, 27)},
    }
