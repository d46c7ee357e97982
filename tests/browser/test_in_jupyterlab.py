"""Every explorer in real JupyterLab, moved by mouse and keyboard as a learner would."""

import json
import re
from contextlib import contextmanager

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tools.lab import CHROMIUM, PATIENCE, running_lab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=1000 * PATIENCE / 4)

CELLS = {
    "setup": """import time, ipywidgets, linreg_lib as lr
trees = lr.load("black_cherry")
rows = dict(x=[17, 19, 20.5], y=[63, 65, 66], average=False)""",
    "fit_by_eye": "lr.explore.fit_by_eye(trees.x, trees.y, labels=trees.labels, at=(15, 35))",
    "cost_contest": "lr.explore.cost_contest(**rows, slope=3)",
    "tangent": "lr.explore.tangent(**rows, slope=3)",
    "line_and_cost": "lr.explore.line_and_cost(trees.x, trees.y, labels=trees.labels)",
    "descent": "lr.explore.descent(**rows, theta=(0, 0), alpha=0.001, steps=6)",
    "wiggly": "lr.explore.wiggly()",
    "learning_rate": "lr.explore.learning_rate(**rows)",
    "centring": "lr.explore.centring(**rows)",
    "buggy": """def gradient(theta, x, y):
    while theta[0] > 4:
        pass
    return lr.gradient(theta, x, y) if theta[1] > -0.3 else 1 / 0
lr.explore.descent([-1, 0, 2], [1, 2, 5], gradient, theta=(0, 0))""",
    "slow": """runs = []
def slow(theta, x, y):
    runs.append(theta[0])
    time.sleep(0.5)
    return lr.gradient(theta, x, y)
lr.explore.descent([-1, 0, 2], [1, 2, 5], slow, steps=1)""",
    "cut short": "lr.explore.descent(trees.x, trees.y, lambda *a: 999 * lr.gradient(*a))",
    "count runs": "len(runs)",
    "count widgets": "len(ipywidgets.widgets.widget._instances)",
}
EXPLORERS = list(CELLS)[1:9]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def shared_tab(lab):
    tab = lab.open(lab.write(*CELLS.values()))
    tab.run_all()
    return tab


@pytest.fixture
def tab(shared_tab):
    yield shared_tab
    errors, shared_tab.errors = shared_tab.errors, []
    assert errors == []


def run(tab, name):
    return tab.run(list(CELLS).index(name))


def count(tab, name):
    return int(run(tab, name).locator(".jp-OutputArea-output pre").text_content())


class Figure:
    """A live explorer, put back to its start."""

    def __init__(self, tab, name):
        self.page, self.cell = tab.page, tab.cell(list(CELLS).index(name))
        self.root = self.cell.locator(".lr-explorer")
        self.message = self.root.get_by_role("status")
        self.click("Reset")

    def settle(self):
        expect(self.root).not_to_have_attribute("aria-busy", "true")

    def click(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def press(self, name, key):
        self.slider(name).press(key)
        self.settle()

    def handle(self, name):
        return self.root.get_by_role("button", name=f"{name}: drag").first

    def where(self, name):
        box = self.handle(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, name, right, down):
        self.handle(name).hover()
        x, y = self.where(name)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=4)
        self.page.mouse.up()
        self.settle()

    def value(self, name):
        label = self.page.get_by_text(name, exact=True)
        return self.root.locator(".lr-readout > div", has=label).locator("b")

    def number(self, name):
        return float(self.value(name).inner_text().split()[0].replace("−", "-").replace(",", ""))

    def pictures(self):
        return self.root.locator(".lr-marks").evaluate_all("all => all.map(m => m.innerHTML)")


@pytest.mark.parametrize("name", EXPLORERS)
def test_each_control_and_handle_works_by_keyboard_and_reset_undoes_it(tab, name):
    figure = Figure(tab, name)
    expect(figure.cell.locator(".lr-still")).to_be_hidden()
    start = figure.pictures(), figure.root.inner_text()
    # Last first, so that a run has taken some steps by the time its rate changes.
    for control in reversed(figure.root.locator("input[type=range], .lr-handle").all()):
        assert control.get_attribute("aria-label")
        before = figure.pictures()
        for key in ["ArrowRight", "ArrowUp"]:
            control.press(key)
            figure.settle()
        expect(control).to_be_focused()
        assert figure.pictures() != before
    assert figure.root.inner_text() != start[1]
    figure.click("Reset")
    assert (figure.pictures(), figure.root.inner_text()) == start


