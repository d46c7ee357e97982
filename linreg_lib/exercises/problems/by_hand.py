"""The kinds of problem whose answer is a number, in the order of the lessons."""

import numpy as np

from ...support.inputs import Array
from .problem import Pick, Problem, kind, terms

SUM, MEAN = "the sum cost, ½ Σ(h − y)²", "the mean cost, 1/(2m) Σ(h − y)²"
SLOPE_ONLY = "The model is h(x) = θ₁x"
NO_M = "You divided by m. The sum cost has no 1/m."
NEEDS_M = "That is for the sum cost. The mean cost also divides by m."
SQUARE_FIRST = "Square each number first, and then add them up."
UPHILL = "That step went uphill. The update subtracts α times the derivative."
TIMES_X = "For θ₁, multiply each error by its x."
NO_TWO = "The derivative of θ₁² is 2θ₁. The 2 is missing."
UPSIDE_DOWN = "The fraction is upside down."


@kind(1, "A straight-line hypothesis")
def prediction(p: Problem, pick: Pick) -> None:
    a, b, x = pick(-9, 12), pick(-8, 8) / 2, 2 * pick(-4, 6)
    p.ask(f"A line has θ = ({a}, {b}). What does it predict at x = {x}?")
    p.right(a + b * x, f"h(x) = θ₀ + θ₁x, so h({x}) = {a} + {b} × {x}")
    p.wrong("no_intercept", b * x, "That is θ₁x alone. The intercept has to be added.")
    p.wrong("swapped", b + a * x, "θ₀ comes first, and only θ₁ multiplies x.")
    p.wrong("added_first", (a + b) * x, "Only the slope multiplies x. Add the intercept after.")
    p.wrong("no_product", a + b + x, "θ₁x means θ₁ times x.")


@kind(1, "Words and symbols")
def notation(p: Problem, pick: Pick) -> None:
    x, y, i, b = pick.sample(range(1, 13), 5), pick.sample(range(1, 13), 5), pick(1, 3), pick(2, 9)
    p.ask(f"A training set has x = {x} and y = {y}. If h(x) = {b}x, what is h(x⁽{'¹²³⁴'[i]}⁾)?")
    row, u = i + 1, x[i]
    p.right(b * u, f"Example {row} has the feature {u}, and h({u}) = {b} × {u}")
    p.wrong("counted_from_zero", b * x[row], "Python counts from 0, but x⁽ⁱ⁾ counts from 1.")
    p.wrong("one_before", b * x[i - 1], "That is the example before. x⁽¹⁾ is the first.")
    p.wrong("used_y", b * y[i], "You put in the target. The hypothesis takes the feature, x.")
    p.wrong("row_number", b * row, "The raised number says which x to use. It is not x itself.")


@kind(1, "A straight-line hypothesis")
def intercept(p: Problem, pick: Pick) -> None:
    a, b, (u, v) = pick(-12, 12), pick(-4, 5), pick.rising(2, 8)
    h, q = a + b * u, a + b * v
    p.ask(f"A line predicts h({u}) = {h} and h({v}) = {q}. What is its intercept, θ₀?")
    p.right(a, f"The slope is ({q} − {h}) / ({v} − {u}) = {b}. So θ₀ = {h} − {b} × {u}")
    p.wrong("slope", b, "That is the slope. Use it to go back to x = 0.")
    p.wrong("first_point", h, f"That is h at x = {u}. The intercept is h at x = 0.")
    p.wrong("wrong_way", h + b * u, "To go back to x = 0, subtract θ₁x.")
    p.wrong("rise", h - (q - h) * u, "The slope is the change in h divided by the change in x.")


