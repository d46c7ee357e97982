"""Explorers: figures that the learner can drag. Make one the last line of a notebook cell."""

from .by_eye import fit_by_eye
from .contest import cost_contest
from .derivative import tangent
from .explorer import Explorer
from .origin import centring
from .rate import learning_rate
from .steps import descent
from .two_spaces import line_and_cost
from .valleys import wiggly

__all__ = [
    "Explorer",
    "centring",
    "cost_contest",
    "descent",
    "fit_by_eye",
    "learning_rate",
    "line_and_cost",
    "tangent",
    "wiggly",
]
