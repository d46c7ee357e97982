"""The course runs on the site, in Chromium, under a sub-path and with no other host."""

import hashlib
import io
import json
import zipfile
from contextlib import contextmanager

import openpyxl
import pytest
from nbformat import v4
from playwright.sync_api import expect

from linreg_cli.main import main
from linreg_cli.start import FIRST_LESSON
from linreg_lib.support.bundled import NOTEBOOKS, SOLUTIONS
from tools.lab import NOTEBOOK, PATIENCE
from tools.site import execute, open_notebook

expect.set_options(timeout=1000 * PATIENCE)


def wheel(module, code):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{module}/__init__.py", code)
        archive.writestr(f"{module}-1.dist-info/METADATA", f"Name: {module}\nVersion: 1\n")
    return content.getvalue()


@pytest.fixture(scope="module")
def tab(window, host):
    """One page for every test. Two packages of the distribution have stand-ins on loopback."""
    name = "jupyter/python/pyodide-lock.json"
    lock = json.loads((host.folder / name).read_bytes())
    for package, code, depends in [
        ("networkx", "from sympy import total", ["sympy"]),
        ("sympy", "import numpy; total = numpy.arange(5).sum()", ["numpy"]),
    ]:
        file = f"distribution/{package}-1-py3-none-any.whl"
        host.extra[file] = wheel(package, code)
        sha256 = hashlib.sha256(host.extra[file]).hexdigest()
        lock["packages"][package].update(file_name=host.url + file, sha256=sha256, depends=depends)
    host.extra[name] = json.dumps(lock).encode()
    return open_notebook(window, host, "homework/hw1.ipynb")


def run(tab, notebook):
    """Put a notebook in the page, which the site never holds, and run it in a new Python."""
    tab.page.evaluate(f"notebook => {NOTEBOOK}.model.fromJSON(notebook)", notebook)
    tab.command("notebook:clear-all-cell-outputs")
    tab.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
    tab.wait_for_kernel()
    tab.run_all()
    return tab.page.evaluate(f"{NOTEBOOK}.model.toJSON()")


@contextmanager
def requests_to_other_hosts(tab):
    urls = []

    def note(request):
        if request.url.startswith("http") and "//127.0.0.1:" not in request.url:
            urls.append(request.url)

    tab.page.context.on("request", note)
    yield urls
    tab.page.context.remove_listener("request", note)


def results(cell):
    """What a cell showed: each check's verdict, and the kind of each picture or widget."""
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        text = "".join(data.get("text/plain", ""))
        if output["output_type"] == "error" or output.get("name") == "stderr":
            yield output
        elif text.startswith(("✓", "✗", "○")):
            yield text.partition("\n")[0]
        elif "application/vnd.jupyter.widget-view+json" in data:
            yield "widget"
        elif "<img" in "".join(data.get("text/html", "")):
            yield "picture"


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_solved_notebook_shows_what_it_does_on_a_desktop(tab, path, tmp_path, capsys):
    notebook = json.loads(path.read_bytes())
    code = ["".join(c["source"]) if c["cell_type"] == "code" else "" for c in notebook["cells"]]
    unbundled = [
        i for i, text in enumerate(code) if "import matplotlib" in text or "sklearn" in text
    ]
    del notebook["cells"][min(unbundled, default=len(code)) :]
    expected = [list(results(cell)) for cell in notebook["cells"]]
    assert any("✓" in result for cell in expected for result in cell)
    with requests_to_other_hosts(tab) as elsewhere:
        assert [list(results(cell)) for cell in run(tab, notebook)["cells"]] == expected
    assert elsewhere == []
    for index, cell in enumerate(expected):
        if "widget" in cell:
            expect(tab.cell(index).locator("button, input").first).to_be_visible()

    if path.stem.startswith("hw"):
        tab.page.get_by_text("My work", exact=True).click()
        with tab.page.expect_download() as download:
            tab.page.get_by_role("button", name="Download this notebook").click()
        download.value.save_as(tmp_path / "in/student.ipynb")
        main(["grade", path.stem, str(tmp_path / "in"), "--out", str(tmp_path / "marks")])
        assert "student.ipynb: 20 / 20" in capsys.readouterr().out


