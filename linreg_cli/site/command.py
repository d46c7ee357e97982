"""`linreg site`: write the course as a static web site, and perhaps serve it on this computer."""

import argparse
import shutil
from collections.abc import Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import links

PORT = 8000


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `site` to `linreg`."""
    parser = subparsers.add_parser(
        "site",
        help="write the course as a web site that runs in the browser, with no server",
        description="Write a static site with the lessons and homework, for GitHub Pages or any "
        "web host. Needs Node.js, npm and the network.",
    )
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier site")
    add(
        "--add",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="your own handouts and data: files, or folders of them",
    )
    add("--url", help="where the site will be published, for Colab's set-up cell")
    add("--repository", metavar="URL", help="link to Colab by way of this GitHub repository")
    add("--serve", type=int, nargs="?", const=PORT, metavar="PORT", help=f"default: {PORT}")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Carry out `linreg site`."""
    out = args.out.expanduser()
    opener = links.colab_folder(links.parse(args.repository)) if args.repository else None
    if args.repository and not (opener and args.url):
        raise ValueError("--repository needs an address on GitHub, and --url as well.")
    if args.serve is not None and not 0 <= args.serve < 2**16:
        raise ValueError(f"--serve needs a port, such as {PORT}.")
    build(
        out, [p.expanduser() for p in args.add], args.url and links.site_address(args.url), opener
    )
    print(f"The site is in {out}. Publish that folder on any web host.", flush=True)
    if args.serve is not None:
        serve(out, args.serve)


def build(
    out: Path, added: Sequence[Path] = (), url: str | None = None, opener: str | None = None
) -> None:
    """Write the site. A build that fails leaves `out` as it was."""
    from . import colab, contents, downloads, folder, front, jupyter, runtime

    folder.check(out)
    if any(out.resolve().is_relative_to(path.resolve()) for path in added):
        raise ValueError(f"{out} is inside a folder that you are adding. Give another --out.")
    files = contents.gather(added)
    for given in added:
        for _, path in contents.expand(given):
            print(f"Adding {path}")
    downloads.check_tools()
    print("Building the site, which takes half a minute or so.", flush=True)
    with TemporaryDirectory() as temporary:
        scratch, site = Path(temporary), Path(temporary, "site")
        fetched = downloads.fetch(scratch)
        shutil.copytree(Path(__file__).with_name("static"), site / "static")
        shutil.copy(fetched.zip_library / "esm/browser.js", site / "static/fflate.js")
        shutil.copy(fetched.zip_library / "LICENSE", site / "static/fflate.LICENSE.txt")
        jupyter.write(fetched, files, scratch, site / "jupyter")
        runtime.write(fetched, scratch, site / "jupyter/python")
        colab.write(files, site, url or colab.UNKNOWN, opener)
        (site / "index.html").write_text(front.page(files, opener), encoding="utf-8")
        (site / ".nojekyll").touch()  # or Pages, publishing a branch, drops names that start with _
        folder.replace(site, out)


class Handler(SimpleHTTPRequestHandler):
    """Serves files quietly, with the types that browsers insist on whatever the system says."""

    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing."""

    def end_headers(self) -> None:
        """Have the browser check each file, so that a new build shows at once."""
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


def serve(folder: Path, port: int) -> None:
    """Serve `folder` to this computer alone, until interrupted."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except OSError as error:
        raise ValueError(f"Cannot serve on port {port}: {error.strerror}. Give another.") from None
    with server:
        print(f"Open http://127.0.0.1:{server.server_port}/ and press Ctrl+C to stop.", flush=True)
        server.serve_forever()
