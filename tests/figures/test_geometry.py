import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.figures.axis import Axis
from linreg_lib.figures.contours import contour_panel
from linreg_lib.figures.examples import Examples
from linreg_lib.figures.labels import place_labels
from linreg_lib.figures.layout import FAR, Frame, place
from linreg_lib.figures.panels import dots, errors, thinned
from linreg_lib.figures.scene import Line, Points, Straight
from tests.figures.awkward import DATA

FRAME = Frame(Axis("x", 0, 4), Axis("y", 0, 3), 480)  # 100 pixels to the unit
LEFT, TOP = FRAME.left, FRAME.top


def test_marks_land_on_their_pixels():
    (path,) = place(FRAME, Points([1, 9], [1, 1]))
    assert path.pieces.tolist() == [[[LEFT + 100, pytest.approx(TOP + 200)]]]
    (path,) = place(FRAME, Straight(1, 0.5))
    np.testing.assert_allclose(path.pieces[0] - (LEFT, TOP), [[0, 200], [400, 0]], atol=1e-9)
    assert FRAME.values(LEFT + 100, TOP + 200) == pytest.approx((1, 1))


@pytest.mark.parametrize("order", [1, -1])
def test_a_line_to_a_huge_value_keeps_its_direction(order):
    (path,) = place(FRAME, Line([1, 2e50][::order], [1, 1e50][::order]))
    near, far = path.pieces[0]
    assert np.abs(path.pieces).max() <= FAR
    assert near == pytest.approx([LEFT + 100, TOP + 200])
    assert (near[1] - far[1]) / (far[0] - near[0]) == pytest.approx(0.5)


def test_errors_are_upright():
    mark = errors(Examples([17, 19], [63, 65], None), (0, 3))
    assert mark.x.tolist() == [[17, 17], [19, 19]]
    assert mark.y.tolist() == [[63, 51], [65, 57]]


@pytest.mark.parametrize("equal", [False, True])
@pytest.mark.parametrize("name", DATA)
def test_contours_are_level_and_their_labels_true(name, equal):
    x, y = DATA[name]
    panel = contour_panel(Examples(x, y, None), equal=equal)
    frame = Frame(panel.x, panel.y, 400)
    rings = [mark for mark in panel.marks if isinstance(mark, Line)]
    assert len(rings) >= 4
    for ring in rings[1:]:
        thetas = np.column_stack([ring.x, ring.y])[frame.holds(frame.pixels(ring.x, ring.y))]
        costs = [lr.cost(theta, x, y) for theta in thetas]
        assert len(costs) >= 10
        assert costs == pytest.approx([costs[0]] * len(costs), rel=1e-5)
    labels = place_labels(frame, panel.marks, [])
    assert len(labels) >= 2
    for label in labels:
        text = label.text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ","))
        power_only = text != label.text.replace(",", "") and "×" not in text
        level = float(("1×" * power_only + text).replace("×10", "e"))
        assert lr.cost(frame.values(label.x, label.y), x, y) == pytest.approx(level, rel=1e-3)


def test_the_cherry_trees_show_closed_rings_round_the_best_line():
    x, y = DATA["cherry"]
    panel = contour_panel(Examples(x, y, None))
    rings = [mark for mark in panel.marks if isinstance(mark, Line)]
    frame = Frame(panel.x, panel.y, 400)
    assert sum(frame.holds(frame.pixels(ring.x, ring.y)).all() for ring in rings) >= 2
    assert (panel.marks[-1].y, panel.marks[-1].x) == pytest.approx(np.polyfit(x, y, 1))


@pytest.mark.parametrize(("name", "thin"), [("years", True), ("galton", False)])
def test_a_valley_too_thin_to_see_says_so(name, thin):
    panel = contour_panel(Examples(*DATA[name], None))
    assert any("too thin" in mark.label for mark in panel.marks) == thin


def test_the_window_holds_what_it_is_asked_to():
    panel = contour_panel(Examples(*DATA["cherry"], None), include=[(0, 0), (90, -3)])
    assert panel.x.low < 0 < 90 < panel.x.high
    assert panel.y.low < -3


def test_big_data_is_sampled_with_its_extremes_and_says_so():
    x, y = np.random.default_rng(1).normal(size=(2, 100_000))
    mark = dots(Examples(x, y, None))
    assert len(set(mark.x)) == 1000
    assert (mark.x.min(), mark.y.max()) == (x.min(), y.max())
    assert mark.label == "A sample of 1,000 of the 100,000 examples"


def test_a_thinned_run_keeps_its_ends():
    kept = thinned(286_566)
    assert (kept[0], kept[-1]) == (0, 286_565)
    assert len(kept) <= 1000
