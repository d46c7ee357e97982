"""Make an exercise from a function that the teacher has written."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from linreg_lib.checks import Exercise, Function

from . import code, inputs
from .kinds import EitherWay
from .solution import Solution


def function_exercise(
    name: str, function: Any, stock: Exercise | None, solution: Solution, example: Any
) -> Exercise:
    """`stock` is the course's exercise of that name, and `example` the arguments of a call."""
    ways, cases, forbidden = inputs.guesses(function, example), [], [name]
    others = inputs.guesses(function, example, columns=True)
    if isinstance(stock, Function):
        forbidden = forbidden if stock.forbidden is None else list(stock.forbidden)
        if _parameters(function) == _parameters(stock.reference) and inputs.works(
            function, stock.inputs
        ):
            ways, others = iter([stock.inputs]), iter([])
            cases = [args for args in stock.cases if inputs.answer(function, args) is not None]
    nodes = solution.nodes
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    powers = [
        node.right for node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
    ]
    make = partial(
        Function,
        name,
        function,
        forbidden=[word for word in forbidden if word not in used],
        # A larger argument would be an enormous power, which right answers need not survive.
        vary=not (used & {"exp", "power"} or any(map(code.read, powers))),
    )

    def readings(ways: Iterable[inputs.Inputs]) -> Iterator[Function]:
        for way in ways:
            if inputs.works(function, way):
                draw = inputs.suitable(function, way)
                fixed = cases + inputs.straddling(function, draw, solution.numbers)
                calls = [*fixed, *(draw(np.random.default_rng(m), 3 + m % 9) for m in range(24))]
                if len({repr(inputs.answer(function, args)) for args in calls}) > 1:
                    yield make(draw, cases=fixed)

    found = list(islice(readings(ways), 3))
    if not found:
        raise solution.broken(
            "",
            "could not be tried: it fails, returns no numbers or always returns the same. To show "
            f"what its arguments are like, call it once in the notebook, as in `{name}(x, y)`",
        )
    first = next((one for one in found if inputs.uses_everything(function, one.inputs)), found[0])
    second = next(readings(others), None)
    return EitherWay(name, first, second) if second else first


def _parameters(function: Callable[..., Any]) -> list[str]:
    return [p.name for p in inspect.signature(function).parameters.values() if p.default is p.empty]
