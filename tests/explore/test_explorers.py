"""What each explorer draws and reads out, against the lessons' numbers."""

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.explore.gallery.cost_contest import Costs
from linreg_lib.figures.layout import Frame, place
from tests.figures.awkward import DATA

ROWS = {"x": [17, 19, 20.5], "y": [63, 65, 66], "average": False}
CHERRY = DATA["cherry"]


def mark(explorer, pane, label):
    return next(m for m in explorer.view.panes[pane].drawn().marks if m.label == label)


def frame(explorer, pane):
    panel = explorer.view.panes[pane].panel
    return Frame(panel.x, panel.y, 400)


def drag(explorer, pane, handle, x, y):
    explorer.set(**explorer.view.panes[pane].handles[handle].move(x, y))


def test_fit_by_eye_predicts_from_the_line_and_shows_no_cost():
    explorer = lr.explore.fit_by_eye(*CHERRY, labels=("D (cm)", "H (m)"), at=(15, 35))
    explorer.set(theta0=19, theta1=0.12)
    assert explorer.view.readout == {
        "Your line": "h(x) = 19 + 0.12x",
        "Prediction at 15 cm": "20.8 m",
        "Prediction at 35 cm": "23.2 m",
    }
    assert mark(explorer, 0, "Predictions").y == pytest.approx([20.8, 23.2])
    assert "cost" not in explorer.alt.lower()


def test_the_contest_gives_the_lectures_totals():
    explorer = lr.explore.cost_contest(**ROWS, slope=3)
    assert list(explorer.view.readout.values()) == ["−24.5", "228.25", "24.5", "3.419", "3.421"]
    explorer.set(slope=-10)
    assert explorer.view.readout["Signed errors"] == "−759"


def test_an_outlier_moves_the_squared_best_and_not_the_absolute():
    explorer = lr.explore.cost_contest(**ROWS)
    drag(explorer, 0, 1, 20.5, 20)
    # (17 × 63 + 19 × 65 + 20.5 × 20) / 1070.25, and 65 / 19
    assert explorer.view.readout["Best slope, squared"] == "2.538"
    assert explorer.view.readout["Best slope, absolute"] == "3.421"


def test_the_squares_are_square_and_stand_on_the_errors():
    explorer = lr.explore.cost_contest(**ROWS, slope=3)
    squares = mark(explorer, 0, "Squared error")
    assert squares.y[:, :2].tolist() == [[63, 51], [65, 57], [66, 61.5]]
    sides = np.ptp(place(frame(explorer, 0), squares)[0].pieces, axis=1)
    assert sides[:, 0] == pytest.approx(sides[:, 1])


@pytest.mark.parametrize("data", DATA)
def test_the_outliers_square_is_whole_wherever_it_is_dragged(data):
    explorer = lr.explore.cost_contest(*DATA[data])
    for slope in explorer.controls["slope"].stops[[0, 40, -1]]:
        for outlier in explorer.controls["outlier"].stops[[0, 20, -1]]:
            explorer.set(slope=slope, outlier=outlier)
            screen = frame(explorer, 0)
            square = place(screen, mark(explorer, 0, "Squared error"))[0].pieces[-1]
            assert screen.holds(square).all()
            assert np.ptp(square[:, 0]) == pytest.approx(np.ptp(square[:, 1]), abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_the_contests_shortcuts_equal_the_plain_sums(seed):
    x, y = np.random.default_rng(seed).integers(-4, 9, size=(2, 25)).astype(float)
    slopes = np.concatenate([np.linspace(-3, 3, 41), y[x != 0] / x[x != 0]])
    errors, costs = slopes[:, None] * x - y, Costs(x, y, average=True)
    assert costs.signed(slopes) == pytest.approx(errors.mean(axis=1))
    assert costs.squared(slopes) == pytest.approx((errors**2).mean(axis=1))
    assert costs.absolute(slopes) == pytest.approx(np.abs(errors).mean(axis=1))
    assert costs.absolute(costs.best_slopes())[1] == pytest.approx(
        np.abs(errors).mean(axis=1).min()
    )


def test_the_tangent_touches_the_parabola_and_can_be_made_flat():
    explorer = lr.explore.tangent(**ROWS, slope=3)
    line = mark(explorer, 1, "Tangent")
    assert (line.intercept + 3 * line.slope, line.slope) == pytest.approx((114.125, -448.25))
    assert explorer.view.panes[1].panel.title == "J = ½ Σ(h − y)²"
    drag(explorer, 1, 0, 3.42, 0)
    assert explorer.values["slope"] == pytest.approx(3659 / 1070.25)
    assert explorer.view.readout["Derivative dJ/dθ₁"] == "0"


def test_the_line_follows_the_point():
    explorer = lr.explore.line_and_cost(*CHERRY)
    drag(explorer, 1, 0, 15, 0.25)
    line = mark(explorer, 0, "h(x) = θ₀ + θ₁x")
    assert (line.intercept, line.slope) == pytest.approx((15, 0.25))
    expected = np.mean((15 + 0.25 * CHERRY[0] - CHERRY[1]) ** 2) / 2
    assert float(explorer.view.readout["Cost J"]) == pytest.approx(expected, rel=1e-3)


def test_on_equal_scales_the_arrow_is_the_steepest_way_up_on_the_screen():
    x, y = (CHERRY[0] - 30) / 10, CHERRY[1]
    explorer = lr.explore.line_and_cost(x, y, theta=(21, 2))
    explorer.set(equal=1)
    screen = frame(explorer, 1)
    tail, neck = place(screen, mark(explorer, 1, "Gradient's direction"))[0].pieces[0]
    turns = np.exp(1j * np.radians(np.arange(360)))
    costs = [
        lr.cost(screen.values(*(tail + 0.01 * np.array([t.real, t.imag]))), x, y) for t in turns
    ]
    assert np.angle(complex(*(neck - tail)) / turns[np.argmax(costs)]) == pytest.approx(0, abs=0.01)


def test_descent_takes_the_lectures_first_step():
    explorer = lr.explore.descent(**ROWS, theta=(0, 0), alpha=0.001)
    explorer.set(step=1)
    assert (explorer.view.readout["θ₀"], explorer.view.readout["θ₁"]) == ("0.194", "3.659")
    line, point = mark(explorer, 0, "Now"), mark(explorer, 1, "Now")
    assert (line.intercept, line.slope, point.x, point.y) == pytest.approx((0.194, 3.659) * 2)


def test_descent_says_when_it_diverges():
    view = lr.explore.descent(**ROWS, alpha=0.002).view
    assert view.problem
    assert view.message.startswith("Diverging")


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (3.7, "θ = 2.24. That is only a local"),
        (0.8, "θ = −0.748. That is the global"),
        (0.9, "θ = 2.24. That is only a local"),
        (-4.5, "θ = −3.74. That is only a local"),
    ],
)
def test_where_the_wiggly_descent_ends(start, words):
    """The minima are the roots of θ/5 + 2 cos 2θ, which also has a maximum at 0.83."""
    assert words in lr.explore.wiggly(start=start).view.message


