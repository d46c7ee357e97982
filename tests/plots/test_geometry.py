"""What the still figures draw. nbval cannot see a picture, so the marks are checked here."""

import numpy as np
import pytest
from pytest import approx

import linreg_lib as lr
from linreg_lib.figures.scene import Arrow, Line, Points, Straight
from linreg_lib.figures.still import Still

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.array([17, 19, 20.5]), np.array([63, 65, 66])


@pytest.fixture
def panels(monkeypatch):
    """The panels of the figure drawn last."""
    drawn = []
    monkeypatch.setattr(
        Still, "__init__", lambda _, these, alt: drawn.__setitem__(slice(None), these)
    )
    return drawn


def marks(panel, kind, **style):
    return [
        mark
        for mark in panel.marks
        if isinstance(mark, kind) and all(getattr(mark, key) == style[key] for key in style)
    ]


def test_errors_run_upright_from_each_point_to_the_line(panels):
    lr.plots.scatter(X, Y, (0, 3), errors=True, at=[10])
    (errors,) = marks(panels[0], Line)
    assert errors.x.tolist() == [[17, 17], [19, 19], [20.5, 20.5]]
    assert errors.y.tolist() == [[63, 51], [65, 57], [66, 61.5]]
    (prediction,) = marks(panels[0], Points, label="h(10) = 30")
    assert (prediction.x, prediction.y) == (10, 30)
    assert panels[0].x.low < 10 and panels[0].y.low < 30


def test_lines_differ_in_more_than_colour(panels):
    lr.plots.scatter(X, Y, {name: (0, slope) for slope, name in enumerate("ABCD")})
    assert len({line.dash for line in marks(panels[0], Straight)}) == 4


def test_the_curve_passes_through_the_seen_rows_and_the_rest_are_revealed(panels):
    lr.plots.line_against_curve([0, 1, 2, 3], [0, 5, 4, 9], [0, 2, 3], reveal=True)
    (curve,), (hidden,) = marks(panels[0], Line), marks(panels[0], Points, shape="ring")
    assert curve.y == approx(curve.x**2)
    assert (hidden.x.tolist(), hidden.y.tolist()) == ([1], [5])


def test_a_point_above_the_line_has_a_positive_residual(panels):
    lr.plots.residuals(X, Y, (0, 3))
    assert marks(panels[1], Points)[0].y.tolist() == [12, 8, 4.5]


def test_a_perfect_fit_shows_no_pattern_in_its_rounding(panels):
    x = np.linspace(0.1, 0.7, 9)
    lr.plots.residuals(x, 0.3 + 7 * x, (0.3 + 1e-15, 7))
    assert not marks(panels[1], Points)[0].y.any()


def test_the_parabola_is_the_lectures_polynomial(panels):
    lr.plots.slopes_and_cost(X, Y, [3, 4], average=False)
    (curve,), (p, _) = marks(panels[1], Line), marks(panels[1], Points)
    assert curve.y == approx(535.125 * curve.x**2 - 3659 * curve.x + 6275)
    assert (p.x, p.y) == approx((3, 114.125))


def test_hops_land_where_the_update_says(panels):
    lr.plots.hops(X, Y, [0.002], steps=2, average=False)
    first, second = marks(panels[0], Arrow)
    assert (first.x, first.y, first.dx) == approx((0, 6275, 7.318))
    assert second.dx == approx(-0.002 * (1070.25 * 7.318 - 3659))


def test_the_arrow_is_square_to_its_contour_on_equal_scales(panels):
    x, y = np.array([-1, 0.5, 2]), np.array([1, 3, 2])
    lr.plots.right_angle(x, y, (4, 3))
    equal, squashed = panels
    (ring,), (arrow,) = marks(equal, Line), marks(equal, Arrow)
    costs = [np.mean((a + b * x - y) ** 2) / 2 for a, b in zip(ring.x, ring.y, strict=True)]
    assert costs == approx([(0 + 2.5**2 + 8**2) / 6] * len(costs))
    assert arrow.dx < 0 and arrow.dy / arrow.dx == approx(17.25 / 10.5)
    assert equal.x.span / equal.y.span == approx(4 / 3)
    assert squashed.y.span > 2 * equal.y.span


@pytest.mark.parametrize(
    ("run", "cost_rises", "zigzags", "levels_off"),
    [
        (1, False, True, False),
        (2, True, False, False),
        (3, False, False, True),
        (4, False, False, False),
        (5, True, True, False),
        (6, False, False, True),
        (7, True, True, False),
        (8, False, False, True),
    ],
)
def test_each_patient_shows_its_symptoms(panels, run, cost_rises, zigzags, levels_off):
    lr.plots.clinic(run)
    cost, slope = (marks(panel, Line)[0].y for panel in panels)
    moves = np.diff(slope)
    assert (cost[-1] > cost[0]) == cost_rises
    assert (moves[1:] * moves[:-1] < 0).all() == zigzags
    assert (cost[-1] == approx(cost[-5], rel=0.01)) == levels_off
    assert marks(panels[0], Points)[0].label.endswith("(0, 0)") == (run == 6)


def test_the_bowl_stands_over_its_contours_and_hides_its_far_side(panels):
    lr.plots.surface([-1, 0, 1], [1, 3, 2])
    outline, rim = (mark for mark in marks(panels[0], Line) if mark.fill)
    (rings,), (mesh,) = (
        marks(panels[0], Line, colour="blue", width=1, fill=None),
        marks(panels[0], Line, width=0.5),
    )
    assert rim.x == approx(rings.x[-1])
    assert np.ptp(rim.y - rings.y[-1]) == approx(0, abs=1e-9)
    assert rings.y.max() < outline.y.min() == approx(mesh.y.min(), abs=0.01)
    assert np.ptp(rings.x, axis=1) / np.ptp(rim.x) == approx([0.25, 0.5, 0.75, 1])
    # Up the middle, below the rim, each of the mesh's ten rings is seen once at most.
    crossing = (mesh.x[:, 0] - 0.01) * (mesh.x[:, 1] - 0.01) < 0
    assert 4 < np.count_nonzero(crossing & (mesh.y[:, 0] < rim.y.min())) < 10


AWKWARD = {
    "two points": ([1, 2], [5, 3]),
    "perfect fit": ([1, 2, 3, 4], [3, 5, 7, 9]),
    "flat": ([1, 2, 3], [4, 4, 4]),
    "years": ([2001, 2005, 2012, 2020], [9.1, 8.2, 6.6, 5.3]),
    "tiny": (X * 1e-6, Y * 1e-6),
    "huge": (X + 1e9, Y * 1e9),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_a_picture_with_real_numbers(name):
    x, y = AWKWARD[name]
    theta = lr.fit_line(x, y)
    run = lr.gradient_descent(x, y, (1, 1), lr.max_learning_rate(x) * 1.5, 100)
    for still in (
        lr.plots.residuals(x, y, theta),
        lr.plots.lines_and_contours(x, y, {"best": theta}),
        lr.plots.surface(x, y),
        lr.plots.descent(x, y, run),
    ):
        assert still.png.startswith(b"\x89PNG")
        assert "not a number" not in still.alt and "∞" not in still.alt
