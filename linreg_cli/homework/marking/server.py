"""Serve a desk to the teacher's own browser, and to nothing else."""

import json
import secrets
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from urllib.parse import unquote

from ..reports.style import POLICY, style_sheet
from .desk import Desk, Refused

_HERE = Path(__file__).parent
_MOST_BYTES = 1_000_000
_HTML, _JSON = "text/html; charset=utf-8", "application/json"
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; script-src 'self'; connect-src 'self'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingHTTPServer):
    """The token is the first part of every path. A cookie would go to this host's other ports."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.desk, self.token, self.turn = desk, secrets.token_urlsafe(24), Lock()
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.address = f"http://{self.hosts[0]}/{self.token}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        token, *path = map(unquote, self.path.removeprefix("/").split("/"))
        host = self.headers["Host"]
        if not (
            host in self.server.hosts
            and self.headers["Origin"] in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        ):
            return self._send(403, "Open the address that `linreg mark` printed.")
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 <= length <= _MOST_BYTES:
                return self._send(413, "That is too long to save.")
            body = self.rfile.read(length)
            with self.server.turn:
                reply = self._reply(path, body)
        except Refused as error:
            return self._send(409, str(error))
        except (LookupError, TypeError, json.JSONDecodeError):
            return self._send(404, "There is no such page.")
        except (OSError, ValueError) as error:  # the teacher can mend it, so the page tries again
            return self._send(503, str(error))
        self._send(200, *reply)

    do_POST = do_GET

    def _reply(self, path: list[str], body: bytes) -> tuple[str | bytes, str]:
        desk = self.server.desk
        match self.command, *path:
            case "GET", "":
                page = (_HERE / "page.html").read_text(encoding="utf-8")
                css = (_HERE / "page.css").read_text(encoding="utf-8")
                return page.replace("/* style */", css + str(style_sheet())), _HTML
            case "GET", "page.js":
                return (_HERE / "page.js").read_bytes(), "text/javascript; charset=utf-8"
            case "GET", "class":
                return json.dumps(desk.everything()), _JSON
            case "GET", "answer", question, key:
                return json.dumps(desk.answer(question, key)), _JSON
            case "GET", "file", number, _:
                return desk.file(int(number)), "application/octet-stream"
            case "GET", "reports", *parts:
                return desk.report("/".join(parts)), _HTML
            case "POST", "change":
                return json.dumps(desk.change(**json.loads(body))), _JSON
            case "POST", "finish":
                return json.dumps(desk.finish()), _JSON
        raise KeyError(path)

    def _send(
        self, status: int, content: str | bytes, kind: str = "text/plain; charset=utf-8"
    ) -> None:
        body = content.encode(errors="replace") if isinstance(content, str) else content
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (_HEADERS | {"Content-Type": kind}).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for what the teacher should read."""
