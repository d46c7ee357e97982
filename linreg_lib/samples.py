"""Each student's own sample of a data set, drawn from the id that they type."""

import hashlib
import unicodedata
from dataclasses import replace
from functools import cache
from numbers import Real

from .datasets import Dataset, load

ID_VARIABLE = "student_id"
SIZE = 30

_whole = cache(load)


def your_sample(name: str, student_id: object) -> Dataset:
    """Return 30 rows of a course data set, in an order that depends only on the id."""
    typed = tidy_id(student_id)
    if not typed:
        print("This is only a practice sample. Type your id above, then run both cells again.")
    return draw(name, typed)


def draw(name: str, typed: str) -> Dataset:
    """Return the sample for a tidied id. The practice sample is the one for no id."""
    data = _whole(name)
    # A hash, unlike a random generator, gives the same rows on every computer and in every year.
    rows = sorted(
        range(len(data.x)), key=lambda row: hashlib.sha256(f"{typed}/{row}".encode()).digest()
    )[:SIZE]
    return replace(data, x=data.x[rows], y=data.y[rows])


def tidy_id(typed: object) -> str:
    """Return an id in lower case with no spaces, or "" if it is not text or a number."""
    if isinstance(typed, bool) or not isinstance(typed, str | Real):
        return ""
    text = unicodedata.normalize("NFKC", str(typed)).casefold()
    return "".join(filter(str.isprintable, "".join(text.split()))).strip(".")[:100]
