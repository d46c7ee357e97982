"""Turn Markdown and LaTeX into HTML that needs no script and no network, and can do nothing."""

import re
from collections.abc import Mapping
from html import escape, unescape
from urllib.parse import unquote

import mistune
import nh3
from markupsafe import Markup

from .formulas import FORMULA, typeset

_FORMATTING = """p br hr em strong b i u s del mark small big sub sup code kbd tt pre blockquote ul
    ol li dl dt dd h1 h2 h3 h4 h5 h6 table caption thead tbody tfoot tr th td div span center font
    details summary"""
_MATHML = """math mi mn mo mrow ms mspace mtext mfrac msqrt mroot mstyle msub msup msubsup munder
    mover munderover mmultiscripts mprescripts mtable mtr mtd mpadded mphantom menclose"""
_MATHML_ATTRIBUTES = """display displaystyle scriptlevel mathvariant stretchy symmetric largeop form
    movablelimits lspace rspace minsize maxsize accentunder linethickness width height depth
    voffset notation columnspan"""
_STYLES = """color font-weight font-style text-align justify-items padding-left padding-right
    padding-top border-top border-bottom border-left border-right"""

_TAGS = set(_FORMATTING.split())
_cleaner = nh3.Cleaner(
    tags={*_TAGS, *_MATHML.split(), "img"},
    attributes={
        **{tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
        **{tag: {"colspan", "rowspan"} for tag in ("th", "td")},
        "*": {"style"},
        "img": {"src", "alt", "width", "height"},
        "font": {"color"},
        "ol": {"start"},
    },
    filter_style_properties=set(_STYLES.split()),
    url_schemes={"data"},
    url_relative="deny",
)

_SLOT = "\ue000"
_LONGEST_MARKDOWN = 50_000  # the parser's time can grow faster than the text
_NOT_MARKDOWN = re.compile(
    r"(?P<code>(?ms:^ {0,3}(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^ {0,3}(?P=fence)|\Z))"
    r"|(?<!`)(?P<ticks>`+)[^`\n][^\n]{0,1000}?(?P=ticks)|\\\$)"
    rf"|{FORMULA}"
    # Markdown would take the stars in x*y + x*x for italics, and drop them.
    r"|(?<=[\w)\]])(?P<times>\*\*?)(?=[\w(\[])"
)
_TAG = re.compile(r"""</?(\w+)(?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*\s*/?>|<""")
_SOURCE = re.compile(r"""(?i)\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


class _Renderer(mistune.HTMLRenderer):
    """A link or picture that the page will not follow is named, so the teacher can look for it."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<img src="{escape(url)}" alt="{escape(text)}">'

    def inline_html(self, html: str) -> str:
        """Keep tags that only format. Any other is shown as it was typed."""
        return _TAG.sub(
            lambda tag: tag[0] if str(tag[1]).lower() in {*_TAGS, "img"} else escape(tag[0]), html
        )

    def block_html(self, html: str) -> str:
        return self.inline_html(html)


_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=False), hard_wrap=True, plugins=["table", "strikethrough"]
)


def to_html(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Return Markdown as HTML. `pictures` gives a data address for each picture that it names."""
    lifted = []

    def lift(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        lifted.append(match["times"] or typeset(match))
        return f"{_SLOT}{len(lifted) - 1}{_SLOT}"

    if len(text) > _LONGEST_MARKDOWN:
        photos = "".join(f'<img src="{escape(name)}">' for name in pictures or ())
        return as_typed(text) + clean(photos, pictures)
    try:
        page = str(_markdown(_NOT_MARKDOWN.sub(lift, text.replace(_SLOT, ""))))
        page = re.sub(f"{_SLOT}([0-9]+){_SLOT}", lambda slot: lifted[int(slot[1])], page)
    except (RecursionError, IndexError):
        return as_typed(text)
    return clean(page, pictures)


def as_typed(text: str) -> Markup:
    return Markup("<pre>{}</pre>").format(text)


def clean(html: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Return `html` with nothing left in it but formatting, formulas and the given pictures."""

    def embed(tag: re.Match[str]) -> str:
        source = _SOURCE.search(tag[0])
        name = unescape(source[source.lastindex or 0]) if source else ""
        known = pictures or {}
        if source and (address := known.get(name) or known.get(unquote(name))):
            return tag[0].replace(source[0], f' src="{address}"')
        return f"<em>(A picture that is not in the notebook: {escape(unquote(name)[:200])})</em>"

    return Markup(_cleaner.clean(re.sub(r"(?i)<img\b[^<>]*>", embed, html)))
