"""`linreg mark` in Chromium, on a class of 600 that is two thirds marked."""

import statistics
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright
from pytest import MonkeyPatch

from benchmarks.bench_grading import make_class
from benchmarks.harness import Row
from linreg_cli.homework.marking.desk import Desk
from tests.homework.classroom import grade
from tests.homework.desk import WRITTEN, fake_judge, serving
from tools.lab import CHROMIUM, QUIET

SIZE, ANSWERS = 600, 50

WATCH = """
window.times = [];
let pressed;
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
const answer = document.getElementById("answer");
const done = () => times.push(performance.now() - pressed);
new MutationObserver(
  () => answer.textContent && requestAnimationFrame(() => setTimeout(done))
).observe(answer, { childList: true });
"""
"""Times each answer, from the press of the key to the end of the frame that shows it."""


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        make_class(Path(name), SIZE)
        with MonkeyPatch.context() as patch, redirect_stdout(None):
            fake_judge(patch)  # running their code takes minutes, and has no bearing on the page
            grade(Path(name, "submitted"), Path(name, "marks"))
        desk = Desk(Path(name, "marks"))
        with desk._sheet() as (sheet, _):
            for row, question in product(desk.class_marks.rows, WRITTEN[1:]):
                for mark in "123":
                    sheet.record(row, {question: mark, f"comment: {question}": "Say why."})
        with serving(desk) as server, sync_playwright() as playwright:
            flags = [f"--disable-{name}" for name in QUIET]
            page = playwright.chromium.launch(executable_path=CHROMIUM, args=flags).new_page()
            page.goto(server.address)
            page.locator("#answer p").first.wait_for()
            page.evaluate(f"() => {{ {WATCH} }}")
            saves = []
            for _ in range(ANSWERS):
                start = perf_counter()
                with page.expect_response("**/change"):
                    page.keyboard.type("1\n")
                saves.append(perf_counter() - start)
                page.wait_for_timeout(200)
            shown = [time / 1000 for time in page.evaluate("times")]
        for which, pick in [("median", statistics.median), (f"slowest of {ANSWERS}", max)]:
            yield Row(f"next answer in a class of {SIZE}, {which}", pick(shown), target="100 ms")
        yield Row("a key press is on disk, median", statistics.median(saves))
