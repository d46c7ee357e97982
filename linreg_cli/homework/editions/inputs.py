"""Inputs on which to compare a student's function with the teacher's.

A question that the course has keeps the course's inputs, where the teacher's function suits them.
Otherwise each parameter's kind comes from a call in the notebook, its annotation or its name.
"""

import inspect
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from linreg_lib.checks.calling import arguments
from linreg_lib.checks.probes import line_and_examples
from linreg_lib.checks.values import flat, is_numeric, leaves, plain, same

Inputs: TypeAlias = Callable[[np.random.Generator, int], Sequence[Any]]
Kind: TypeAlias = Callable[[np.random.Generator, int, Sequence[Any]], Any]
"""Makes one argument, given a line and m examples near it."""

_SIZES = (3, 5, 12)
_MOST_DRAWS = 30
_MOST_GUESSES = 200


def _vector(size: int) -> Kind:
    return lambda rng, m, _: rng.choice([-1.5, 0.5, 1.5, 2.0, 2.5, 3.0], size, replace=size > 6)


def _one_of(*values: Any) -> Kind:
    return lambda rng, m, _: values[rng.integers(len(values))]


def _drawn(part: int) -> Kind:
    return lambda rng, m, drawn: drawn[part]


def _column(*signs: int) -> Kind:
    return lambda rng, m, _: (rng.choice(40 + m, m, replace=False) + 1) / np.resize(signs, m) / 2


def _matrix(width: int) -> Kind:
    def draw(rng: np.random.Generator, m: int, drawn: Sequence[Any]) -> Any:
        features = [_COLUMN(rng, m, drawn) for _ in range(width - 2)]
        return np.column_stack([np.ones(m), drawn[1], *features])[:, -width:]

    return draw


_LINE, _X, _Y = map(_drawn, range(3))
_COLUMN, _SIGNED = _column(1), _column(1, -1)
_NUMBER, _WHOLE = _one_of(*np.arange(1.5, 9, 0.75).tolist()), _one_of(1, 2, 3, 4)
_RATES = _one_of(0.001, 0.002, 0.005, 0.01), _one_of(0.005, 0.01, 0.02, 0.03, 0.05, 0.1)

_BY_NAME: dict[str, tuple[Kind, ...]] = {
    r"thetas?|params|parameters|coef\w*|\w*line": (_LINE, _NUMBER, *map(_vector, range(3, 7))),
    r"xs?|x_(train|test|val\w*)": (_X,),
    r"ys?|y_(train|test|val\w*|true)": (_Y,),
    r"X|X_\w+|design\w*": (_matrix(2),),
    r"theta_?\d|bias|slope|intercept": (_NUMBER,),
    r"p|power|exponent": (_one_of(0.5, 1.5, 2.0, 2.5, 3.0),),
    r"errors|residuals|e": (_SIGNED,),
    r"alpha|\w*rate|lr|tol\w*|eps\w*": _RATES,
    r"\w*steps|\w*iterations|epochs|folds|degree|[ijkmn]|(n|num)_\w+": (_WHOLE,),
    r"[whz]|y_?(hat|pred\w*)|predict\w*|actual|observed|fitted|data|\w*[^sui]s": (_COLUMN, _NUMBER),
}


def suitable(function: Callable[..., Any], inputs: Inputs) -> Inputs:
    """Return `inputs` without the draws for which `function` has no answer."""

    def draw(rng: np.random.Generator, m: int) -> Sequence[Any]:
        for _ in range(_MOST_DRAWS):
            args = inputs(rng, m)
            positive = [np.abs(a) + 1 if isinstance(a, np.ndarray) else a for a in args]
            for attempt in (args, positive):
                if answer(function, attempt) is not None:
                    return attempt
        raise ValueError("The solution has no answer for these inputs.")

    return draw


def answer(function: Callable[..., Any], args: Sequence[Any]) -> Any:
    """Return what `function` gives as plain data, or None unless that is finite numbers or text."""
    with suppress(Exception), np.errstate(all="ignore"):
        value = plain(function(*arguments(plain(args))))
        if np.isfinite(flat(value)).all() if is_numeric(value) else isinstance(value, str):
            return value
    return None