def _miss(p: Problem, pick: Pick, name: str, formula: str, sign: int) -> None:
    """Ask for an error, or with a sign of −1 for a residual."""
    a, b, x, y = pick(-9, 9), pick(2, 5), pick(2, 6), pick(1, 30)
    p.ask(f"The line is h(x) = {a} + {b}x. What is the {name} on the example ({x}, {y})?")
    h = a + b * x
    miss = sign * (h - y)
    p.working = f"h({x}) = {a} + {b} × {x} = {h}, and y = {y}. "
    p.right(miss, f"The {name} is {formula}")
    p.wrong("backwards", -miss, f"You subtracted the wrong way. The {name} is {formula}.")
    p.wrong("prediction", h, "That is the prediction. Now compare it with the truth.")
    p.wrong("no_intercept", sign * (b * x - y), "The prediction includes the intercept.")
    p.wrong("no_prediction", sign * (x - y), "You compared y with x. Predict from x first.")


@kind(2, "A problem small enough to do by hand")
def error(p: Problem, pick: Pick) -> None:
    _miss(p, pick, "error", "h(x) − y", 1)


def _examples(p: Problem, pick: Pick, m: int, a: int, b: int) -> tuple[Array, Array]:
    """Ask about m examples that the line (a, b) misses by a little. Return x and the errors."""
    x, e = pick.rising(m, 6), np.array([pick(-4, 4) for _ in range(m)])
    rows = ", ".join(f"({u}, {v})" for u, v in zip(x, a + b * x - e, strict=True))
    p.ask(f"The examples are {rows}.")
    p.working = f"The errors h − y are {terms(e, ', ')}. "
    return x, e


@kind(2, "The squared error cost")
def sum_cost(p: Problem, pick: Pick) -> None:
    _, e = _examples(p, pick, 3, 0, b := pick(4, 8))
    p.ask(f"{SLOPE_ONLY}. With {SUM}, what is J({b})?")
    squares = e @ e
    p.right(squares / 2, f"So J = ({terms(e**2)}) / 2")
    p.wrong("no_half", squares, "That is the sum of the squares. J has a factor in front.")
    p.wrong("mean_cost", squares / 6, NO_M)
    p.wrong("square_of_sum", e.sum() ** 2 / 2, SQUARE_FIRST)
    p.wrong("absolute", abs(e).sum() / 2, "This cost squares the errors. You used their sizes.")
    p.wrong("doubled", 2 * squares, "The factor in front is ½, not 2.")


@kind(2, "The cost of any line")
def mean_cost(p: Problem, pick: Pick) -> None:
    _, e = _examples(p, pick, 4, a := pick(2, 6), b := pick(2, 4))
    p.ask(f"With {MEAN}, what is J at θ = ({a}, {b})?")
    squares = e @ e
    p.right(squares / 8, f"So J = ({terms(e**2)}) / (2 × 4)")
    p.wrong("sum_cost", squares / 2, NEEDS_M)
    p.wrong("no_half", squares / 4, "That is the mean of the squares. J also has a ½.")
    p.wrong("square_of_sum", e.sum() ** 2 / 8, SQUARE_FIRST)
    p.wrong("absolute", abs(e).sum() / 8, "This cost squares the errors. You used their sizes.")
    p.wrong("not_squared", e.sum() / 8, "Each error has to be squared before you add.")


def _parabola(p: Problem, pick: Pick) -> tuple[int, int, int]:
    """Ask about a cost aθ₁² + bθ₁ + c that is never negative, and return a, b and c."""
    a, twice_best = pick(2, 6), pick(-9, 9)
    b, c = -a * twice_best, a * twice_best**2 // 4 + pick(1, 9)
    p.ask(f"On some data, the sum cost is J(θ₁) = {a}θ₁² + {b}θ₁ + {c}.")
    p.working = f"dJ/dθ₁ = {2 * a}θ₁ + {b}. "
    return a, b, c


@kind(3, "The derivative points the way")
def derivative(p: Problem, pick: Pick) -> None:
    (a, b, c), t = _parabola(p, pick), pick(-4, 5)
    p.ask(f"What is dJ/dθ₁ at θ₁ = {t}?")
    twice_a = 2 * a
    d = twice_a * t + b
    p.right(d, f"At θ₁ = {t}, that is {twice_a} × {t} + {b}")
    p.wrong("no_two", a * t + b, NO_TWO)
    p.wrong("kept_constant", d + c, f"The derivative of the constant {c} is 0.")
    p.wrong("cost", a * t**2 + b * t + c, "That is J itself. Differentiate before you put in θ₁.")
    p.wrong("no_linear_term", d - b, f"The term {b}θ₁ has a derivative too.")
    p.wrong("kept_theta", (twice_a + b) * t, f"The derivative of {b}θ₁ has no θ₁ left in it.")


