"""Private editions from format version 2 (commit be12ed2) keep their marks.

That commit's own commands wrote everything in version_2_editions.zip, so it is never made again.
Each of its two folders has an edition in private/, its handout, a class, late work, and marks.

    function/   the manual's edition, whose new function has no example calls
    values/     a ranking in one string, and a number that is zero but for rounding
"""

import json
import shutil
from pathlib import Path

import pytest

from linreg_cli.homework.marking.desk import Desk
from tests.homework.classroom import grade, linreg, needs_sandbox, read_csv, save
from tests.homework.teacher import hidden

EXPORT = b"Student,ID,Section,hw1 (6)\nstudenta,101,A,\nstudentb,102,A,\n"
EXAMPLES = hidden(
    "typical_miss([1, 2], [1, 2, 6], [2, 9, 11])",
    "typical_miss([0.5, -1.5], [-2, 0, 3.5, 8], [4, 1, -6, -9])",
)


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version_2_editions.zip"), tmp_path)
    return tmp_path


def regrade(folder, work, *options):
    rows = grade(folder / work, folder / "marks", *options, homework=folder / "private/hw1.ipynb")
    return {name: (row["auto_total"], row["total"]) for name, row in rows.items()}


def edit(folder, start, change):
    path = folder / "private/hw1.ipynb"
    notebook = json.loads(path.read_bytes())
    (cell,) = (c for c in notebook["cells"] if c["cell_type"] == "code" and start in c["source"])
    cell["source"] = change(cell["source"])
    path.write_text(json.dumps(notebook))


def test_a_function_with_no_examples_keeps_its_marks_and_is_marked_and_exported(stored, capsys):
    folder = stored / "function"
    desk = Desk(folder / "marks")
    first = desk.class_marks.rows[0]
    version = desk.answer("who_decides", first.key)["version"]
    desk.change("who_decides", first.key, version, mark="3")
    export = save(stored / "export.csv", EXPORT)
    totals = regrade(folder, "class", "--gradebook", export)
    assert totals == {"studenta": ("4", "10"), "studentb": ("2", "6")}
    assert "The automatic marks stay as they were" in capsys.readouterr().out
    assert [line["hw1 (6)"] for line in read_csv(folder / "marks/gradebook.csv")] == ["10", "6"]


@needs_sandbox
def test_it_asks_for_examples_before_new_work_and_adding_them_loses_nothing(stored):
    folder = stored / "function"
    with pytest.raises(SystemExit, match=r"typical_miss\(theta=..., x=..., y=...\)"):
        regrade(folder, "late")
    assert [row.total for row in Desk(folder / "marks").class_marks.rows] == [8, 6]
    edit(folder, "def typical_miss", lambda source: source + EXAMPLES)
    totals = regrade(folder, "late")
    assert totals == {"studenta": ("4", "8"), "studentb": ("2", "6"), "studentc": ("4", "")}
    linreg("assign", folder / "private/hw1.ipynb", "--out", folder / "handout")


@needs_sandbox
def test_keys_that_are_now_asked_about_keep_their_marks_until_they_are_stated(stored):
    folder = stored / "values"
    assert regrade(folder, "class") == {"studenta": ("2", "5")}
    with pytest.raises(SystemExit, match=r"(?s)Does the order.*# tolerance"):
        regrade(folder, "late")
    edit(folder, '"cbda"', lambda source: source.replace('"cbda"', '["c", "b", "d", "a"]'))
    edit(folder, "balance =", lambda source: source + hidden("# tolerance: 1e-6"))
    totals = regrade(folder, "late", "--new-edition")
    assert totals == {"studenta": ("2", "5"), "studentc": ("1", "")}
