"""Ways to go wrong in `predict(theta, x)`."""

import numpy as np

from ...checks.diagnosis.lookalikes import compose
from ...checks.exercise import Mistake
from ...model import predict
from .lines import LINES

MISTAKES = [
    *compose(lambda theta, x, line: line(*theta, x), line=LINES),
    Mistake(
        "star_for_matmul",
        lambda theta, x: np.column_stack([np.ones(len(x)), x]) * theta,
        "You return a table in which the two terms of each prediction sit side by side, never "
        "added. `*` multiplies element by element; a matrix product is `@`.",
    ),
    *(
        Mistake(
            "first_example_only",
            first,
            "Only the first prediction is made. There should be one for each x.",
        )
        for first in (
            lambda theta, x: predict(theta, x[0]),
            lambda theta, x: np.pad(predict(theta, x[:1]), (0, len(x) - 1)),
        )
    ),
    Mistake(
        "last_example_only",
        lambda theta, x: predict(theta, x[-1]),
        "You return only the last prediction. There should be one for each x.",
    ),
    Mistake(
        "lists_joined",
        lambda theta, x: np.r_[theta[0], theta[1] * x],
        "The intercept is put in front of the other values instead of being added to each. "
        "A comma does that, and so does `+` between lists.",
    ),
]
