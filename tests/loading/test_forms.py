"""The same three trees, saved in many ways, give the same numbers."""

import pytest

X, Y = [12.5, 30, 41.25], [9, 20.5, 24]
ROWS = "12.5,9\n30,20.5\n41.25,24\n"
CLEAN = "dbh,height\n" + ROWS
CONTINENTAL = CLEAN.replace(",", ";").replace(".", ",")

WITH_HEADER = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " "),
    "space after comma": CLEAN.replace(",", ", "),
    "tab after comma": CLEAN.replace(",", ",\t"),
    "decimal comma": CONTINENTAL,
    "decimal comma, tabs": CONTINENTAL.replace(";", "\t"),
    "decimal comma, spaces": CONTINENTAL.replace(";", " "),
    "decimal comma, quoted": 'dbh,height\n"12,5",9\n30,"20,5"\n"41,25",24\n',
    "decimal comma, titles": "Trees, north, 2020\nPlot, soil, wet\n" + CONTINENTAL,
    "sep line": "sep=;\n" + CONTINENTAL,
    "title": "My trees\n\n" + CLEAN,
    "padded title": "My trees,\n,\n" + CLEAN,
    "title with a comma": "Trees, north plot\n" + CLEAN,
    "details": "Site,North\nYear,2020\nExported,2024-01-05\n\n" + CLEAN,
    "long preamble": "# instrument 7, channel 2, 50, 60\n" * 200 + CLEAN,
    "group names": "Trunk,Crown\n" + CLEAN,
    "comment under the header": "dbh,height\n# by tape, in May\n" + ROWS,
    "commented header": "# dbh height\n" + ROWS.replace(",", " "),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows only": "dbh,height\n" + ROWS.replace("\n", ",\n"),
    "leading separators": "".join(f",{line}\n" for line in CLEAN.split()),
    "case and spaces": " DBH , Height \n" + ROWS,
    "all quoted": '"dbh","height"\n"12.5","9"\n"30","20.5"\n"41.25","24"\n',
    "exponents": "dbh,height\n1.25e1,9E0\n+3e+01,205e-1\n41.25,24.\n",
    "full-width digits": CLEAN.replace("12.5", "１２．５"),
    "pandas index": ",dbh,height\n0,12.5,9\n1,30,20.5\n2,41.25,24\n",
    "R row names": '"dbh" "height"\n"1" 12.5 9\n"2" 30 20.5\n"3" 41.25 24\n',
    "printed frame": "     dbh  height\n0  12.50     9.0\n1  30.00    20.5\n2  41.25    24.0\n",
    "aligned words": "tree      dbh    height\nPlot 1    12.5   9\nPlot 2    30     20.5\n"
    "Plot 3    41.25  24\n",
    "words at the end": "dbh height kind\n12.5 9 red oak\n30 20.5 ash\n41.25 24 elm\n",
    "tabs and spaces": "dbh\theight\n12.5   9\n30\t20.5\n41.25 \t 24\n",
    "lined up with tabs": "dbh\theight\n12.5\t\t9\n30\t\t20.5\n41.25\t24\n",
    "firm called Total": "firm,dbh,height\nA,12.5,9\nTotal Timber,30,20.5\nB,41.25,24\n",
    "markdown": "| dbh | height |\n|---|--:|\n| 12.5 | 9 |\n| 30 | 20.5 |\n| 41.25 | 24 |\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "notes": 'dbh,height,note\n12.5,9,"bent,\nsplit"\n30,20.5\n41.25,24,5" nail; old, dry\n',
    "numbered with #": "tree,dbh,height\n#1,12.5,9\n#2,30,20.5\n#3,41.25,24\n",
    "dates": "day,dbh,height\n1.5.2020,12.5,9\n2020-05-02,30,20.5\n3/5/20,41.25,24\n",
    "pupil called Max": "name,dbh,height\nMin,12.5,9\nStudent One,30,20.5\nMax,41.25,24\n",
    "grade called average": "soil,dbh,height\naverage,12.5,9\npoor,30,20.5\naverage,41.25,24\n",
    "working at the side": "dbh,height,,\n12.5,9,,\n30,20.5,mean,17.8\n41.25,24,,\n",
}


@pytest.mark.parametrize("columns", [(), ("dbh", "height")], ids=["unnamed", "named"])
@pytest.mark.parametrize("form", WITH_HEADER)
def test_gives_the_clean_numbers(load, form, columns):
    data = load(WITH_HEADER[form], *columns)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)
    assert [label.lower() for label in data.labels] == ["dbh", "height"]
    assert set(data.left_out.values()) <= {"a comment"}


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "My trees\n" + ROWS,
        ROWS.replace(",", "   "),
        "Trunk diameter and height\n" + ROWS.replace(",", " "),
        CONTINENTAL.partition("\n")[2],
        CONTINENTAL.partition("\n")[2].replace(";", " "),
    ],
)
def test_no_header(load, text):
    data = load(text)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)
    assert data.labels == ("Column 1", "Column 2")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(load, encoding):
    data = load(("Höhe (m³);T (°C)\n" + "1\xa0200,5;–3\n" * 40).encode(encoding))
    assert (data.x[0], data.y[0], data.labels) == (1200.5, -3, ("Höhe (m³)", "T (°C)"))


