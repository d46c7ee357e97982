import re

import openpyxl
import pytest

import linreg_lib as lr


@pytest.fixture
def load(tmp_path):
    """Save text or bytes as a file, and load it. Every call that a refusal suggests is run.

    The error's `cured` holds what each call gave.
    """

    def save_and_load(content, *columns, **options):
        path = tmp_path / "trees.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            return lr.load(path, *columns, **options)
        except ValueError as error:
            try:
                error.cured = [eval(call) for call in re.findall(r"(?m)^ +(lr.load.*)", str(error))]
            except ValueError as again:
                pytest.fail(f"{error}\nled to\n{again}")
            raise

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