def test_the_rate_slider_passes_through_every_behaviour_in_order():
    explorer = lr.explore.learning_rate(**ROWS)
    first_rate = {}
    for alpha in explorer.controls["alpha"].stops:
        explorer.set(alpha=alpha)
        first_rate.setdefault(explorer.view.message.split(":")[0], alpha)
    names = ["Creeping", "Closing in", "Exact", "Oscillating", "Never settling", "Diverging"]
    assert list(first_rate) == names
    assert first_rate["Exact"] == pytest.approx(1 / 1070.25, rel=1e-12)
    assert first_rate["Never settling"] == pytest.approx(2 / 1070.25, rel=1e-12)


def test_a_rate_typed_as_the_limit_is_the_limit():
    explorer = lr.explore.learning_rate(**ROWS, alpha=2 / 1070.25)
    assert explorer.view.message.startswith("Never settling")
    slopes = mark(explorer, 0, "Steps").x
    assert slopes == pytest.approx([2 * 3659 / 1070.25, 0] * 6, abs=1e-9)


def test_centring_collapses_the_step_count():
    explorer = lr.explore.centring(**ROWS)
    assert explorer.view.readout["Steps to get within 1%"] == "286,565"
    drag(explorer, 0, 0, 18.9, 0)
    assert explorer.values["origin"] == pytest.approx(56.5 / 3, rel=1e-15)
    assert explorer.view.readout["Steps to get within 1%"] == "7"
    assert explorer.view.readout["Best θ"] == "(64.67, 0.8649)"


def test_a_sample_is_drawn_but_every_example_counts():
    x, y = np.random.default_rng(2).normal(size=(2, 100_000))
    explorer = lr.explore.line_and_cost(x, y, theta=(1, 2))
    assert explorer.view.readout["Cost J"] == f"{np.mean((1 + 2 * x - y) ** 2) / 2:.4g}"
    assert len(mark(explorer, 0, "A sample of 1,000 of the 100,000 examples").x) == 1000


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: lr.explore.fit_by_eye([1, 2], [1]), "same length"),
        (lambda: lr.explore.fit_by_eye([1, 2], [1, 2], at="tall"), "at contains text"),
        (lambda: lr.explore.line_and_cost([2, 2], [1, 3]), "Every x is the same"),
        (lambda: lr.explore.centring([2], [1]), "Every x is the same"),
        (lambda: lr.explore.cost_contest([0, 0], [1, 3]), "Every x is the same"),
        (lambda: lr.explore.tangent([1, 2], [1, 3], slope=(1, 2)), "slope must be one number"),
        (lambda: lr.explore.descent([1, 2], [1, 3], [0.5, 1]), "the function itself"),
        (lambda: lr.explore.learning_rate([1, 2], [1, 3], alpha=-1), "above zero"),
        (lambda: lr.explore.wiggly(start=40), "start must be from"),
    ],
)
def test_bad_input_is_explained(make, words):
    with pytest.raises(ValueError, match=words):
        make()
