"""Make the exercise for a function, from the teacher's solution and example calls."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any

import numpy as np

from linreg_lib.checks import Exercise, Function
from linreg_lib.checks.calling import arguments
from linreg_lib.checks.function import SIZES
from linreg_lib.checks.values import Plain, leaves, plain, show

from . import code
from .calls import Call, is_markable, numbers_in, value_of
from .kinds import ByExample
from .scheme import Scheme, lines_to_add

ROUNDING = 1e-12
"""A result this small, as a share of the largest that any example gives, is taken for zero."""

MOST_DRAWS = 30
"""How often random inputs are drawn, in search of some that a changed solution has an answer to."""

Callee = Callable[..., Any]


def function_exercise(scheme: Scheme, function: Callee, stock: Exercise | None) -> Exercise:
    """Return the exercise. `stock` is the course's own of that name, if it has one."""
    calls = example_calls(scheme, function)
    used = {node.attr for node in scheme.solution.nodes if isinstance(node, ast.Attribute)}
    forbidden = getattr(stock, "forbidden", None)
    # Students may call whatever the teacher's own solution calls.
    forbidden = list({*([scheme.name] if forbidden is None else forbidden)} - used)
    if isinstance(stock, Function) and _parameters(function) == _parameters(stock.reference):
        changed = _with_new_solution(stock, within_scope(scheme, function), calls)
        if changed:
            return replace(changed, forbidden=forbidden, vary=stock.vary and _may_vary(scheme))
    if len({repr(call.wanted) for call in calls}) < 2:
        blank = (
            f"{scheme.solution.variable}({', '.join(f'{p}=...' for p in _parameters(function))})"
        )
        state = "Its example calls all give the same result" if calls else "It has no example calls"
        raise ValueError(
            f"{state}, so it cannot be marked. Under the solution, write five or six calls that "
            "differ, with values in place of the dots. Include each special case that the question "
            "covers, such as a zero, a negative number, a fraction or a tie."
            + lines_to_add(blank, blank)
        )
    longest = max(len(call.args) for call in calls)
    defaults = [plain(p.default) for p in inspect.signature(function).parameters.values()]
    cases = [[*call.args, *defaults[len(call.args) : longest]] for call in calls]
    explainer = Function(scheme.name, function, None, cases=cases, forbidden=forbidden, vary=False)
    return ByExample(scheme.name, calls, negligible(calls), explainer)


def with_examples(declared: Exercise, scheme: Scheme) -> Exercise:
    """Return an exercise that the teacher declared, with any example calls among its cases."""
    if not isinstance(declared, Function) or not scheme.examples:
        return declared
    calls = example_calls(scheme, declared.reference)
    return replace(declared, cases=[*declared.cases, *(call.args for call in calls)])


def example_calls(scheme: Scheme, function: Callee) -> list[Call]:
    """Return the teacher's examples, each with its result."""
    calls = []
    given = scheme.solution.arguments_of(scheme.examples, scheme.own_id)
    for example, (args, keywords) in zip(scheme.examples, given, strict=True):
        try:
            calls.append(_call(function, args, keywords))
        except Exception as error:
            raise ValueError(
                f"The example `{ast.unparse(example)}` cannot be used. Lists and tuples reach the "
                f"function as NumPy arrays. {type(error).__name__}: {error}"
            ) from None
    return calls


def negligible(calls: Sequence[Call]) -> float:
    """Return the size below which a number in a result is only rounding."""
    return ROUNDING * max(map(abs, numbers_in(call.wanted for call in calls)), default=0)


def within_scope(scheme: Scheme, function: Callee) -> Callee:
    """Return the function, made to refuse the inputs that the teacher has put out of scope."""

    @wraps(function)
    def limited(*args: Any) -> Any:
        if is_out_of_scope(scheme, function, args):
            raise ValueError("These inputs are out of scope.")
        return function(*args)

    return limited


def is_out_of_scope(scheme: Scheme, function: Callee, args: Sequence[Any]) -> bool:
    """Return whether a stated condition holds: for an array, of any one of its values."""
    if not scheme.out_of_scope:
        return False
    bound = inspect.signature(function).bind(*args)
    bound.apply_defaults()
    for condition in scheme.out_of_scope:
        try:
            if np.any(eval(condition, {"np": np, **bound.arguments})):
                return True
        except Exception as error:
            raise ValueError(
                f"`# out of scope: {condition}` must be a condition in Python on the function's "
                f"parameters, such as `{next(iter(bound.arguments))} < 0`. It gave {error!r}."
            ) from None
    return False


def _call(function: Callee, args: Sequence[Any], keywords: dict[str, Any]) -> Call:
    bound = inspect.signature(function).bind(*args, **keywords)
    if bound.kwargs:  # it skips a parameter that has a default
        bound.apply_defaults()
    given = [plain(arg) for arg in bound.args]
    if bound.kwargs or any(isinstance(leaf, dict) for leaf in leaves(given)):
        raise TypeError("each argument must be a number, text or an array, with a position.")
    with np.errstate(all="ignore"):
        result = plain(function(*arguments(given)))
    if not is_markable(result):
        raise TypeError(f"it gives {show(result)}, not finite numbers, words or truth values.")
    return Call(given, result)


def _with_new_solution(stock: Function, function: Callee, calls: list[Call]) -> Function | None:
    """Return a course exercise with its own inputs, unless the new solution fails on those."""
    inputs = partial(_answerable, stock, function)
    try:
        for m in SIZES:
            inputs(np.random.default_rng(m), m)
    except LookupError:
        return None
    cases = [args for args in stock.cases if value_of(function, plain(args)) is not None]
    cases += [call.args for call in calls]
    # What the course says of right and wrong answers was written for its own solution.
    silent: dict[str, Any] = {"explanation": "", "parts": (), "mistakes": (), "factors": ()}
    return replace(stock, reference=function, inputs=inputs, cases=cases, clues=(), **silent)


def _answerable(stock: Function, function: Callee, rng: np.random.Generator, m: int) -> Plain:
    """Return inputs of the course's for which the function has an answer."""
    assert stock.inputs
    for source in (rng, np.random.default_rng(m)):  # the second has been tried already
        for _ in range(MOST_DRAWS):
            args = stock.inputs(source, m)
            if value_of(function, plain(args)) is not None:
                return args
    raise LookupError("The solution has no answer for the course's inputs.")


def _may_vary(scheme: Scheme) -> bool:
    """Return False if a larger input would be an enormous power, which right answers fail on."""
    for node in scheme.solution.nodes:
        match node:
            case ast.Attribute(attr="exp" | "power"):
                return False
            case ast.BinOp(op=ast.Pow(), right=exponent) if code.read(exponent):
                return False
    return True


def _parameters(function: Callee) -> list[str]:
    return [p.name for p in inspect.signature(function).parameters.values() if p.default is p.empty]
