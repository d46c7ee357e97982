"""Write files so that an interruption leaves the old one whole, and text stays text."""

import codecs
import csv
import io
import re
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path


def write(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace the file at `path` in one step, unless it holds these very bytes already."""
    if isinstance(content, bytes) and path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            pieces = [content] if isinstance(content, bytes) else content
            for piece in pieces:
                file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        draft.replace(path)
    except PermissionError:
        raise OSError(f"Cannot write {path}. If it is open, close it and run this again.") from None
    finally:
        draft.unlink(missing_ok=True)


def read_sheet(path: Path) -> tuple[list[list[str]], str]:
    """Return the rows of a CSV file, none shorter than the first, and its separator."""
    text = re.sub(r'(?i)\A"?sep=.*\n', "", _decode(path).replace("\r\n", "\n").replace("\r", "\n"))
    separator = max(",;\t", key=re.sub(r'"[^"]*"', "", text.lstrip().partition("\n")[0]).count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    try:
        rows = [cells for cells in reader if any(cells)]
    except csv.Error as error:
        raise ValueError(
            f"{path}: a quotation mark on or above line {reader.line_num} is out of place "
            f"({error}). Remove it, or save the file again from a spreadsheet."
        ) from None
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows], separator


def _decode(path: Path) -> str:
    """Return a sheet's text. Its few words can confirm Excel's usual code page, but not another."""
    content = path.read_bytes()
    with suppress(UnicodeError):
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return content.decode("utf-16" if wide else "utf-8-sig")
    import chardet  # slow to import, and seldom needed

    words = b"\n".join(cell for cell in re.split(rb'[,;\t"\r\n]', content) if not cell.isascii())
    if chardet.detect(words)["encoding"] == "Windows-1252":
        return content.decode("cp1252", errors="replace")
    raise ValueError(
        f"{path} was saved in an old format that does not say which letters it holds. Open it in "
        "the spreadsheet, save it as “CSV UTF-8”, and run this again."
    )


def write_sheet(
    path: Path,
    rows: Iterable[Sequence[str]],
    separator: str = ",",
    *,
    bom: bool | None = None,
    quote_all: bool = False,
) -> None:
    """Write a CSV file, by default with a byte-order mark only if Excel needs one to read it."""
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
    content = text.getvalue()
    if bom is None:
        bom = not content.isascii()
    write(path, content.encode("utf-8-sig" if bom else "utf-8", errors="replace"))


def safe_name(name: str) -> str:
    """Return `name` as any system can give it to a file."""
    return re.sub(r"[^\w ()@.,'-]", "_", name)[:50].strip(" .") or "_"


def as_text(text: str) -> str:
    """Return `text` so that no spreadsheet takes it, or a part after a separator, for a formula."""
    for start in "=+-@":
        text = text.replace(f";{start}", f"; {start}")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def read_mark(cell: str) -> float | None:
    """Return the number in a cell, written with a decimal point or a decimal comma."""
    is_number = re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def show_mark(mark: float | None) -> str:
    """Return a mark with at most two decimals. No mark is blank, never 0."""
    return "" if mark is None else f"{round(mark, 2):g}"
