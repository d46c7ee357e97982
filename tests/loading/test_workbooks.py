import datetime
import zipfile

import openpyxl
import pytest

import linreg_lib as lr
from linreg_lib.datasets.tables import workbook as reader

TREES = [["dbh_cm", "height_m"], [12.5, 9], [30, 20.5], [1.234, 24]]
X = [12.5, 30, 1.234]


def test_a_table_anywhere_on_its_sheet(workbook):
    rows = [[], [None, "My trees"], [], *([None, *row] for row in TREES), [None, 5, None]]
    data = lr.load(workbook(Trees=rows))
    assert (data.x.tolist(), data.y.tolist()) == (X, [9, 20.5, 24])
    assert data.labels == ("dbh (cm)", "height (m)")
    assert (data.source, list(data.left_out)) == ("trees.xlsx, sheet 'Trees'", [8])


def test_numbers_stored_as_text_leave_real_numbers_alone(workbook):
    data = lr.load(workbook(Trees=[*TREES, ["7,5", " 3 "]]))
    assert (data.x.tolist(), data.y[-1]) == ([*X, 7.5], 3)


def test_text_that_may_be_thousands(workbook):
    with pytest.raises(ValueError, match=r"Line 3.*1.390 or 1390"):
        lr.load(workbook(Trees=[["x", "y"], [950, 1], ["1.390", 2]]))


def test_errors_truth_values_and_formulas_with_no_result_are_missing(workbook):
    data = lr.load(workbook(Trees=[*TREES, [1, "#DIV/0!"], [True, 2], [3, "=A2*2"]]))
    assert (data.x.tolist(), list(data.left_out)) == (X, [5, 6, 7])


def test_a_formula_gives_its_stored_result(workbook, tmp_path):
    path = workbook(Trees=[*TREES, [3, "=A2*2"]])
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(name, part.replace(b"</f><v>", b"</f><v>25"))
    assert lr.load(tmp_path / "saved.xlsx").y[-1] == 25


def test_a_total_is_left_out(workbook):
    rows = [["tree", "x", "y"], [1, 4, 5], [2, 6, 8], ["Total", 10, 13]]
    assert list(lr.load(workbook(Trees=rows), "x", "y").left_out) == [4]


def test_a_number_in_merged_cells_stands_for_each_of_their_rows(workbook):
    rows = [["load", "stretch"], [], [50, 1.7], [None, 1.9], [100, 3.3], [None, 3.4], [None, 3.6]]
    path = workbook(Springs=[*rows, [None, 4.8], [200, 6.4], [], [250, 7.9]])
    book = openpyxl.load_workbook(path)
    for cells in ("A1:A2", "B1:B2", "A3:A4", "A5:A7", "A9:A10", "B9:B10"):
        book.active.merge_cells(cells)
    book.save(path)
    data = lr.load(path)
    assert (data.x.tolist(), list(data.left_out)) == ([50, 50, 100, 100, 100, 200, 250], [8])


def test_a_number_that_the_spreadsheet_turned_into_a_date(workbook):
    with pytest.raises(ValueError, match=r"Line 5.*is a date"):
        lr.load(workbook(Trees=[*TREES, [datetime.date(2020, 5, 12), 3]]))


def test_the_only_sheet_with_a_table_is_used(workbook):
    path = workbook(
        Notes=[["Measured in", 2020]], Empty=[], Old=TREES[:2], Trees=TREES, hidden=["Old"]
    )
    assert lr.load(path).x.tolist() == X


def test_several_tables_need_a_choice(workbook):
    path = workbook(North=[["age", "mass"], [1, 2], [3, 5]], South=TREES)
    with pytest.raises(ValueError, match=r"(?s)'North', 'South'.*sheet='North'"):
        lr.load(path)
    with pytest.raises(ValueError, match="no sheet called 'East'"):
        lr.load(path, sheet="East")
    assert lr.load(path, sheet="south").x.tolist() == X
    assert lr.load(path, x="dbh_cm", y="height_m").x.tolist() == X


def test_an_empty_workbook(workbook):
    with pytest.raises(ValueError, match="empty"):
        lr.load(workbook(One=[], Two=[]))


def test_the_contents_count_and_not_the_name(workbook, load):
    assert load(workbook(Trees=TREES).read_bytes()).x.tolist() == X


def test_a_zip_that_is_no_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "trees.zip", "w") as archive:
        archive.writestr("trees.csv", "1,2\n")
    with pytest.raises(ValueError, match="unpack first"):
        lr.load(tmp_path / "trees.zip")


def test_a_small_file_that_unpacks_past_the_limit(workbook, monkeypatch):
    monkeypatch.setattr(reader, "MOST_UNPACKED_BYTES", 1_000_000)
    path = workbook(Trees=TREES)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(3_000_000))
    with pytest.raises(ValueError, match="unpacks to 3 MB"):
        lr.load(path)


def test_a_cell_in_the_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="limit is 30,000,000 cells"):
        lr.load(tmp_path / "far.xlsx")
