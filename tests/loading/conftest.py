import openpyxl
import pytest

import linreg_lib as lr


@pytest.fixture
def load(tmp_path):
    """Save text or bytes as a file, and load it."""

    def save_and_load(content, *columns, **options):
        path = tmp_path / "trees.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return lr.load(path, *columns, **options)

    return save_and_load


@pytest.fixture
def workbook(tmp_path):
    """Save lists of rows as the sheets of a workbook, and return its path."""

    def save(hidden=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "trees.xlsx")
        return tmp_path / "trees.xlsx"

    return save