def straddling(function: Callable[..., Any], inputs: Inputs, numbers: set[float]) -> list[Any]:
    """Return calls whose data lie on both sides of each large number that the solution mentions."""
    found, rng = [], np.random.default_rng(0)
    for number in sorted(number for number in numbers if number >= 10)[:4]:
        args = list(inputs(rng, 12))
        for i, arg in enumerate(args):
            if np.shape(arg) == (12,) or isinstance(arg, float):
                middle = np.median(np.abs(arg)) or 1
                for factor in (1,) if np.ndim(arg) else (0.7, 1.3):
                    scaled = np.round(arg * factor * number / middle, 1)
                    found.append([*args[:i], scaled, *args[i + 1 :]])
    return [args for args in found if answer(function, args) is not None]


def guesses(
    function: Callable[..., Any], example: tuple[Any, Any] | None, *, columns: bool = False
) -> Iterator[Inputs]:
    """Yield ways to call a function, the likeliest first.

    A parameter about which nothing is known is taken for a number, or with `columns` for a column.
    """
    signature = inspect.signature(function)
    given = signature.bind_partial(*example[0], **example[1]).arguments if example else {}
    wanted = [p for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    is_wb = {"w", "b"} <= signature.parameters.keys()  # a slope and an intercept, not weights
    kinds = [
        _kinds(
            p, given.get(p.name, p.default), "slope" if is_wb and p.name in ("w", "b") else p.name
        )
        for p in wanted
    ]
    if columns and all(kinds):
        return
    if not any(kinds) and not columns:  # a function that sums up columns takes columns
        value = answer(function, _draw([_COLUMN] * len(kinds), np.random.default_rng(0), 12))
        columns = value is not None and len(list(leaves(value))) < 12
    unknown = (_COLUMN, _NUMBER) if columns else (_NUMBER, _COLUMN)
    options = [found or (*unknown, _WHOLE, _LINE) for found in kinds]
    for choice in itertools.islice(itertools.product(*options), _MOST_GUESSES):
        yield partial(_draw, choice)
    yield partial(_draw, [_NUMBER if k[0] in (_X, _Y) else k[0] for k in options])


def uses_everything(function: Callable[..., Any], inputs: Inputs) -> bool:
    """Return whether each argument bears on the answer. One weight for all would cancel, say."""
    calls = [inputs(np.random.default_rng(seed), 7) for seed in range(8)]
    return all(
        any(
            not same(
                answer(function, [*one[:i], other[i], *one[i + 1 :]]), answer(function, one), 1e-9
            )
            for one, other in itertools.pairwise(calls)
        )
        for i in range(len(calls[0]))
    )


def works(function: Callable[..., Any], inputs: Inputs) -> bool:
    """Return whether `function` has an answer for inputs of every size."""
    with suppress(ValueError):
        return all(
            suitable(function, inputs)(np.random.default_rng(m), m) is not None for m in _SIZES
        )
    return False


def _draw(kinds: Sequence[Kind], rng: np.random.Generator, m: int) -> list[Any]:
    drawn = line_and_examples(rng, m)
    return [kind(rng, m, drawn) for kind in kinds]


def _kinds(parameter: inspect.Parameter, example: Any, name: str) -> tuple[Kind, ...]:
    named = next((k for pattern, k in _BY_NAME.items() if re.fullmatch(pattern, name)), ())
    columns = tuple(kind for kind in named if kind in (_X, _Y, _SIGNED)) or (_COLUMN,)
    if parameter.annotation in (int, float):
        return (_WHOLE,) if parameter.annotation is int else named * (named == _RATES) or (_NUMBER,)
    if re.search("(?i)array|list", str(parameter.annotation)) and not named:
        return columns
    value = None if example is parameter.empty else plain(example)
    if isinstance(value, bool | str):
        return (_one_of(value),)
    if isinstance(value, int):
        near = [max(value // 2, 1), value, value + 1, 2 * value + 1]
        return (_WHOLE,) if _WHOLE in named and value > 4 else (_one_of(*near),)
    if isinstance(value, float):
        return (
            _one_of(*(float(f"{value * share or share:.3g}") for share in (0.5, 0.8, 1, 1.25))),
        )
    if np.ndim(example) == 2:
        return (_matrix(np.shape(example)[1]),)
    if isinstance(value, list):
        return (_vector(len(value)),) if _LINE in named or len(value) < 3 else columns
    return named
