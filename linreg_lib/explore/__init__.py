"""Explorers: figures that the learner can drag. Make one the last line of a notebook cell."""

from .explorer import Explorer
from .gallery.centring import centring
from .gallery.cost_contest import cost_contest
from .gallery.descent import descent
from .gallery.fit_by_eye import fit_by_eye
from .gallery.learning_rate import learning_rate
from .gallery.line_and_cost import line_and_cost
from .gallery.tangent import tangent
from .gallery.wiggly import wiggly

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
