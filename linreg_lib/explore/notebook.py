"""Show a widget in a notebook, after a still that stands in for it when there is no kernel.

They are two outputs because a saved widget is dead, and would take a still in the same output
down with it.
"""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display

# JupyterLab prints an error in place of a saved widget, so while the still shows, this style hides
# that one output. An untrusted notebook drops the style, but shows only the widget's empty text.
STYLE = (
    "<style>.jp-OutputArea-child:has(.lr-still:not([hidden])) + .jp-OutputArea-child"
    "{position: absolute; visibility: hidden}</style>"
)

_shown: dict[str, tuple[str, list[AnyWidget]]] = {}
"""By the id of a cell: which run of it came last, and the widgets which that run made."""


def show(
    html: str, text: str, make: Callable[[], AnyWidget], png: tuple[bytes, Any] | None = None
) -> None:
    """Display the still and, if a notebook is listening, a widget, which must hide `.lr-still`."""
    still = {"text/html": f'<div class="lr-still">{html}{STYLE}</div>', "text/plain": text}
    picture, metadata = ({"image/png": png[0]}, {"image/png": png[1]}) if png else ({}, {})
    display(still | picture, metadata=metadata, raw=True)
    if kernel := getattr(get_ipython(), "kernel", None):
        widget = make()
        _replace_earlier_run(kernel.get_parent(), widget)
        view, metadata = widget._repr_mimebundle_() or ({}, {})  # Colab needs the metadata
        display(view | {"text/plain": ""}, metadata=metadata, raw=True)


def _replace_earlier_run(request: dict[str, dict[str, str]], widget: AnyWidget) -> None:
    """Close the widgets from the last run of this cell, which nothing else would ever free."""
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        earlier_run, widgets = _shown.get(cell, (run, []))
        while earlier_run != run and widgets:
            stale = widgets.pop()
            stale.layout.close()
            stale.close()
        _shown[cell] = run, [*widgets, widget]
