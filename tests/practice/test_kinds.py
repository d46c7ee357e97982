"""Every kind, over many seeds. Answers are worked again from the words that the learner reads."""

import json
import math
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.exercises.problems.kinds import KINDS
from linreg_lib.exercises.problems.problem import Kind, Pick, tidy
from linreg_lib.figures.scene import Line, Points
from linreg_lib.support.bundled import NOTEBOOKS


def numbers(text):
    text = re.sub(r"1/\(2m\)", "", text).replace("− ", "−").replace("−", "-")
    return [float(found) for found in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text)]


def columns(values):
    return np.array(values[::2]), np.array(values[1::2])


def slope_of(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def half_squares(theta0, theta1, rows):
    x, y = columns(rows)
    return sum((theta0 + theta1 * u - v) ** 2 for u, v in zip(x, y, strict=True)) / 2


def gap_after(steps, gap, alpha, curvature):
    for _ in range(steps):
        gap -= alpha * slope_of(lambda t: curvature * t * t / 2, gap)
    return gap


def notation(n, text):
    return n[10] * n["¹²³⁴⁵".index(re.search("⁽(.)⁾", text)[1])]


def limit(n, text):
    """Find by bisection the rate at which a step stops lowering the cost."""
    x, low, high = np.array(n), 0, 10
    for _ in range(50):
        alpha = (low + high) / 2
        derivative = x @ x / (len(x) if "mean cost" in text else 1)
        low, high = (alpha, high) if abs(1 - alpha * derivative) < 1 else (low, alpha)
    return low


def outcome(n, text):
    gap = round(gap_after(1, 1, n[1], n[0]), 6)
    exact = {0: "It lands in one step", -1: "It bounces between two points for ever"}
    closing = "It closes in from one side" if gap > 0 else "It overshoots, but closes in"
    return exact.get(gap, closing if abs(gap) < 1 else "It diverges")


def contour(n, text, option="∂J/∂θ₀ is {} and ∂J/∂θ₁ is {}", words=("negative", "positive")):
    here, left, right, below, above = n
    assert (left - here) * (right - here) < 0 > (below - here) * (above - here)
    return option.format(words[right > left], words[above > below])


def clinic(n, text):
    """Follow lesson 7's signs, with wide margins, so that no run is a close call."""
    steep, costs, begins, ends = math.hypot(*n[:2]), n[2:7], n[7:13], n[13:]
    turns = np.diff(ends)
    zigzag = turns[0] * turns[1] < 0 and abs(turns[0]) > np.ptp(begins) / 50
    flat = costs[-2] - costs[-1] < costs[0] / 500
    if costs[-1] > 2 * costs[0]:
        return "Diverging" if zigzag else "Wrong sign"
    assert costs[-1] < 0.7 * costs[0]
    if zigzag:
        return "Oscillating"
    if not flat:
        assert costs[-2] - costs[-1] > costs[0] / 20
        return "Slow"
    assert steep == 0 or steep > 0.3
    return "False finish" if steep else "Healthy"


WORKED_AGAIN = {
    "prediction": lambda n, _: np.polyval([n[1], n[0]], n[2]),
    "notation": notation,
    "intercept": lambda n, _: np.polyfit(*columns(n), 1)[1],
    "error": lambda n, _: np.polyval([n[1], n[0]], n[2]) - n[3],
    "sum_cost": lambda n, _: half_squares(0, n[6], n[:6]),
    "mean_cost": lambda n, _: half_squares(*n[8:], n[:8]) / 4,
    "derivative": lambda n, _: slope_of(np.poly1d(n[:3]), n[3]),
    "minimum": lambda n, _: np.roots(n).real.mean(),
    "best_slope": lambda n, _: np.linalg.lstsq(np.c_[n[:3]], n[3:])[0][0],
    "partial": lambda n, _: slope_of(lambda v: n[0] * n[1] ** 2 * v**3, n[2]),
    "gradient": lambda n, _: slope_of(lambda t: half_squares(n[8], t, n[:8]) / 4, n[9]),
    "contour": contour,
    "step": lambda n, _: n[3] - n[4] * slope_of(np.poly1d(n[:3]), n[3]),
    "both_at_once": lambda n, _: (
        n[6] - n[4] * slope_of(lambda t: half_squares(n[5], t, n[:4]), n[6])
    ),
    "direction": lambda n, text: contour(n, text, "θ₀ {} and θ₁ {}", ("increases", "decreases")),
    "limit": limit,
    "gap": lambda n, _: gap_after(2, n[2], n[1], n[0]),
    "outcome": outcome,
    "standardise": lambda n, _: (n[4] - np.mean(n[:4])) / np.std(n[:4]),
    "convert_back": lambda n, _: n[2] + n[3] * (0 - n[0]) / n[1],
    "clinic": clinic,
    "rmse": lambda n, _: math.sqrt(2 * half_squares(*n[8:], n[:8]) / 4),
    "residual": lambda n, _: n[3] - np.polyval([n[1], n[0]], n[2]),
    "power": lambda n, _: math.exp(math.log(n[0]) + n[1] * math.log(n[2])),
}


@cache
def drawn(name):
    return [KINDS[name].draw(Pick(seed)) for seed in range(200)]


each_kind = pytest.mark.parametrize("name", KINDS)


@each_kind
def test_the_answer_follows_from_the_question_and_the_alt_text(name):
    for problem in drawn(name):
        text = " ".join([problem.question, *(alt for _, alt in problem.pictures)])
        expected = WORKED_AGAIN[name](numbers(text), text)
        if problem.options:
            assert problem.answer.split(":")[0] == expected, text
        else:
            assert problem.answer == pytest.approx(expected, rel=1e-6), text
            assert numbers(problem.working)[-1] == pytest.approx(expected, rel=0.005)


@each_kind
def test_problems_vary_and_suit_pencil_and_paper(name):
    seen = {(p.question, *(alt for _, alt in p.pictures)) for p in drawn(name)}
    assert len(seen) >= 20
    for problem in drawn(name):
        assert not re.search(
            r"-\d|\de[+-]|np\.|[+−×] −|\.\d{5}", problem.question + problem.working
        )
        if not problem.options:
            assert all(abs(n) <= 150 for n in numbers(problem.question))
            assert 0.001 < abs(problem.answer) < 2000
        if re.search(r"\bJ\b|α|cost", problem.question):
            assert re.search("(sum|mean) cost", problem.question)


@each_kind
def test_only_the_answer_passes_and_each_mistake_gets_its_own_name(name):
    for seed in range(40):
        practice = lr.practice(kind=name, seed=seed)
        problem = practice._problem
        passed = [text for letter, text in practice.options.items() if practice.check(letter)]
        if problem.options:
            assert passed == [problem.answer]
            continue
        assert practice.check(problem.answer) and practice.check(str(numbers(problem.working)[-1]))
        assert len(problem.mistakes) >= 4
        for mistake in problem.mistakes:
            result = practice.check(mistake.gives)
            assert (result.status, result.mistake) == ("wrong", mistake.name)
            assert mistake.reason in result.message


@pytest.mark.parametrize("name", ["contour", "direction", "outcome", "clinic"])
def test_every_option_is_right_about_equally_often(name):
    counts = Counter(problem.answer for problem in drawn(name))
    assert len(counts) == len(drawn(name)[0].options)
    assert min(counts.values()) > 0.5 * 200 / len(counts)


def test_the_drawn_contours_slope_as_the_answer_says():
    for problem in drawn("contour")[:50]:
        [(panel, alt)] = problem.pictures
        ring = next(mark for mark in panel.marks if isinstance(mark, Line))
        star, point = (np.array([m.x, m.y]) for m in panel.marks if isinstance(m, Points))
        u, v = np.array(ring.x) - star[0], np.array(ring.y) - star[1]
        a, b, c = np.linalg.lstsq(np.c_[u * u, 2 * u * v, v * v], np.ones(len(u)))[0]
        uphill = np.array([[a, b], [b, c]]) @ (point - star)
        assert re.findall("positive|negative", problem.answer) == [
            "positive" if part > 0 else "negative" for part in uphill
        ]
        assert min(abs(uphill)) > max(abs(uphill)) / 2
        assert panel.x.low < point[0] < panel.x.high and panel.y.low < point[1] < panel.y.high
        assert not re.search("positive|negative|higher|lower", alt)


def test_each_lesson_has_three_kinds_and_each_names_a_section_of_it():
    assert min(Counter(kind.lesson for kind in KINDS.values())[n] for n in range(1, 9)) >= 3
    for kind in KINDS.values():
        [path] = NOTEBOOKS.glob(f"solutions/0{kind.lesson}_*.ipynb")
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        lines = {line.strip() for cell in cells for line in cell["source"]}
        assert f"## {re.search('“(.*)”', kind.where)[1]}" in lines, kind.where


def test_a_kind_whose_mistake_is_its_answer_is_refused():
    def careless(p, pick):
        p.right(4, "2 + 2")
        p.wrong("times", 2 * 2, "Add them.")

    with pytest.raises(ValueError, match="careless"):
        Kind("careless", 1, "", careless).draw(Pick(0))


def test_numbers_are_written_as_in_a_book():
    assert tidy(f"2.0 + -0.5 × -3 − -1 = {0.1 + 0.2}") == "2 − 0.5 × (−3) − (−1) = 0.3"
    assert tidy("held-out (1087, 5e-04)") == "held-out (1087, 0.0005)"
