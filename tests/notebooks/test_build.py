"""The build, on small notebooks made here."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from linreg_lib.support.bundled import SOLUTIONS
from tools.build_notebooks import name_cells, run_and_save
from tools.notebooks import for_learner, read


def test_two_builds_give_the_same_bytes(tmp_path):
    sources = ["import ipywidgets\nipywidgets.IntSlider()", "print(6 * 7)", "print(6 * 7)"]
    for name in ("first", "second"):
        notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
        name_cells(notebook)
        run_and_save(notebook, tmp_path / name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    cells = read(tmp_path / "first").cells
    assert cells[1].outputs[0].text == "42\n"
    assert len({cell.id for cell in cells}) == 3


def test_a_failing_cell_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "lesson.ipynb"
    path.write_text("as it was")
    with pytest.raises(RuntimeError, match=r"(?s)lesson\.ipynb failed.*ZeroDivisionError"):
        run_and_save(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    assert path.read_text() == "as it was"


@pytest.mark.parametrize(
    ("source", "link", "expected"),
    [
        ("01_a.ipynb", "02_b.ipynb#Recap", "02_b.ipynb#Recap"),
        ("01_a.ipynb", "hw1.ipynb", "homework/hw1.ipynb"),
        ("hw1.ipynb", "02_b.ipynb", "../02_b.ipynb"),
        ("hw1.ipynb", "hw2.ipynb", "hw2.ipynb"),
        ("01_a.ipynb", "../solutions/01_a.ipynb", "solutions/01_a.ipynb"),
        ("01_a.ipynb", "../../docs/data.md", "../docs/data.md"),
        ("01_a.ipynb", "https://example.org/a.ipynb", "https://example.org/a.ipynb"),
        ("01_a.ipynb", "#Recap", "#Recap"),
    ],
)
def test_links_move_with_the_learner_copy(source, link, expected):
    notebook = new_notebook(cells=[new_markdown_cell(f"See [this]({link}).")])
    assert for_learner(notebook, SOLUTIONS / source).cells[0].source == f"See [this]({expected})."
