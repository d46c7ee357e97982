"""`linreg mark` in Chromium, on a class of 600 that is two thirds marked."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.bench_grading import make_class, run
from benchmarks.harness import Row
from linreg_cli.homework.marking.desk import Desk
from tests.homework.desk import serving
from tools.lab import CHROMIUM, QUIET

SIZE, ANSWERS = 600, 100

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
        run(Path(name), "linreg grade hw1 submitted --out marks")
        desk = Desk(Path(name, "marks"))
        for question in desk.everything()["questions"][1:]:
            for state in question["states"]:
                desk.change(question["name"], state["key"], state["version"], tick=[1, 2])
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
