"""Help grows with each different try, and shows the learner's own values."""

import json
import sys
from dataclasses import asdict, replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

import linreg_lib as lr
from linreg_lib.checks import Answer, Number, Result, exercises, find
from tests.checks.answer_files import run_cell

VARIABLES, WORKING, SOLUTION = "Your variables", "a step at a time", "The solution"
SOLVED_COST = "return np.sum(errors**2) / (2 * len(x))"


def steps_in(result):
    return [step for step in (VARIABLES, WORKING, SOLUTION) if step in result.message]


def defined(source):
    """Run code without keeping its source, so that no time goes on a search for the line."""
    notebook = {"np": np, "lr": lr}
    exec(source, notebook)
    return notebook


def cost(power=2, more="pass"):
    return defined(f"""
def cost(theta, x, y):
    h = theta[0] + theta[1] * x
    {more}
    return (np.sum(h) ** {power} - np.sum(y) ** 2) / (2 * len(x))
""")["cost"]


def second_try(name, source):
    lr.check(name, defined("def first(*args): return 1.0")["first"])
    return lr.check(name, defined(source)[name])


def page(result):
    return BeautifulSoup(result._repr_html_(), "html.parser")


def test_each_different_try_brings_one_new_step():
    results = [lr.check(cost(power)) for power in (2, 3, 4, 5, 6)]
    assert [*map(steps_in, results)] == [[], [VARIABLES], [WORKING], [SOLUTION], [SOLUTION]]
    promises = ["brings more help" in result.message for result in results]
    assert promises == [False, True, True, False, False]
    assert "Add up the squares: 36.75." in results[2].message  # 2.5² + 0.5² + 5.5²
    assert SOLVED_COST in page(results[3]).select_one("details:not([open])").text
    assert 'lr.practice(kind="mean_cost")' in results[3].message


def test_the_first_wrong_answer_is_the_plain_verdict():
    assert lr.check(cost()).message == find("cost").check(cost()).message


def test_the_same_try_gets_the_same_message_at_every_step():
    for power in (2, 3, 4, 5):
        message = lr.check(cost(power)).message
        assert lr.check(cost(power, more="pass  # a comment")).message == message


def test_mending_a_helper_is_a_different_try():
    source = "def miss(h, y): return h {} y\ndef cost(t, x, y): e = miss(x, y); return e[0]"
    first, second = (lr.check(defined(source.format(sign))["cost"]) for sign in "+*")
    assert (steps_in(first), steps_in(second)) == ([], [VARIABLES])


def test_what_is_new_comes_before_a_diagnosis_that_was_given_before():
    source = "def cost(t, x, y):\n e = t[0] + t[1] * x - y\n return np.mean({}**2)"
    first = lr.check(defined(source.format("e"))["cost"])
    second = lr.check(defined(source.format("abs(e)"))["cost"])
    assert (first.mistake, first.reason) == ("no_half", second.reason)
    assert second.message.index(VARIABLES) < second.message.index(second.reason)


def test_that_no_cause_was_found_is_said_only_once():
    first, second = lr.check(cost(3)), lr.check(cost(4))
    assert (first.mistake, first.reason) == (None, second.reason)
    assert first.reason not in second.message


def test_variables_that_point_at_no_fault_come_with_the_working():
    source = "def rate_limit(x):\n middle = np.mean(x)\n return np.sin(middle)"
    result = second_try("rate_limit", source)
    assert steps_in(result) == [VARIABLES, WORKING]
    assert lr.check(defined(source)["rate_limit"]).message == result.message


def test_a_number_gets_the_working_and_then_the_answer():
    first, same, second, third = (lr.check("cost_at_3", value) for value in (1, 1, 2, 3))
    assert first.message == same.message
    assert "228.25 / 2" in second.message
    assert "114.125" not in first.message + second.message
    assert "114.125" in page(third).details.text


def test_other_arithmetic_is_another_try_even_with_the_same_value():
    def tried(arithmetic):
        return run_cell(f"value = {arithmetic}\nresult = lr.check('cost_at_3', value)")["result"]

    results = [tried(arithmetic) for arithmetic in ("1 + 6 / 2", "1+6/2", "1 + (6 / 2)")]
    assert [*map(steps_in, results)] == [[], [], [WORKING]]


