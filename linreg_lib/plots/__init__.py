"""The lessons' still figures. Each returns a picture whose alt text carries its numbers."""

from .bowls import contours, curve, lines_and_contours, right_angle, slopes_and_cost
from .data import fits, line_against_curve, residuals, scatter
from .runs import clinic, costs, descent, hops, valley
from .surface import surface

__all__ = [
    "clinic",
    "contours",
    "costs",
    "curve",
    "descent",
    "fits",
    "hops",
    "line_against_curve",
    "lines_and_contours",
    "residuals",
    "right_angle",
    "scatter",
    "slopes_and_cost",
    "surface",
    "valley",
]
