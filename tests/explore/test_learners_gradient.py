import numpy as np
import pytest

import linreg_lib as lr

X, Y = [-1, 0.5, 2], [1, 2, 5]


def explore(gradient):
    return lr.explore.descent(X, Y, gradient, theta=(0, 0), alpha=0.1)


def with_a_loop(theta, x, y):
    total0 = total1 = 0
    for i in range(len(x)):
        error = theta[0] + theta[1] * x[i] - y[i]
        total0, total1 = total0 + error, total1 + error * x[i]
    return total0 / len(x), total1 / len(x)


def messy(theta, x, y):
    print("here")
    answer = lr.gradient(theta, x, y).reshape(2, 1)
    x[:], y[:], theta[:] = 0, 0, 0
    return answer


def unwritten(theta, x, y):
    raise NotImplementedError


def fails_later(theta, x, y):
    if theta[0] > 0.4:
        return theta[2]
    return lr.gradient(theta, x, y)


def endless(theta, x, y):
    while True:
        theta = theta


@pytest.mark.parametrize("gradient", [with_a_loop, messy, lr.gradient])
def test_a_right_gradient_follows_the_true_path(gradient, capsys):
    view = explore(gradient).view
    assert view.message.startswith("Your gradient follows the true path.")
    assert view.readout == explore(None).view.readout
    assert not view.problem
    assert capsys.readouterr().out == ""


def test_a_wrong_gradient_is_drawn_beside_the_true_one():
    explorer = explore(lambda theta, x, y: -lr.gradient(theta, x, y))
    assert explorer.view.message == "From step 1, your gradient leaves the true, dashed path."
    explorer.set(step=1)
    assert explorer.view.message.startswith("Press Step")
    marks = {mark.label: mark for mark in explorer.view.panes[1].panel.marks}
    # The first true step is 0.1 × (mean of y, mean of xy).
    assert (marks["Now"].x, marks["Now"].y) == pytest.approx((-0.8 / 3, -1 / 3))
    assert (marks["True gradient"].x[1], marks["True gradient"].y[1]) == pytest.approx(
        (0.8 / 3, 1 / 3)
    )


def test_an_unwritten_gradient_is_replaced_by_the_librarys():
    view = explore(unwritten).view
    assert view.message.startswith("Your gradient is not written yet")
    assert view.readout == explore(None).view.readout


@pytest.mark.parametrize(
    ("gradient", "words"),
    [
        (
            fails_later,
            "On step 3 your gradient failed at the line “return theta[2]” with IndexError",
        ),
        (lambda theta, x, y: None, "returned None. It must return two numbers"),
        (lambda theta, x, y: x, "returned [-1.0, 0.5, 2.0]. It must"),
        (lambda theta, x, y: np.float64(3), "returned 3.0. It must"),
        (lambda theta, x, y: theta / 0, "returned [nan, nan]"),
        (lambda theta, x, y: [1e300, 1e300], "From step 1"),
        (lambda x, y: 0, "TypeError"),
        (endless, "loops for ever"),
    ],
)
def test_trouble_is_told_and_the_explorer_keeps_working(gradient, words):
    explorer = explore(gradient)
    assert words in explorer.view.message
    assert explorer.view.problem
    explorer.set(theta0=-1)
    explorer.set(step=0)
    assert explorer.view.readout["θ₀"] == "−1"
    assert explorer.still().png
