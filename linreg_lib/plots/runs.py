"""Figures of gradient descent at work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..datasets import load
from ..descent import descend, gradient_descent
from ..figures.axis import Axis
from ..figures.contours import contour_panel
from ..figures.examples import Examples, Labels
from ..figures.panels import cost_curve, steps_panel, thinned
from ..figures.scene import STYLES, Arrow, Line, Panel, Points, Text
from ..figures.still import Still
from ..figures.words import listed, number
from ..support.inputs import Array, as_numbers
from ..support.run import Run
from .bowls import parabola_around


def hops(
    x: ArrayLike,
    y: ArrayLike,
    rates: Sequence[float],
    steps: int = 8,
    *,
    average: bool = True,
    labels: Labels = None,
) -> Still:
    """Draw slope-only descent from 0 as hops on the curve of J, in a panel for each rate."""
    data = Examples(x, y, labels, average)
    panels, alt = [], ["Steps of gradient descent, as arrows on the parabola of J against θ₁."]
    for alpha in rates:
        run = gradient_descent(x, y, (0, 0), alpha, steps, average=average, slope_only=True)
        slopes = run.path[:, 1]
        title = f"α = {number(alpha)}"
        panel = parabola_around(data, slopes, title)
        moves = zip(slopes, run.costs, np.diff(slopes), np.diff(run.costs), strict=False)
        visible = (move for move in moves if abs(move[2]) > panel.x.span / 25)
        panels.append(
            panel.plus(
                *(Arrow(*move, colour="orange", width=1.6) for move in visible),
                Points(slopes, run.costs, size=5),
                Text(0, run.costs[0], "start"),
            )
        )
        alt.append(f"At {title}, θ₁ goes {listed(slopes)}.")
    return Still(panels, " ".join(alt))


def costs(histories: Mapping[str, ArrayLike], label: str = "Cost J") -> Still:
    """Draw the cost against the step, given a dict with the costs of each named run."""
    runs = {name: as_numbers(name, values) for name, values in histories.items()}
    every, last = np.concatenate(list(runs.values())), max(map(len, runs.values())) - 1
    panel = steps_panel(every, last, label, "The cost after each step")
    alt = [f"{label} against the step."]
    for (name, values), (colour, dash, _) in zip(runs.items(), cycle(STYLES)):
        panel = panel.plus(replace(cost_curve(values, panel), colour=colour, dash=dash, label=name))
        alt.append(f"{name}: {_course(values)}.")
    return Still([panel], " ".join(alt))


def descent(x: ArrayLike, y: ArrayLike, run: Run, *, labels: Labels = None) -> Still:
    """Draw a run's path across the contours, on equal scales, beside its cost at each step."""
    data = Examples(x, y, labels, average=run.bowl.weight == 1)
    history = steps_panel(run.costs, run.steps, data.cost_label, "The cost after each step")
    shown = run.path[run.costs <= 10 * run.costs[0]]  # a diverging run soon leaves the picture
    first = Points(*run.path[:6].T, colour="orange", size=6)
    left = contour_panel(data, include=shown, equal=True).plus(*_path(run), first)
    alt = (
        f"A path across the contours of J, from θ = ({listed(run.path[0])}) to "
        f"({listed(run.theta)}). {_shape(run)} Beside it, J is {_course(run.costs)}."
    )
    return Still([left, history.plus(cost_curve(run.costs, history))], alt)


def valley(x: ArrayLike, y: ArrayLike, *, average: bool = True, labels: Labels = None) -> Still:
    """Draw how far descent from (0, 0), at half the limit, has come after 1 to 100,000 steps."""
    data = Examples(x, y, labels, average)
    run = gradient_descent(x, y, (0, 0), data.bowl.rate_limit() / 2, 100_000, average=average)
    milestones = [1, 10_000, 30_000, 100_000]
    panel = contour_panel(data, include=run.path[:2])
    spans = {1: 1}  # the first and last of the steps that end too close to tell apart
    for step in milestones[1:]:
        first = max(spans)
        moved = (run.path[step] - run.path[first]) / (panel.x.span, panel.y.span)
        spans[step if np.hypot(*moved) > 0.02 else first] = step
    names = [f"step {a:,}" if a == b else f"steps {a:,} to {b:,}" for a, b in spans.items()]
    panel = panel.plus(
        *_path(run),
        Points(*run.path[[0, *milestones]].T, size=6),
        *map(Text, *run.path[[*spans]].T, names),
    )
    places = "; ".join(f"after step {step:,}, ({listed(run.path[step])})" for step in milestones)
    alt = (
        f"{_shape(run)} The path from (0, 0) drops to the floor of this valley and creeps along it "
        f"towards ({listed(data.bowl.best())}): {places}."
    )
    return Still([panel], alt)


# For each patient: the data, the origin and unit of x, the learning rate, and the gradient's sign.
_PATIENTS = {
    1: ("black_cherry", 30, 10, 1.54, 1),
    2: ("black_cherry", 30, 10, 0.03, -1),
    3: ("black_cherry", 0, 1, 0.0005, 1),
    4: ("black_cherry", 30, 10, 0.01, 1),
    5: ("black_cherry", 30, 10, 1.62, 1),
    6: ("black_cherry", 30, 10, 0.5, 1),
    7: ("galton", 69, 1, 0.625, 1),
    8: ("knee_height", 0, 1, 0.001, 1),
}


def clinic(patient: int) -> Still:
    """Draw one of lesson 7's unlabelled runs: its cost and its slope at each step."""
    if patient not in _PATIENTS:
        raise ValueError(f"The clinic's runs are numbered 1 to {len(_PATIENTS)}, not {patient!r}.")
    name, origin, unit, alpha, sign = _PATIENTS[patient]
    rows = load(name)
    labels = rows.x_label if unit == 1 else "Diameter (dm)", rows.y_label
    data = Examples((rows.x - origin) / unit, rows.y, labels)
    path = descend(lambda *theta: sign * np.array(data.bowl.gradient(*theta)), (0, 0), alpha, 40)
    intercepts, slopes = path.T
    history = data.bowl.cost(intercepts, slopes)
    ending = f"Gradient at the end: ({listed(np.round(data.bowl.gradient(*path[-1]), 2), 2)})"
    left = steps_panel(history, 40, data.cost_label, f"Run {patient}: the cost", log=False)
    line = Line(range(len(path)), slopes, colour="blue")
    axis = Axis.around(data.theta1_label, slopes)
    right = Panel(f"Run {patient}: the slope", left.x, axis, (line,))
    end = Points(len(path) - 1, history[-1], label=ending)
    alt = (
        f"Run {patient}. The cost is {_course(history)}. The slope begins {listed(slopes[:5])} "
        f"and ends {listed(slopes[-3:])}. {ending}."
    )
    return Still([left.plus(cost_curve(history, left), end), right], alt)


def _path(run: Run) -> tuple[Line, Text]:
    theta0, theta1 = run.path[thinned(len(run.path))].T
    return Line(theta0, theta1, colour="orange", label="Path"), Text(theta0[0], theta1[0], "start")


def _shape(run: Run) -> str:
    ratio = number(run.bowl.thinness(), 2)
    return f"The contours are {'circles' if ratio == '1' else f'{ratio} times longer than wide'}."


def _course(values: Array) -> str:
    last = len(values) - 1
    steps = sorted({0, min(1, last), last // 2, last})
    return ", ".join(f"{number(values[step], 3)} at step {step:,}" for step in steps)