@kind(3, "Set the derivative to zero")
def minimum(p: Problem, pick: Pick) -> None:
    a, b, c = _parabola(p, pick)
    p.ask("Which slope has the lowest cost?")
    twice_a = 2 * a
    best = -b / twice_a
    p.right(best, f"That is zero at θ₁ = {-b} / {twice_a}")
    p.wrong("no_two", -b / a, NO_TWO)
    p.wrong("upside_down", 1 / best, UPSIDE_DOWN)
    p.wrong("sign", -best, "A term changes its sign when it moves to the other side.")
    p.wrong("lowest_cost", c - b**2 / (4 * a), "That is the lowest cost. Which slope gives it?")
    p.wrong("kept_constant", -(b + c) / twice_a, f"The derivative of the constant {c} is 0.")


@kind(3, "The general solution")
def best_slope(p: Problem, pick: Pick) -> None:
    x, y = pick.rising(3, 5), pick.rising(3, 12)
    sum_x, sum_y, xy, S = x.sum(), y.sum(), x @ y, x @ x
    p.ask(f"{SLOPE_ONLY}, with x = {x.tolist()} and y = {y.tolist()}.")
    p.ask("Which slope has the lowest sum cost?")
    p.right(xy / S, f"θ₁ = Σxy / Σx² = ({terms(x * y)}) / ({terms(x**2)}) = {xy}/{S}")
    p.wrong("upside_down", S / xy, UPSIDE_DOWN)
    p.wrong("ratio_of_sums", sum_y / sum_x, "That is Σy / Σx. Each sum needs another x.")
    p.wrong("square_of_sum", xy / sum_x**2, SQUARE_FIRST)
    p.wrong("not_squared", xy / sum_x, "The denominator adds up x² for every example.")
    p.wrong("product_of_sums", sum_x * sum_y / S, "Multiply each x by its y, and then add.")


@kind(4, "Partial derivatives")
def partial(p: Problem, pick: Pick) -> None:
    c, u, v = pick(2, 4), pick(-3, 3), pick(-4, 4)
    p.ask(f"What is the partial derivative of {c}u²v³ with respect to v, at u = {u} and v = {v}?")
    held, derived = c * u**2, 3 * v**2
    d = held * derived
    p.right(d, f"{c}u² is held still, so the derivative is {c}u² × 3v² = {held} × {derived}")
    p.wrong("other_variable", 2 * c * u * v**3, "That is the derivative with respect to u.")
    p.wrong("no_three", d / 3, "Differentiating v³ brings down a factor of 3.")
    p.wrong("power_kept", d * v, "Differentiating v³ also lowers its power by one.")
    p.wrong("both", 6 * c * u * v**2, "You differentiated u² as well, but u is held still.")


@kind(4, "The partial derivatives of J")
def gradient(p: Problem, pick: Pick) -> None:
    x, e = _examples(p, pick, 4, a := pick(2, 6), b := pick(2, 4))
    p.ask(f"With {MEAN}, what is ∂J/∂θ₁ at θ = ({a}, {b})?")
    d0, d1 = e.mean(), e @ x / 4
    p.right(d1, f"Multiply each by its x, and take the mean: ({terms(e * x)}) / 4")
    p.wrong("y_minus_h", -d1, "The error is the prediction minus the truth, h(x) − y.")
    p.wrong("missing_x", d0, f"That is ∂J/∂θ₀. {TIMES_X}")
    p.wrong("sum_cost", e @ x, NEEDS_M)
    p.wrong("extra_half", d1 / 2, "The ½ has already been cancelled by the 2.")
    p.wrong("times_slope", d0 * b, "The extra factor for θ₁ is x, not θ₁.")


