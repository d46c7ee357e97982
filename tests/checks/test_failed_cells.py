"""A cell of the course that fails gets one sentence under its error, in a real kernel."""

import nbclient
import nbformat
import pytest

from linreg_lib.support.bundled import NOTEBOOKS

LESSON = nbformat.read(NOTEBOOKS / "08_back_to_the_forest.ipynb", as_version=4)
SUPPLIED = next(c.source for c in LESSON.cells[::-1] if c.source.startswith("lr.plots."))


def answer(name, typed):
    return f'{name} = {typed}\nlr.check("{name}", {name})'


def function(*lines):
    return "\n".join([*lines, "", "lr.check(cost)"])


# Each cell has words from its sentence, or None if it should get no sentence.
CELLS = {
    answer("error_direction", "A"): "letter in plain quotation marks",
    answer("error_direction", "“a”"): "letter in plain quotation marks",
    answer("signs_at_s", "b c"): "letter in plain quotation marks",
    answer("error_direction", '"a'): "closing quotation mark",
    answer("error_direction", '"a"')[:-1]: "never closed",
    answer("error_direction", '"a")'): "never opened",
    'eror_direction = "a"\nlr.check("error_direction", error_direction)': "`eror_direction`",
    answer("error_direction", "my_choice"): None,
    answer("four_row_limit", "18.9^2"): "write `**`",
    answer("four_row_limit", '"a" ^ 2'): None,
    answer("four_row_limit", "18.9²"): "`**`",
    answer("four_row_limit", "2 × 3"): "keyboard's",
    'r = lr.check("four_row_limit", 18.9^2)': None,
    answer("cost_at_3", "0.5(3 + 4)"): "needs the `*`",
    answer("cost_at_3", "(1 / 2)(3 + 4)"): "needs the `*`",
    answer("three_scores", "...(0, 152, 20)"): "three dots",
    answer("three_scores", "(0, 152, 20) ..."): "three dots",
    answer("height_at_40", "24 m"): "no unit",
    answer("two_trees", "0.6 0.9"): "comma",
    answer("two_trees", "= = 3"): None,
    'best_slope := 3\nlr.check("best_slope", best_slope)': "plain `=`",
    answer("derivative_at_3", "1070.25*theta - 3659"): "None of the course's cells above",
    answer("sapling_mass", "lr.predict(mass_line, 5)"): "run the cells above",
    answer("sapling_mass", "lr.predict(straight, 5)"): "None of the course's cells above",
    SUPPLIED: "run the cells above",
    function("def cost(theta, x, y)", "    return 1"): "`:`",
    function("def cost(theta, x, y):", "    J = 1", "return J"): "Line up",
    function("def cost(theta, x, y):", "    J = 1", "     return J"): "Line up",
    function("def cost(theta, x, y):", "    return 2x"): "needs the `*`",
    function("def cost(theta, x, y):", "    return x if"): None,
    'np.label = "x"\nnp.label("2x (m)")\nlr.check("fit_plot", 1)': "`np.label` holds a value",
    "print(nothing)": None,
    "cost = 2.5 ^ 2": None,
    "def predict(x)\n    pass": None,
    "student_id = 0\n" + "student_id = ab12": "id in plain quotation marks",
    "del lr\n" + answer("error_direction", '"a"'): "met `lr`",
}


def run(*sources):
    sources = ["import numpy as np, linreg_lib as lr", *sources]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.execute(notebook, allow_errors=True, coalesce_streams=True, timeout=120)
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.fixture(scope="module")
def outputs():
    return run(*CELLS)


@pytest.mark.parametrize(("source", "words"), CELLS.items())
def test_a_cell_gets_a_remedy_only_if_it_is_the_courses_and_the_remedy_works(
    outputs, source, words
):
    kinds = [output.output_type for output in outputs[source]]
    said = "".join(output.text for output in outputs[source][kinds.index("error") + 1 :])
    assert words in said if words else said == ""


def test_an_old_answers_warning_is_not_shown_above_a_new_verdict():
    old = [answer("cost_at_3", "1/2(144+64+20.25)"), answer("cost_at_3", "1if 1 else 2")]
    new = answer("cost_at_3", "144 + 64")
    assert [output.output_type for output in run(*old, new)[new]] == ["execute_result"]
