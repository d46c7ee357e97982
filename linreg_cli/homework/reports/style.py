"""The style sheet for what `answer_html` and `to_html` return."""

import base64
from functools import cache
from pathlib import Path

from markupsafe import Markup

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
"""The Content-Security-Policy under which it all shows."""

_FILES = Path(__file__).with_name("templates")


@cache
def style_sheet(*, formulas: bool = True) -> Markup:
    """Return the CSS, with the font that formulas need unless the page has none."""
    css = (_FILES / "prose.css").read_text(encoding="utf-8")
    if formulas:
        font = base64.b64encode((_FILES / "maths.woff2").read_bytes()).decode()
        css += f'@font-face {{ font-family: Maths; src: url("data:font/woff2;base64,{font}") }}'
    return Markup(css)