@kind(5, "One parameter")
def step(p: Problem, pick: Pick) -> None:
    (a, b, _), t, alpha = _parabola(p, pick), pick(-4, 5), pick.choice([0.01, 0.02, 0.05, 0.1])
    d = 2 * a * t + b
    move = -alpha * d
    p.ask(f"From θ₁ = {t}, take one step with α = {alpha}. What is the new θ₁?")
    p.right(t + move, f"At θ₁ = {t}, that is {d}. So θ₁ := {t} − {alpha} × {d}")
    p.wrong("ascent", t - move, UPHILL)
    p.wrong("step_only", move, "That is the step. The new θ₁ is the old one plus this.")
    p.wrong("no_two", t - alpha * (a * t + b), NO_TWO)
    p.wrong("no_linear_term", t - alpha * (d - b), f"The term {b}θ₁ has a derivative too.")


@kind(5, "Update both at once")
def both_at_once(p: Problem, pick: Pick) -> None:
    x, e = _examples(p, pick, 2, a := pick(2, 6), b := pick(2, 4))
    alpha = pick.choice([0.02, 0.05, 0.1])
    p.ask(f"With {SUM}, and α = {alpha}, update both parameters of θ = ({a}, {b}) once.")
    p.ask("What is the new θ₁?")
    d0, d1 = e.sum(), e @ x
    move = -alpha * d1
    new = b + move
    p.right(new, f"∂J/∂θ₁ = {terms(e * x)} = {d1}, so θ₁ := {b} − {alpha} × {d1}")
    p.wrong("sequential", new + alpha**2 * d0 * x.sum(), "Use the old θ₀, not the new one.")
    p.wrong("ascent", b - move, UPHILL)
    p.wrong("mean_cost", b + move / 2, NO_M)
    p.wrong("missing_x", b - alpha * d0, TIMES_X)
    p.wrong("extra_two", new + move, "The 2 from the square is cancelled by the ½.")


@kind(6, "Find the limit")
def limit(p: Problem, pick: Pick) -> None:
    x = pick.rising(3, 9)
    m, cost, factor, other = pick.choice([(1, SUM, "1 − αS", NO_M), (3, MEAN, "1 − αS/3", NEEDS_M)])
    p.ask(f"{SLOPE_ONLY}, with x = {x.tolist()} and {cost}.")
    p.ask("Above which α does gradient descent diverge?")
    top, S, sum_x = 2 * m, x @ x, x.sum()
    alpha = top / S
    p.right(alpha, f"S = {terms(x**2)}. The gap's factor, {factor}, is −1 at α = {top}/{S}")
    p.wrong("one_step", m / S, "That rate lands in one step. At the limit the factor is −1, not 0.")
    p.wrong("other_cost", 6 / m / S, other)
    p.wrong("not_squared", top / sum_x, "S adds up x² for every example.")
    p.wrong("square_of_sum", top / sum_x**2, SQUARE_FIRST)
    p.wrong("extra_half", 2 * alpha, "The ½ in the cost is cancelled by the 2 from the square.")


@kind(6, "Find the limit")
def gap(p: Problem, pick: Pick) -> None:
    S, start, f = pick.choice([10, 20, 50, 100]), 2 * pick(-5, 5), pick(-15, 9) / 10
    p.ask(f"{SLOPE_ONLY}, with the sum cost, S = Σx² = {S} and α = {(1 - f) / S}.")
    p.ask(f"The gap to the best slope is {start}. What is the gap after two steps?")
    end = start * f**2
    p.right(end, f"Each step multiplies it by 1 − αS = {f}, giving {start} × {f} × {f}")
    p.wrong("one_step", start * f, "That is the gap after one step.")
    p.wrong("no_one", start * (1 - f) ** 2, "The factor is 1 − αS, not αS.")
    p.wrong("equal_steps", start * (2 * f - 1), "The second step starts from the new gap.")
    p.wrong("three_steps", end * f, "That is the gap after three steps.")
    p.wrong("sign", -end, "Two steps multiply by the factor's square, which is positive.")


