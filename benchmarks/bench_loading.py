"""lr.load beside pandas and NumPy, which are told the separator and the columns."""

import contextlib
import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import linreg_lib as lr

from .harness import Row, timed

COLUMNS = ["dbh_cm", "height_m"]
SIZES = (31, 10_000, 1_000_000)

Peers = dict[str, Callable[[], object]]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield Row("load a bundled set, 934 rows", timed(partial(lr.load, "galton")))
        for count in SIZES:
            yield from _text(folder, count)
            yield from _workbook(folder, count)
        yield from _first_calls(folder)


def _forest(count: int) -> pd.DataFrame:
    random = np.random.default_rng(count)
    dbh = random.uniform(5, 80, count).round(1)
    height = (8 + 0.3 * dbh + random.normal(0, 2, count)).round(2)
    return pd.DataFrame(
        {"dbh_cm": dbh, "height_m": height, "kind": random.choice(["oak", "ash"], count)}
    )


def _text(folder: Path, count: int) -> Iterator[Row]:
    forest, path = _forest(count), folder / f"{count}.csv"
    pandas = partial(pd.read_csv, path, usecols=COLUMNS)
    numpy = {"fname": path, "delimiter": ",", "usecols": (0, 1)}
    genfromtxt = partial(np.genfromtxt, skip_header=1, **numpy)
    if count == SIZES[-1]:
        forest.to_csv(path, index=False, sep=";", decimal=",")
        peers = {"pandas.read_csv": partial(pandas, sep=";", decimal=",")}
        yield from _compare(f"CSV with decimal commas, {count:,} rows", path, peers)
        forest.mask(np.random.default_rng(0).random(forest.shape) < 0.005).to_csv(path, index=False)
        peers = {"pandas.read_csv": pandas, "np.genfromtxt": genfromtxt}
        yield from _compare(f"CSV with gaps in 1% of {count:,} rows", path, peers)
    forest.to_csv(path, index=False)
    peers = {
        "np.loadtxt": partial(np.loadtxt, skiprows=1, **numpy),
        "pandas.read_csv": pandas,
        "np.genfromtxt": genfromtxt,
    }
    yield from _compare(f"CSV, {count:,} rows", path, peers)


def _workbook(folder: Path, count: int) -> Iterator[Row]:
    path = folder / f"{count}.xlsx"
    _forest(count)[COLUMNS].to_excel(path, index=False)
    peers = {
        f"pandas.read_excel, {engine}": partial(pd.read_excel, path, engine=engine)
        for engine in ("calamine", "openpyxl")
    }
    yield from _compare(f"xlsx, {count:,} rows", path, peers)


def _compare(name: str, path: Path, peers: Peers) -> Iterator[Row]:
    with contextlib.redirect_stdout(io.StringIO()):
        ours = timed(partial(lr.load, path, *COLUMNS))
    for peer_name, peer in peers.items():
        yield Row(f"load {name}", ours, peer_name, timed(peer), "2x")


def _first_calls(folder: Path) -> Iterator[Row]:
    """Time a new Python process that imports the library and reads one small file."""

    def fresh(code: str, path: Path) -> float:
        command = [sys.executable, "-c", code.format(repr(str(path)))]
        return timed(partial(subprocess.run, command, check=True))

    for ending, peer_name, code in [
        (
            "csv",
            "np.loadtxt",
            "import numpy; numpy.loadtxt({}, delimiter=',', skiprows=1, usecols=(0, 1))",
        ),
        ("csv", "pandas.read_csv", "import pandas; pandas.read_csv({})"),
        (
            "xlsx",
            "pandas.read_excel, calamine",
            "import pandas; pandas.read_excel({}, engine='calamine')",
        ),
    ]:
        path = folder / f"{SIZES[0]}.{ending}"
        ours = fresh("import linreg_lib; linreg_lib.load({})", path)
        yield Row(
            f"first load of a .{ending}, with imports", ours, peer_name, fresh(code, path), "2x"
        )
