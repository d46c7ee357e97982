"""On the site, a stuck learner reaches the solution, and the verdict is announced."""

from playwright.sync_api import expect

from tools.lab import NOTEBOOK, PATIENCE
from tools.site import execute, open_notebook

expect.set_options(timeout=1000 * PATIENCE)

WRONG = """def cost(theta, x, y):
    h = theta[0] + theta[1] * x
    print("h is", h)
    return np.sum(h) * {} - np.sum(y)


lr.check(cost)"""


def test_four_different_tries_reach_the_solution_by_keyboard(window, host):
    tab = open_notebook(window, host, "02_cost_function.ipynb")
    sources = tab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.map(cell => cell.source)")
    index = next(i for i, source in enumerate(sources) if source.startswith("def cost("))
    tab.run(1)
    set_source = f"code => {NOTEBOOK}.model.cells.get({index}).sharedModel.setSource(code)"
    steps = ["h is [23.5 20.5 29.5]", "Your variables", "Add up the squares", "The solution"]
    for factor, words in enumerate(steps, start=2):
        tab.page.evaluate(set_source, WRONG.format(factor))
        output = tab.run(index).locator(".jp-OutputArea")
        expect(output).to_contain_text(words)
        expect(output.get_by_role("alert")).to_have_text("✗ cost: not right yet")

    solution = output.get_by_text("return np.sum(errors**2) / (2 * len(x))")
    expect(solution).to_be_hidden()
    output.locator("summary").press("Enter")
    expect(solution).to_be_visible()

    shown = execute(tab, "lr.check('fit_square', lambda x, y: 1, stuck=True)")
    assert "Only the lessons have a working and a solution" in shown
    tab.page.close()
