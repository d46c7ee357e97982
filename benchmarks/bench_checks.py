"""Time `lr.check` on every exercise: a right answer, and the wrong ones that take longest."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import linreg_lib as lr
from benchmarks.harness import Row, timed
from linreg_lib.checks import Choice, Function, Number, exercises

TARGET = "under 100 ms"


def predict(theta: Any, x: Any) -> Any:
    return [theta[0] + theta[1] * value for value in x]


def gradient(theta: Any, x: Any, y: Any) -> Any:
    errors = [h - target for h, target in zip(predict(theta, x), y, strict=True)]
    return np.array([sum(errors), sum(e * u for e, u in zip(errors, x, strict=True))]) / len(x)


def cost(theta: Any, x: Any, y: Any) -> Any:
    return np.mean((predict(theta, x) - y) ** 2) / 2


def fit_slope(x: Any, y: Any) -> Any:
    return np.sum(x * y) / np.sum(x * x)


def fit_line(x: Any, y: Any) -> Any:
    return np.polyfit(x, y, 1)[::-1]


def gradient_descent(x: Any, y: Any, theta: Any, alpha: float, steps: int) -> Any:
    for _ in range(steps):
        theta = theta - alpha * gradient(theta, x, y)
    return theta


def baffling(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a wrong answer that fits no cause, so that the check has to try everything."""

    def distort(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return [distort(item) for item in value]
        return value + np.sin(value * 1.0) / 3

    return lambda *args: distort(function(*args))


def slowest(label: str, checks: list[Callable[[], object]]) -> Row:
    seconds = max(timed(check, repeats=3) for check in checks)
    return Row(f"check: slowest of {len(checks)} {label}", seconds, target=TARGET)


def rows() -> Iterator[Row]:
    core = [predict, cost, fit_slope, gradient, fit_line, gradient_descent]
    for function in core:
        name = function.__name__
        for label, answer in (("right", function), ("wrong, no known cause", baffling(function))):
            yield Row(
                f"check {name}: {label}", timed(partial(lr.check, name, answer)), target=TARGET
            )

    others = [e for e in exercises().values() if e.name not in {f.__name__ for f in core}]
    functions = [e for e in others if isinstance(e, Function)]
    for label, version in (("right", lambda f: f), ("wrong", baffling)):
        # Calls to the library's own version are allowed here, so that the whole check runs.
        checks = [partial(replace(e, forbidden=()).check, version(e.reference)) for e in functions]
        yield slowest(f"other functions, {label}", checks)
    by_hand = [e for e in others if isinstance(e, Number | Choice)]
    values = [(e, value) for e in by_hand for value in (e.answer, -123.456)]
    seconds = timed(lambda: [e.check(value) for e, value in values])
    yield Row(
        f"check: all {len(by_hand)} numbers and choices, right and wrong", seconds, target=TARGET
    )

    def endless(theta: Any, x: Any, y: Any) -> None:
        while True:
            pass

    seconds = timed(partial(lr.check, "cost", endless), repeats=1)
    yield Row("check: stopping an endless loop", seconds, target="about 2 s, by design")
