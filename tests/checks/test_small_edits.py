"""No wrong answer passes: each solved function is edited in every small way, and tried for real."""

import ast
import inspect
from functools import partial

import numpy as np
import pytest

import linreg_lib as lr
from linreg_lib.checks import Function, call, exercises, plain
from linreg_lib.checks.calling import arguments
from linreg_lib.checks.repair.edits import edits
from linreg_lib.checks.repair.expressions import is_value
from linreg_lib.checks.repair.rerun import NUMPY
from linreg_lib.checks.repair.source import Source, wrapped
from linreg_lib.checks.values import flat, same
from tools.notebooks import read, solved_paths

# Edits that mend nothing, so that the search has no use for them, but that do break things.
DAMAGE = [
    *("np.round({}, 2)", "np.trunc({})", "np.maximum({}, 0)", "np.minimum({}, 0)"),
    *("np.maximum({}, 1)", "np.sort({})", "np.unique({})", "np.flip({})"),
    *("({})[1:]", "({})[:20]", "(({}) * 1.02)", "(({}) + 0.01)", "max({}, 2)"),
]
TYPED_IN = ["1", "2", "3", "5", "30", "100", "0.1", "0.01"]


def solved():
    """Yield each function exercise, with its solution and the notebook's other functions."""
    for path in solved_paths():
        cells = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
        tree = ast.parse("\n".join(cell for cell in cells if not cell.startswith("%")))
        defined = {}
        for statement in tree.body:
            if isinstance(statement, ast.FunctionDef):
                defined[statement.name] = ast.unparse(statement) + "\n"
            for node in ast.walk(statement):
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "lr.check":
                    name, function = (ast.unparse(node.args[i]).strip("'") for i in (0, -1))
                    if isinstance(exercises()[name], Function):
                        yield name, (function, dict(defined))


SOLVED = dict(solved())


def real_calls(exercise):
    """Yield the exercise's own calls, with real data as the lessons use it put in their place."""
    forest, cherry, galton = map(lr.load, ("rainforest", "black_cherry", "galton"))
    sets = [
        (forest.x, forest.y),
        (cherry.x - 30, cherry.y),
        (np.log(forest.x), np.log(forest.y)),
        (galton.x[:60], galton.y[:60]),
        (lr.standardise(forest.x)[0], forest.y / 1000 - 0.3),
        (cherry.x / 100, cherry.y),
    ]
    names = list(inspect.signature(exercise.reference).parameters)
    for n, (x, y) in enumerate(sets + sets[:3]):
        x, y = x[:: 1 + len(x) // 25], y[:: 1 + len(x) // 25]
        own = dict(zip(names, exercise.inputs(np.random.default_rng(n), len(x)), strict=False))
        line, limit = np.array(lr.fit_line(x, y)), lr.max_learning_rate(x)
        theta = line * [(1.3, 0.8), (0.01, -0.5)][n // 6]
        errors = lr.predict(theta, x) - y
        path = lr.gradient_descent(
            x, y, (0, theta[1]), limit * (0.2, 0.8)[n % 2], 2, slope_only=True
        )
        real = {
            **{"x": x, "y": y, "diameter": abs(x) + 0.5, "w": 1 / (x**2 + 0.1)},
            **{"theta": theta, "predictions": y + errors, "delta": errors.std()},
            **{"alpha": limit / 3, "steps": (2, 7, 15, 30)[n % 4], "mean": x.mean(), "sd": x.std()},
            **{"rates": limit * np.array([0.9, 0.1, 0.55, 1.2, 0.7, 0.99]), "low": x.min()},
            **{"high": x.max(), "x_factor": (10, 1 / 2.54)[n % 2], "y_factor": (0.001, 2.2)[n % 2]},
            **{"derivatives": lr.gradient(theta, x, y), "tolerance": 3.0 ** (n - 7)},
            **dict(zip("abc", path.path[:, 1], strict=True)),
        }
        if np.ndim(table := next(iter(own.values()))) == 2 or np.ndim(own.get("X")) == 2:
            table = np.column_stack([np.ones(len(x)), x, np.roll(y, 1)])
            real |= {"X": table, "x": table, "theta": [*theta, 0.2]}
            real |= {"alpha": 0.5 * len(x) / np.sum(table**2)}
        yield plain([real.get(name, value) for name, value in own.items()])


def versions(text):
    source = Source(text)
    found = edits(source)
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
            if is_value(source, node):
                found += [wrapped("", 0, source.span(node), pattern) for pattern in DAMAGE]
            if is_value(source, node) and isinstance(node, ast.Name):
                found += [wrapped("", 0, source.span(node), f"[{n}, {{}}][0]") for n in TYPED_IN]
    return dict.fromkeys(edit.apply(text) for edit in found)


def test_every_function_exercise_has_a_solution():
    assert set(SOLVED) >= {"cost", "best_rate", "leave_one_out"}
    assert len(SOLVED) >= 24


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", SOLVED)
def test_no_edit_that_changes_real_results_is_accepted(name):
    exercise, (function, defined) = exercises()[name], SOLVED[name]
    notebook = {"np": np, "lr": lr, NUMPY: np}
    exec("\n".join(defined.values()), notebook)
    solution, made = notebook[function], []

    def recording(args):
        made.append(args)
        return call(solution, args)

    def differs(edited, calls):
        """The guard is left off, for speed. These functions have no `while`."""
        try:
            return not all(same(plain(edited(*arguments(a))), value, 5e-3) for a, value in calls)
        except Exception:
            return True

    assert all(exercise.judge(partial(call, solution), seed) for seed in range(1, 6))
    assert exercise.judge(recording)
    tame, real = (
        [(args, call(solution, args).value) for args in calls]
        for calls in (made[:3], real_calls(exercise))
    )
    real = [
        (args, value)
        for args, value in real
        if value is not None and np.isfinite(flat(value)).all()
    ]
    assert len(real) > 5
    accepted = []
    for text in versions(defined[function]):
        names = dict(notebook)
        try:
            exec(text, names)
        except SyntaxError:
            continue
        edited = names[function]
        if differs(edited, tame) or not differs(edited, real):
            continue
        if exercise.judge(partial(call, edited), explain=False):
            accepted += set(text.splitlines()) - set(defined[function].splitlines()) or [text]
    assert not accepted, "\n".join(accepted)
