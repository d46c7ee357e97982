"""A teacher's function is marked on their example calls, and those are audited."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.homework.classroom import Notebook, grade, linreg, needs_sandbox
from tests.homework.teacher import filled, function, hidden, only, solved

DONE = function("done(change, tol)", "return abs(change) < tol")
POSITIVE = ["done(0.5, 0.1)", "done(0.01, 0.1)", "done(0.25, 0.25)", "done(3.0, 4.0)"]
SIZE_CLASS = function(
    "size_class(d)", 'return "small" if d < 10 else "medium" if d < 30 else "large"'
)
QUESTIONS = tomllib.loads(Path(__file__).with_name("teachers_questions.toml").read_text("utf-8"))


def calls_offered(objections):
    return re.findall(r"Add the call: +(.*)", objections)


def test_with_no_examples_assign_shows_the_lines_to_add(tmp_path):
    with pytest.raises(SystemExit) as refusal:
        linreg("assign", only(DONE).save(tmp_path / "mine.ipynb"), "--out", tmp_path / "out")
    assert "### BEGIN HIDDEN TESTS\ndone(change=..., tol=...)\n" in str(refusal.value)
    assert not (tmp_path / "out").exists()


def test_grading_refuses_too_and_leaves_nothing_behind(tmp_path, read):
    filled(read(only(DONE)).handout, {}).save(tmp_path / "class" / "ada.ipynb")
    with pytest.raises(SystemExit, match="no example calls"):
        grade(tmp_path / "class", tmp_path / "marks", homework=tmp_path / "mine.ipynb")
    assert not (tmp_path / "marks").exists()


@needs_sandbox
def test_the_audit_shows_a_missing_abs_and_a_call_that_catches_it(read, mark):
    objections = read(only(DONE + hidden(*POSITIVE))).objections
    assert "The slip:      return change < tol" in objections
    edition = only(DONE + hidden(*POSITIVE, *calls_offered(objections)))
    assert mark(edition, "done", "def done(c, t):\n    return -t < c < t")
    assert not mark(edition, "done", "def done(change, tol):\n    return change < tol")


def test_the_line_that_the_audit_offers_puts_such_inputs_out_of_scope(read):
    (line,) = re.findall("# out of scope: .+", read(only(DONE + hidden(*POSITIVE))).objections)
    assert line == "# out of scope: change < 0"
    assert read(only(DONE + hidden(*POSITIVE, line))).objections == ""


def test_putting_some_inputs_out_of_scope_excuses_no_other_slip(read):
    edition = only(DONE + hidden(*POSITIVE[:2], "# out of scope: change < 0"))
    assert re.findall("The slip: +(.*)", read(edition).objections) == ["return abs(change) <= tol"]


@needs_sandbox
def test_each_cut_is_pinned_down(read, mark):
    lines = [f"size_class({d})" for d in (4, 15, 20, 45, 80)]
    lines += calls_offered(read(only(SIZE_CLASS + hidden(*lines))).objections)
    edition = only(SIZE_CLASS + hidden(*lines))
    answer = 'def size_class(d):\n    return ["small", "medium", "large"][(d >= 10) + (d >= 30)]'
    assert mark(edition, "size_class", answer)
    for old, new in [("30", "25"), (">= 30", "> 30"), (">= 10", "> 10"), ("10", "12")]:
        assert not mark(edition, "size_class", answer.replace(old, new))


def test_a_tie_with_a_value_that_the_solution_works_out_is_found(read):
    near = function("near(a, b, limit)", "return abs(a - b) < limit")
    edition = only(near + hidden("near(40, 17, 50)", "near(17, 90, 5)", "near(71, 20, 3)"))
    assert "return abs(a - b) <= limit" in read(edition).objections


NAMES_SAY_NOTHING = {
    "skill(errors, baseline)": (
        "return 1 - np.mean(errors**2) / baseline",
        ["skill([1, -2, 5], 20.0)", "skill([0.5, 3, 1, 1], baseline=7.5)"],
        "return float(1 - np.mean(errors**2) / baseline)",
    ),
    "first_part(x, fraction: float)": (
        "return x[: int(fraction * len(x))]",
        ["first_part([4, 1, 7, 9], 0.5)", "first_part([30, 8, 2, 6, 51], 0.75)"],
        "return [x[i] for i in range(int(fraction * len(x)))]",
    ),
    "middle(x, average)": (
        "return np.sum(x) / len(x) if average else np.sum(x)",
        ["middle([4, 1, 9], True)", "middle([4, 1, 9, -3], False)"],
        "return np.mean(x) if average else sum(x)",
    ),
}


@needs_sandbox
@pytest.mark.parametrize("head", NAMES_SAY_NOTHING)
def test_nothing_is_read_into_a_parameters_name(mark, head):
    body, examples, right = NAMES_SAY_NOTHING[head]
    edition, name = only(function(head, body) + hidden(*examples)), head.partition("(")[0]
    assert mark(edition, name, f"def {head}:\n    {right}")
    assert mark(edition, name, f"def {head}:\n    return 1").status == "wrong"


@needs_sandbox
def test_each_number_of_a_result_is_held_to_its_own_size(mark):
    examples = hidden("plan(3e7)", "plan(7e8)")
    edition = only(function("plan(c)", "return 1 / c, 500") + examples)
    assert mark(edition, "plan", "def plan(c):\n    return np.array([c**-1, 500])")
    result = mark(edition, "plan", "def plan(c):\n    return 2 / c, 500")
    assert "should give: [3.33333e-08, 500]" in result.example
    assert not mark(edition, "plan", "def plan(c):\n    return 1 / c, 500.01")


@needs_sandbox
def test_a_result_that_is_zero_but_for_rounding_is_zero(mark):
    examples = hidden("gap(0.1, 0.2, 0.3)", "gap(7, 3, 2)", "gap(-1, 5, 9)")
    edition = only(function("gap(a, b, c)", "return a + b - c") + examples)
    assert mark(edition, "gap", "def gap(a, b, c):\n    return a + (b - c)")


@needs_sandbox
def test_feedback_points_at_the_line(mark):
    edition = only(DONE + hidden(*POSITIVE, "done(-0.5, 0.1)"))
    result = mark(edition, "done", "def done(change, tol):\n    return abs(change) > tol")
    assert result.line == "return abs(change) > tol"


@pytest.mark.parametrize("check", ["", "lr.check(done)"])
def test_examples_may_have_a_cell_of_their_own_and_are_not_handed_out(read, check):
    edition = only(DONE).add(f"{hidden(*POSITIVE, 'done(-0.5, 0.1)').strip()}\n{check}")
    assignment = read(edition)
    assert assignment.objections == ""
    assert not any("0.25" in cell.source for cell in assignment.handout_cells())


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["assert done(0.01, 0.1)", *POSITIVE], "no assert and no result"),
        (["done(0.01, 0.1) == True", *POSITIVE], "no assert and no result"),
        (["done(0.5)"], "`done(0.5)` cannot be used"),
        (["done(change=..., tol=...)"], "must be a number, text or an array"),
        (["done(unknown, 1)"], "name 'unknown' is not defined"),
        (["done(1, 2", *POSITIVE], "cannot read"),
        (["done(1, 2)", "done(2, 3)"], "all give the same result"),
        ([*POSITIVE, "# out of scope: negative numbers"], "must be a condition in Python"),
        ([*POSITIVE, "# tolerance: 0.1"], "is for numbers"),
    ],
)
def test_a_line_that_cannot_be_used_is_named(tmp_path, lines, message):
    mine = only(DONE + hidden(*lines)).save(tmp_path / "mine.ipynb")
    with pytest.raises(SystemExit, match=re.escape(message)):
        linreg("assign", mine, "--out", tmp_path / "out")


@needs_sandbox
def test_a_declared_exercise_is_audited_too(read, mark):
    def declared(*lines):
        exercise = 'Function("done", lambda c, t: abs(c) < t, lambda rng, m: rng.uniform(1, 9, 2))'
        declaration = "from linreg_lib.checks import Function, register", f"register({exercise})"
        return only(DONE).add(f"{hidden(*declaration, *lines)}\nlr.check(done)")

    objections = read(declared()).objections
    assert "return change < tol" in objections
    edition = declared(*calls_offered(objections))
    assert mark(edition, "done", DONE)
    assert not mark(edition, "done", DONE.replace("abs", ""))


def test_a_changed_stock_function_keeps_its_inputs_until_they_miss_a_threshold(read):
    def changed(body):
        return read(Notebook().set("fit_square", function("fit_square(x, y)", body)))

    assert changed("return np.sum(x**3 * y) / np.sum(x**6)").objections == ""
    capped = "return np.sum(x**2 * np.where(y > 9e5, 0, y)) / np.sum(x**4)"
    assert "900000" in "".join(calls_offered(changed(capped).objections))


@needs_sandbox
@pytest.mark.parametrize("question", QUESTIONS["question"], ids=lambda question: question["name"])
def test_a_teachers_question_marks_every_answer_rightly(read, mark, question):
    def edition(lines):
        head, _, body = question["solution"].strip().partition("\n")
        if not head.startswith("def "):
            return only(solved(question["solution"].strip()) + hidden(*lines), question["text"])
        return only(function(head[4:-1], body.strip()) + hidden(*lines), question["text"])

    offered = calls_offered(read(edition(question["examples"])).objections)
    assert bool(offered) == question.get("sent_back", False)
    mine = edition([*question["examples"], *offered, *question.get("added", [])])
    answers = question["right"] + question["wrong"]
    assert [code for code in answers if mark(mine, question["name"], code)] == question["right"]
