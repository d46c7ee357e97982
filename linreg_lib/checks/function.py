"""Exercises whose answer is a function, judged by what it does."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

import numpy as np

from .calling import Caller, call
from .exercise import Exercise, Mistake
from .result import Result
from .values import flat, is_numeric, layout, plain, show


@dataclass(frozen=True, eq=False)
class Function(Exercise):
    reference: Callable[..., Any]
    inputs: Callable[[np.random.Generator, int], Sequence[Any]]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()
    cases: Sequence[Sequence[Any]] = ()
    tolerance: float = 1e-5
    forbidden: Sequence[str] | None = None

    def check(self, answer: Any, *, average: bool = True) -> Result:
        return self.judge(partial(call, answer), average=average)

    def judge(
        self,
        caller: Caller,
        seed: int = 0,
        *,
        average: bool = True,
        caller_for: Callable[[str], Caller] | None = None,
    ) -> Result:
        rng = np.random.default_rng(seed)
        both = "average" in inspect.signature(self.reference).parameters
        reference = partial(self.reference, average=average) if both else self.reference
        for args in [*(self.inputs(rng, m) for m in (3, 4, 5, 7, 12)), *self.cases]:
            got, wanted = caller(plain(args)), plain(reference(*args))
            if got.empty or got.error == "NotImplementedError":
                return self.not_attempted("Write the function, run its cell, then run this one.")
            if {*got.library} & {*((self.name,) if self.forbidden is None else self.forbidden)}:
                return self.wrong("delegated", "That calls the library's own version.")
            if not (
                is_numeric(got.value)
                and layout(got.value) == layout(wanted)
                and np.allclose(flat(got.value), flat(wanted), self.tolerance)
            ):
                return self.wrong(None, f"Expected {show(wanted)}, got {show(got.value)}.")
        return self.right()
