"""A picture described in the data's own units: panels, and the marks on them.

Sizes and widths are in pixels. A mark with a `label` gets an entry in its panel's legend.
"""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, Self, TypeAlias

from numpy.typing import ArrayLike

from .axis import Axis

Colour: TypeAlias = Literal["ink", "grey", "faint", "blue", "orange", "green", "purple", "red"]
Dash: TypeAlias = Literal["solid", "dashed", "dotted", "dashdot"]
Shape: TypeAlias = Literal["circle", "ring", "square", "triangle", "diamond", "star"]

COLOURS: dict[Colour, str] = {
    "ink": "#1f2328",
    "grey": "#656d76",
    "faint": "#eaecef",
    "blue": "#1f6fb5",
    "orange": "#c75a00",
    "green": "#0b7f5f",
    "purple": "#8450b8",
    "red": "#c62f45",
}
"""The colours of a still. An explorer takes its own from the page's theme."""

ASPECT = 4 / 3
"""The width of every panel's plotting area over its height."""

STYLES: tuple[tuple[Colour, Dash, Shape], ...] = (
    ("orange", "solid", "circle"),
    ("green", "dashed", "square"),
    ("purple", "dotted", "triangle"),
    ("red", "dashdot", "diamond"),
)
"""Styles for several things in one panel, which differ in more than colour."""


@dataclass(frozen=True, eq=False)
class _Mark:
    _: KW_ONLY
    colour: Colour = "ink"
    opacity: float = 1.0
    label: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class _Stroke(_Mark):
    dash: Dash = "solid"
    width: float = 2.0
    fill: float | None = None  # if given, a line is closed into a shape, and tinted from 0 to 1


@dataclass(frozen=True, eq=False)
class Points(_Mark):
    """One point or many."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    shape: Shape = "circle"
    size: float = 7.0


@dataclass(frozen=True, eq=False)
class Line(_Stroke):
    """A line through the points, in order. Two-dimensional x and y give a line for each row."""

    x: ArrayLike
    y: ArrayLike


@dataclass(frozen=True, eq=False)
class Straight(_Stroke):
    """The line y = intercept + slope × x, right across the panel."""

    intercept: float
    slope: float = 0.0


@dataclass(frozen=True, eq=False)
class Arrow(_Stroke):
    """An arrow from (x, y) along (dx, dy). With `length`, it is that many pixels long."""

    x: float
    y: float
    dx: float
    dy: float
    _: KW_ONLY
    length: float | None = None


@dataclass(frozen=True, eq=False)
class Text(_Mark):
    """Words beside a point, or `inline` and right on it. Of many points, the first clear one."""

    x: ArrayLike
    y: ArrayLike
    text: str
    _: KW_ONLY
    inline: bool = False
    align: Literal["left", "center", "right"] = "center"
    size: float = 11.5
    bold: bool = False
    upright: bool = False


Mark: TypeAlias = Points | Line | Straight | Arrow | Text


@dataclass(frozen=True)
class Panel:
    """Two axes and the marks between them, which are painted in order, and words last."""

    title: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...] = ()
    bare: bool = False  # whether to leave the axes undrawn

    def plus(self, *marks: Mark) -> Self:
        """Return this panel with more marks on top."""
        return replace(self, marks=(*self.marks, *marks))


def equal_scales(x: Axis, y: Axis) -> tuple[Axis, Axis]:
    """Widen one of two axes, so that a unit is as long across as it is up."""
    span = max(x.span, y.span * ASPECT)
    return x.spanning(span), y.spanning(span / ASPECT)