def test_a_choice_gets_the_same_steps_and_its_spelling_is_not_a_new_try():
    results = [lr.check("run_1", letter) for letter in ("a", "A", "(a)", "b", "d")]
    assert [*map(steps_in, results)] == [[], [], [], [WORKING], [SOLUTION]]


def test_a_drawing_gets_the_same_steps():
    figure = pytest.importorskip("matplotlib.figure")
    results = []
    for height in (1, 1, 2, 3):
        ax = figure.Figure().subplots()
        ax.scatter([1], [height])
        results.append(lr.check("fit_plot", ax))
    assert [*map(steps_in, results)] == [[], [], [WORKING], [SOLUTION]]
    assert "ax.scatter(trees.x, trees.y)" in results[-1].message


def test_a_learner_with_no_try_can_ask():
    blank = defined("def cost(theta, x, y): raise NotImplementedError")["cost"]
    assert "stuck=True" in lr.check(blank).message
    result = lr.check(blank, stuck=True)
    assert (result.attempted, steps_in(result)) == (False, [WORKING, SOLUTION])
    assert "`x = [7, 6, 9]`" in result.message
    assert steps_in(lr.check(cost())) == []  # neither check was a try


def test_the_mean_costs_working_is_not_given_for_the_sum_cost():
    results = [lr.check(cost(power), average=False, stuck=True) for power in (2, 3, 4, 5)]
    assert steps_in(results[-1]) == [VARIABLES]


def test_prints_are_shown_once_as_text_and_cut_short():
    result = lr.check(cost(more="print('<b>$h$', h)"))
    assert result.message.count("<b>$h$ [23.5 20.5 29.5]") == 1
    assert "<b>$h$ [23.5 20.5 29.5]" in page(result).text
    assert not page(result).b
    for flood in ("for i in range(300): print(i)", "print('7' * 5000)"):
        message = lr.check(cost(more=flood)).message
        assert "…" in message
        assert len(message) < 2500


def test_a_loop_shows_each_value_and_an_iterator_is_not_used_up():
    source = """
def cost(theta, x, y):
    total, pairs, note = 1, zip(x, y), "<i>"
    for u, v in pairs:
        total += (theta[0] + theta[1] * u - v) ** 2
    return total
"""
    rows = {row.th.text: row.td.text for row in page(second_try("cost", source)).select("tr")}
    assert rows == {
        "total": "1 → 7.25 → 7.5 → 37.75",
        "note": "'<i>'",
        "u": "7 → 6 → 9",
        "v": "21 → 20 → 35",
    }


def test_a_long_loop_shows_its_start_and_its_end():
    source = "def fit_slope(x, y):\n for n in range(1000): pass\n return n"
    assert "n: 0 → 1 → 2 → … → 999" in second_try("fit_slope", source).message


def test_an_endless_loop_shows_its_start():
    source = "def fit_slope(x, y):\n n = 0\n while True:\n  n += 1"
    assert "n: 0 → 1 → 2 → …" in second_try("fit_slope", source).message


def test_a_faulty_helper_has_its_own_variables_and_working_shown():
    source = """
def predict(theta, x):
    h = theta[1] * x + {}
    return h
def cost(theta, x, y):
    return np.mean((predict(theta, x) - y) ** 2) / 2
"""
    _, second, third = (lr.check(defined(source.format(n))["cost"]) for n in (7, 0, 9))
    assert "h: [21, 18, 27]" in second.message
    assert "Add the intercept to each" in third.message


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("fit_slope", "x, y): return np.median(y / x)", "is smaller by"),
        ("fit_line", "x, y): return y[0], np.median(y / x)", "is smaller by"),
        ("normal_equations", "X, y): return np.sin(y @ X)", "is smaller by"),
        ("gradient", "t, x, y): return np.sin(t)", "= −0.833333, but yours is 0.598472"),
        ("matrix_gradient", "t, X, y): return np.sin(t)", "= −16.3333, but yours is −0.909297"),
        ("rmse", "t, x, y): return np.ptp(y - lr.predict(t, x))", "must be 3. For such a line"),
        ("cost", "t, x, y): return np.max(y)", "4.5. For such a line, yours gives 26.5"),
        ("has_converged", "d, t): return np.ptp(d) < t", "[500, 500], the run has not converged"),
        (
            "gradient_descent",
            "x, y, t, a, n): return t[0], np.max(y)",
            "your function returns 3 for θ₀.",
        ),
        (
            "one_update",
            "x, y, t, a): return t + np.sin(t)",
            "−0.007 × (−18.6667) = 0.130667, and reach 3.13067",
        ),
        ("climb", "p, a, n): return p + np.sin(a)", "9, where the profit's derivative is −6"),
        ("predict_mass", "t, d): return np.sin(d) + t[0]", "takes 1.38629, and gives 3.61916"),
        ("r_squared", "y, h): return np.cos(np.ptp(y - h))", "the mean of y, R² must be 0"),
    ],
)
def test_a_wrong_method_is_shown_a_property_that_it_lacks(name, body, words):
    assert words in second_try(name, f"def {name}({body}").message