def test_fit_by_eye(tab):
    figure = Figure(tab, "fit_by_eye")
    x, y = figure.where("Right of the line")
    figure.drag("Right of the line", 0, -150)
    assert figure.where("Right of the line") == pytest.approx((x, y - 150), abs=3)
    assert figure.number("Prediction at 35 cm") > figure.number("Prediction at 15 cm") + 3
    expect(figure.root.locator(".lr-marks")).to_contain_text(
        figure.value("Prediction at 35 cm").inner_text()
    )


def test_cost_contest(tab):
    figure = Figure(tab, "cost_contest")
    expect(figure.value("Squared errors")).to_have_text("228.25")
    figure.drag("The outlier", 0, 150)
    assert figure.number("Best slope, squared") < 3
    expect(figure.value("Best slope, absolute")).to_have_text("3.421")


def test_tangent(tab):
    figure = Figure(tab, "tangent")
    expect(figure.value("Derivative dJ/dθ₁")).to_have_text("−448.25")
    for _ in range(21):  # from 3 to 3.42, by 0.02
        figure.slider("Slope θ₁").press("ArrowRight")
    expect(figure.value("Derivative dJ/dθ₁")).to_have_text("0")
    tangent = figure.root.locator(".lr-marks path.lr-red")
    assert tangent.evaluate("path => path.getBBox().height") == 0


def test_line_and_cost(tab):
    figure = Figure(tab, "line_and_cost")
    point, right = figure.where("The point (θ₀, θ₁)"), figure.where("Right of the line")
    figure.drag("Right of the line", 0, -80)
    assert figure.where("The point (θ₀, θ₁)")[1] < point[1] - 20
    x, y = figure.where("The point (θ₀, θ₁)")
    figure.drag("The point (θ₀, θ₁)", point[0] - x, point[1] - y)
    assert figure.where("Right of the line") == pytest.approx(right, abs=5)
    figure.root.get_by_role("checkbox", name="Equal axis scales").check()
    expect(figure.message).to_contain_text("On equal scales")


def test_descent_steps_plays_and_diverges(tab):
    figure = Figure(tab, "descent")
    expect(figure.value("Cost J")).to_have_text("6,275")
    figure.click("Step")
    expect(figure.value("θ₁")).to_have_text("3.659")
    figure.click("Play")
    expect(figure.value("Steps taken")).to_have_text("6")
    expect(figure.root.get_by_role("button", name="Play")).to_be_visible()
    figure.press("Learning rate α", "End")
    expect(figure.message).to_contain_text("Diverging")


def test_wiggly(tab):
    figure = Figure(tab, "wiggly")
    expect(figure.message).to_contain_text("Press Step")
    figure.press("Steps taken", "End")
    expect(figure.message).to_contain_text("only a local minimum")
    figure.drag("The start", -140, 0)
    expect(figure.value("θ")).to_have_text("−0.748")


def test_learning_rate(tab):
    figure = Figure(tab, "learning_rate")
    figure.click("one step")
    expect(figure.value("Factor on the gap at each step")).to_have_text("0")
    figure.click("limit")
    expect(figure.value("J after 12 steps")).to_have_text("6,275")
    figure.press("Learning rate α", "ArrowRight")
    expect(figure.message).to_contain_text("Diverging")


def test_centring(tab):
    figure = Figure(tab, "centring")
    expect(figure.value("Steps to get within 1%")).to_have_text("286,565")
    _, y = figure.where("The step count")
    ticks = [figure.root.locator("text").get_by_text(t, exact=True).first for t in ("0", "20")]
    zero, twenty = (box["x"] + box["width"] / 2 for box in (t.bounding_box() for t in ticks))
    figure.drag("The origin", (twenty - zero) * 18.83 / 20, 0)
    expect(figure.message).to_contain_text("the mean of x")
    expect(figure.value("Steps to get within 1%")).to_have_text("7")
    assert figure.where("The step count")[1] > y + 80


def test_a_learners_error_and_endless_loop_are_shown(tab):
    figure = Figure(tab, "buggy")
    figure.press("Start θ₀", "End")
    expect(figure.message).to_contain_text("loops for ever")
    run(tab, "buggy")
    figure = Figure(tab, "buggy")
    figure.press("Start θ₁", "Home")
    expect(figure.message).to_contain_text("ZeroDivisionError")
    figure.click("Reset")
    figure.press("Steps taken", "End")
    expect(figure.message).to_contain_text("follows the true path")


def test_a_fast_drag_drops_stale_frames_and_ends_on_the_last(tab):
    figure = Figure(tab, "slow")
    before = count(tab, "count runs")
    figure.slider("Start θ₀").evaluate(
        """input => { for (let stop = 1; stop <= 50; stop++) {
            input.value = stop;
            input.dispatchEvent(new Event("input"));
        } }"""
    )
    figure.settle()
    expect(figure.slider("Start θ₀")).to_have_value("50")
    assert count(tab, "count runs") == before + 2


