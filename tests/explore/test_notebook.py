"""What a cell sends when it displays an explorer."""

import sys
from types import SimpleNamespace

import linreg_lib as lr
from linreg_lib.explore import notebook

VIEW = "application/vnd.jupyter.widget-view+json"


def test_on_colab_the_widget_names_the_manager_that_can_draw_it(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    shell, outputs = SimpleNamespace(kernel=SimpleNamespace(get_parent=dict)), []
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    monkeypatch.setattr(notebook, "display", lambda data, **rest: outputs.append((data, rest)))
    lr.explore.wiggly()._ipython_display_()
    (still, _), (view, rest) = outputs
    assert "run the cells above" in still["text/html"]
    assert set(view) == {VIEW, "text/plain"}
    assert rest["metadata"] == {VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
