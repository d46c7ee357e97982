"""Real JupyterLab in headless Chromium, for browser tests, benchmarks and screenshots.

    with running_lab(folder) as lab:
        tab = lab.open("lesson.ipynb", dark=True)  # or lab.open(lab.write("a cell", "another"))
        tab.run_all()
        tab.cell(3).screenshot(path="cell.png")  # tab.page is Playwright's page

The server listens on loopback with a token, and leaves the user's own Jupyter settings alone.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import v4
from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["background-networking", "component-update", "sync", "quic"]
PATIENCE = 120
"""Seconds to wait for anything, which is generous so that a busy machine fails no test."""

NOTEBOOK = "jupyterapp.shell.currentWidget"
SETTINGS = {
    "apputils-extension/themes": {"adaptive-theme": True},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


class Tab:
    """A notebook open in the browser. `errors` collects what goes wrong in the page's console."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(message.text)

    def wait_for_kernel(self) -> None:
        """Wait until the notebook is showing and its kernel is idle."""
        kernel = f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name: str) -> None:
        """Carry out one of JupyterLab's commands, and wait for it to finish."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self) -> None:
        """Run every cell."""
        self.command("notebook:run-all-cells")

    def run(self, index: int) -> Locator:
        """Run one cell, and return it."""
        self.cell(index)
        self.command("notebook:run-cell")
        return self.cell(index)

    def cell(self, index: int) -> Locator:
        """Select a cell, scroll to it, and return it."""
        self.page.evaluate(
            f"""async index => {{
                {NOTEBOOK}.content.activeCellIndex = index;
                await {NOTEBOOK}.content.scrollToItem(index, "start");
            }}""",
            index,
        )
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def close(self) -> None:
        """Stop the kernel and close the page."""
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        self.page.context.close()


@dataclass
class Lab:
    """A running server and browser."""

    folder: Path
    url: str
    token: str
    browser: Browser

    def open(
        self,
        path: str,
        *,
        dark: bool = False,
        width: int = 1100,
        height: int = 900,
        touch: bool = False,
    ) -> Tab:
        """Open a notebook by its path within the folder, with the side bar shut."""
        page = self.browser.new_page(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=touch,
        )
        page.set_default_timeout(1000 * PATIENCE)
        tab = Tab(page)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{path}?token={self.token}")
        tab.wait_for_kernel()
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return tab

    def write(self, *cells: str) -> str:
        """Write a notebook of code cells into the folder, and return its name."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = v4.new_notebook(
            cells=[v4.new_code_cell(cell) for cell in cells], metadata={"kernelspec": kernel}
        )
        name = f"{secrets.token_hex(4)}.ipynb"
        (self.folder / name).write_text(json.dumps(notebook), encoding="utf-8")
        return name


@contextmanager
def running_lab(folder: Path, python: str = sys.executable) -> Iterator[Lab]:
    """Serve `folder` with the JupyterLab of `python`, and start a browser."""
    token = secrets.token_hex(16)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        for name, values in SETTINGS.items():
            file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        places = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
        command = [python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
        command += [f"--port={_free_port()}", "--expose-app-in-browser"]
        command += ["--LabApp.extension_manager=readonly"]
        environment = os.environ | places | {"JUPYTER_TOKEN": token, "IPYTHONDIR": scratch}
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
            yield Lab(folder, _address(server, home), token, browser)
        finally:
            server.terminate()
            server.wait()


def _free_port() -> int:
    """Ask the system for a port: given port 0, older servers do not report the one they got."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _address(server: "subprocess.Popen[bytes]", home: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for file in home.glob("runtime/jpserver-*.json"):
            if text := file.read_text():
                return str(json.loads(text)["url"])
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
