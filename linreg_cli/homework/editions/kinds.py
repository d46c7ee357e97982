"""Kinds of exercise that only a teacher's own solution gives rise to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from linreg_lib.checks import Answer, Exercise, Function, Result
from linreg_lib.checks.choice import FILLER
from linreg_lib.checks.exercise import Terms
from linreg_lib.checks.personal import NO_ID
from linreg_lib.checks.values import DOTS, Plain, layout, leaves, show
from linreg_lib.samples import ID_VARIABLE, tidy_id

from .calls import Call, as_code

FUNCTION_TOLERANCE = 1e-4
"""Relative. A function has no reason to round, but this lets single precision through."""


@dataclass(frozen=True, eq=False)
class Keyed(Exercise):
    """An exercise made from a solution. `for_id` gives the one that a student is held to."""

    for_id: Callable[[str], Exercise]
    is_personal: bool
    is_choice: bool  # it has so few possible answers that it could be guessed

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        student_id = answer.read_id() if self.is_personal else ""
        if self.is_personal and not student_id:
            return self.not_attempted(NO_ID)
        # A teacher's own code may draw on the id just as it was typed, capitals and all.
        typed = answer.ask(["value", ID_VARIABLE]) if student_id else ""
        result = self.for_id(typed if tidy_id(typed) else student_id)._judge(answer, terms)
        return replace(result, where=self.where) if result.status == "wrong" else result


@dataclass(frozen=True, eq=False)
class Words(Exercise):
    """An answer of words, letters or truth values, in order unless the key is a set."""

    key: Plain

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        value = answer.value()
        if DOTS in leaves(value) or value in ("", "..."):
            return self.not_attempted()
        wanted, given = words_in(self.key), words_in(value)
        if all(len(word) == 1 and word.isalpha() for word in wanted):
            given = letters_in(given)
        elif len(wanted) > len(given) == 1:  # several words in one string
            given = words_in(given[0].split(","))
        if is_set(self.key):
            is_right = set(given) == set(wanted)
        elif is_set(value) and len(wanted) > 1:
            return self.wrong("no_order", "The order matters here, and a set has none. Use a list.")
        else:
            is_right = given == wanted
        return self.right() if is_right else self.wrong(None, f"The answer is not {_shown(value)}.")


@dataclass(frozen=True, eq=False)
class ByExample(Exercise):
    """A function that is marked on what it returns for the teacher's calls, and on nothing else."""

    calls: Sequence[Call]
    negligible: float  # a number below this is zero but for rounding
    explainer: Function  # says what is wrong with an answer that has failed

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        for call in self.calls:
            outcome = answer.call(call.args)
            is_borrowed = not set(outcome.library).isdisjoint(self.explainer.forbidden or ())
            if is_borrowed or not agrees(outcome.value, call.wanted, self.negligible):
                break
        else:
            return self.right()
        result = self.explainer._judge(answer, terms)
        if not result.passed:
            return result
        gave = outcome.error or show(outcome.value)
        lines = as_code(self.name, call.args), f"should give: {show(call.wanted)}"
        example = "\n".join([*lines, f"yours gives: {gave}"])
        return self.wrong(None, "Your function is wrong on this call.", example)


def agrees(got: Plain, wanted: Plain, negligible: float) -> bool:
    """Return whether two results agree, with each number held to its own size."""
    if layout(got) != layout(wanted):
        return False
    for one, right in zip(leaves(got), leaves(wanted), strict=True):
        if isinstance(right, float) and isinstance(one, int | float):
            if not abs(one - right) <= FUNCTION_TOLERANCE * abs(right) + negligible:
                return False
        elif one != right:  # whole numbers, words and truth values must be exact
            return False
    return True


def is_set(value: Plain) -> bool:
    return isinstance(value, dict) and value["type"] == "set"


def items_in(value: Plain) -> list[Plain]:
    """Return everything in a list or a set, or else the one thing that the value is."""
    return list(leaves(value.get("items", value) if is_set(value) else value))


def words_in(value: Plain) -> list[str]:
    """Return each item as text, without the capitals, spaces and digits that make no difference."""
    words = []
    for item in items_in(value):
        if isinstance(item, float):
            item = int(item) if item.is_integer() else f"{item:.4g}"
        words.append(" ".join(str(item).casefold().split()).rstrip("."))
    return words


def letters_in(words: list[str]) -> list[str]:
    """Return the letters of an answer such as "c, b and a", in order."""
    found = re.findall(r"[^\W_]+", " ".join(words))
    return [letter for word in found if word not in FILLER for letter in word]


def _shown(value: Plain) -> str:
    return show(items_in(value) if is_set(value) else value)