@pytest.mark.parametrize("body", ["return None", "return 1, 2, 3", "return np.nan, 1", "1 / 0"])
def test_no_property_is_claimed_of_a_result_that_cannot_be_tested(body):
    assert (
        "sum of squared errors" not in second_try("fit_line", f"def fit_line(x, y): {body}").message
    )


def test_the_text_and_the_page_say_the_same():
    for power in (2, 3, 4, 5):
        result = lr.check(cost(power, more="print(h)"))
        for line in page(result).get_text("\n").splitlines():
            assert line.strip() in result.message


def test_only_a_cells_output_is_announced():
    result = lr.check("cost_at_3", 1)
    data, _ = result._repr_mimebundle_()
    (alert,) = BeautifulSoup(data["text/html"], "html.parser").select("[role=alert]")
    assert alert.text == "✗ cost_at_3: not right yet"
    assert not page(result).select("[role]")  # as in a feedback page, or inside practice's status


@pytest.mark.parametrize("name", ["marked_later", "student_id"])
def test_homework_that_borrows_a_lessons_exercise_has_no_working_or_solution(name, monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], name, [], raising=False)
    results = [lr.check(cost(power), stuck=True) for power in (2, 3, 4, 5)]
    assert [*map(steps_in, results)] == [[], [VARIABLES], [VARIABLES], [VARIABLES]]
    assert not any("more help" in result.message for result in results)


def test_a_teachers_exercise_does_not_inherit_a_lessons_help(monkeypatch):
    monkeypatch.setitem(exercises(), "cost_at_3", Number("cost_at_3", 7))
    monkeypatch.setitem(exercises(), "cost", replace(find("cost")))
    for n in (2, 3, 4, 5):
        assert steps_in(lr.check("cost_at_3", n, stuck=True)) == []
        assert steps_in(lr.check(cost(n), stuck=True)) in ([], [VARIABLES])


def test_a_grader_gets_no_help_and_no_prints_however_many_tries_there_were():
    for power in (2, 3, 4, 5):
        function = cost(power, more="print('seen')")
        lr.check(function)
        result = find("cost").judge(Answer.here(function), grading=True)
        assert steps_in(result) == []
        assert "function printed" not in result.message
        assert Result(**json.loads(json.dumps(asdict(result)))) == result


def test_a_lambda_goes_by_its_variable():
    notebook = defined("_ = rate_limit = lambda x: 2 / np.mean(x**2)")
    assert lr.check(notebook["rate_limit"]).message == "✓ rate_limit: right"
    assert "lambda" not in lr.check(lambda x: x).message


def test_the_example_calls_the_function_by_the_name_that_it_has():
    function = defined("def gradient_descent(x, y, theta, alpha, steps): return theta")
    result = lr.check("matrix_descent", function["gradient_descent"])
    assert result.example.startswith("gradient_descent(")
    assert result.message.count("matrix_descent") == 1  # the heading, as in the cell's own check


def test_a_helper_that_only_shares_an_exercises_name_is_not_blamed():
    source = """
def predict(theta, X): return X @ theta
def matrix_gradient(theta, X, y): return X.T @ (predict(theta, X) - y)
"""
    assert lr.check(defined(source)["matrix_gradient"]).mistake == "times_m"


@pytest.mark.parametrize("value", [3, 3.4, 3.41])
def test_a_short_answer_is_told_only_that_it_is_near(value):
    assert lr.check("best_slope", value).reason.startswith("That is near, but not near enough.")
