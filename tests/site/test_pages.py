"""The front page, and a learner's work: saved, kept, copied and downloaded."""

import json
import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from linreg_cli.start import FIRST_LESSON, learner_notebooks
from tools.lab import NOTEBOOK, PATIENCE, Tab
from tools.site import execute, open_notebook

expect.set_options(timeout=1000 * PATIENCE)
LESSONS = [path.name for path in learner_notebooks()]


@pytest.fixture(autouse=True)
def close_tabs(window):
    yield
    for page in window.pages[1:]:
        page.close()


def front(window, host):
    page = window.new_page()
    page.goto(host.url)
    return page


def type_in(tab, text):
    """Replace the first code cell as a learner would, and wait for the page to say it is saved."""
    index = tab.page.evaluate(f"{NOTEBOOK}.content.widgets.findIndex(c => c.model.type === 'code')")
    tab.cell(index).locator(".cm-content").fill(text)
    saved = "async ([site, text]) => JSON.stringify(await (await import(site)).savedFiles())"
    work = tab.page.url.partition("jupyter/")[0] + "static/work.js"
    # In the page's own time, which a loaded machine slows no more than it does the saving.
    for _ in range(50):
        if text in tab.page.evaluate(saved, [work, text]):
            return index
        tab.page.evaluate("new Promise(resolve => setTimeout(resolve, 100))")
    raise AssertionError("Not saved within five seconds.")


def source(tab):
    return tab.page.evaluate(f"{NOTEBOOK}.model.toString()")


def choose(tab, label):
    tab.page.get_by_text("My work", exact=True).click()
    tab.page.get_by_role("navigation", name="Course").get_by_role("button", name=label).click()


@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (390, "dark"), (1920, "light")])
def test_the_front_page_fits_and_passes_axe(window, host, width, scheme):
    page = front(window, host)
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.get_by_text("The notebooks for Colab").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    scan = Axe().run(page)
    assert scan.violations_count == 0, scan.generate_report()


def test_the_front_page_links_to_every_notebook_and_keeps_titles_as_text(window, host):
    page = front(window, host)
    links = page.locator(".cards a").evaluate_all("links => links.map(a => a.href)")
    paths = [f"homework/{name}" if name.startswith("hw") else name for name in LESSONS]
    assert links == [host.address(path) for path in (*paths, "our wood.ipynb")]
    expect(page.get_by_role("link", name="Oaks & <b>ashes</b>")).to_be_visible()
    expect(page.get_by_role("img", name="31 cherry trees")).to_be_visible()


def test_a_notebook_for_colab_learns_the_sites_address(window, host):
    page = front(window, host)
    page.get_by_text("The notebooks for Colab").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=FIRST_LESSON).click()
    setup = json.loads(download.value.path().read_bytes())["cells"][0]["source"]
    (wheel,) = re.findall(r"%pip install --quiet (\S+)", setup)
    assert (host.folder / wheel.removeprefix(host.url)).is_file()


def test_work_outlives_the_tab_a_new_edition_and_a_fresh_copy(window, host):
    page = front(window, host)
    page.get_by_role("link", name="Start lesson 1").click()
    tab = Tab(page)
    tab.wait_for_kernel()
    expect(page.get_by_text("Saved in this browser")).to_be_visible()
    other = front(window, host)
    other.get_by_role("button", name="Download all my work").click()
    expect(other.get_by_text("no work in this browser yet")).to_be_visible()  # opening is not work
    type_in(tab, "mine = 'θ₁'")
    page.close()

    name = f"jupyter/files/{FIRST_LESSON}"
    edition = json.loads((host.folder / name).read_bytes())
    edition["cells"][0]["source"] = "# The second edition"
    edition["metadata"]["linreg_edition"] = "second"
    host.extra[name] = json.dumps(edition).encode()
    tab = open_notebook(window, host, FIRST_LESSON)
    assert "mine = 'θ₁'" in source(tab)
    expect(tab.page.get_by_text("updated since you started it")).to_be_visible()
    with tab.page.expect_navigation():
        choose(tab, "Get a fresh copy")
    tab.wait_for_kernel()
    assert "The second edition" in source(tab)
    assert "mine =" not in source(tab)

    page = front(window, host)
    copy = FIRST_LESSON.replace(".ipynb", " (2).ipynb")
    expect(page.get_by_role("link", name=copy, exact=True)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all my work").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert sorted(archive.namelist()) == [copy, FIRST_LESSON]
        assert "mine = 'θ₁'" in archive.read(FIRST_LESSON).decode()


def test_an_endless_loop_that_prints_costs_nothing(window, host):
    tab = open_notebook(window, host, LESSONS[1])
    type_in(tab, "while True: print('again')")
    tab.page.keyboard.press("Control+Enter")
    tab.page.get_by_text("printed too much to show").wait_for(state="attached")
    type_in(tab, "typed = 'while it ran'")
    tab.page.evaluate("void jupyterapp.commands.execute('notebook:interrupt-kernel')")
    notice = tab.page.get_by_role("status").filter(has_text="A cell is still running")
    notice.get_by_role("button", name="Restart Python").click()
    tab.wait_for_kernel()
    assert execute(tab, "1 + 1") == "2"
    assert "while it ran" in source(tab)


def test_two_tabs_on_one_notebook_keep_each_others_work(window, host):
    first, second = (open_notebook(window, host, LESSONS[2]) for _ in range(2))
    type_in(first, "from_the_first_tab = 1")
    second.page.evaluate("dispatchEvent(new Event('focus'))")
    second.page.wait_for_function(f"{NOTEBOOK}.model.toString().includes('from_the_first_tab')")
    type_in(second, "from_the_second_tab = 2")


def test_a_teachers_notebook_runs_on_a_phone_and_links_to_a_lesson(window, host):
    tab = open_notebook(window, host, "our wood.ipynb")  # it names no kernel
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.cell(1)
    tab.page.get_by_role("button", name="Run this cell and advance").click()
    expect(tab.cell(1).locator(".jp-OutputArea-output")).to_have_text("42")
    with window.expect_page() as opened:
        tab.page.get_by_role("link", name="lesson 1").click()
    opened.value.wait_for_url(host.address(FIRST_LESSON), wait_until="commit")
    assert tab.errors == []
