"""JupyterLite's notebook pages, built by its own tool and then joined to the course's scripts."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .downloads import Downloads, call

STORAGE = "linreg-course"
"""The browser keeps learners' work under this name, as does work.js. Changing it hides that work.

JupyterLite's own name holds the site's path, and has changed between its versions.
"""

KERNEL = {
    "pyodideUrl": "./python/load.js",
    # Naming them stops the kernel from installing them.
    "loadPyodideOptions": {
        "packages": [
            "comm",
            "ipykernel",
            "ipython",
            "jedi",
            "micropip",
            "piplite",
            "pyodide-kernel",
        ]
    },
}
DOCUMENTS = "@jupyterlab/docmanager-extension:plugin"
SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    DOCUMENTS: {"autosaveInterval": 2},
}
UNUSED = [
    *(f"@jupyterlab/{name}-extension" for name in ("celltags", "console", "help", "metadataform")),
    *(f"@jupyter-notebook/{name}-extension" for name in ("console", "help")),
    "@jupyter-notebook/notebook-extension:edit-notebook-metadata",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyterlab/tooltip-extension:consoles",
]
"""Each takes time to start, and a learner has no need of it."""
CONFIG = {
    "appName": "Linear regression",
    "contentsStorageName": STORAGE,
    "disabledExtensions": UNUSED,
    "exposeAppInBrowser": True,
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL},
    "settingsOverrides": SETTINGS,
}
APPS = ["notebooks", "tree", "edit"]
OURS = (
    # Without an icon from the start, a browser asks the host for /favicon.ico, which is not ours.
    '<link rel="icon" href="../../static/icon.svg">'
    '<link rel="stylesheet" href="../../static/notebook.css">'
    '<script type="module" src="../../static/notebook.js"></script>'
)


def build(downloads: Downloads, files: dict[str, bytes], folder: Path, config: object) -> Path:
    """Run `jupyter lite build` in the new folder `folder`, and return where it wrote."""
    for name, content in files.items():
        (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "files" / name).write_bytes(content)
    options = {
        "apps": APPS,
        "federated_extensions": [str(wheel) for wheel in downloads.extensions],
        "ignore_contents": [],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    for name, value in (
        ("jupyter_lite_config.json", {"LiteBuildConfig": options}),
        ("jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": config}),
    ):
        (folder / name).write_text(json.dumps(value), encoding="utf-8")
    run = "import sys; sys.path[0] = sys.argv.pop(); from jupyterlite_core.app import main; main()"
    call("build JupyterLite", sys.executable, "-c", run, "build", downloads.builder, cwd=folder)
    return folder / "_output"


def write(downloads: Downloads, files: dict[str, bytes], scratch: Path, folder: Path) -> None:
    """Write JupyterLite, with `files` in it, to `folder`."""
    shutil.move(build(downloads, files, scratch / "lite", CONFIG), folder)
    serve_files_as_bytes(folder)
    # anywidget gives up on a widget after two seconds, which Run All takes on a slow device.
    for script in folder.glob("extensions/anywidget/static/*.js"):
        script.write_bytes(script.read_bytes().replace(b".timeout(2000)", b".timeout(300000)"))
    for icon in ("notebook", "busy-1"):  # asked for at each cell, and missing from JupyterLite
        (folder / "static/favicons").mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "tree/favicon.ico", folder / f"static/favicons/favicon-{icon}.ico")
    worker = next(folder.glob("extensions/**/comlink.worker.*.js")).relative_to(folder).as_posix()
    imports = f'import "./python/load.js";\nimport "./{worker}";\n'
    (folder / "worker.js").write_text(imports, encoding="utf-8")
    with config_in(folder) as config:
        version = config["appVersion"]
        config["appUrl"] = "./tree"
    with config_in(folder / "notebooks") as config:
        config["settingsOverrides"] = {DOCUMENTS: {"autosave": False}}  # notebook.js saves
    page = folder / "notebooks/index.html"
    html = page.read_text(encoding="utf-8").replace("<html>", '<html lang="en">')
    html = html.replace("<head>", f"<head>{OURS}").replace(
        "<body", f'<body data-version="{version}"'
    )
    page.write_text(html, encoding="utf-8")


@contextmanager
def config_in(folder: Path) -> Iterator[dict[str, Any]]:
    """Yield the configuration of the pages in `folder`, and save any change to it."""
    path = folder / "jupyter-lite.json"
    whole = json.loads(path.read_bytes())
    yield whole["jupyter-config-data"]
    path.write_text(json.dumps(whole), encoding="utf-8")


def serve_files_as_bytes(folder: Path) -> None:
    """Stop JupyterLite from reading a data file as UTF-8, which spoils any other encoding."""
    for index in folder.glob("api/contents/**/all.json"):
        listing = json.loads(index.read_bytes())
        for file in listing["content"]:
            if file["type"] == "file":
                file["mimetype"] = "application/octet-stream"
        index.write_text(json.dumps(listing), encoding="utf-8")
    with config_in(folder) as config:
        for kind in config["fileTypes"].values():
            if kind["fileFormat"] == "text":
                kind["fileFormat"] = "base64"
