from ...descent import gradient_descent
from ...least_squares import fit_line, fit_slope
from ...model import cost, gradient, predict
from ..function import Function
from ..probes import examples, line_and_examples

EXERCISES = [
    Function("predict", predict, lambda rng, m: line_and_examples(rng, m)[:2]),
    Function("cost", cost, line_and_examples),
    Function("gradient", gradient, line_and_examples),
    Function("fit_slope", fit_slope, examples),
    Function("fit_line", fit_line, examples),
    Function(
        "gradient_descent",
        lambda *args: gradient_descent(*args).theta,
        lambda rng, m: (*examples(rng, m), (1.0, 2.0), 0.001, m),
    ),
]
