"""The lessons' exercises: their pages agree with their checks, and slips get their own reasons."""

import re

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import find
from tools.notebooks import read, solved_paths

LESSONS = {int(path.name[:2]): read(path) for path in solved_paths() if path.name[0] == "0"}
EXERCISES = [
    pytest.param(number, prompt.source, name, id=name)
    for number, lesson in LESSONS.items()
    for prompt, cell in zip(lesson.cells, lesson.cells[1:], strict=False)
    if (name := cell.metadata.get("nbgrader", {}).get("grade_id"))
]


@pytest.mark.parametrize(("number", "prompt", "name"), EXERCISES)
def test_an_exercise_has_a_hint_and_points_to_a_heading_of_its_lesson(number, prompt, name):
    assert "<summary>Hint</summary>" in prompt
    where = re.fullmatch(rf"lesson {number}, “(.*)”", find(name).where)
    assert any(f"## {where[1]}\n" in cell.source for cell in LESSONS[number].cells)


@pytest.mark.parametrize(
    ("number", "prompt", "name"), [case for case in EXERCISES if "- **A.**" in case.values[1]]
)
def test_a_choice_has_the_options_that_its_page_offers(number, prompt, name):
    exercise = find(name)
    offered = set("".join(re.findall(r"^- \*\*([A-F])\.\*\*", prompt, re.MULTILINE)).lower())
    assert exercise.answer | set(exercise.reasons) == offered


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_has_its_parts_and_numbers_its_exercises_in_order(number):
    text = "\n".join(cell.source for cell in LESSONS[number].cells)
    for part in ("hour.**", "you will be able to", "**Predict", "## Recap"):
        assert part in text
    found = re.findall(r"^### Exercise (\d+\.\d+)", text, re.MULTILINE)
    assert found == [f"{number}.{n}" for n in range(1, len(found) + 1)]


def in_turn(x, y, theta, alpha):
    theta0, theta1 = theta
    theta0 = theta0 - alpha * np.mean(theta0 + theta1 * x - y)
    theta1 = theta1 - alpha * np.mean((theta0 + theta1 * x - y) * x)
    return theta0, theta1


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("third_example", (22.4, 19.2), None),
        ("third_example", (26.7, 21.9), "counted_from_zero"),
        ("cost_at_3", 220.25 / 2, "slide_value"),
        ("best_slope", 3.42, None),
        ("one_step", 3.448, None),
        ("simultaneous_step", (0.194, 3.648), "sequential"),
        ("one_step_rate", 0.00093, None),
        ("breaking_rate", 0.00187, None),
        ("four_row_limit", 0.0014, None),
        ("two_trees", (20.8, 23.3), None),
        ("sapling_mass", -246.4 + 31.55 * 5, None),
        ("three_scores", (0, 10**2 + -(4**2) + -(6**2), 20), "signed_squares"),
        ("outlier_share", (0.6, 0.9), None),
        ("cost_nearby", 195, None),
        ("cost_nearby", 535.125 * 3.99**2 - 3659 * 3.99 + 6275, None),
        ("height_ratios", (2.5, 1.17), None),
        ("line_as_point", (22, 0.3), "per_centimetre"),
        ("later_step", 0.04, "sign"),
        ("step_on_bowl", (2.7, 0.1), None),
        ("two_factors", (0.36, -0.93), None),
        ("moved_origin", (65.1, 0.9), None),
        ("miss_removed", 6.7, None),
        ("miss_removed", 100 * 0.13 / 1.82, "of_the_line"),
        ("miss_removed", 0.13 / 1.95, "no_percentage"),
        ("steps_at_this_pace", 58_000, None),
        ("rate_limit", lambda x: 2 / np.sum(x**2), "sum_cost"),
        ("standing_volume", np.array([0.92]), None),
        ("climb", lambda p, a, n: 6 + (p - 6) * (1 + 2 * a) ** n, "descends"),
        ("one_update", in_turn, "sequential"),
        ("normal_equations", lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y, None),
        ("matrix_gradient", lambda t, X, y: [np.mean((X @ t - y) * c) for c in X.T], None),
        ("r_squared", lambda y, h: np.mean((h - y) ** 2) / np.var(y), "share_left"),
        ("rate_limit", lambda x: 2 * len(x) / sum(v * v for v in x), None),
        ("rate_limit", lambda x: 1 / np.mean(x * x), "one_step"),
        ("rate_limit", lambda x: lr.max_learning_rate(x, slope_only=True), "delegated"),
        ("has_converged", lambda d, t: abs(d[0]) <= t and abs(d[1]) <= t, None),
        ("rate_limit", lambda x: 2 * len(x) / 1070.25, "typed_sum"),
        ("rate_limit", lambda x: 2, "constant"),
        ("has_converged", lambda d, t: abs(d[0]) and abs(d[1]) < t, "second_only"),
        ("has_converged", lambda d, t: max(d) < t, "no_abs"),
        ("has_converged", lambda d, t: abs(d[0]) < t or abs(d[1]) < t, "any"),
        ("standardise", lambda x: [(x - x.mean()) / x.std(), x.mean(), x.std()], None),
        ("standardise", lambda x: (x - x.mean()) / x.std(), "only_z"),
        ("unstandardise", lambda t, mean, sd: (t[0], t[1] / sd), "intercept_unchanged"),
        ("rmse", lambda t, x, y: np.linalg.norm(t[0] + t[1] * x - y) / len(x) ** 0.5, None),
        ("rmse", lambda t, x, y: lr.cost(t, x, y) ** 0.5, "extra_half"),
        ("predict_mass", lambda t, d: np.exp(t[0]) * d ** t[1], None),
        ("predict_mass", lambda t, d: t[0] + t[1] * np.log(d), "no_exp"),
    ],
)
def test_answers_as_a_learner_would_give_them(name, answer, mistake):
    result = lr.check(name, answer)
    assert (result.passed, result.mistake) == (mistake is None, mistake)


@pytest.mark.parametrize(
    ("alpha", "steps", "words"),
    [
        (5.0, 1000, "diverged"),  # This ends in nan.
        (2.0, 50, "diverged"),
        (1.35, 30, "smaller learning rate"),  # The limit is 1.317.
        (0.01, 100, "unfinished"),
        (0.5, 5, "unfinished"),
        (1e-6, 10, "unfinished"),
    ],
)
def test_a_run_is_told_whether_it_diverged_or_is_unfinished(alpha, steps, words):
    trees, volumes = lr.load("black_cherry"), lr.load("black_cherry", y="volume_m3").y
    X = np.column_stack([np.ones(31), lr.standardise(trees.x)[0], lr.standardise(trees.y)[0]])
    theta = np.zeros(3)
    with np.errstate(all="ignore"):
        for _ in range(steps):
            theta = theta - alpha * X.T @ (X @ theta - volumes) / 31
    assert words in lr.check("volume_theta", theta).reason
