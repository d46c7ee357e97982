"""Exercises whose answer is one letter, or several."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .answer import Answer
from .exercise import Exercise, Terms
from .result import Result
from .values import DOTS, leaves, show
from .wording import listing

FILLER = {"and", "option", "options", "answer", "both"}


@dataclass(frozen=True, eq=False, init=False)
class Choice(Exercise):
    """The options are the letters of `answer`, and the keys of `wrong`, which gives the reasons."""

    answer: frozenset[str]
    reasons: Mapping[str, str]

    def __init__(
        self,
        name: str,
        answer: str,
        *,
        wrong: Mapping[str, str],
        where: str = "",
        explanation: str = "",
    ) -> None:
        super().__init__(name, where=where, explanation=explanation)
        object.__setattr__(self, "answer", letters(answer))
        object.__setattr__(self, "reasons", {key.lower(): why for key, why in wrong.items()})
        if not self.answer or self.answer & set(self.reasons):
            raise ValueError(f"In {name}, the answer must be letters that are not also in `wrong`.")

    def _judge(self, answer: Answer, terms: Terms) -> Result:
        value = answer.value()
        items = list(leaves(value.get("items", value) if isinstance(value, dict) else value))
        if all(item == DOTS or str(item).strip() in ("", "...") for item in items):
            return self.not_attempted(
                "Replace the dots with your letter, inside quotation marks, and run it again."
            )
        options = sorted(self.answer | set(self.reasons))
        chosen = letters(" ".join(item if isinstance(item, str) else "0" for item in items))
        if not chosen or not chosen <= set(options):
            quoted = listing([f'`"{option}"`' for option in options], "or")
            return self.wrong(
                "not_an_option",
                f"You gave {show(value)}. Choose from {quoted}: only the letter, in quotation "
                "marks.",
            )
        if chosen == self.answer:
            return self.right()
        if len(self.answer) == 1 < len(chosen):
            return self.wrong("several", "Only one of the options is right. Choose one letter.")
        for letter in sorted(chosen - self.answer):
            return self.wrong(f"chose_{letter}", f"Not ({letter}). {self.reasons[letter]}")
        return self.wrong(
            "incomplete",
            "What you chose is right, but it is not all that is right. Put every letter that you "
            "choose inside the quotation marks.",
        )


def letters(text: str) -> frozenset[str]:
    """Return the letters that some text chooses."""
    words = re.findall(r"[^\W_]+", text.lower())
    return frozenset("".join(word for word in words if word not in FILLER))
