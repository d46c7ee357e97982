import subprocess
import sys

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.support.bundled import DATA


@pytest.mark.parametrize(
    ("name", "count", "line", "tolerance"),
    [
        ("black_cherry", 31, (18.9071, 0.126524), 1e-5),
        ("knee_height", 4, (48.2010, 0.85008), 1e-5),
        ("rainforest", 64, (-246.38, 31.554), 1e-4),
        ("galton", 934, (22.6362, 0.637361), 1e-5),
        *((f"anscombe_{n}", 11, (3, 0.5), 1e-3) for n in "1234"),
    ],
)
def test_each_set_gives_its_known_line(name, count, line, tolerance):
    data = lr.load(name)
    assert len(data.x) == len(data.y) == count
    assert np.polyfit(data.x, data.y, 1)[::-1] == pytest.approx(line, rel=tolerance)


@pytest.mark.parametrize("name", ["black_cherry", "knee_height", "rainforest", "galton"])
def test_the_same_file_by_path_gives_the_same_numbers(name):
    by_name, by_path = lr.load(name), lr.load(DATA / f"{name}.csv", 1, 2)
    assert np.array_equal([by_name.x, by_name.y], [by_path.x, by_path.y])
    assert by_path.unusual == {}


def test_other_columns():
    data = lr.load("black_cherry", y="volume_m3")
    assert (data.labels, data.y[0]) == (("Trunk diameter (cm)", "Timber volume (m³)"), 0.2917)
    with pytest.raises(ValueError, match="Did you mean 'volume_m3'"):
        lr.load("black_cherry", y="volum_m3")
    with pytest.raises(ValueError, match=r"words.*'dbh_cm', 'wood_kg'"):
        lr.load("rainforest", y="species")


def test_summary():
    assert repr(lr.load("anscombe_1")).splitlines()[1] == "x runs from 4 to 14"
    assert repr(lr.load("black_cherry")).splitlines() == [
        "black_cherry: 31 examples",
        "x is Trunk diameter (cm), from 21.082 to 52.324",
        "y is Height (m), from 19.2024 to 26.5176",
        "",
        "   x         y",
        "  21.082    21.336",
        "  21.844    19.812",
        "  22.352    19.2024",
        "  26.67     21.9456",
        "  27.178    24.6888",
        "  ... 23 more ...",
        "  45.72     24.384",
        "  45.72     24.384",
        "  52.324    26.5176",
    ]


def test_a_bundled_set_needs_no_file_reading_library():
    code = "import sys, linreg_lib; linreg_lib.load('galton'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"charset_normalizer", "python_calamine"} & set(modules)
