"""Read a test cell: what it checks, and any exercise that the teacher has declared in it."""

import ast
from typing import Any

from linreg_lib.checks import Exercise, exercises
from linreg_lib.checks.mentions import Check, checks_in

from . import code

SEE_GUIDE = "See “Declaring an exercise” in docs/assignments.md."


def read_test(body: list[ast.stmt]) -> tuple[Check, Exercise | None]:
    """Return a test cell's one check, with its exercise if the cell registers that."""
    checks = set(checks_in("\n".join(map(ast.unparse, body))))
    rest = [statement for statement in body if not code.is_check(statement)]
    if any(not check.variable for check in checks):
        raise ValueError('Write the check as `lr.check(function)` or `lr.check("name", variable)`.')
    if len(checks) != 1 or any(map(_is_a_test, rest)):
        raise ValueError(
            "A test cell must check one answer with `lr.check`, and test nothing else: an assert "
            "would run beside the student's code, where it can be fooled. Your solution is the "
            "key, so write each example call alone on its line, with no assert and no result."
        )
    check = checks.pop()
    rest = [statement for statement in rest if not code.bare_call(statement, check.variable)]
    declares = any(name.endswith("register") for name, _ in code.calls(rest))
    return check, _registered(rest).get(check.name) if declares else None


def _is_a_test(statement: ast.stmt) -> bool:
    """Return whether a statement is an assert, or one in disguise such as `assert_equal(...)`."""
    if isinstance(statement, ast.FunctionDef):
        return False
    raises = any(isinstance(node, ast.Assert | ast.Raise) for node in ast.walk(statement))
    return raises or any("assert" in name for name, _ in code.calls([statement]))


def _registered(statements: list[ast.stmt]) -> dict[str, Exercise]:
    """Run the teacher's own declarations, and return the exercises that they register."""
    course = dict(exercises())
    names: dict[str, Any] = {}
    try:
        exec("import numpy as np, linreg_lib as lr", names)
        exec(compile(ast.Module(statements, []), "<test cell>", "exec"), names)
        return {name: new for name, new in exercises().items() if new is not course.get(name)}
    except Exception as error:
        raise ValueError(
            f"Its exercise must be declared without help from other cells, but gave {error!r}. "
            + SEE_GUIDE
        ) from None
    finally:
        exercises().clear()
        exercises().update(course)
