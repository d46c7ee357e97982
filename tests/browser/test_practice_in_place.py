"""Practice in real JupyterLab, answered from the keyboard."""

import pytest
from playwright.sync_api import expect

import linreg_lib as lr
from tools.lab import CHROMIUM, PATIENCE, running_lab

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=1000 * PATIENCE / 4)


def test_the_verdict_under_a_picture_is_brought_into_view(tmp_path):
    same = lr.practice(kind="clinic", seed=1)
    with running_lab(tmp_path) as lab:
        code = 'import linreg_lib as lr\nlr.practice(kind="clinic", seed=1)'
        tab = lab.open(lab.write("0" + "\n" * 6, code))
        tab.page.set_viewport_size({"width": 1280, "height": 720})
        tab.run_all()
        cell = tab.cell(1)
        for letter in sorted(same.options, key=lambda letter: bool(same.check(letter)))[-2:]:
            option = cell.locator(f"input[value={letter}]")
            option.check()
            option.evaluate("option => option.scrollIntoView({block: 'end'})")
            tab.page.keyboard.down("Enter")
            verdict = cell.get_by_role("status")
            expect(verdict).to_contain_text("✓" if same.check(letter) else "✗")
            expect(verdict).to_be_in_viewport(ratio=1)
            tab.page.keyboard.down("Enter")  # The key is still held, so it repeats.
            tab.page.keyboard.up("Enter")
        tab.page.wait_for_timeout(500)
        expect(verdict).to_contain_text(same.working)


def test_answering_saving_and_reopening(tmp_path):
    with running_lab(tmp_path) as lab:
        name = lab.write(
            'import linreg_lib as lr\nlr.practice(kind="rmse", seed=1)',
            'lr.practice(kind="contour", seed=1)',
        )
        tab = lab.open(name, width=400)
        keys = tab.page.keyboard
        tab.run_all()

        cell = tab.cell(0)
        verdict, box = cell.get_by_role("status"), cell.get_by_label("Your answer")
        box.click()
        expect(cell.get_by_text("Run this cell")).to_be_hidden()
        keys.type("49/4\n")
        expect(verdict).to_contain_text("The last step is missing")
        cell.get_by_role("button", name="Show the working").press("Enter")
        expect(verdict).to_contain_text("√12.25 = 3.5")
        box.fill("3,5")
        keys.press("Enter")
        expect(verdict).to_contain_text("✓")
        keys.press("Enter")
        expect(cell).to_contain_text(lr.practice(kind="rmse", seed=1).another().question)
        expect(box).to_be_focused()
        expect(verdict).to_be_empty()

        cell = tab.cell(1)
        expect(cell.get_by_role("img", name="Contours of J")).to_be_visible()
        assert cell.locator("form").evaluate("form => form.scrollWidth <= form.clientWidth")
        same = lr.practice(kind="contour", seed=1)
        cell.get_by_role("radio").first.check()
        for _ in range([bool(same.check(letter)) for letter in "ABCD"].index(True)):
            keys.press("ArrowDown")
        keys.press("Enter")
        expect(cell.get_by_role("status")).to_contain_text(same.working)
        assert tab.errors == []

        keys.press("Control+s")
        tab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        tab.close()
        saved = (tmp_path / name).read_text(encoding="utf-8")
        assert "Run this cell" in saved and "RMSE" not in saved

        cell = lab.open(name).cell(0)
        expect(cell.get_by_text("Run this cell")).to_be_visible()
        expect(cell.locator(".jp-OutputArea-child").last).to_be_hidden()
