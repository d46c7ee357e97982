"""Whatever a file holds, the outcome is finite numbers or a ValueError, by either route."""

import random

import numpy as np
import pytest

from linreg_lib.datasets.tables.text import TextTable

NUMBERS = ["1", "7", "-3", "12.5", "0.25", "40", "2e3", " 8 ", '"6"']
ODD = [
    *["", " ", "NA", "nan", "inf", "x", "Total", "Mean", "Max", "cm", "#", "# a", "---", "1_0"],
    *['"', '"a\nb"', "1,5", "1.234", "1,234", "5 cm", "-999", "1e400", "−2", "2020", "\n", "0x1"],
]


def outcome(load, text, columns):
    try:
        data = load(text, *columns)
    except ValueError as error:
        assert any(word in str(error) for word in ("ine ", "column", "empty", "not a")), text
        return str(error)
    assert np.isfinite([data.x, data.y]).all()
    return data.x.tolist(), data.y.tolist(), data.labels, data.left_out


def scribble(rng):
    separator, width, mess = rng.choice([*",,;\t ", "  "]), rng.randint(2, 4), rng.random() / 4
    rows = [list("abcd"[:width])] * (rng.random() < 0.7)
    for _ in range(rng.randint(1, 30)):
        count = width if rng.random() > mess / 2 else rng.randint(0, 5)
        rows.append([rng.choice(ODD if rng.random() < mess else NUMBERS) for _ in range(count)])
    columns = rng.choice([(), (1, 2), (width, 1), (2, width), ("a", "b")])
    return "\n".join(map(separator.join, rows)), columns


@pytest.mark.filterwarnings("error")
def test_runs_of_rows_read_as_single_rows_do(load, monkeypatch):
    rng = random.Random(0)
    files = [scribble(rng) for _ in range(400)]
    in_runs = [outcome(load, *file) for file in files]
    assert sum(isinstance(result, tuple) for result in in_runs) > 100
    monkeypatch.setattr(TextTable, "run", lambda *_: None)
    for file, expected in zip(files, in_runs, strict=True):
        assert outcome(load, *file) == expected, file
