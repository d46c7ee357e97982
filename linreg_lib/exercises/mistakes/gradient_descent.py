"""Ways to get gradient descent wrong: in the loop, the update, the scale or the start."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ...bowl import Bowl
from ...checks.diagnosis.lookalikes import compose
from ...checks.exercise import Mistake
from ...descent import gradient_descent
from ...least_squares import fit_line
from ...model import cost
from ...support.inputs import Array

Slope = Callable[[Array], Array]
Move = Callable[[Array, Array], Array]


def reference(
    x: Array, y: Array, theta: Array, alpha: float, steps: int, *, average: bool = True
) -> Array:
    return gradient_descent(x, y, theta, alpha, steps, average=average).theta


def together(theta: Array, slope: Slope, move: Move) -> Iterator[Array]:
    while True:
        yield (theta := move(theta, slope(theta)))


def in_turn(order: tuple[int, ...], theta: Array, slope: Slope, move: Move) -> Iterator[Array]:
    while True:
        for j in order:
            theta = np.where(np.arange(2) == j, move(theta, slope(theta)), theta)
        yield theta


def stale(start: Array, slope: Slope, move: Move) -> Iterator[Array]:
    return together(start, lambda _: slope(start), move)


def never_reset(keep: float, theta: Array, slope: Slope, move: Move) -> Iterator[Array]:
    carried = np.zeros(2)
    while True:
        carried = keep * carried + slope(theta)
        yield (theta := move(theta, carried))


def formula(
    x: Array,
    y: Array,
    theta: Array,
    alpha: float,
    steps: int,
    *,
    average: bool = True,
    loop: Callable[..., Iterator[Array]] = together,
    rule: Callable[..., Array] = lambda theta, alpha, g: theta - alpha * g,
    scale: Callable[[int], float] = lambda m: 1,
    start: Callable[[Array], Any] = lambda theta: theta,
) -> Array:
    bowl, factor = Bowl.of(x, y, average=average), scale(len(x))

    def slope(theta: Array) -> Array:
        return np.multiply(factor, bowl.gradient(*theta))

    theta = start(theta)
    path = loop(theta, slope, lambda theta, g: rule(theta, alpha, g))
    return [theta, *islice(path, steps)][-1]


def by_example(
    x: Array, y: Array, theta: Array, alpha: float, steps: int, *, share: bool, running: bool
) -> Array:
    """Step inside the loop over the examples, with each one's term or the running total."""
    for _ in range(steps):
        g = np.zeros(2)
        for u, v in zip(x, y, strict=True):
            row = np.array([1, u])
            g = g * running + (row @ theta - v) * row
            theta = theta - alpha * g / (len(x) if share else 1)
    return theta


NEVER_RESET = (
    "Your first step is right, but after that each gradient has the earlier ones added into it. "
    "Start the totals from zero on every step."
)

LOOPS = [
    Mistake(
        "sequential",
        partial(in_turn, (0, 1)),
        "Your slope update uses the intercept you have just changed. Compute both derivatives "
        "first. (If you keep a temporary, note that `=` does not copy an array.)",
    ),
    Mistake(
        "sequential",
        partial(in_turn, (1, 0)),
        "Your intercept update uses the slope you have just changed. Compute both derivatives "
        "first.",
    ),
    Mistake(
        "stale_gradient",
        stale,
        "Every step of yours uses the gradient at the starting point. The predictions, errors "
        "and derivatives must be worked out again inside the loop, from the latest theta.",
    ),
    Mistake("never_reset", partial(never_reset, 1), NEVER_RESET),
]

RULES = [
    Mistake(
        "ascent",
        lambda t, a, g: t + a * g,
        "Your steps go uphill, so the cost grows. The gradient points uphill: check the sign "
        "in your update, and the order of the subtraction in your errors.",
    ),
    Mistake(
        "no_alpha", lambda t, a, g: t - g, "Your update leaves out the learning rate, `alpha`."
    ),
    *(
        Mistake(
            "replaces_theta",
            lambda t, a, g, k=k: k * a * g,
            "You replace theta with the step, instead of moving it by the step. Note that `=-` "
            "is not `-=`.",
        )
        for k in (1, -1)
    ),
    Mistake(
        "one_gradient_for_both",
        lambda t, a, g: t - a * g[0],
        "Both parameters move by the intercept's derivative. The slope has its own, in which "
        "x plays a part.",
    ),
]

SCALES = [
    Mistake("no_m", lambda m: m, "Your gradient sums over the examples without dividing by m."),
    Mistake(
        "extra_half",
        lambda m: 1 / 2,
        "Your steps are half as long as they should be. The ½ in J does not survive "
        "differentiating.",
    ),
    Mistake(
        "extra_two",
        lambda m: 2,
        "Your steps are twice as long as they should be. The 2 from differentiating the square "
        "meets the ½ in J.",
    ),
    Mistake(
        "m_twice",
        lambda m: 1 / m,
        "Your steps are m times too short: you divide by m twice. A mean, or a gradient "
        "function, has already divided by it.",
    ),
]

STARTS = [
    Mistake("ignores_start", start, f"You always start from {where}, not from the `theta` given.")
    for where, start in [("(0, 0)", np.zeros_like), ("(1, 1)", np.ones_like)]
]


MISTAKES = [
    *compose(formula, loop=LOOPS, rule=RULES, scale=SCALES, start=STARTS),
    Mistake(
        "never_reset",
        lambda x, *args: formula(x, *args, loop=partial(never_reset, 1 / len(x))),
        NEVER_RESET,
    ),
    *(
        Mistake(
            "steps_per_example",
            partial(by_example, share=share, running=running),
            "You update theta inside the loop over the examples. One step should use all of "
            "them: finish the sums, then move.",
        )
        for share in (False, True)
        for running in (False, True)
    ),
    *(
        Mistake(
            "returns_cost",
            lambda *args, keep=keep: gradient_descent(*args).costs[keep],
            "You return the cost after each step. Return the final theta.",
        )
        for keep in (slice(None), slice(1, None), slice(-1))
    ),
    Mistake(
        "returns_start",
        lambda x, y, theta, *_: theta,
        "You return theta just as it came in.",
    ),
    Mistake(
        "closed_form",
        lambda x, y, *_: fit_line(x, y),
        "You return the best line whatever `steps` says. Take exactly that many steps, and "
        "return where they end, even if that is short of the minimum.",
    ),
    Mistake(
        "returns_cost",
        lambda x, y, *rest: cost(reference(x, y, *rest), x, y),
        "You return the cost. Return the final theta.",
    ),
]
