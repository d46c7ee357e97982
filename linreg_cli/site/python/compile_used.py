"""Run in Pyodide by compile.mjs: import all that the course does, and compile those modules.

A package that is missing therefore stops the build, and not a lesson.
"""

import pkgutil
import sys
import sysconfig
from contextlib import redirect_stderr
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile

STAGE = Path("/stage")
ON_FIRST_USE = [
    *("anywidget", "charset_normalizer", "numpy.random", "piplite", "python_calamine"),
    *("IPython.core.completer", "pygments.formatters.terminal256", "stack_data"),
]
READABLE = tuple(
    f"site-packages/{start}" for start in ("linreg_lib/", "numpy/", "IPython/core/interactiveshell")
)
"""These keep their source too, for tracebacks and for `??`. Elsewhere it would only add bytes."""

sys.path.append(f"{STAGE}/site-packages")
with redirect_stderr(sys.stderr):  # the kernel takes the stream, and an error needs it back
    import_module("linreg_kernel")
sys.excepthook = sys.__excepthook__
for name in ON_FIRST_USE:
    import_module(name)
for found in pkgutil.walk_packages(import_module("linreg_lib").__path__, "linreg_lib."):
    try:
        import_module(found.name)
    except ModuleNotFoundError as error:
        if error.name not in ("matplotlib", "PIL"):  # the desktop's painter
            raise

for module in list(sys.modules.values()):
    file = str(getattr(module, "__file__", ""))
    inner = file.partition(".zip/")[2] or file.removeprefix(f"{STAGE}/")
    source = STAGE / inner
    if source.suffix == ".py" and source.is_relative_to(STAGE) and source.exists():
        keep = inner.startswith(READABLE)
        compile(
            str(source),
            cfile=cache_from_source(source) if keep else f"{source}c",
            dfile=f"{sysconfig.get_path('stdlib')}/{inner}",
            doraise=True,
            invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        )
        if not keep:
            source.unlink()
