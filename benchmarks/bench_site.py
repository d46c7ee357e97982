"""The web site: opening a lesson beside a stock JupyterLite, and explorers beside JupyterLab."""

import hashlib
import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from nbformat import v4

from linreg_cli.site import colab, command, contents, downloads, jupyter, runtime
from linreg_cli.start import FIRST_LESSON
from tools.lab import CHROMIUM, NOTEBOOK, Tab, running_lab
from tools.site import Host, browser, hosted, open_notebook

from .bench_explorers import CONTROLS, SETUP, timing
from .harness import Row

REPEATS = 3
JEDI = ["jedi==0.20.2", "parso==0.8.8"]  # the stock kernel will not start without them
FOR_THE_LIBRARY = "anywidget charset-normalizer ipywidgets jupyterlab-widgets numpy psygnal"
FOR_THE_LIBRARY += " python-calamine typing-extensions"
RUN_TO_THE_FIRST_FIGURE = f"""() => {{
    const notebook = {NOTEBOOK}.content;
    const draws = ({{model}}) =>
        model.type === "code" && /lr\\.(plots|explore)\\./.test(model.sharedModel.source);
    const index = notebook.widgets.findIndex(draws);
    notebook.activeCellIndex = index + 1;
    jupyterapp.commands.execute("notebook:run-all-above");
}}"""
FIGURE = ".jp-OutputArea-output :is(svg, img)"


def build_stock(scratch: Path, site: Path) -> None:
    """Build JupyterLite with its defaults, and the same wheels as they come, in Pyodide's lock."""
    scratch.mkdir()
    fetched = downloads.fetch(scratch)
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"pyodideUrl": "./py/pyodide.mjs"}}
    config = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    built = jupyter.build(fetched, contents.gather([]), scratch / "lite", config)
    folder = Path(shutil.move(built, site / "jupyter")) / "py"
    folder.mkdir()
    for name in (*runtime.CORE, "python_stdlib.zip"):
        shutil.copy(fetched.pyodide / name, folder)
    wheels = [wheel for wheel in fetched.wheels if wheel.parent.name != "pypi"]
    wheels += [
        *downloads.wheels(JEDI, scratch / "jedi"),
        colab.write_wheel(scratch / "library", metadata.version("linreg-lib")),
    ]
    lock = json.loads((fetched.pyodide / "pyodide-lock.json").read_bytes())
    lock["packages"] = packages = {}
    for wheel in wheels:
        shutil.copy(wheel, folder)
        module, version = wheel.name.split("-")[:2]
        packages[name := module.replace("_", "-")] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": [module],
            "depends": [],
            "install_dir": "site",
            "package_type": "package",
        }
    needs = packages.keys() & FOR_THE_LIBRARY.split()
    packages["linreg-lib"]["depends"] = sorted(needs)
    packages["ipython"]["depends"] = sorted(packages.keys() - needs - {"linreg-lib", "ipython"})
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def visit(host: Host, profile: Path) -> tuple[float, float]:
    """Start a browser, and return the seconds and megabytes from lesson 1's link to its figure."""
    with browser(profile) as window:
        host.sent, start = 0, perf_counter()
        tab = open_notebook(window, host, FIRST_LESSON)
        tab.page.evaluate(RUN_TO_THE_FIRST_FIGURE)
        tab.page.locator(FIGURE).first.wait_for(state="attached")
        return perf_counter() - start, host.sent / 1e6


def opening(ours: Host, stock: Host) -> Iterator[Row]:
    results: dict[tuple[Host, str], list[tuple[float, float]]] = {}
    for _ in range(REPEATS + 1):
        for host in (ours, stock):
            with TemporaryDirectory() as profile:
                for which in ("first", "second"):
                    results.setdefault((host, which), []).append(visit(host, Path(profile)))
    for which in ("first", "second"):
        # The first round only lets the server compress its files.
        seconds, size = statistics.median_low(results[ours, which][1:])
        peer, peer_size = statistics.median_low(results[stock, which][1:])
        name = f"lesson 1 to its first figure, {which} visit ({size:.1f} MB)"
        target = "1.5× faster, aiming for 2; at most 20 MB"
        yield Row(name, seconds, f"stock JupyterLite ({peer_size:.1f} MB)", peer, target)


def latencies(tab: Tab) -> list[float]:
    tab.run(0)
    times = []
    for index, name in enumerate(CONTROLS, start=1):
        tab.run(index)
        times.append(timing(tab, index, name))
    return times


def explorers(host: Host, scratch: Path) -> Iterator[Row]:
    cells = [SETUP, *(f"lr.explore.{n}({'' if n == 'wiggly' else '*data[50]'})" for n in CONTROLS)]
    with running_lab(scratch) as lab:
        peers = latencies(lab.open(lab.write(*cells)))
    notebook = v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in cells])
    host.extra[f"jupyter/files/{FIRST_LESSON}"] = json.dumps(notebook).encode()
    with browser(scratch / "profile") as window:
        ours = latencies(open_notebook(window, host, FIRST_LESSON))
    for name, seconds, peer in zip(CONTROLS, ours, peers, strict=True):
        yield Row(f"{name}, key to picture", seconds, "JupyterLab", peer, "at most 1.5× as long")


def rows() -> Iterator[Row]:
    if not CHROMIUM:
        return
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with redirect_stdout(sys.stderr):
            command.build(scratch / "ours")
        build_stock(scratch / "packages", scratch / "stock")
        with hosted(scratch / "ours") as ours, hosted(scratch / "stock") as stock:
            yield from opening(ours, stock)
            yield from explorers(ours, scratch)
