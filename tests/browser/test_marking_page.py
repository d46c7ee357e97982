"""The marking page, by keyboard, in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from linreg_cli.homework.marking.desk import Desk
from tests.homework.classroom import Notebook, grade, read_csv, save_zip
from tests.homework.desk import fake_judge, serving, sheet, work
from tools.lab import CHROMIUM, QUIET

TEXT = "<img src=x onerror='document.title=1'><script>document.title=1</script> Answer"


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_class_is_marked_by_keyboard(tmp_path, monkeypatch):
    fake_judge(monkeypatch)
    mine = Notebook().set("who_decides", "Be generous.").save(tmp_path / "hw1.ipynb")
    files = {f"{name}.ipynb": work(name, TEXT) for name in ("Ada", "Bo")}
    grade(save_zip(tmp_path / "in.zip", files), out := tmp_path / "out", homework=mine)
    first, second = sorted(sheet(out), key=lambda name: sheet(out)[name]["key"])
    expect.set_options(timeout=30_000)
    with serving(Desk(out)) as server, sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=flags).new_page()
        page.goto(server.address)
        # A key to each line; a comment and its reuse; a rubric in prose; a 35 that is refused.
        for keys in ["1233cWhy?\n\n", "0qcSo?\n\n", "2.5cGood\n\n", "0\n", "m35\na\n", "1x\n"]:
            expect(page.locator("#answer")).to_contain_text("</script> Answer")
            if "35" in keys:
                page.keyboard.type("m35\n")
                expect(page.locator("#saved")).to_have_text("Saved")
                assert sheet(out)[first]["two_best_lines (out of 3)"] == ""
                page.keyboard.press("Escape")
                keys = "a\n"
            page.keyboard.type(keys)
        expect(page.locator("#totals")).to_have_text("1 of 2 students have a total")
        assert page.title() == "Marking hw1"
    totals = {row["student"]: row["total"] for row in read_csv(out / "grades.csv")}
    assert totals == {first: "27.5", second: ""}
    comments = [sheet(out)[name]["comment: general_slope"] for name in (first, second)]
    assert comments == ["Why?", "Why?\n\nSo?"]
    assert sheet(out)[second]["general_slope (out of 4)"] == "0"
