"""What is ambiguous, or not a table, gets a message with the cause, the place and the cure."""

import pytest

import linreg_lib as lr
from linreg_lib.datasets.tables import read

CLEAN = "dbh,height\n12.5,9\n30,20.5\n41.25,24\n"

REFUSED = [
    ("", "empty"),
    ("\n ,\n", "empty"),
    ("dbh,height\n", "No rows of numbers.*line 1"),
    ("dbh\n12.5\n30\n", "No rows of numbers.*two columns"),
    ('"dbh,height"\n"12.5,9.5"\n', "No rows of numbers"),
    ("height\n12,5\n13,25\n", "line 1.*one column with decimal commas"),
    ("<!DOCTYPE html>\n<pre>\n1,2\n3,4\n</pre>", "web page.*Download"),
    ('{"x": [1, 2], "y": [3, 4]}', "JSON"),
    (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
    (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
    ('x,y\n5,1\n"1,234",2\n', "Line 3, column 'x'.*1.234 or 1234.*decimal="),
    ("x;y\n1,234;2\n2,345;3\n", "Line 2.*1.234 or 1234"),
    ("x;y\n" + "950;2\n" * 100 + "1.010;3\n", "Line 102.*1.010 or 1010"),
    ("x y\n950 2\n1.010 3\n", "Line 3.*1.010 or 1010"),
    ("x\ty\n950\t2\n1.010\t3\n", "Line 3.*1.010 or 1010"),
    ("x\ty\n" + "21.082\t2\n" * 9 + "12,5\t3\n", "Line 11.*decimal mark"),
    ("x;y\n12.5;2\n13.5;3\n14,5;4\n", "Line 4.*decimal mark"),
    ("dbh,height\n12,5,9,5\n30,1,20,5\n", "line 1.*do not line up.*line 2"),
    (CLEAN + "1,200,30\n", "Line 5 has 3 cells where 2"),
    ("dbh,height,kind\n12,9,oak\n7,3,elm\n12,5,9,ash\n", "Line 4 has 4 cells"),
    ("x,y\n12 cm,1\n5 in,2\n", "units in column 'x' are mixed: line 2 has cm.*line 3 has in"),
    ("x,y\n12,1\n5 mm,2\n", "line 2 has none.*line 3 has mm"),
    ("x_cm,y\n12 mm,1\n5 mm,2\n", "header has cm.*line 2 has mm"),
    ("x,unit,y\n12,cm,1\n5,in,2\n", "units in column 'x' are mixed"),
    ("12 cm 1\n5 in 2\n", "mixed"),
    ("a,b\n1,5,3\n2,6,4\n", "do not line up"),
    ("0,1\n12.5,3\n13.5,4\n", "unless it is line 1"),
    ("x,y\n$12,1\n€5,2\n", "mixed"),
    ("x,y\n12%,1\n0.5,2\n", "mixed"),
    (CLEAN + "about 12,3\n", "Line 5, column 'dbh': 'about 12' is not a plain number"),
    (CLEAN + "<5,3\n", "Line 5.*not a plain number"),
    (CLEAN + "10-12,3\n", "Line 5.*not a plain number"),
    (CLEAN + "10²,3\n", "Line 5.*not a plain number"),
    (CLEAN + "1_000,3\n", "Line 5.*not a plain number"),
    (CLEAN + "(12),3\n", "Line 5.*not a plain number"),
    (CLEAN + "1e999,3\n", "Line 5.*too large"),
    (CLEAN + "1.5.2020,3\n", "Line 5.*date"),
    ("day,y\n2020-01-01,1\n2020-01-02,2\n", "column 'day' starts with '2020-01-01'.*dates"),
    ("a,b,c\n1,2,3\n4,5,7\n", "3 columns of numbers.*3 'c'.*x='a', y='b'"),
    ("1,2,3\n4,5,7\n", "No header.*x=1, y=2"),
    ("T,RH,,\n13,6,48,9\n14,2,47,5\n15,46,1,\n17,8,44,3\n", "line 1.*do not line up.*12,5"),
    (CLEAN + "\nage,mass\n3,4\n", "another table.*line 6"),
    (CLEAN + "9999,3\n", r"Line 5.*missing=\[9999\]"),
    ('x,y,kind\n1,2,oak\n3,4,"\n5,6,"\n7,8,ash\n', "Line 3.*quotation"),
    ('x,y,kind\n1,2,"oak\n3,4,ash\n', "Line 2.*quotation"),
    ("x,y\n1," + "9" * 200_000, "Line 2.*runs on"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_files(load, content, message):
    with pytest.raises(ValueError, match=f"(?s)^trees.csv: .*{message}"):
        load(content)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN, {"y": "hieght"}, "Did you mean 'height'.*1 'dbh', 2 'height'"),
        (CLEAN, {"x": 0, "y": 1}, "position from 1 to 2"),
        (CLEAN, {"x": [1, 2]}, "name in quotation marks"),
        (CLEAN, {"lines": range(2, 4)}, "lines must be the first and the last"),
        (CLEAN, {"lines": (0, 4)}, "counting from 1"),
        (CLEAN, {"lines": (4, 2)}, "No rows of numbers"),
        (CLEAN, {"lines": (9, 12)}, "No rows of numbers"),
        (CLEAN, {"header": 9}, "No rows of numbers"),
        (CLEAN, {"header": "dbh"}, "header= must be a whole number"),
        (CLEAN, {"skip": [2.5]}, "skip= must be a whole number"),
        (CLEAN, {"decimal": "comma"}, "decimal must be"),
        (CLEAN, {"sheet": "Trees"}, "not a workbook"),
        (CLEAN, {"missing": ["NA"]}, "missing contains text"),
        ("1,2\n3,4\n", {"x": "dbh"}, "No header names"),
        ("h,h,d\n1,2,3\n4,5,7\n", {"x": "d", "y": "h"}, "fits 2 columns.*y=1"),
        ("h_m,h_ft,d\n1,2,3\n4,5,7\n", {"x": "d", "y": "h"}, "fits 2 columns"),
        ("kind,a,b\noak,1,2\n", {"x": "kind", "y": "a"}, "No row has numbers.*'oak'"),
        ("day,y\n2020-01-01,1\n", {"x": "day", "y": "y"}, "Line 2.*date"),
    ],
)
def test_choices(load, text, options, message):
    with pytest.raises(ValueError, match=f"(?s){message}"):
        load(text, **options)


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("blak_cherry", ValueError, "Did you mean 'black_cherry'.*anscombe_4"),
        ("Galton", ValueError, "Did you mean 'galton'"),
        ("my_trees", ValueError, "Did you mean 'my_trees.csv'"),
        ("my_tres.csv", FileNotFoundError, "Did you mean 'my_trees.csv'"),
        ("nowhere/a.csv", FileNotFoundError, "no file called 'a.csv' in .*nowhere"),
        ("data\trees.csv", FileNotFoundError, "Write / in a path"),
        (".", ValueError, "folder"),
        ("https://example.org/a.csv", ValueError, "not web addresses"),
        ([1, 2], ValueError, "quotation marks.*list"),
    ],
)
def test_sources(tmp_path, monkeypatch, source, error, message):
    (tmp_path / "my_trees.csv").write_text(CLEAN)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=message):
        lr.load(source)


def test_size_limits(load, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(read.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        lr.load(tmp_path / "huge.csv")
    with pytest.raises(ValueError, match="more than 5,000,000 lines"):
        load("1\n" * 5_000_001)
