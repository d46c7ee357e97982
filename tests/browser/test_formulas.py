"""A report's formulas are drawn with the font that the page carries, whatever the reader has."""

import pytest
from playwright.sync_api import sync_playwright

from linreg_cli.homework.reports.prose import to_html
from linreg_cli.homework.reports.style import POLICY, style_sheet
from tools.lab import CHROMIUM, QUIET


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_root_has_its_sign_and_a_hat_is_above_its_letter():
    formulas = to_html(r"$$\sqrt{\frac{1}{m}\sum e^2} \quad \hat\theta \quad \boxed{x}$$")
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=flags).new_page()
        page.set_content(
            f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{POLICY}">'
            f'<style>{style_sheet()}</style><div class="prose">{formulas}</div>'
        )
        fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
        root, fraction, theta, hat, box, boxed = (
            page.locator(selector).bounding_box()
            for selector in ("msqrt", "mfrac", "mover mi", "mover mo", "menclose", "menclose mi")
        )
    assert fonts == ["loaded"]
    assert fraction["x"] - root["x"] > 10
    assert theta["height"] > 10
    assert hat["y"] < theta["y"]
    assert box["width"] > boxed["width"] + 5
