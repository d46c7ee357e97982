"""A built site in headless Chromium, served as GitHub Pages would, for tests and benchmarks.

    with hosted(folder) as host, browser(profile) as window:
        tab = open_notebook(window, host, "01_supervised_learning.ipynb")  # a tools.lab.Tab

The site is under a sub-path on loopback, and the browser can find no other host.
"""

import gzip
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import BrowserContext, sync_playwright

from linreg_cli.site.command import Handler

from .lab import CHROMIUM, NOTEBOOK, PATIENCE, QUIET, Tab

PREFIX = "/a/course/"
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--no-first-run",
    *(f"--disable-{name}" for name in QUIET),
]
PACKED_ALREADY = (".bin", ".whl", ".zip", ".woff", ".woff2", ".png")


class Host(ThreadingHTTPServer):
    """Serves `folder`, and whatever is put in `extra`. `sent` counts the bytes."""

    request_queue_size = 128

    def __init__(self, folder: Path, max_age: int) -> None:
        super().__init__(("127.0.0.1", 0), _Pages)
        self.folder, self.max_age = folder, max_age
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.extra: dict[str, bytes] = {}
        self.sent = 0

    def handle_error(self, *_: object) -> None:
        """Ignore a page that was closed in mid-download."""

    def address(self, notebook: str) -> str:
        """Return the address of a notebook's page."""
        return f"{self.url}jupyter/notebooks/index.html?path={quote(notebook)}"


_compressed = cache(gzip.compress)


class _Pages(Handler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(PREFIX) + ("index.html" if path.endswith("/") else "")
        if not path.endswith("/") and (self.server.folder / name.lstrip("/")).is_dir():
            self.send_response(301)
            self.send_header("Location", urlsplit(self.path)._replace(path=f"{path}/").geturl())
            self.send_header("Content-Length", "0")
            self.end_headers()
            return
        body = self.server.extra.get(name)
        if body is None and path.startswith(PREFIX) and ".." not in name.split("/"):
            with suppress(OSError):
                body = (self.server.folder / name).read_bytes()
        tag = f'"{zlib.crc32(body or b"")}"'
        status = 404 if body is None else 304 if self.headers["If-None-Match"] == tag else 200
        headers = {"Content-Type": self.guess_type(name), "Access-Control-Allow-Origin": "*"}
        if status != 404:
            headers |= {"ETag": tag, "Cache-Control": f"max-age={self.server.max_age}"}
        body = body if body and status == 200 else b""
        if body and not name.endswith(PACKED_ALREADY):
            body, headers["Content-Encoding"] = _compressed(body, 6), "gzip"
        self.send_response(status)
        for header in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(*header)
        super(Handler, self).end_headers()
        if self.command == "GET":
            self.server.sent += len(body)
            self.wfile.write(body)

    do_HEAD = do_GET


@contextmanager
def hosted(folder: Path, max_age: int = 600) -> Iterator[Host]:
    """Serve a site. Pages lets a browser keep each file for ten minutes."""
    with Host(folder, max_age) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def browser(profile: Path, **options: Any) -> Iterator[BrowserContext]:
    """Start Chromium on a profile, which keeps its cache and storage for the next time."""
    options.setdefault("viewport", {"width": 1100, "height": 900})
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=FLAGS, **options
        ) as window,
    ):
        window.set_default_timeout(1000 * PATIENCE)
        yield window


def open_notebook(window: BrowserContext, host: Host, path: str) -> Tab:
    """Open a notebook in a new tab, and wait for its kernel."""
    tab = Tab(window.new_page())
    tab.page.goto(host.address(path))
    tab.wait_for_kernel()
    return tab


def execute(tab: Tab, code: str) -> str:
    """Run code in a tab's kernel, outside any cell, and return the text that it shows."""
    script = f"""async code => {{
        const future = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
        let shown = "";
        future.onIOPub = ({{content: c}}) =>
            shown += c.text ?? c.traceback?.join("\\n") ?? c.data?.["text/plain"] ?? "";
        await future.done;
        return shown;
    }}"""
    return str(tab.page.evaluate(script, code))
