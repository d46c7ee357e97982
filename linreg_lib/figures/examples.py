"""A training set made ready to draw: its labels and units, its bowl, and a sample if it is big."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..bowl import Bowl
from ..support.inputs import as_examples
from .words import number, squared, unit, with_unit

Labels = tuple[str, str] | None

MOST_DRAWN = 1000


class Examples:
    """The data behind a figure. Everything is computed on all of it, whatever is drawn."""

    def __init__(self, x: ArrayLike, y: ArrayLike, labels: Labels, average: bool = True) -> None:
        self.x, self.y = (column.copy() for column in as_examples(x, y))
        labels = ("x", "y") if labels is None else labels
        if not isinstance(labels, tuple | list) or len(labels) != 2:
            raise ValueError(
                'labels must be two names, for x and for y, such as ("Diameter (cm)", '
                f'"Height (m)"), not {labels!r}.'
            )
        self.x_label, self.y_label = map(str, labels)
        self.average = average
        self.x_unit, self.y_unit = unit(self.x_label), unit(self.y_label)
        per = f"{self.y_unit} per {self.x_unit or 'unit of x'}" if self.y_unit else ""
        self.theta0_label = with_unit("Intercept θ₀", self.y_unit)
        self.theta1_label = with_unit("Slope θ₁", per)
        self.cost_label = with_unit("Cost J", squared(self.y_unit))
        self.cost_formula = f"J = {'1/(2m)' if average else '½'} Σ(h − y)²"

    @cached_property
    def bowl(self) -> Bowl:
        """The cost of every line."""
        return Bowl.of(self.x, self.y, average=self.average)

    @cached_property
    def drawn(self) -> NDArray[np.intp]:
        """The rows to draw: all, or always the same random sample, which keeps the extremes."""
        m = len(self.x)
        if m <= MOST_DRAWN:
            return np.arange(m)
        extremes = np.unique([self.x.argmin(), self.x.argmax(), self.y.argmin(), self.y.argmax()])
        sample = np.random.default_rng(0).choice(m, MOST_DRAWN, replace=False)
        return np.concatenate([extremes, sample[~np.isin(sample, extremes)]])[:MOST_DRAWN]

    @cached_property
    def digits(self) -> int:
        """How many digits θ and predictions need: more when the data lies far from zero."""
        bowl = self.bowl
        sd = math.sqrt(bowl.variance or math.inf)
        far = abs(bowl.mean_y) / bowl.spread + abs(bowl.mean_x) / sd
        return min(15, max(4, 2 + round(math.log10(1 + far))))

    def cost_text(self, cost: float, digits: int = 4) -> str:
        """Write a cost, without the rounding noise that stands for zero in a perfect fit."""
        return number(self.bowl.denoised(cost), digits)

    @property
    def count(self) -> str:
        """How many examples there are, and how many are drawn if that is fewer."""
        m = len(self.x)
        if m > MOST_DRAWN:
            return f"a sample of {MOST_DRAWN:,} of the {m:,} examples"
        return f"{m:,} example{'' if m == 1 else 's'}"
