"""Small pieces of English that the messages share."""

from collections.abc import Sequence

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def count(n: int, noun: str) -> str:
    """Return "one number", "two numbers" and so on."""
    number = NUMBERS[n] if n < len(NUMBERS) else n
    return f"{number} {noun}" if n == 1 else f"{number} {noun}s"


def ordinal(index: int) -> str:
    """Return "first" for index 0, and so on."""
    return ORDINALS[index] if index < len(ORDINALS) else f"no. {index + 1}"


def listing(words: Sequence[str], joiner: str = "and") -> str:
    """Return "a, b and c"."""
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def code_listing(names: Sequence[str], joiner: str = "and") -> str:
    """Return "`a`, `b` and `c`"."""
    return listing([f"`{name}`" for name in names], joiner)
