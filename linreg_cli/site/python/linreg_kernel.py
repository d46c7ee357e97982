"""Imported in the browser before the first cell: start the kernel, then load the library."""

import sys
from importlib import import_module
from typing import Any

shell = import_module("pyodide_kernel").ipython_shell
shell.Completer.use_jedi = False  # 5 MB that the site leaves out; Tab works without it
for name in ("linreg_lib.plots", "linreg_lib.explore", "linreg_lib.checks"):
    import_module(name)  # while the page is still loading, so that the first cells need not wait

unreachable: set[str] = set()
"""The modules that load.js could not fetch from Pyodide's distribution."""

_show_traceback = shell.showtraceback


def show_traceback(*args: Any, **options: Any) -> None:
    """Show one sentence for a package that could not be fetched, and otherwise the traceback."""
    error = sys.exception()
    if isinstance(error, ModuleNotFoundError) and error.name in unreachable:
        sentence = (
            f"{error.name} is not part of this site, and could not be downloaded: check your "
            "internet connection and run the cell again, or carry on with the cells that do not "
            "need it."
        )
        shell._showtraceback(type(error), sentence, [sentence])
    else:
        _show_traceback(*args, **options)


shell.showtraceback = show_traceback


def name_the_cell(info: Any) -> None:
    """Pass on the cell's id, as ipykernel does. The library knows the course's cells by it."""
    info.cell_id = shell.kernel.get_parent().get("metadata", {}).get("cellId")


shell.events.register("pre_run_cell", name_the_cell)
