"""Show an explorer in a notebook: first a still, then the widget that takes its place.

They are two outputs because a saved widget is dead, and would take a still in the same output
down with it.
"""

from html import escape

from IPython.core.getipython import get_ipython
from IPython.display import display

from .explorer import Explorer
from .widget import Widget

# JupyterLab prints an error in place of a saved widget, so while the still shows, this style hides
# that one output. An untrusted notebook drops the style, but shows only the widget's empty text.
NOTICE = (
    "<p><em>This is a still picture. Run the cell to move it.</em></p>"
    "<style>.jp-OutputArea-child:has(.lr-still:not([hidden])) + .jp-OutputArea-child"
    "{position: absolute; visibility: hidden}</style>"
)

_shown: dict[str, tuple[str, list[Widget]]] = {}
"""By the id of a cell: which run of it came last, and the widgets which that run made."""


def show(explorer: Explorer) -> None:
    """Display the still and, if a notebook is listening, the widget."""
    still = explorer.still()
    readout = " · ".join(f"{name}: {value}" for name, value in explorer.view.readout.items())
    # A tag round each dollar sign keeps MathJax from reading a user's unit as a formula.
    caption = f"{escape(readout)}<br>{escape(explorer.view.message)}".replace("$", "<span>$</span>")
    html = f'<div class="lr-still">{still._repr_html_()}<p>{caption}</p>{NOTICE}</div>'
    png, size = still._repr_png_()
    _output({"text/html": html, "image/png": png, "text/plain": repr(still)}, {"image/png": size})
    if kernel := getattr(get_ipython(), "kernel", None):
        widget = Widget(explorer)
        _replace_earlier_run(kernel.get_parent(), widget)
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        _output({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, {})


def _output(data: dict[str, object], metadata: dict[str, object]) -> None:
    display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]


def _replace_earlier_run(request: dict[str, dict[str, str]], widget: Widget) -> None:
    """Close the widgets from the last run of this cell, which nothing else would ever free."""
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        earlier_run, widgets = _shown.get(cell, (run, []))
        while earlier_run != run and widgets:
            stale = widgets.pop()
            stale.layout.close()
            stale.close()
        _shown[cell] = run, [*widgets, widget]
