"""Key press to new picture in real JupyterLab, beside `interact` with matplotlib."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Locator

import linreg_lib as lr
from tools.lab import CHROMIUM, Tab, running_lab

from .harness import Row, timed

PRESSES = 21

SETUP = """import numpy as np, linreg_lib as lr
def made(m):
    rng = np.random.default_rng(0)
    x = rng.uniform(10, 50, m)
    return x, 19 + 0.13 * x + rng.normal(0, 1.6, m)
galton = lr.load("galton")
data = {50: made(50), 934: (galton.x, galton.y), 100_000: made(100_000)}"""

# The same two panels as line_and_cost, mark for mark, with the grid of costs worked out beforehand.
PEER = """import matplotlib.pyplot as plt
from ipywidgets import interact
x, y = data[50]
theta0s, theta1s = np.linspace(10, 28, 100), np.linspace(-0.2, 0.45, 100)
costs = lr.cost_surface(x, y, theta0s, theta1s)
@interact(theta0=(10, 28, 0.1), theta1=(-0.2, 0.45, 0.005))
def show(theta0=15, theta1=0.1):
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
    left.plot(x, y, "o")
    left.vlines(x, y, theta0 + theta1 * x, color="grey", label="Errors")
    left.axline((0, theta0), slope=theta1, label="h(x)")
    left.set(title="The line and its errors", xlabel="x", ylabel="y", xlim=(8, 52), ylim=(15, 30))
    levels = [2, 4, 8, 20, 60, 170]
    right.contourf(theta0s, theta1s, costs, levels=[0, *levels], cmap="Blues_r", alpha=0.3)
    right.clabel(right.contour(theta0s, theta1s, costs, levels=levels))
    right.plot(*lr.fit_line(x, y), "*", label="Lowest J")
    right.plot(theta0, theta1, "o", label="This line")
    uphill = lr.gradient((theta0, theta1), x, y)
    right.quiver(theta0, theta1, *uphill, angles="xy", label="Gradient's direction")
    right.set(title="Contours of J", xlabel="Intercept", ylabel="Slope")
    for panel in (left, right):
        panel.grid()
        panel.legend(loc="upper left", bbox_to_anchor=(0, -0.15), ncols=3)
    plt.show()"""

# Only the points, the line and bare contours: less than line_and_cost draws.
BARE_PEER = """@interact(theta0=(10, 28, 0.1), theta1=(-0.2, 0.45, 0.005))
def show(theta0=15, theta1=0.1):
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
    left.plot(x, y, "o")
    left.axline((0, theta0), slope=theta1)
    left.set(xlabel="x", ylabel="y", xlim=(8, 52), ylim=(15, 30))
    right.contour(theta0s, theta1s, costs, levels=[2, 4, 8, 20, 60, 170])
    right.plot(theta0, theta1, "o")
    right.set(xlabel="Intercept", ylabel="Slope")
    plt.show()"""

# Each explorer's control that makes the most work.
CONTROLS = {
    "line_and_cost": "Intercept θ₀",
    "fit_by_eye": "Intercept θ₀",
    "cost_contest": "Outlier's y",
    "tangent": "Slope θ₁",
    "descent": "Learning rate α",
    "learning_rate": "Learning rate α",
    "centring": "Origin of x",
    "wiggly": "Start θ",
}

# From the key event to the end of the first frame that the browser renders with the new picture.
WATCH = """cell => { window.latency = new Promise(resolve => {
    let pressed;
    addEventListener("keydown", event => pressed = event.timeStamp, {once: true, capture: true});
    const picture = () => cell.querySelector(".lr-stage")
        ? [...cell.querySelectorAll(".lr-marks")].map(marks => marks.innerHTML).join()
        : cell.querySelector(".jp-RenderedImage img")?.src;
    const old = picture();
    const observer = new MutationObserver(async () => {
        if (!picture() || picture() === old) return;
        observer.disconnect();
        await cell.querySelector(".jp-RenderedImage img")?.decode();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(cell, {subtree: true, childList: true});
}) }"""


def latency(tab: Tab, cell: Locator, slider: Locator) -> float:
    """Return the median seconds from an arrow key on a slider to the picture that answers it."""
    slider.focus()
    times = []
    for press in range(PRESSES):
        tab.page.wait_for_timeout(70 + press)  # so that presses fall all through a screen frame
        cell.evaluate(WATCH)
        tab.page.keyboard.press("ArrowLeft" if press % 2 else "ArrowRight")
        times.append(tab.page.evaluate("latency") / 1000)
    return statistics.median(times)


def timing(tab: Tab, index: int, name: str | None) -> float:
    """Return the latency of the explorer called `name` in a cell, or else of the peer there."""
    cell = tab.cell(index)
    if name is None:
        return latency(tab, cell, cell.get_by_role("slider").first)
    if name in ("descent", "wiggly"):
        cell.get_by_role("slider", name="Steps taken").press("End")
    return latency(tab, cell, cell.get_by_role("slider", name=CONTROLS[name]))


def live() -> Iterator[Row]:
    cases = [(name, m) for m in (50, 934, 100_000) for name in CONTROLS if name != "wiggly"]
    cells = [f"lr.explore.{name}(*data[{m}])" for name, m in cases]
    cases, cells = [*cases, ("wiggly", 0)], [*cells, "lr.explore.wiggly()"]
    with TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        tab = lab.open(lab.write(SETUP, PEER, BARE_PEER, *cells))
        tab.run(0)
        tab.run(1).locator("img").wait_for()
        tab.run(2).locator("img").wait_for()
        tab.run(3)
        # They take turns, so that a busy moment cannot fall on one of them alone.
        rivals = (1, None), (2, None), (3, "line_and_cost")
        turns = [[timing(tab, *rival) for rival in rivals] for _ in range(3)]
        peer, bare, ours = map(statistics.median, zip(*turns, strict=True))
        what = "line_and_cost, key to picture, m = 50"
        yield Row(what, ours, "interact + matplotlib", peer, "5× faster")
        yield Row(what, ours, "the same, drawing less", bare)
        for index, (name, m) in enumerate(cases[1:], start=4):
            tab.run(index)
            what = f"{name}, key to picture" + (f", m = {m:,}" if m else "")
            seconds = timing(tab, index, name)
            yield Row(what, seconds, "line_and_cost, m = 50", ours, "at most 2× as long")
        tab.close()


def first_picture(name: str, *data: object) -> None:
    getattr(lr.explore, name)(*data).still()._repr_html_()


def rows() -> Iterator[Row]:
    if CHROMIUM:
        yield from live()
    rng = np.random.default_rng(0)
    for m in (50, 100_000):
        x = rng.uniform(10, 50, m)
        y = 19 + 0.13 * x + rng.normal(0, 1.6, m)
        seconds = {n: timed(partial(first_picture, n, x, y), 3) for n in CONTROLS if n != "wiggly"}
        slowest = max(seconds, key=seconds.__getitem__)
        yield Row(
            f"making the slowest explorer ({slowest}) and its still, m = {m:,}", seconds[slowest]
        )
