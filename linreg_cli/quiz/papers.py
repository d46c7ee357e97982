"""A paper or its key, as one HTML file with its pictures inside."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from .questions import Quiz

_PAGES = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
# No line breaks inside a formula or a pair of numbers.
_GLUED = re.compile(r"(?<=[=+−½]) | (?=[=+Σ]|− )|(?<=\d,) (?=[−\d])")
_PAGES.filters["unbroken"] = lambda text: _GLUED.sub("\N{NO-BREAK SPACE}", text)


def page(quiz: Quiz, version: int, *, key: bool) -> bytes:
    """Return one version, counted from 1."""
    questions = {kind: versions[version - 1] for kind, versions in quiz.questions.items()}
    template = _PAGES.get_template("paper.html")
    return template.render(quiz=quiz, version=version, questions=questions, key=key).encode()
