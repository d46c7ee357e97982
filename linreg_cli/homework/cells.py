"""Read a notebook, asking of it only that it has cells with text in them."""

import base64
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from linreg_lib.samples import ID_VARIABLE, tidy_id

MOST_TEXT = 2_000_000

_INLINE_PICTURE = re.compile(r"data:(image/[\w+]+);base64,([\w+/=]+)")
_PICTURE_KINDS = [f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp", "jpg")]
_DRAWING = "image/svg+xml"


class Ungradable(ValueError):
    """A submission cannot be given a mark. The message says why."""


@dataclass(frozen=True)
class Output:
    """One saved output, or one attachment, in each of the forms that the notebook has of it."""

    forms: dict[str, Any]
    metadata: dict[str, Any]

    def text(self, kind: str) -> str:
        with suppress(KeyError, TypeError):
            return _whole("".join(self.forms[kind]))
        return ""

    def picture(self) -> tuple[str, bytes] | None:
        """Return the media type and the content, if this is a picture."""
        if "<" in (drawing := self.text(_DRAWING)):
            return _DRAWING, drawing.encode()
        for kind in [*_PICTURE_KINDS, _DRAWING]:
            with suppress(ValueError):
                if data := base64.b64decode(self.text(kind)):
                    return kind, data
        return None


@dataclass(frozen=True)
class Cell:
    """All but `kind` and `source` are only hints, since they get lost, copied and stale."""

    kind: str
    source: str
    grade_id: str
    attachments: dict[str, Any]
    turn: int  # when the student last ran it, or 0
    result: str  # how its saved result begins
    id: str = ""
    outputs: tuple[Output, ...] = ()

    def pictures(self) -> dict[str, tuple[str, bytes]]:
        """Return the pictures pasted into the cell, by the addresses that its text gives them."""
        return {
            f"attachment:{name}": picture
            for name in self.attachments
            if (picture := Output(_part(self.attachments, name), {}).picture())
        }


def read_cells(content: bytes) -> list[Cell]:
    """Return the cells of a notebook in format 3 or 4."""
    try:
        notebook = json.loads(content, strict=False)
        sheets = notebook.get("worksheets") or [notebook]
        cells = [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        if not content.strip():
            raise Ungradable("The file is empty.") from None
        if b'"cell_type"' in content:
            raise Ungradable("The notebook is cut short or damaged.") from None
        raise Ungradable("The file is not a Jupyter notebook (.ipynb).") from None
    if sum(len(cell.source) + 100 for cell in cells) > MOST_TEXT:
        raise Ungradable(f"Its cells hold more than {MOST_TEXT:,} characters.")
    return cells


def typed_id(cells: list[Cell]) -> str:
    """Return the student id as it is typed in a notebook's code, or "" if there is none."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    found = re.search(rf"""(?m)^{ID_VARIABLE} *= *["']?([^"'\n#]*)""", code)
    return tidy_id(found[1]) if found else ""


def _cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or cell.get("input") or "")
    grade_id = _part(_part(cell, "metadata"), "nbgrader").get("grade_id", "")
    text = _whole(source)
    kind, attachments = str(cell.get("cell_type", "code")), _part(cell, "attachments")

    def attach(picture: re.Match[str]) -> str:
        name = f"pasted-{len(attachments)}.picture"
        attachments[name] = {picture[1]: picture[2]}
        return f"attachment:{name}"

    if kind != "code":  # some editors paste a photo into the text itself
        text = _INLINE_PICTURE.sub(attach, text)
    turn = cell["execution_count"] if isinstance(cell.get("execution_count"), int) else 0
    saved = cell["outputs"] if isinstance(cell.get("outputs"), list) else []
    outputs = tuple(_output(output) for output in saved if isinstance(output, dict))
    identity = str(cell.get("id", ""))
    return Cell(kind, text, str(grade_id), attachments, turn, _result(cell), identity, outputs)


def _output(output: dict[str, Any]) -> Output:
    if "ename" in output:
        return Output({"text/plain": f"{output['ename']}: {output.get('evalue', '')}"}, {})
    forms = _part(output, "data") or {"text/plain": output.get("text")}
    return Output(forms, _part(output, "metadata"))


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can hold half of a character


def _result(cell: dict[str, Any]) -> str:
    match cell.get("outputs"):
        case [*_, {"data": {"text/plain": [str(text), *_] | str(text)}}]:
            return text[:200].partition("\n")[0]
    return ""


def _part(whole: dict[str, Any], key: str) -> dict[str, Any]:
    return whole[key] if isinstance(whole.get(key), dict) else {}
