"""Make the exercise for a value, and ask the teacher where the value does not say enough."""

import math
import re
from contextlib import suppress
from functools import partial

import numpy as np

from linreg_lib.checks import Choice, Exercise, Number, call
from linreg_lib.checks.personal import EXACT, on_sample
from linreg_lib.checks.values import Plain, flat, is_numeric, layout, leaves, plain, show

from .calls import is_markable, numbers_in
from .kinds import Words, is_set, items_in, letters_in, words_in
from .scheme import Scheme, lines_to_add
from .solution import BrokenSolution

OPTIONS = frozenset("abcdefgh")

NEAR_ZERO = 1e-4
"""Rounding leaves less than this, even in sums over large data. Larger keys are not tested."""

FEWER_BITS = 40
"""About 12 digits, where Python has 16: enough for a true key to keep its first four."""


def value_exercise(scheme: Scheme, value: Plain) -> Exercise:
    """Return the exercise whose key is `value`."""
    if is_numbers(value):
        return _number_exercise(scheme, value)
    chosen = set(words_in(value))
    if chosen <= OPTIONS and (is_set(value) or len(items_in(value)) == 1):
        return Choice(scheme.name, ",".join(chosen), wrong=dict.fromkeys(OPTIONS - chosen, ""))
    return Words(scheme.name, value)


def _number_exercise(scheme: Scheme, value: Plain) -> Number:
    name, solution = scheme.name, scheme.solution
    if scheme.tolerance:
        return Number(name, value, tolerance=[scheme.tolerance for _ in leaves(value)])
    if scheme.is_lesson:
        return Number(name, value)  # the lessons ask for only three significant figures
    if not solution.is_personal:
        return Number(name, value, tolerance=list(map(_fourth_figure, leaves(value))))
    practice = value
    with suppress(BrokenSolution):  # the sample that a student gets before typing an id
        practice = plain(solution.run("")[solution.variable])
    return on_sample(name, value, practice, [])


def _fourth_figure(number: float) -> float:
    """Return a margin of just under 1 in the fourth figure, so 2/3 may be 0.6667 or 0.6666."""
    if isinstance(number, int) or number == 0:
        return EXACT
    return 0.999 * 10.0 ** (math.floor(math.log10(abs(number))) - 3)


def is_numbers(value: Plain) -> bool:
    """Return whether a value is a number or a sequence of them. A truth value is not."""
    return is_numeric(value) and bool(numbers_in([value]))


def vet_value(scheme: Scheme, student_id: str) -> None:
    """Raise ValueError unless it is clear which answers the key for this id stands for."""
    solution = scheme.solution
    value = plain(solution.run(student_id)[solution.variable])
    is_mixed = bool(numbers_in([value])) and not is_numeric(value)
    if not is_markable(value) or not items_in(value) or is_mixed:
        needed = "where a function, numbers, letters or words are needed"
        raise solution.broken(student_id, f"gives {show(value)}, {needed}")
    if isinstance(value, str):
        _vet_letters(scheme, value)
    if is_numbers(value) and not scheme.tolerance:
        _vet_typed_numbers(scheme, value)
        _vet_zeros(scheme, value, student_id)


def _vet_letters(scheme: Scheme, text: str) -> None:
    letters = letters_in([text.casefold()])
    is_spelt_out = all(len(word) == 1 for word in re.findall(r"\w+", text.replace(" and ", " ")))
    are_options = set(letters) <= set(re.findall(r"\w+", scheme.text.casefold()))
    if len(letters) > 1 and (is_spelt_out or are_options):
        quoted = ", ".join(f'"{letter}"' for letter in letters)
        raise ValueError(
            f'Does the order of the letters in "{text}" matter? If it does, write [{quoted}]. If '
            f'it does not, write {{{quoted}}}. If it is one word, write ["{text}"]. Students can '
            "still type their letters in one string."
        )


def _vet_typed_numbers(scheme: Scheme, value: Plain) -> None:
    """Ask about a key such as 0.333, against which the right answer 0.3333 would be wrong."""
    for typed in re.findall(r"(?<![\w.])\d*\.\d+(?![\w.])", scheme.source):
        figures = typed.replace(".", "").lstrip("0")
        # One that ends in 0 or 5, such as 12.5, is far more often exact than rounded.
        may_be_rounded = len(figures) == 3 and figures[-1] not in "05"
        is_key = float(typed) in map(abs, numbers_in([value]))
        if may_be_rounded and is_key and not scheme.is_lesson:
            raise ValueError(
                f"The key {typed} has three significant figures, and students are held to four. "
                f"If it is rounded, give more digits or let Python work it out. If it is exact, "
                f"write {typed}0."
            )


def _vet_zeros(scheme: Scheme, value: Plain, student_id: str) -> None:
    """Ask about a tiny number that changes beyond recognition when we work with fewer digits."""
    key, solution = flat(value), scheme.solution
    is_tiny = np.abs(key) < NEAR_ZERO
    if not is_tiny.any():
        return
    run = partial(solution.run, student_id, watch=_with_fewer_digits)
    again = call(lambda: run()[solution.variable], []).value  # `call` stops an endless loop
    if not is_numeric(again) or layout(again) != layout(value):
        return
    if np.any(is_tiny & (np.abs(flat(again) - key) > np.abs(key) / 2)):
        enough = max(1e-6, 1e-3 * np.abs(key).max())  # for four figures of its other numbers
        raise ValueError(
            f"The key is {show(value)}, and holds a number that is zero but for rounding. A right "
            "answer will have other digits there. Under the solution, say how near to the key an "
            "answer must be:" + lines_to_add(f"# tolerance: {enough:.1g}")
        )


def _with_fewer_digits(value: object) -> object:
    if type(value) is tuple:
        return tuple(map(_with_fewer_digits, value))
    if not (isinstance(value, float | np.ndarray) and np.result_type(value) == np.float64):
        return value
    fraction, exponent = np.frexp(value)
    return np.ldexp(np.round(fraction * 2.0**FEWER_BITS), exponent - FEWER_BITS)
