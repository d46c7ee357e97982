"""A cell of the course that fails gets one sentence under its error, in a real kernel."""

import nbclient
import nbformat

from linreg_lib.support.bundled import NOTEBOOKS

LESSON = nbformat.read(NOTEBOOKS / "08_back_to_the_forest.ipynb", as_version=4)
SUPPLIED = next(c.source for c in LESSON.cells[::-1] if c.source.startswith("lr.plots."))
CELLS = {
    'error_direction = A\nlr.check("error_direction", error_direction)': "quotation marks",
    'signs_at_s = b c\nlr.check("signs_at_s", signs_at_s)': "quotation marks",
    'four_row_limit = 18.9^2\nlr.check("four_row_limit", four_row_limit)': "write `**`",
    'cost_at_3 = 0.5(3 + 4)\nlr.check("cost_at_3", cost_at_3)': "needs the `*`",
    'height_at_40 = 24 m\nlr.check("height_at_40", height_at_40)': "no units",
    'two_trees = lr.predict(theta, 1)\nlr.check("two_trees", two_trees)': "run the cells above",
    "def cost(theta, x, y)\n    return 1\nlr.check(cost)": "`:`",
    'best_slope = 1 / S\nlr.check("best_slope", best_slope)': "stands for",
    'best_slope := 3\nlr.check("best_slope", best_slope)': "plain `=`",
    'two_trees = 0.6 0.9\nlr.check("two_trees", two_trees)': "comma",
    SUPPLIED: "run the cells above",
    'del lr\nerror_direction = "a"\nlr.check("error_direction", error_direction)': "met `lr`",
    "print(nothing)": None,
    "cost = 2.5 ^ 2": None,
    "def predict(x)\n    pass": None,
}


def test_the_courses_cells_get_a_remedy_and_others_are_left_alone():
    cells = map(nbformat.v4.new_code_cell, ["import numpy as np, linreg_lib as lr", *CELLS])
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    nbclient.execute(notebook, allow_errors=True, coalesce_streams=True)
    for cell, words in zip(notebook.cells[1:], CELLS.values(), strict=True):
        kinds = [output.output_type for output in cell.outputs]
        after = cell.outputs[kinds.index("error") + 1 :]
        assert [words in output.text for output in after] == [True] * bool(words), cell.source