@pytest.mark.parametrize(
    ("encoding", "header"),
    [("cp1251", "Диаметр,Высота"), ("shift_jis", "直径,高さ"), ("mac-roman", "Höhe,Größe")],
)
def test_other_code_pages_keep_their_numbers(load, encoding, header):
    saved, names = f"{header}\n{ROWS}".encode(encoding), header.split(",")
    data = load(saved)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)
    with pytest.raises(ValueError, match="add its encoding"):
        load(saved, *names)
    assert list(load(saved, *names, encoding=encoding).labels) == names
    for wrong in ("utf-8", "no such encoding"):
        with pytest.raises(ValueError, match="cannot be read with encoding="):
            load(saved, encoding=wrong)


def test_a_typographic_minus_far_down_the_file(load):
    assert load("x,y\n" + "1.5,2.5\n" * 40_000 + "−1.5,2\n").x[-1] == -1.5


@pytest.mark.parametrize(
    ("text", "options", "x"),
    [
        ('x,y\n"1,234",2.5\n900,3.5\n', {}, [1234, 900]),
        ('x,y\n"1,234",2\n"1,234,567",3\n', {}, [1234, 1234567]),
        ("x;y\n1,234;2\n12,5;3\n", {}, [1.234, 12.5]),
        ("x;y\n1.234;2\n1.234,5;3\n", {}, [1234, 1234.5]),
        ("x;y\n0,123;2\n1,234;3\n", {}, [0.123, 1.234]),
        ("x;y\n1'234.5;2\n1 000;3\n", {}, [1234.5, 1000]),
        ("x,y\n1.234,2\n2.345,3\n", {}, [1.234, 2.345]),
        ("x\ty\n1.234\t2\n2.345\t3\n", {}, [1.234, 2.345]),
        ("x;y\n1,234;2\n5;3\n", {"decimal": ","}, [1.234, 5]),
        ("x;y\n1,234;2\n5;3\n", {"decimal": "."}, [1234, 5]),
        ("x;y\n1.234;2\n5;3\n", {"decimal": ","}, [1234, 5]),
        ("x;y\n" + "1,234;2\n" * 50 + "1,5;2,5\n1,25;3\n", {}, [1.234] * 50 + [1.5, 1.25]),
    ],
)
def test_thousands_and_decimals(load, text, options, x):
    assert load(text, **options).x.tolist() == x


@pytest.mark.parametrize(
    ("top", "label"),
    [
        ("dbh_cm,y", "dbh (cm)"),
        ("Height [m],y", "Height (m)"),
        ("Height(m),y", "Height (m)"),
        ("dry_mass_kg,y", "dry mass (kg)"),
        ("volume_m3,y", "volume (m³)"),
        ("knee_height_in,y", "knee height (in)"),
        ("temp_min,y", "temp min"),
        ("checked_in,y", "checked in"),
        ("density_kg_m3,y", "density kg m3"),
        ("trees_per_ha,y", "trees per ha"),
        ('"Trunk\nwidth",y', "Trunk width"),
        ("dbh,y\ncm,m", "dbh (cm)"),
        ("dbh,y\n[furlongs],", "dbh (furlongs)"),
        ("nitrate,y\nmg/L,NTU", "nitrate (mg/L)"),
    ],
)
def test_labels(load, top, label):
    data = load(f"{top}\n{ROWS}")
    assert (data.x_label, data.x.tolist(), data.left_out) == (label, X, {})


def test_units_in_the_cells_move_to_the_label(load):
    data = load('price,rate\n"$1,200.50",12%\n-$3,7.5 %\n')
    assert (data.x.tolist(), data.y.tolist()) == ([1200.5, -3], [12, 7.5])
    assert data.labels == ("price ($)", "rate (%)")
    assert load("dbh_cm,y\n12 cm,1\n13,2\n").x.tolist() == [12, 13]


@pytest.mark.parametrize("header", ["Trunk width (cm)  Height (m)", "Trunk_width (cm) Height (m)"])
def test_names_with_spaces_in_aligned_text(load, header):
    data = load(header + "\n" + ROWS.replace(",", "     "))
    assert (data.labels, data.x.tolist()) == (("Trunk width (cm)", "Height (m)"), X)


@pytest.mark.parametrize(
    ("x", "y"), [("dbh_cm", "Height [m]"), ("DBH", "height_m"), (2, 3), ("dbh (cm)", 3)]
)
def test_ways_to_choose_columns(load, x, y):
    data = load("id,dbh_cm,Height [m]\n7,12.5,9\n8,30,20.5\n9,41.25,24\n", x, y)
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


def test_one_name_is_enough_with_two_columns(load):
    assert load(CLEAN, y="dbh").x.tolist() == Y


def test_years_as_names(load):
    data = load("plot,2019,2020\nA,12.5,9\nB,30,20.5\nC,41.25,24\n", "2019", "2020")
    assert (data.x.tolist(), data.labels) == (X, ("2019", "2020"))


def test_names_find_the_header_under_other_numbers(load):
    assert load("44.1,71.2\n" + CLEAN, "dbh", "height").x.tolist() == X
