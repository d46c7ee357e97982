"""Each student's own sample of a data set, drawn from the id that they type."""

import hashlib
import os
import unicodedata
from collections import deque
from dataclasses import replace
from functools import cache
from numbers import Real
from typing import Any

from .datasets import Dataset, load

ID_VARIABLE = "student_id"
SIZE = 30

DRAWN: deque[str] = deque(maxlen=5)
"""The ids that samples were last drawn for, so that a check can tell when the data are stale."""

_whole = cache(load)


def your_sample(name: str, student_id: object, **options: Any) -> Dataset:
    """Return 30 rows of what `lr.load` gives, in an order that depends only on the id."""
    typed = tidy_id(student_id)
    DRAWN.append(typed)
    if not typed:
        print("This is only a practice sample. Type your id above, then run both cells again.")
    return draw(name, typed, **options)


def draw(name: str, typed: str, **options: Any) -> Dataset:
    """Return the sample for a tidied id. The practice sample is the one for no id."""
    data = load(name, **options) if options or os.path.isfile(name) else _whole(name)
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