def test_an_explorer_answers_its_slider(tab):
    source = "import linreg_lib as lr\nlr.explore.line_and_cost([1, 2, 3], [2, 4, 7])"
    run(tab, v4.new_notebook(cells=[v4.new_code_cell(source)]))
    marks = tab.cell(0).locator(".lr-marks").first
    marks.locator("path").first.wait_for(state="attached")
    before = marks.inner_html()
    tab.cell(0).get_by_role("slider").first.press("ArrowRight")
    tab.page.wait_for_function(
        "([m, old]) => m.innerHTML !== old", arg=[marks.element_handle(), before]
    )


def test_uploaded_tables_load_and_never_replace_each_other(tab, tmp_path):
    book = openpyxl.Workbook()
    for row in [("girth", "height"), (1, 3), (2, 5), (3, 8)]:
        book.active.append(row)
    book.save(tmp_path / "my trees.xlsx")
    (tmp_path / "t.csv").write_text("diámetro;altura\n1,5;2\n2,5;4\n3,5;7\n", encoding="cp1252")
    (tmp_path / "again").mkdir()
    (tmp_path / "again/t.csv").write_text("a,b\n1,9\n2,8\n3,6\n")
    for file, name, y in [
        ("my trees.xlsx", "my trees.xlsx", "[3. 5. 8.]"),
        ("again/t.csv", "t.csv", "[9. 8. 6.]"),
        ("t.csv", "t (2).csv", "[2. 4. 7.]"),
    ]:
        tab.page.get_by_text("My work", exact=True).click()
        with tab.page.expect_file_chooser() as chooser:
            tab.page.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(tmp_path / file)
        tab.page.get_by_text(f'call it "{name}"').wait_for()
        assert execute(tab, f"import linreg_lib as lr; print(lr.load({name!r}).y)") == f"{y}\n"
    assert execute(tab, "print(lr.load('t.csv').y)") == "[9. 8. 6.]\n"


def test_a_teachers_data_arrives_byte_for_byte(tab, site):
    sent = (site.parent / "added/oaks.csv").read_bytes()
    assert execute(tab, "print(open('../oaks.csv', 'rb').read())") == f"{sent}\n"


def test_another_package_loads_on_import_with_what_it_needs(tab):
    assert execute(tab, "import networkx; print(networkx.total)") == "10\n"


@pytest.mark.parametrize(
    ("code", "name"),
    [("import matplotlib.pyplot as plt", "matplotlib"), ("from sklearn import svm", "sklearn")],
)
def test_an_unreachable_package_gets_one_sentence(tab, code, name):
    (line,) = execute(tab, code).splitlines()
    assert line.startswith(f"{name} is not part of this site, and could not be downloaded")


def test_numpy_is_whole_as_scipy_expects(tab):
    code = "exec('from numpy import *', (names := {})); print(names['testing'].__name__)"
    assert execute(tab, code) == "numpy.testing\n"


def test_a_misspelt_package_gets_pythons_own_error(tab):
    assert "No module named 'nunpy'" in execute(tab, "import nunpy")


def test_a_check_ends_an_endless_loop_itself(tab):
    code = "import linreg_lib as lr\ndef predict(theta, x):\n  while True: pass\nlr.check(predict)"
    assert execute(tab, code).startswith("✗")


def test_tab_completes_a_name(tab):
    execute(tab, "import numpy as np")
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    ask = kernel + ".requestComplete({code: 'np.mea', cursor_pos: 6})"
    assert any(match.endswith("mean") for match in tab.page.evaluate(ask)["content"]["matches"])


def test_a_middle_cell_after_a_restart_says_what_to_do(tab):
    cells = json.loads((NOTEBOOKS / FIRST_LESSON).read_bytes())["cells"]
    middle = next(
        c for c in cells if c["cell_type"] == "code" and "lr.load" in "".join(c["source"])
    )
    run(tab, {**v4.new_notebook(), "cells": [middle]})
    expect(tab.cell(0)).to_contain_text("Python has not met")


def test_a_check_points_at_the_faulty_line(tab):
    code = """import numpy as np, linreg_lib as lr
def curve_gradient(theta, x, y):
    errors = theta[0] * x + theta[1] * x**2 + y
    return np.mean(errors * x), np.mean(errors * x**2)
print(lr.check(curve_gradient).line)"""
    assert execute(tab, code).strip() == "errors = theta[0] * x + theta[1] * x**2 + y"
