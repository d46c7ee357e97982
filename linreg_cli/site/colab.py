"""Each notebook made ready for Colab, and the wheel that its set-up cell installs."""

import base64
import hashlib
import json
import posixpath
import re
import zipfile
from importlib.metadata import requires, version
from pathlib import Path
from urllib.parse import quote, unquote

from .contents import is_notebook
from .runtime import library

UNKNOWN = "https://your-site.invalid/"
"""Stands for the site's address if none was given. The front page fills it in on download."""

EARLIER_RELEASES = ("0.2.0",)
"""A saved notebook asks for the wheel by its release, so each name must keep working."""

_LINK = re.compile(r"(?<=\]\()[^():\s]+\.ipynb(?=[)#])")


def write(files: dict[str, bytes], site: Path, url: str, opener: str | None) -> None:
    """Write `site/colab`. `opener` is the address under which Colab opens those notebooks."""
    wheel = write_wheel(site / "colab", version("linreg-lib"))
    for release in EARLIER_RELEASES:
        write_wheel(site / "colab", release)
    for name in filter(is_notebook, files):
        notebook = json.loads(files[name])
        folder = posixpath.dirname(name)
        lines = [
            "# Run this first, each time that you open the notebook on Colab.",
            f"%pip install --quiet {url}colab/{wheel.name}",
        ]
        beside = {
            other.removeprefix(posixpath.join(folder, "")): content
            for other, content in files.items()
            if other.startswith(posixpath.join(folder, "")) and not is_notebook(other)
        }
        if beside:  # zipped, so that no file's name reaches the shell
            data = posixpath.join("colab", folder, "course-data.zip")
            write_zip(beside, site / data)
            lines.append(f"!curl -fsSLO {url}{quote(data)} && unzip -qo course-data.zip")
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = relink("".join(cell["source"]), folder, url, opener)
        setup: dict[str, object] = {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {},
            "outputs": [],
        }
        if notebook.get("nbformat_minor", 0) >= 5:
            setup["id"] = "colab-set-up"
        notebook["cells"].insert(0, setup | {"source": "\n".join(lines)})
        path = site / "colab" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8")


def relink(text: str, folder: str, url: str, opener: str | None) -> str:
    """Give each link to another notebook an address, since Colab holds one file at a time."""

    def address(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, unquote(link[0])))
        return opener + quote(target) if opener else f"{url}#colab"

    return _LINK.sub(address, text)


def write_wheel(folder: Path, release: str) -> Path:
    """Write a wheel of the library alone: the project's own wheel has the homework's solutions."""
    info = f"linreg_lib-{release}.dist-info"
    needs = [r for r in requires("linreg-lib") or [] if not re.search("extra ==|^jupyterlab", r)]
    metadata = ["Metadata-Version: 2.1", "Name: linreg-lib", f"Version: {release}"]
    files = dict(library())
    files[f"{info}/METADATA"] = text([*metadata, *(f"Requires-Dist: {need}" for need in needs)])
    files[f"{info}/WHEEL"] = text(
        ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"]
    )
    record = [f"{name},sha256={digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = text([*record, f"{info}/RECORD,,"])
    return write_zip(files, folder / f"linreg_lib-{release}-py3-none-any.whl")


def write_zip(files: dict[str, bytes], path: Path) -> Path:
    """Write `files` into a zip at `path`, and return that."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def text(lines: list[str]) -> bytes:
    """Return the content of a file with these lines."""
    return "".join(f"{line}\n" for line in lines).encode()


def digest(content: bytes) -> str:
    """Return a hash as a wheel's RECORD writes it."""
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
