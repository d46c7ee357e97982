"""The notebooks as committed: in step with their source, and fit to read with no kernel."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from linreg_lib.support.bundled import NOTEBOOKS
from tools.build_notebooks import name_cells, settle
from tools.notebooks import RELATIVE_LINK, for_learner, learner_path, read, solved_paths

SOLVED = solved_paths()
LEARNER = [learner_path(path) for path in SOLVED]
REBUILD = "Edit only notebooks/solutions/, then run `make notebooks`."


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(NOTEBOOKS).as_posix())


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code" and cell.source.strip()]


def outputs(path):
    return [output for cell in code_cells(path) for output in cell.outputs]


def prose(path):
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def without_outputs(notebook):
    return [
        {key: value for key, value in cell.items() if key not in ("outputs", "execution_count")}
        for cell in notebook.cells
    ]


def test_there_are_nine_lessons_and_two_assignments_and_nothing_else():
    assert [path.name[:3] for path in SOLVED] == [*(f"0{n}_" for n in range(1, 10)), "hw1", "hw2"]
    found = {path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert found == {*SOLVED, *LEARNER}


@each(SOLVED)
def test_the_learner_copy_has_not_drifted(path):
    expected, committed = for_learner(read(path), path), read(learner_path(path))
    assert without_outputs(committed) == without_outputs(expected), REBUILD


@each(SOLVED)
def test_no_cell_was_edited_after_the_last_build(path):
    notebook = read(path)
    name_cells(notebook)
    settle(notebook)
    assert notebook == read(path), REBUILD


@each(SOLVED + LEARNER)
def test_every_cell_ran_once_in_order_without_error_or_warning(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1)), REBUILD
    assert outputs(path)
    assert [o for o in outputs(path) if o.output_type == "error" or o.get("name") == "stderr"] == []


@each(SOLVED + LEARNER)
def test_no_cell_opts_out_of_nbval(path):
    for cell in code_cells(path):
        marks = f"{cell.source} {cell.metadata.get('tags')}".lower()
        assert not re.search("nbval|raises-exception", marks), cell.source


@each(SOLVED + LEARNER)
def test_outputs_hold_nothing_of_the_machine_that_made_them(path):
    assert "widgets" not in read(path).metadata
    for output in outputs(path):
        text = output.get("text") or output.data.get("text/plain", "")
        assert not re.search(r" at 0x|site-packages|(?<!\w)/(home|Users|tmp)/", text)
        assert str(Path.home()) not in text
        assert str(NOTEBOOKS.parent) not in text


@each(SOLVED + LEARNER)
def test_every_image_has_alt_text(path):
    assert "![]" not in prose(path)
    images = BeautifulSoup(prose(path), "html.parser").find_all("img")
    # Plain matplotlib has no alt text. Lesson 9's prose and checks describe what it draws.
    ours = [cell for cell in code_cells(path) if "plt.show()" not in cell.source]
    for output in (output for cell in ours for output in cell.outputs):
        data = output.get("data", {})
        described = BeautifulSoup(data.get("text/html", ""), "html.parser").find_all("img")
        assert described or not any(kind.startswith("image/") for kind in data), data["text/plain"]
        images += described
    for image in images:
        assert len(image.get("alt", "").split()) >= 5


@each(SOLVED + LEARNER)
def test_relative_links_lead_somewhere(path):
    for link in RELATIVE_LINK.findall(prose(path)):
        assert (path.parent / link).exists(), link


@each(LEARNER)
def test_links_still_work_in_the_folder_that_linreg_start_makes(path):
    for link in RELATIVE_LINK.findall(prose(path)):
        assert (path.parent / link).resolve() in LEARNER, link
