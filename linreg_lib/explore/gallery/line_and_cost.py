"""Lesson 4: a line over the data is a point on the contours of J."""

from numpy.typing import ArrayLike

from ...figures.contours import contour_panel
from ...figures.examples import Examples, Labels
from ...figures.panels import data_panel, errors, hypothesis
from ...figures.scene import Arrow
from ...figures.words import equation, number
from ...model import predict
from ..controls import switch
from ..explorer import Explorer, Handle, Pane, View
from ..parts.any_line import Lines, starting_line


def line_and_cost(
    x: ArrayLike,
    y: ArrayLike,
    *,
    labels: Labels = None,
    average: bool = True,
    theta: ArrayLike | None = None,
) -> Explorer:
    """Drag a line or its point on the contours, starting from `theta`, and the other follows."""
    data = Examples(x, y, labels, average)
    bowl, start = data.bowl, starting_line(data, theta)
    panel = data_panel(data, "The line and its errors", also_y=predict(start, data.x), pad=0.25)
    lines = Lines(data, panel)
    contours = [contour_panel(data, include=start, equal=equal) for equal in (False, True)]

    def draw(theta0: float, theta1: float, equal: float) -> View:
        theta = theta0, theta1
        cost = bowl.cost(*theta)
        at_bottom = not bowl.denoised(cost - bowl.lowest)
        gradient = (0.0, 0.0) if at_bottom else bowl.gradient(*theta)
        arrow = Arrow(*theta, *gradient, length=52, colour="red", label="Gradient's direction")
        if at_bottom:
            message = "This is the best line. Both derivatives are zero, so there is no arrow."
        elif equal:
            message = (
                "On equal scales, the gradient points straight uphill, square to the contours."
            )
        else:
            message = "The gradient points uphill. Unequal scales bend its angle to the contours."
        picture = panel.plus(errors(data, theta, "Errors"), hypothesis(theta, "h(x) = θ₀ + θ₁x"))
        point = Handle("The point (θ₀, θ₁)", *theta, lines.at_point, label="This line")
        return View(
            [Pane(picture, lines.handles(*theta)), Pane(contours[int(equal)].plus(arrow), [point])],
            {
                "Line": equation(*theta, data.digits),
                "Cost J": data.cost_text(cost),
                "Lowest J": data.cost_text(bowl.lowest),
                "∂J/∂θ₀": number(gradient[0]),
                "∂J/∂θ₁": number(gradient[1]),
            },
            lines.out_of_sight(*theta) + message,
        )

    about = (
        f"A line over {data.count}, beside the same line as a point on the contours of "
        f"{data.cost_formula}."
    )
    sliders = lines.sliders(start, ("Intercept θ₀", "Slope θ₁"))
    return Explorer(about, draw, **sliders, equal=switch("Equal axis scales"))
