"""No label is crossed by a path or by another label, judged from the SVG that is sent."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

import linreg_lib as lr
from linreg_lib.explore.widget import SIZES
from linreg_lib.figures.svg import markup
from tests.figures.awkward import DATA

KNEES = {"x": [17, 19, 20.5], "y": [63, 65, 66], "average": False}


def box(text):
    """Measure words in DejaVu Sans, which is wider than any usual font of a page."""
    size = float(text.get("font-size"))
    font = FontProperties(family="DejaVu Sans", weight=int(text.get("font-weight")), size=size)
    width, _, _ = text_to_path.get_text_width_height_descent(text.text, font, ismath=False)
    x, y = map(float, re.search(r"translate\((\S+) (\S+)\)", text.get("transform")).groups())
    return Bbox.from_bounds(x - width / 2, y - size / 2, width, size)


def readable(svg):
    """Return the labels among one panel's marks, having checked that nothing covers them."""
    nodes = list(ElementTree.fromstring(f"<g>{svg}</g>"))
    assert [node.tag for node in nodes] == sorted(node.tag for node in nodes)  # words come last
    labels = [(node.text, box(node)) for node in nodes if node.tag == "text"]
    for (a, first), (b, second) in itertools.combinations(labels, 2):
        assert not first.overlaps(second), (a, b)
    for node in nodes:
        if node.tag == "path" and float(node.get("stroke-opacity")) > 0.6:
            for piece in node.get("d").split("M")[1:]:
                points = np.array(re.findall(r"(-?\d+) (-?\d+)", piece), float) / 10
                path = Path(np.vstack([points, points[0 if "z" in piece else -1]]))
                for text, area in labels:
                    area = area.padded(float(node.get("stroke-width")) / 20)
                    assert not path.intersects_bbox(area, filled=False), text
    return [text for text, _ in labels]


def in_still(still):
    return [text for tile in still.tiles for text in readable(markup(tile.marks))]


def random_data(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(rng.choice([0, 3, 40]), 1, rng.choice([3, 12, 60])) * 10.0 ** rng.integers(-2, 3)
    return x, rng.normal(0, 20) + rng.normal() * x + rng.normal(0, x.std(), len(x))


CASES = [*DATA.values(), *map(random_data, range(12))]


@pytest.mark.parametrize("seed", range(len(CASES)))
def test_in_stills(seed):
    (x, y), rng = CASES[seed], np.random.default_rng(seed)
    limit, best = lr.max_learning_rate(x), np.array(lr.fit_line(x, y))
    lines = {name: best * rng.normal(1, 0.2, 2) for name in "PQR"}
    rates = lr.max_learning_rate(x, slope_only=True) * rng.uniform(0, 1.2, 2)
    run = lr.gradient_descent(x, y, lines["P"], limit * rng.uniform(0.5, 1.1), 60)
    for still in (
        lr.plots.hops(x, y, rates),
        lr.plots.descent(x, y, run),
        lr.plots.lines_and_contours(x, y, lines),
        lr.plots.surface(x, y),
        *([lr.plots.valley(x, y)] if seed % 4 == 3 else []),
    ):
        assert in_still(still)


@pytest.mark.parametrize("seed", range(0, len(CASES), 2))
@pytest.mark.parametrize("name", ["fit_by_eye", "line_and_cost", "descent", "centring"])
def test_in_explorers_at_any_size_and_setting(name, seed):
    explorer, rng = getattr(lr.explore, name)(*CASES[seed]), np.random.default_rng(seed)
    widget, seen = explorer.widget(), []
    for size in SIZES:
        events = [{"kind": "reset"}, {"kind": "resize", "sizes": [size] * len(explorer.view.panes)}]
        for key, control in explorer.controls.items():
            if size > SIZES[0]:
                events += [
                    {"kind": "slide", "target": key, "stop": rng.integers(len(control.stops))}
                ]
        for panel in widget.answer(events)["panels"]:
            seen += readable("".join(panel["layers"][1:]))
    assert seen


def test_the_lessons_figures_lose_no_label():
    assert in_still(lr.plots.hops(rates=[0.0001, 0.0017, 0.002], steps=6, **KNEES)) == ["start"] * 3
    assert in_still(lr.plots.slopes_and_cost(slopes=[3, 3.4, 4], **KNEES)) == ["P", "Q", "R"]
    steps = ["start", "step 1", "step 10,000", "step 30,000", "step 100,000"]
    assert in_still(lr.plots.valley(**KNEES))[:5] == steps
    x, y = DATA["cherry"]
    watch = lr.explore.descent((x - 30) / 10, y, theta=(17, 4.5), alpha=0.3)
    assert "1.8" in in_still(watch.still())
    bowl = lr.plots.surface((x - 30) / 10, y, labels=("Diameter (dm)", "Height (m)"))
    assert ", ".join(in_still(bowl)) == (
        "Intercept θ₀ (m), 20, 25, Slope θ₁ (m per dm), −5, 0, 5, Cost J (m²), 5, 10, 15"
    )


def test_steps_that_end_in_one_place_share_a_label():
    assert "steps 1 to 100,000" in in_still(lr.plots.valley(*DATA["years"]))


@pytest.mark.parametrize("size", SIZES)
def test_long_ticks_keep_clear_of_their_axis_label(size):
    panel = lr.explore.learning_rate(**KNEES).widget().opening["frames"][str(size)]["panels"][0]
    texts = ElementTree.fromstring(f"<g>{panel['layers'][0]}</g>").findall("text")
    (label,) = (box(text) for text in texts if "rotate(-90)" in text.get("transform"))
    (tick,) = (box(text) for text in texts if text.text == "10,000")
    # `box` takes words to be level and centred, but the label is upright and the tick ends at x.
    assert label.intervalx.mean() + label.height / 2 < tick.intervalx.mean() - tick.width
