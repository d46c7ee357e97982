"""`load`: the course's data sets by name, and the learner's own by path."""

import csv
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..support.bundled import DATA
from ..support.inputs import as_count, as_numbers
from .dataset import Dataset, report_left_out, report_unusual
from .tables.cells import number
from .tables.columns import Column, choose, suggestion
from .tables.request import Choice, Request

# name: (file, x column, y column)
_BUNDLED = {
    "black_cherry": ("black_cherry.csv", "dbh_cm", "height_m"),
    "knee_height": ("knee_height.csv", "knee_height_in", "height_in"),
    "rainforest": ("rainforest.csv", "dbh_cm", "wood_kg"),
    "galton": ("galton.csv", "midparent_height_in", "child_height_in"),
    **{f"anscombe_{n}": ("anscombe.csv", "x", "y") for n in "1234"},
}

_LABELS = {
    "dbh_cm": "Trunk diameter (cm)",
    "height_m": "Height (m)",
    "volume_m3": "Timber volume (m³)",
    "wood_kg": "Wood mass (kg)",
    "knee_height_in": "Knee height (in)",
    "height_in": "Height (in)",
    "midparent_height_in": "Mid-parent height (in)",
    "child_height_in": "Child's height (in)",
}


def load(
    source: str | os.PathLike[str],
    x: Choice = None,
    y: Choice = None,
    *,
    header: int | None = None,
    lines: tuple[int, int | None] | None = None,
    skip: Sequence[int] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    missing: Sequence[float] | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Return one of the course's data sets, or two columns of a CSV, text or Excel file.

        lr.load("black_cherry")
        lr.load("my_trees.csv", x="dbh_cm", y="height_m")

    The course's sets are black_cherry, knee_height, rainforest, galton and anscombe_1 to
    anscombe_4. `x` and `y` are column names, or positions counting from 1. Rows with a missing
    value are left out and listed, and so are totals and averages. A row that would decide the line
    by itself is kept, and named.

    A file that is not plain is refused, with calls that would read it. `header` is the line with
    the names (0 if none), `lines` the first and last lines of examples, and `skip` any to leave
    out. `sheet` is a sheet's name, `decimal` is "." or ",", `missing` lists the numbers that stand
    for no value, and `encoding`, such as "cp1251", is for names that come out garbled.
    """
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            "lr.load needs a name in quotation marks, such as 'galton' or 'my_trees.csv', but it "
            f"was given {'`...`' if source is ... else 'a value of type ' + type(source).__name__}."
        )
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if missing is not None:
        missing = as_numbers("missing", missing).tolist() if np.size(missing) else []
    if lines is not None:
        if not isinstance(lines, tuple | list) or len(lines) != 2 or not lines[0]:
            raise ValueError(
                "lines must be the first and the last, counting from 1, as in (5, 40)."
            )
        lines = _line("lines", lines[0]), None if lines[1] is None else _line("lines", lines[1])
    header = None if header is None else _line("header", header)
    skip = None if skip is None else [_line("skip", line) for line in np.ravel(skip).tolist()]
    request = Request(x, y, header, lines, skip, sheet, decimal, missing, encoding)
    if isinstance(source, str) and source in _BUNDLED:
        if any(option is not None for option in request[2:]):
            raise ValueError(f"Give only x and y with {source!r}. The rest are for your own files.")
        return _load_bundled(source, x, y)
    path = Path(os.path.expanduser(source))
    if not os.path.isfile(path):
        raise _not_found(os.fspath(source), path)

    from .tables.read import read_file

    try:
        data = read_file(path, os.fspath(source), request)
    except ValueError as error:  # raised afresh, to spare the learner a trace through the reader
        raise ValueError(f"{path.name}: {error}") from None
    if data.left_out:
        print(report_left_out(data))
    if data.unusual:
        without = request._replace(**request.skipping(data.unusual))
        print(report_unusual(data, without.as_call(os.fspath(source))))
    return data


def _line(name: str, value: object) -> int:
    return as_count(f"A line's number in {name}=", value, 10**7)


def _load_bundled(name: str, x: Choice, y: Choice) -> Dataset:
    file, usual_x, usual_y = _BUNDLED[name]
    with (DATA / file).open(encoding="utf-8") as text:
        header, *rows = csv.reader(text)
    if header[0] == "set":
        header, rows = header[1:], [row[1:] for row in rows if row[0] == name[-1]]
    columns = [Column(i, it, numeric=bool(number(rows[0][i]))) for i, it in enumerate(header)]
    chosen = choose(columns, usual_x if x is None else x, usual_y if y is None else y)
    for column in chosen:
        if not column.numeric:
            numeric = ", ".join(repr(other.name) for other in columns if other.numeric)
            raise ValueError(f"The {column} holds words, not numbers. Choose from {numeric}.")
    xs, ys = (np.array([row[column.index] for row in rows], dtype=float) for column in chosen)
    x_label, y_label = (_LABELS.get(column.name, column.name) for column in chosen)
    return Dataset(xs, ys, x_label, y_label, name)


def _not_found(typed: str, path: Path) -> Exception:
    if "://" in typed:
        return ValueError(
            "lr.load reads files, not web addresses. Download the file, put it beside this "
            "notebook, and give its name."
        )
    if typed and os.path.isdir(path):
        return ValueError(f"{typed!r} is a folder. Give the name of a file in it.")
    files = sorted(os.listdir(path.parent)) if os.path.isdir(path.parent) else []
    files = [file for file in files if not file.endswith(".ipynb")]
    close = suggestion(path.name, [*files, *_BUNDLED])
    if path.name == typed and not path.suffix:
        return ValueError(
            f"There is no data set or file called {typed!r}.{close} The course's data sets are "
            f"{', '.join(_BUNDLED)}. A file's name needs its ending, such as .csv."
        )
    backslashes = "" if typed.isprintable() else " Write / in a path wherever Windows shows \\."
    return FileNotFoundError(
        f"There is no file called {path.name!r} in {path.parent.absolute()}.{close}{backslashes} "
        "To put a file beside this notebook, drag it into JupyterLab's list of files."
    )
