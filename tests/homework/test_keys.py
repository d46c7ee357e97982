"""A teacher's value is marked as stated. Where it could mean two things, they are asked."""

import json

import pytest

from tests.homework.classroom import Notebook, linreg, needs_sandbox
from tests.homework.teacher import asking, hidden, only, solved

OPTIONS = "Give `new`.\n\n- a) One\n- b) Two\n- c) Three\n- d) Four"
BEST_GRADIENT = solved("new = lr.gradient(lr.fit_line(x, y), x, y)")

KEYS = {
    '["c", "b", "d", "a"]': (
        ['"cbda"', '"C, B, D and A"', '("c", "b", "d", "a")', '"c > b > d > a"'],
        ['"abcd"', '["a", "b", "c", "d"]', '{"c", "b", "d", "a"}', '"cbd"', '"cbdaa"'],
    ),
    '("a", "b")': (['"ab"'], ['"ba"', '{"a", "b"}']),
    '{"a", "c"}': (['"CA"', '["c", "a"]', '{"c", "a"}'], ['"a"', '"abc"']),
    '["slow", "fast"]': (['"Slow, fast"', '("slow", "fast")'], ['["fast", "slow"]']),
    '{"slow", "fast"}': (['["fast", "slow"]'], ['"slow"']),
    '["bad"]': (['"Bad"'], ['"dab"']),
    "{3, 11}": (["[11, 3]", "np.array([3.0, 11.0])"], ["[3]", "[3, 12]"]),
    "[3, 11]": (["(3, 11)"], ["[11, 3]"]),
    "[True, False]": (["(True, False)", "np.array([2, 0]) > 1"], ["[False, True]"]),
    "1 / 3": (["0.3333", "0.33333"], ["0.333", "0.3335"]),
    "2 / 3": (["0.6667", "0.6666"], ["0.667"]),
    "2027.5": (["2027.5", "2028"], ["2030", "2026.5"]),
    "13200": (["13200.0"], ["13201"]),
    "(1e-11 / 7, 500)": (["1.429e-12, 500"], ["0, 500", "1.43e-12, 500"]),
    "0.3330": (["0.333"], ["0.3333"]),
    "0.0": (["0", "0.1 + 0.2 - 0.3"], ["0.001"]),
}


@needs_sandbox
@pytest.mark.parametrize("key", KEYS)
def test_what_a_key_accepts(mark, key):
    edition, (right, wrong) = only(solved(f"new = {key}"), OPTIONS), KEYS[key]
    passed = [given for given in right + wrong if mark(edition, "new", f"new = {given}")]
    assert passed == right


@pytest.mark.parametrize(
    ("key", "asked"),
    [
        ('"cbda"', 'write ["c", "b", "d", "a"]. If it does not, write {"c", "b", "d", "a"}'),
        ('"x and z"', 'write ["x", "z"]'),
        ("0.333", "If it is exact, write 0.3330"),
        ("(2, -23.3)", "write 23.30"),
        ("0.1 + 0.2 - 0.3", "# tolerance: 1e-06"),
        ("(0.1 + 0.2 - 0.3, 70 / 3)", "# tolerance: 0.02"),
        ('("a", 2)', "where a function, numbers, letters or words are needed"),
    ],
)
def test_a_key_that_could_mean_two_things_is_asked_about(read, key, asked):
    assert asked in read(only(solved(f"new = {key}"), OPTIONS)).objections


@pytest.mark.parametrize("key", ['"face"', '"diverges"', "12.5", "4.2", "2.31 * 2", "3e-14"])
def test_a_plain_key_is_not(read, key):
    assert read(only(solved(f"new = {key}"), OPTIONS)).objections == ""


@needs_sandbox
def test_a_tiny_key_from_a_sample_is_not_zero(mark):
    edition = Notebook(homework="hw2").replace("square_plan", "**4", "**8")
    edition.replace("square_plan", "1e-9", "1e-16")
    steps = "np.log(0.01) / np.log(1 - 1e-16 * np.mean(diameters**8))"
    assert mark(edition, "square_plan", f"square_plan = 30 / sum(diameters**8), {steps}")
    assert not mark(edition, "square_plan", f"square_plan = 0, {steps}")


@needs_sandbox
def test_a_key_that_is_zero_but_for_rounding_needs_a_tolerance(read, mark):
    assert "zero but for rounding" in read(asking("### Q (1 point)", BEST_GRADIENT)).objections
    edition = asking("### Q (1 point)", BEST_GRADIENT + hidden("# tolerance: 1e-6"))
    by_lstsq = "new = lr.gradient(np.linalg.lstsq(np.c_[x**0, x], y)[0], x, y)"
    assert mark(edition, "new", by_lstsq)
    assert mark(edition, "new", "new = 0, 0")
    assert not mark(edition, "new", "new = 0, 0.001")


@needs_sandbox
def test_a_stated_tolerance_replaces_the_four_figures(mark):
    edition = only(solved("new = 2027.5") + hidden("# Tolerance: 0.1"))
    assert [bool(mark(edition, "new", f"new = {n}")) for n in (2027.45, 2028)] == [True, False]


@pytest.mark.parametrize("stated", ["small", "-1", "0", "nan"])
def test_a_tolerance_must_be_a_number(read, stated):
    assert (
        "a number above 0"
        in read(only(solved("new = 2") + hidden(f"# tolerance: {stated}"))).objections
    )


def test_assign_shows_what_a_number_accepts(tmp_path, capsys):
    mine = only(solved("new = (1 / 3, 7)")).save(tmp_path / "mine.ipynb")
    linreg("assign", mine, "--out", tmp_path / "out")
    assert "it accepts 0.33323 to 0.33343, then 7\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("solution", "stub"),
    [
        ("def new(x, cut=25.5, *, k=77):\n    return x < cut", "def new(x, cut=..., *, k=...):"),
        ('new = ["c", "a"]', 'new = "..."'),
    ],
)
def test_a_stub_gives_nothing_away(read, solution, stub):
    handout = json.dumps(read(only(solved(solution))).handout)
    assert json.dumps(stub)[1:-1] in handout
    assert "25.5" not in handout
