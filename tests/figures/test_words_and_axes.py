import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_lib.figures.axis import Axis
from linreg_lib.figures.examples import Examples
from linreg_lib.figures.words import equation, number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-24.5, "−24.5"),
        (286565, "286,565"),
        (0.00093436, "0.0009344"),
        (1.2e-6, "1.2×10⁻⁶"),
        (1e9, "10⁹"),
        (-0.0, "0"),
        (9.99996, "10"),
        (float("inf"), "∞"),
    ],
)
def test_number(value, text):
    assert number(value) == text


def test_equation():
    assert equation(48.378, 0.86486) == "h(x) = 48.38 + 0.8649x"
    assert equation(-2, -0.5) == "h(x) = −2 − 0.5x"
    assert equation(0, -3) == "h(x) = −3x"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (("Girth (cm)", "Height (m)"), ("Intercept θ₀ (m)", "Slope θ₁ (m per cm)", "Cost J (m²)")),
        (
            ("Year", "V [m³]"),
            ("Intercept θ₀ (m³)", "Slope θ₁ (m³ per unit of x)", "Cost J ((m³)²)"),
        ),
        (None, ("Intercept θ₀", "Slope θ₁", "Cost J")),
    ],
)
def test_units_come_from_the_labels(labels, expected):
    data = Examples([1, 2], [3, 5], labels)
    assert (data.theta0_label, data.theta1_label, data.cost_label) == expected


def test_one_label_is_refused():
    with pytest.raises(ValueError, match="labels must be two names"):
        Examples([1, 2], [3, 5], "xy")


@pytest.mark.parametrize(
    ("axis", "label", "texts"),
    [
        (Axis("x", -0.25, 0.45), "x", "−0.2 −0.1 0 0.1 0.2 0.3 0.4"),
        (Axis("x", 1988, 2021), "x", "1990 1995 2000 2005 2010 2015 2020"),
        (Axis("x", 0, 1.1e-5), "x, ticks × 10⁻⁶", "0 2 4 6 8 10"),
        (Axis("x", 1e9 - 1, 1e9 + 9), "x, from 1,000,000,000", "+0 +2 +4 +6 +8"),
        (Axis("x", 0.5, 2000, log=True), "x", "1 10 100 1,000"),
        (Axis("x", -0.1, 2.1, whole=True), "x", "0 1 2"),
    ],
)
def test_ticks(axis, label, texts):
    shown, ticks = axis.ticks()
    assert (shown, " ".join(ticks.values())) == (label, texts)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-1e3, 1e3), st.floats(1e-6, 1e3), st.integers(-20, 20))
def test_any_axis_has_distinct_ticks_inside_it(low, span, power):
    axis = Axis("x", low * 10.0**power, (low + span) * 10.0**power)
    _, ticks = axis.ticks()
    assert len(set(ticks.values())) == len(ticks) >= 2
    assert all(-1e-6 <= share <= 1 + 1e-6 for share in axis.share(list(ticks)))