@kind(7, "Standardise")
def standardise(p: Problem, pick: Pick) -> None:
    shape = pick.choice([(-7, -1, 1, 7), (-3, -1, -1, 5), (-7, -5, 1, 11)])  # s is 5, 3 or 7
    mean = pick(-20, 30)
    deviations = np.sort(pick(-2, 2) * np.array(shape))
    x, s = mean + deviations, deviations.std()
    chosen = x[pick.randrange(4)]
    d, variance = chosen - mean, s**2
    z = d / s
    p.ask(f"Standardise x = {x.tolist()}. What is z for x = {chosen}?")
    p.working = f"The mean is {mean}, and s² = ({terms(deviations**2)}) / 4 = {variance}. "
    p.right(z, f"So s = {s}, and z = ({chosen} − {mean}) / {s}")
    p.wrong("only_centred", d, "That is centred. Now divide by the standard deviation.")
    p.wrong("not_centred", chosen / s, "Subtract the mean before you divide.")
    p.wrong("variance", d / variance, "You divided by s². Take its square root first.")
    p.wrong("no_m", z / 2, "s is the root of the mean of the squares, not of their sum.")
    p.wrong("backwards", -z, "Subtract the mean from x, and not x from the mean.")


@kind(7, "Convert back")
def convert_back(p: Problem, pick: Pick) -> None:
    a, slope, s, mean = pick(5, 40), pick(-4, 4), pick(2, 5), pick(3, 12)
    p.ask(f"x has mean {mean} and standard deviation {s}, and z is x standardised.")
    p.ask(f"A line is h = {a} + {(b := slope * s)}z. What is its intercept θ₀ in terms of x?")
    p.right(a - slope * mean, f"h = {a} + {b}(x − {mean})/{s}. At x = 0, h = {a} + {-b * mean}/{s}")
    p.wrong("unchanged", a, "That is h at z = 0, where x is at its mean. You need h at x = 0.")
    p.wrong("plus", a + slope * mean, "z subtracts the mean from x. Check the sign.")
    p.wrong("no_sd", a - b * mean, "The mean is divided by the standard deviation too.")
    p.wrong("slope", slope, "That is θ₁, the number that multiplies x.")


@kind(8, "Is the line any good?")
def rmse(p: Problem, pick: Pick) -> None:
    _, e = _examples(p, pick, 4, a := pick(2, 6), b := pick(2, 4))
    p.ask(f"What is the RMSE of h(x) = {a} + {b}x on them?")
    mse = e @ e / 4
    root = mse**0.5
    p.right(root, f"The mean of their squares is ({terms(e**2)}) / 4, so the RMSE is √{mse}")
    p.wrong("no_root", mse, "That is the mean squared error. The last step is missing.")
    p.wrong("extra_half", root / 2**0.5, "J has a ½, but the RMSE does not.")
    p.wrong("no_m", 2 * root, "You added up the squared errors. The RMSE takes their mean.")
    p.wrong("m_outside_root", root / 2, "The division by m belongs inside the square root.")
    p.wrong("cost", mse / 2, "That is the mean cost. The RMSE has no ½, and takes a root.")
    p.wrong("root_too_soon", abs(e).mean(), "Take the root after the mean, not before.")


@kind(8, "Look at what is left over")
def residual(p: Problem, pick: Pick) -> None:
    _miss(p, pick, "residual", "y − h(x)", -1)


@kind(8, "Weighing the forest")
def power(p: Problem, pick: Pick) -> None:
    c, k, d = pick(2, 5), pick(2, 3), pick(2, 6)
    p.ask(f"A line is ln(y) = ln({c}) + {k} ln(x). What y does it predict at x = {d}?")
    raised = d**k
    p.right(c * raised, f"Undoing the logarithms gives y = {c}x{'²³'[k - 2]} = {c} × {raised}")
    p.wrong("exp_of_each", c + raised, "Undoing a logarithm turns a sum into a product.")
    p.wrong("times_slope", c * k * d, "Undoing a logarithm turns the slope into a power.")
    p.wrong("power_of_all", (c * d) ** k, "Only x is raised to the power.")
    p.wrong("swapped", k * d**c, "The slope is the power. The intercept gives the factor in front.")
    p.wrong("power_of_slope", c * k**d, "x is raised to the power of the slope, not the other way.")
