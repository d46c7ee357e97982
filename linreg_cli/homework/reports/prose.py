"""Turn a student's Markdown and LaTeX into HTML that needs no script and can do nothing."""

import re
from functools import lru_cache
from html import escape
from urllib.parse import unquote

import mistune
import nh3
from latex2mathml.converter import convert
from markupsafe import Markup

_TAGS = """p br hr em strong del code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 img table
    thead tbody tr th td math mi mn mo mrow ms mspace mtext mfrac msqrt mroot mstyle msub
    msup msubsup munder mover munderover mtable mtr mtd mpadded"""
_ATTRIBUTES = {
    "img": {"src", "alt"},
    "math": {"display"},
    "mo": {"stretchy", "form", "fence"},
    "mspace": {"width"},
    "ol": {"start"},
}
_MATH = re.compile(
    r"(?P<code>(`+)[\s\S]*?\2)|\$\$(?P<block>[\s\S]+?)\$\$"
    r"|(?P<aligned>\\begin\{(?:align|equation)\*?\}[\s\S]+?\\end\{(?:align|equation)\*?\})"
    r"|(?<!\\)\$(?P<inline>[^$\n]+)\$"
    r"|(?<=[\w)\]])(?P<times>\*\*?)(?=[\w(\[])"
)
_SLOT = "\ue000"
_LONGEST_FORMULA = 2000
_OWN_IMAGE = re.compile(r"images/\w+\.\w+")


class _Renderer(mistune.HTMLRenderer):
    """A link or picture that the page will not follow is named, so the teacher can look for it."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if _OWN_IMAGE.fullmatch(url):
            return super().image(text, url)
        return f"<em>(A picture that is not shown here: {escape(unquote(url))})</em>"


_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=True), hard_wrap=True, plugins=["table", "strikethrough"]
)


@lru_cache(maxsize=16)
def to_html(text: str) -> Markup:
    """Return `text` as HTML. Any HTML in it is shown as it was typed."""
    formulas = []

    def lift(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        # Markdown would take the stars in x*y + x*x for italics, and drop them.
        formulas.append(match["times"] or _mathml(match))
        return f"{_SLOT}{len(formulas) - 1}{_SLOT}"

    try:
        page = str(_markdown(_MATH.sub(lift, text.replace(_SLOT, ""))))
        page = re.sub(f"{_SLOT}([0-9]+){_SLOT}", lambda slot: formulas[int(slot[1])], page)
    except (RecursionError, IndexError):
        page = f"<pre>{escape(text)}</pre>"
    clean = nh3.clean(
        page, set(_TAGS.split()), attributes=_ATTRIBUTES, attribute_filter=_own_images
    )
    return Markup(clean)


def _mathml(match: re.Match[str]) -> str:
    latex = match["block"] or match["aligned"] or match["inline"]
    latex = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    latex = re.sub(r"\{align(ed)?\}", "{align*}", latex)
    # Macros can be made to expand without end.
    if len(latex) <= _LONGEST_FORMULA and not re.search(r"\\(def|(re)?new|Declare)", latex):
        try:
            return convert(latex, display="inline" if match["inline"] else "block")
        except Exception:  # it has an exception of its own for each way to mistype
            pass
    return f"<code>{escape(match[0])}</code>"


def _own_images(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "src" and not _OWN_IMAGE.fullmatch(value) else value
