"""Rows that are no examples are left out, and reported by line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_lib as lr

X, Y = [12.5, 30, 41.25], [9, 20.5, 24]
CLEAN = "dbh,height\n12.5,9\n30,20.5\n41.25,24\n"
NAMED = "tree,dbh,height\noak,12.5,9\nash,30,20.5\nelm,41.25,24\n"


@pytest.mark.parametrize(
    "cell",
    ["", " ", "NA", "n/a", "NaN", "null", "-", "—", "?", ".", "#N/A", "#DIV/0!", "inf", "-999"],
)
@pytest.mark.parametrize("line", [2, 3, 5])
@pytest.mark.parametrize("row", ["{},7", "7,{}"])
def test_missing_values(load, cell, line, row):
    lines = CLEAN.split()
    lines.insert(line - 1, row.format(cell))
    data = load("\n".join(lines))
    assert (data.x.tolist(), data.y.tolist(), list(data.left_out)) == (X, Y, [line])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (CLEAN + "\nSource: field notes, 1953\n* measured at 1.3 m\n", [6, 7]),
        (CLEAN + "Total,53.5\n", [5]),
        (CLEAN + "#50,30\n", [5]),
        (CLEAN + "not measured,not measured\n", [5]),
        (CLEAN.replace("30,", "dbh,height\n30,"), [3]),
        (CLEAN.replace("30,", "Plot 2\n30,"), [3]),
        (CLEAN + "83.75,53.5\n", [5]),
        (CLEAN + "10,\n93.75,53.5\n", [5, 6]),
        (CLEAN + "27.917,17.833\n", [5]),
        (NAMED + "Total,83.75,53.5\n", [5]),
        (NAMED + "Gesamt,83.75,53.5\n", [5]),
        (NAMED + "\nMean,27.9,17.8\nSD,14.5,7.8\nn,3,3\n", [6, 7, 8]),
        (NAMED + "Min,12.5,9\nMax,41.25,24\n", [5, 6]),
        (NAMED + "Σ,83.75,53.5\nx̄,27.92,17.83\n", [5, 6]),
        (NAMED + ",83.75,17.83\n", [5]),
        (NAMED + "Total,,53.5\nMean,27.9,17.8\n", [5, 6]),
        (NAMED.replace("oak", "All,83.75,53.5\noak"), [2]),
        (NAMED.replace("elm", "A,42.5,29.5\nelm") + "B,41.25,24\nBoth,83.75,53.5\n", [4, 6, 7]),
        (NAMED.replace("oak", "yew,dead,dead\noak"), [2]),
        ("NA,3\nNA,NA\n12.5,9\n30,20.5\n41.25,24\n", [1, 2]),
        ('dbh,height,note\n12.5,9,"a\nb"\n,3,c\n30,20.5,d\n41.25,24,e\n', [4]),
    ],
)
def test_rows_that_are_no_examples(load, text, lines):
    data = load(text)
    assert (data.x.tolist(), data.y.tolist(), list(data.left_out)) == (X, Y, lines)


@pytest.mark.parametrize(
    "text",
    [
        "dbh    height  age\n12.5   9       20\n       7       15\n30     20.5    45\n"
        "41.25  24      70",
        "dbh height age\n12.5 9 20\n7 15\n30 20.5 45\n41.25 24 70",
        'dbh height age\n12.5 9 20\n"7" "15"  \n30 20.5 45\n41.25 24 70',
        "dbh,height,age\n12.5,9,20\n7,15\n30,20.5,45\n41.25,24,70",
        "tree    dbh    height\nOak 1   12.5   9\nOak 2          7\nOak 3   30     20.5\n"
        "Oak 4   41.25  24",
    ],
)
def test_a_lost_cell_does_not_shift_its_neighbours(load, text):
    data = load(text, "dbh", "height")
    assert (data.x.tolist(), data.y.tolist(), list(data.left_out)) == (X, Y, [3])


def test_a_gap_in_another_column_does_not_matter(load):
    data = load("dbh,height,age\n12.5,9,\n30,20.5,NA\n41.25,24,-999\n", "dbh", "height")
    assert (data.x.tolist(), data.left_out) == (X, {})


def test_codes_among_similar_values_are_measurements(load):
    assert load("x,y\n-999,99\n-850,12\n-400,999\n-20,700\n").left_out == {}
    assert load("x,y\n1,-50\n2,-60\n3,-99\n4,-45\n").left_out == {}


def test_the_user_decides_what_is_missing(load):
    text = CLEAN + "9999,5\n-999,6\n"
    assert load(text, missing=[]).x.tolist() == [*X, 9999, -999]
    assert load(text, missing=[9999, -999]).x.tolist() == X


def test_the_learner_is_told(load, capsys):
    data = load(CLEAN + "50,\nn/a,3\n")
    assert capsys.readouterr().out == (
        "trees.csv: kept 3 examples and left out 2 lines.\n"
        "  line 5: column 'height' is empty\n"
        "  line 6: column 'dbh' has 'n/a', not a number\n"
    )
    assert repr(data).startswith("trees.csv: 3 examples, 2 lines left out\n")


def test_a_long_report_is_cut_short_but_kept_whole(load, capsys):
    data = load(CLEAN + "50,\n" * 500)
    assert capsys.readouterr().out.endswith("... and 490 more, all listed in .left_out\n")
    assert list(data.left_out) == list(range(5, 505))


def test_odd_rows_deep_in_a_long_file(load):
    rows = [f"tree,{n}.5,{n % 7}" for n in range(20_000)]
    odd = {8190: "tree,,1", 8193: "tree,5.5", 12_000: "# tree,5.5,1", 19_000: "tree,nan,1"}
    rows = [odd.get(n, row) for n, row in enumerate(rows)]
    data = load("name,x,y\n" + "\n".join(rows))
    assert data.x.tolist() == [n + 0.5 for n in range(20_000) if n not in odd]
    assert list(data.left_out) == [n + 2 for n in odd]


values = st.integers(-8000, 8000).map(lambda n: (2 * n + 1) / 16)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    rows=st.lists(st.tuples(values, st.none() | values), min_size=2, max_size=60),
    dialect=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", " .", " ,"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], ["Trees"], ["Trees, 2020", ""]]),
)
def test_any_table_survives_any_dialect(tmp_path_factory, rows, dialect, ending, title):
    separator, mark = dialect
    rows = [*rows, (2000.25, 3000.75)]
    body = [f"{x}{separator}{'NA' if y is None else y}".replace(".", mark) for x, y in rows]
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(ending.join([*title, f"x{separator}y", *body]).encode())
    # A row may chance to be the mean, and a value to repeat far from the others.
    data = lr.load(path, lines=(1, len(rows) + 3), missing=[])
    assert list(zip(data.x, data.y, strict=True)) == [row for row in rows if row[1] is not None]
    gaps = [n for n, row in enumerate(rows, start=len(title) + 2) if row[1] is None]
    assert list(data.left_out) == gaps