def test_running_a_cell_again_leaves_nothing_behind(tab):
    widgets = count(tab, "count widgets")
    figure = Figure(tab, "wiggly")
    old = figure.slider("Steps taken").element_handle()
    figure.click("Play")
    run(tab, "wiggly")
    expect(figure.slider("Steps taken")).to_have_value("0")
    expect(figure.root).to_have_count(1)
    stopped_at = old.input_value()
    tab.page.wait_for_timeout(700)
    assert old.input_value() == stopped_at
    assert count(tab, "count widgets") == widgets


def test_after_a_reload_the_picture_and_python_agree(lab):
    tab = lab.open(lab.write(*list(CELLS.values())[:3]))
    tab.run_all()
    Figure(tab, "cost_contest").press("Outlier's y", "Home")
    tab.command("docmanager:save")
    tab.page.reload()
    tab.wait_for_kernel()
    cell = tab.cell(2)
    cell.get_by_role("slider", name="Slope θ₁").press("ArrowRight")
    # 3.02 × 56.5 − 194, with the outlier back at 66 as the reloaded picture shows it
    expect(cell.locator(".lr-readout")).to_contain_text("−23.37")
    tab.close()


def test_a_figure_whose_kernel_has_restarted_says_what_to_do(lab):
    tab = lab.open(lab.write(*list(CELLS.values())[:2]))
    tab.run_all()
    figure = Figure(tab, "fit_by_eye")
    notice = figure.root.get_by_text("run the cells above and then this one")
    expect(notice).to_be_hidden()
    tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    figure.slider("Slope θ₁").press("ArrowRight")
    expect(notice).to_be_visible()
    tab.close()


def test_it_follows_the_theme(lab, tab):
    light = Figure(tab, "fit_by_eye").root.locator("text.lr-ink").first
    expect(light).to_have_css("fill", re.compile(r"rgba?\(0, 0, 0"))
    dark_tab = lab.open(lab.write(*list(CELLS.values())[:2]), dark=True)
    dark_tab.run_all()
    dark = Figure(dark_tab, "fit_by_eye").root.locator("text.lr-ink").first
    expect(dark).to_have_css("fill", "rgb(255, 255, 255)")
    dark_tab.close()


IN_VIEW = """root => {
    const full = root.matches(":fullscreen, :popover-open");
    if (!full) root.scrollIntoView();
    const view = (full ? root : root.closest(".jp-WindowedPanel-outer")).getBoundingClientRect();
    return [...root.querySelectorAll(".lr-panel, input, .lr-buttons")].every(node => {
        const { top, bottom, left, right } = node.getBoundingClientRect();
        return top >= view.top && bottom <= view.bottom && left >= view.left && right <= view.right;
    });
}"""

SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll(".lr-figure > g text")].map(
    text => text.getAttribute("font-size") * text.ownerSVGElement.getScreenCTM().a
))"""


@contextmanager
def window(tab, width, height):
    before = tab.page.viewport_size
    tab.page.set_viewport_size({"width": width, "height": height})
    try:
        yield
    finally:
        tab.page.set_viewport_size(before)


def wait_until(figure, condition):
    figure.page.wait_for_function(condition, arg=figure.root.element_handle())


@pytest.mark.parametrize("size", [(1280, 720), (800, 600), (390, 844)])
def test_every_control_and_picture_is_in_view_at_once(tab, size):
    with window(tab, *size):
        for name in EXPLORERS:
            figure = Figure(tab, name)
            wait_until(figure, IN_VIEW)
            assert figure.root.evaluate("root => root.scrollWidth <= root.clientWidth + 1")


@pytest.mark.parametrize("allowed", [True, False])
def test_one_button_fills_the_screen_with_large_text(tab, allowed):
    with window(tab, 1920, 1080):
        for name in ["cost_contest", "line_and_cost"] if allowed else ["descent"]:
            figure = Figure(tab, name)
            if not allowed:  # as on an iPhone
                figure.root.evaluate("root => { root.requestFullscreen = undefined }")
            figure.click("Full screen")
            wait_until(figure, f"root => ({SMALLEST_TEXT})(root) >= 18 && ({IN_VIEW})(root)")
            assert figure.root.bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
            expect(figure.message).to_have_css("font-size", "29.25px")
            figure.click("Leave full screen")
            expect(figure.message).to_have_css("font-size", "13px")


@pytest.mark.parametrize("touched", [".lr-handle", "input", ".lr-buttons button"])
def test_jupyters_shortcuts_work_after_an_explorer_is_touched(tab, touched):
    notebook = "jupyterapp.shell.currentWidget"
    figure, index = Figure(tab, "wiggly"), list(CELLS).index("wiggly")
    tab.page.evaluate(f"{notebook}.content.activeCellIndex = 0; {notebook}.model.dirty = true")
    figure.root.locator(touched).first.click()
    tab.page.keyboard.press("ControlOrMeta+s")
    tab.page.wait_for_function(f"!{notebook}.model.dirty")
    old = figure.root.element_handle()
    tab.page.keyboard.press("Shift+Enter")
    tab.page.wait_for_function("old => !old.isConnected", arg=old)
    tab.page.wait_for_function(f"{notebook}.content.activeCellIndex === {index + 1}")


def test_no_arrow_key_leaves_a_control_for_another_cell(tab):
    figure = Figure(tab, "tangent")
    for control in figure.slider("Slope θ₁"), figure.handle("The line"):
        for key in "Down", "Left", "Up", "Right":
            control.press(f"Arrow{key}")
            figure.settle()
            expect(control).to_be_focused()


def test_space_and_enter_press_a_button(tab):
    figure = Figure(tab, "descent")
    for steps, key in enumerate(["Space", "Enter"], start=1):
        figure.root.get_by_role("button", name="Step", exact=True).press(key)
        expect(figure.value("Steps taken")).to_have_text(str(steps))


def test_a_run_that_is_cut_short_shortens_its_slider(tab):
    figure = Figure(tab, "cut short")
    figure.click("Play")
    expect(figure.message).to_contain_text("leaves the true")
    expect(figure.root.get_by_role("button", name="Play")).to_be_visible()
    steps = figure.value("Steps taken").inner_text()
    assert int(steps) < 10
    expect(figure.slider("Steps taken")).to_have_attribute("aria-valuetext", steps)


def test_a_finger_drags_a_handle_on_a_tablet(lab):
    tab = lab.open(lab.write(*list(CELLS.values())[:2]), width=820, height=1180, touch=True)
    tab.run_all()
    figure = Figure(tab, "fit_by_eye")
    x, y = figure.where("Right of the line")
    screen = tab.page.context.new_cdp_session(tab.page)
    for kind, up in ("Start", 0), ("Move", 40), ("Move", 120), ("End", None):
        points = [] if up is None else [{"x": x + 17, "y": y - up}]  # a finger is not exact
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    figure.settle()
    assert figure.where("Right of the line") == pytest.approx((x, y - 120), abs=3)
    tab.close()


def test_a_page_too_busy_for_anywidget_still_gets_a_working_explorer(lab):
    delay = "Widget._esm = 'await new Promise(done => setTimeout(done, 2500));' + Widget._esm"
    slow = f"from linreg_lib.explore.widget import Widget; {delay}\n{CELLS['setup']}"
    tab = lab.open(lab.write(slow, CELLS["fit_by_eye"]))
    tab.run_all()
    figure = Figure(tab, "fit_by_eye")
    before = figure.pictures()
    figure.press("Slope θ₁", "ArrowRight")
    assert figure.pictures() != before
    assert any("Failed to initialize model" in error for error in tab.errors)
    tab.close()


def expect_only_the_still(page):
    still = page.get_by_alt_text("Derivative dJ/dθ₁: −448.25")
    expect(still).to_be_visible()
    assert still.evaluate("image => image.naturalWidth") > 700
    expect(
        page.get_by_text("To move it, run the cells above").locator("visible=true")
    ).to_have_count(1)
    expect(
        page.get_by_text(re.compile("model not found|Loading widget")).locator("visible=true")
    ).to_have_count(0)


def test_without_its_kernel_the_reader_sees_a_still(lab):
    name = lab.write(CELLS["setup"], CELLS["tangent"])
    tab = lab.open(name)
    tab.run_all()
    tab.page.locator(".lr-message").wait_for()
    tab.command("docmanager:save")
    tab.close()
    saved = json.loads((lab.folder / name).read_text(encoding="utf-8"))
    assert "widgets" not in saved["metadata"]

    # A notebook that has changed since it was run here is untrusted, as a fresh clone is.
    saved["cells"][0]["source"] = "pass"
    (lab.folder / "cloned.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    for path in (name, "cloned.ipynb"):
        tab = lab.open(path)
        if path == name:
            tab.page.get_by_text("model not found").wait_for(state="attached")
        expect_only_the_still(tab.page)
        tab.close()

    html, _ = HTMLExporter().from_filename(lab.folder / name)
    page = lab.browser.new_page(offline=True)
    page.route("**/*", lambda route: route.abort())  # the export asks a CDN for MathJax
    page.set_content(html)
    expect_only_the_still(page)
    page.close()
