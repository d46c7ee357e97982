"""Find the formulas that JupyterLab would find in Markdown, and typeset them as MathML."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

# As in JupyterLab, a formula may run over a line's end but not over a blank line.
_BODY = r"(?>\\.|\{[^{}$\n]*\$[^{}$\n]*\$[^{}$\n]*\}|[^\\\n`]|\\?\n(?![ \t]*\n)){1,1000}?"
FORMULA = (
    r"\$\$(?P<block>(?s:.){1,4000}?)\$\$"
    rf"|\\\\?\[(?P<bracketed>(?=\s|[^\]\\]{{0,200}}(?:[=^]|\\[a-z])){_BODY})\\\\?\]"
    r"|(?P<environment>\\begin(?P<name>\{[a-zA-Z]+\*?\})(?s:.){1,4000}?\\end(?P=name))"
    rf"|\$(?!\$)(?P<inline>{_BODY})\$"
    rf"|\\\\?\((?P<round>{_BODY})\\\\?\)"
)

# What MathJax knows and math-core does not, in terms that it does.
_REWRITES = {
    r"\\(begin|end)\{(equation|displaymath)\*?\}|\\(nonumber|notag)\b": "",
    r"\\(label|require)\{[^{}]*\}|\\([Ll]arge|LARGE|[Hh]uge|small|normalsize)\b": "",
    r"\\(begin|end)\{(align|split|eqnarray)\*?\}": r"\\\1{aligned}",
    r"\\(begin|end)\{(gather|multline)\*?\}": r"\\\1{gathered}",
    r"&\s*(=|<|>|\\approx|\\leq?|\\geq?)\s*&(?=(?s:(?!\\end).)*\\end\{aligned)": r"&\1 ",
    r"\\[mh]box\b": r"\\text",
    r"\\fbox(\{[^{}]*\})": r"\\boxed{\\text\1}",
    r"\\bbox(\[[^\]]*\])?": r"\\boxed",
    r"\\tag\*?\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\pmb\b": r"\\boldsymbol",
    r"\\vec\b": r"\\overrightarrow",
    r"\\newline\b": r"\\\\",
    r"\\displaylines\{((?s:.)*)\}": r"\1",
}
_TEXT = re.compile(r"\\text\{([^{}]*)\}")
_ENVIRONMENT = re.compile(r"(?s)\\begin(\{\w+\*?\}).*?\\end\1|\\substack\{.*?\}")

_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def typeset(match: re.Match[str]) -> str:
    """Return a match of `FORMULA` as MathML, or as it was typed if it is not valid LaTeX."""
    inline = match["inline"] or match["round"]
    latex = inline or match["block"] or match["bracketed"] or match["environment"]
    for theirs, ours in _REWRITES.items():
        latex = re.sub(theirs, ours, latex)
    latex = _TEXT.sub(_plain_text, latex).strip()
    if "\\\\" in (outside := _ENVIRONMENT.sub("", latex)):
        lines = "aligned" if "&" in outside else "gathered"
        latex = f"\\begin{{{lines}}}{latex}\n\\end{{{lines}}}"
    try:
        return _converter.convert_with_local_state(f"{latex}\n", displaystyle=not inline)
    except LatexError:
        return f"<code>{escape(match[0])}</code>"


def _plain_text(text: re.Match[str]) -> str:
    """Return `\\text{...}` as MathJax reads it: any sign is itself, and `$` starts mathematics."""
    pieces = re.split(r"(?<!\\)\$", text[1])
    pieces[::2] = [
        "\\text{" + re.sub(r"(?<!\\)([_&#%])", r"\\\1", words).replace("^", "ˆ") + "}"
        for words in pieces[::2]
    ]
    return "{" + " ".join(pieces) + "}"
