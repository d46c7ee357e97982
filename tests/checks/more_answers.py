"""More answers to the core exercises, each with the cause that it should be given.

Model-written, with sight of the checker. They guard what it can do, and do not measure it.
"""

# ruff: noqa: B007, B905, C417, F841, RUF059

import numpy as np

import linreg_lib as lr

WRONG, RIGHT = [], []


def wrong(exercise, cause):
    return lambda function: WRONG.append((exercise, function, cause))


def right(exercise):
    return lambda function: RIGHT.append((exercise, function))


@wrong("predict", "theta_swapped")
def _(theta, x):
    return theta[1] + theta[0] * x


@wrong("predict", "ignores_argument")
def _(theta, x):
    return 2 + 3 * x


@wrong("predict", "shape_mismatch")
def _(theta, x):
    return theta * x


@wrong("predict", "index_out_of_range")
def _(theta, x):
    return theta[1] + theta[2] * x


@wrong("predict", "whole_numbers")
def _(theta, x):
    out = np.zeros(len(x), dtype=int)
    for i in range(len(x)):
        out[i] = theta[0] + theta[1] * x[i]
    return out


@wrong("predict", "skips_last_example")
def _(theta, x):
    return [theta[0] + theta[1] * x[i] for i in range(len(x) - 1)]


@wrong("predict", "skips_first_example")
def _(theta, x):
    out = np.zeros(len(x))
    for i in range(1, len(x)):
        out[i] = theta[0] + theta[1] * x[i]
    return out


@wrong("predict", "changes_argument")
def _(theta, x):
    x *= theta[1]
    x += theta[0]
    return x


@wrong("predict", "repeated_result")
def _(theta, x):
    return [theta[0] + theta[1] * x for v in x]


@wrong("predict", "combined")
def _(theta, x):
    return np.sum(theta[0] + theta[1] * x)


@wrong("predict", "rounded")
def _(theta, x):
    return np.round(theta[0] + theta[1] * x, 1)


@wrong("predict", "lists_joined")
def _(theta, x):
    return theta[0], theta[1] * x


@wrong("predict", "shape")
def _(theta, x):
    return (theta[0] + theta[1] * x,)


@wrong("predict", "wrong_type")
def _(theta, x):
    return lambda x: theta[0] + theta[1] * x


@wrong("predict", "some_examples_only")
def _(theta, x):
    return [theta[0] + theta[1] * x[i] for i in range(len(theta))]


@wrong("predict", "no_prediction")
def _(theta, x):
    h = theta[0] + theta[1] * x
    return x


@wrong("predict", "array_called")
def _(theta, x):
    return theta(0) + theta(1) * x


@wrong("predict", "last_example_only")
def _(theta, x):
    for i in range(len(x)):
        h = theta[0] + theta[1] * x[i]
    return h


@wrong("predict", "last_example_only")
def _(theta, x):
    o = []
    for v in x:
        h = theta[0] + theta[1] * v
    o.append(h)
    return o


@wrong("predict", "absolute")
def _(theta, x):
    return np.abs(theta[0] + theta[1] * x)


@wrong("predict", "offset")
def _(theta, x):
    return theta[0] + theta[1] * x + 1


@wrong("predict", "over_m")
def _(theta, x):
    return (theta[0] + theta[1] * x) / len(x)


@wrong("predict", "ignores_argument")
def _(theta, x):
    return 1 + theta[1] * x


@wrong("predict", "extra_term")
def _(theta, x):
    return 2 * theta[0] + theta[1] * x


@wrong("predict", "theta_not_indexed")
def _(theta, x):
    return np.outer(theta, x)


@wrong("predict", "text")
def _(theta, x):
    return f"{theta[0] + theta[1] * x}"


@wrong("predict", None)
def _(theta, x):
    return 1 / (1 + np.exp(-(theta[0] + theta[1] * x)))


@wrong("predict", "extra_values")
def _(theta, x):
    o = [0] * len(x)
    for v in x:
        o.append(theta[0] + theta[1] * v)
    return o


@wrong("predict", "whole_numbers")
def _(theta, x):
    return int(theta[0]) + int(theta[1]) * x


@wrong("predict", "rescaled")
def _(theta, x):
    return theta[0] + theta[1] * (x - x.mean())


@wrong("cost", "absolute_error")
def _(theta, x, y):
    return np.mean(np.abs(theta[0] + theta[1] * x - y))


@wrong("cost", "square_root")
def _(theta, x, y):
    return np.sqrt(np.mean((theta[0] + theta[1] * x - y) ** 2))


@wrong("cost", "m_minus_one")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) / (2 * (len(x) - 1))


@wrong("cost", "wrong_factor")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) / (2 * len(x) - 1)


@wrong("cost", "fixed_m")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) / 6


@wrong("cost", "always_zero")
def _(theta, x, y):
    return 1 // (2 * len(x)) * np.sum((theta[0] + theta[1] * x - y) ** 2)


@wrong("cost", "whole_numbers")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) // (2 * len(x))


@wrong("cost", "offset")
def _(theta, x, y):
    s = 1
    for e in theta[0] + theta[1] * x - y:
        s += e * e
    return s / (2 * len(x))


@wrong("cost", "skips_first_example")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return sum(r[i] ** 2 for i in range(1, len(x))) / (2 * len(x))


@wrong("cost", "not_squared")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) * 2) / (2 * len(x))


@wrong("cost", "no_intercept+no_half")
def _(theta, x, y):
    return np.mean((theta[1] * x - y) ** 2)


@wrong("cost", "every_pair")
def _(theta, x, y):
    return np.mean(((theta[0] + theta[1] * x).reshape(-1, 1) - y) ** 2) / 2


@wrong("cost", "square_root")
def _(theta, x, y):
    return np.linalg.norm(theta[0] + theta[1] * x - y) / (2 * len(x))


@wrong("cost", "extra_values")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return np.mean(r**2) / 2, r


@wrong("cost", "rounded")
def _(theta, x, y):
    return round(np.mean((theta[0] + theta[1] * x - y) ** 2) / 2, 4)


@wrong("cost", "shape_for_length")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) / (2 * x.shape)


@wrong("cost", "swapped_arguments")
def _(theta, x, y):
    return np.mean((theta[0] + theta[1] * y - x) ** 2) / 2


@wrong("cost", "square_of_sum")
def _(theta, x, y):
    return np.mean(theta[0] + theta[1] * x - y) ** 2 / 2


@wrong("cost", "wrong_factor")
def _(theta, x, y):
    return np.sum((theta[0] + theta[1] * x - y) ** 2) / (2 * np.sum(x))


@wrong("cost", "m_minus_one")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    s = 0
    for i in range(len(x)):
        s += r[i] ** 2
    return s / (2 * i)


@wrong("cost", "depends_on_order")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return sum(r[i] ** 2 / (2 * (i + 1)) for i in range(len(x)))


@wrong("cost", "function_not_called")
def _(theta, x, y):
    return ((theta[0] + theta[1] * x - y) ** 2).mean / 2


@wrong("cost", "wrong_arguments")
def _(theta, x, y):
    return np.mean((lr.predict(x, theta) - y) ** 2) / 2


@wrong("cost", "unpaired")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - np.roll(y, 1)
    return np.mean(r**2) / 2


@wrong("cost", None)
def _(theta, x, y):
    return np.mean((np.sort(theta[0] + theta[1] * x) - np.sort(y)) ** 2) / 2


@wrong("cost", "extra_term")
def _(theta, x, y):
    return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2 + theta[1] ** 2


@wrong("cost", "last_example_only")
def _(theta, x, y):
    s = 0
    for e in theta[0] + theta[1] * x - y:
        s = +e * e
    return s / (2 * len(x))


@wrong("cost", "mean_for_y")
def _(theta, x, y):
    return np.mean((theta[0] + theta[1] * x - y.mean()) ** 2) / 2


@wrong("cost", "largest")
def _(theta, x, y):
    return np.max((theta[0] + theta[1] * x - y) ** 2) / 2


@wrong("cost", "repeated_values")
def _(theta, x, y):
    d = dict(zip(x, y))
    return sum((theta[0] + theta[1] * u - v) ** 2 for u, v in d.items()) / (2 * len(x))


@wrong("cost", "square_of_sum")
def _(theta, x, y):
    return (np.sum(theta[0] + theta[1] * x) - np.sum(y)) ** 2 / (2 * len(x))


@wrong("cost", "not_summed")
def _(theta, x, y):
    return [e * e / 2 for e in theta[0] + theta[1] * x - y]


@wrong("cost", None)
def _(theta, x, y):
    return np.log(np.mean((theta[0] + theta[1] * x - y) ** 2) / 2)


@wrong("gradient", "extra_two")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return 2 * r.mean(), 2 * (r * x).mean()


@wrong("gradient", "swapped")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return (r * x).mean(), r.mean()


@wrong("gradient", "swapped+no_m")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return (r * x).sum(), r.sum()


@wrong("gradient", "missing_part")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return (r * x).mean()


@wrong("gradient", "sign")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r.mean(), -(r * x).mean()


@wrong("gradient", "sign+extra_two")
def _(theta, x, y):
    r = -(theta[0] + theta[1] * x - y)
    return 2 * r.mean(), 2 * (r * x).mean()


@wrong("gradient", "not_summed")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r / len(x), r * x / len(x)


@wrong("gradient", "x_outside_sum")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r.mean(), r.mean() * x


@wrong("gradient", "no_m")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r.mean(), np.mean(r @ x)


@wrong("gradient", "absolute")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return abs(r.mean()), abs((r * x).mean())


@wrong("gradient", "whole_numbers")
def _(theta, x, y):
    g = np.array([0, 0])
    for e, u in zip(theta[0] + theta[1] * x - y, x):
        g[0] += e
        g[1] += e * u
    return g / len(x)


@wrong("gradient", "last_example_only")
def _(theta, x, y):
    for e, u in zip(theta[0] + theta[1] * x - y, x):
        g = np.array([e, e * u])
    return g / len(x)


@wrong("gradient", "last_example_only")
def _(theta, x, y):
    a = 0
    for e, u in zip(theta[0] + theta[1] * x - y, x):
        a += e
        b = e * u
    return a / len(x), b / len(x)


@wrong("gradient", "changes_argument")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    theta[0] = r.mean()
    theta[1] = (r * x).mean()
    return theta


@wrong("gradient", "changes_argument")
def _(theta, x, y):
    theta[0] = np.mean(theta[0] + theta[1] * x - y)
    theta[1] = np.mean((theta[0] + theta[1] * x - y) * x)
    return theta


@wrong("gradient", "extra_term")
def _(theta, x, y):
    return [(lr.cost(theta + d, x, y) - lr.cost(theta, x, y)) / 0.1 for d in 0.1 * np.eye(2)]


@wrong("gradient", "extra_two")
def _(theta, x, y):
    return [(lr.cost(theta + d, x, y) - lr.cost(theta - d, x, y)) / 0.1 for d in 0.1 * np.eye(2)]


@wrong("gradient", "shape")
def _(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    return (X.T @ (theta[0] + theta[1] * x - y) / len(x)).reshape(2, 1)


@wrong("gradient", "shape_mismatch")
def _(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    return X @ (theta[0] + theta[1] * x - y) / len(x)


@wrong("gradient", "extra_half")
def _(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    return X.T @ (theta[0] + theta[1] * x - y) / X.size


@wrong("gradient", "swapped+theta_swapped")
def _(theta, x, y):
    X = np.c_[x, np.ones(len(x))]
    return X.T @ (X @ theta - y) / len(x)


@wrong("gradient", "ignores_argument")
def _(theta, x, y):
    X = np.c_[np.zeros(len(x)), x]
    return X.T @ (X @ theta - y) / len(x)


@wrong("gradient", "wrong_type")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return {r.mean(), (r * x).mean()}


@wrong("gradient", "missing_part")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return np.array(r.mean(), (r * x).mean())


@wrong("gradient", "factor")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return 0.01 * np.array([r.mean(), (r * x).mean()])


@wrong("gradient", "returns_step")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return theta - 0.03 * np.array([r.mean(), (r * x).mean()])


@wrong("gradient", "times_m_squared")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return np.array([r.sum(), (r * x).sum()]) * len(x)


@wrong("gradient", "extra_values")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r.mean(), (r * x).mean(), np.mean(r**2) / 2


@wrong("gradient", "cost_for_gradient")
def _(theta, x, y):
    c = lr.cost(theta, x, y)
    return c, c * x.mean()


@wrong("gradient", "no_intercept")
def _(theta, x, y):
    r = theta[1] * x - y
    return r.mean(), (r * x).mean()


@wrong("gradient", "always_zero")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return np.zeros(2)


@wrong("gradient", "wrong_factor")
def _(theta, x, y):
    r = theta[0] + theta[1] * x - y
    return r.mean(), (r * x).sum() / x.sum()


@wrong("fit_slope", "ratio_of_sums")
def _(x, y):
    return y.sum() / x.sum()


@wrong("fit_slope", "upside_down")
def _(x, y):
    return (x @ x) / (x @ y)


@wrong("fit_slope", "product_of_sums")
def _(x, y):
    return x.sum() * y.sum() / (x @ x)


@wrong("fit_slope", "square_of_sum")
def _(x, y):
    return (x @ y) / x.sum() ** 2


@wrong("fit_slope", "first_example_only")
def _(x, y):
    return y[0] / x[0]


@wrong("fit_slope", "last_example_only")
def _(x, y):
    return y[-1] / x[-1]


@wrong("fit_slope", "mean_of_ratios")
def _(x, y):
    return np.sum(x * y / x**2)


@wrong("fit_slope", None)
def _(x, y):
    return (x @ y / x.sum()) ** 2


@wrong("fit_slope", "extra_values")
def _(x, y):
    return 0, x @ y / (x @ x)


@wrong("fit_slope", "whole_numbers")
def _(x, y):
    return x @ y // (x @ x)


@wrong("fit_slope", "absolute")
def _(x, y):
    return abs(x @ y / (x @ x))


@wrong("fit_slope", "constant")
def _(x, y):
    return 3659 / 1070.25


@wrong("fit_slope", "extra_values")
def _(x, y):
    return np.linalg.lstsq(x[:, None], y, rcond=None)


@wrong("fit_slope", "returns_cost")
def _(x, y):
    k = x @ y / (x @ x)
    return np.mean((k * x - y) ** 2) / 2


@wrong("fit_slope", "returns_predictions")
def _(x, y):
    return x @ y / (x @ x) * x


@wrong("fit_slope", "starts_at_one")
def _(x, y):
    a = b = 1
    for u, v in zip(x, y):
        a += u * v
        b += u * u
    return a / b


@wrong("fit_slope", "one_point")
def _(x, y):
    return y.max() / x.max()


@wrong("fit_slope", "product_of_sums")
def _(x, y):
    a = sum(u * v for u in x for v in y)
    return a / (x @ x)


@wrong("fit_slope", "centred")
def _(x, y):
    return np.cov(x, y)[0, 1] / np.var(x)


@wrong("fit_slope", "no_correlation")
def _(x, y):
    return np.sqrt(y @ y / (x @ x))


@wrong("fit_slope", "centred")
def _(x, y):
    return lr.fit_line(x, y)[1]


@wrong("fit_line", "through_origin")
def _(x, y):
    b = x @ y / (x @ x)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "through_origin+no_intercept")
def _(x, y):
    return 0, x @ y / (x @ x)


@wrong("fit_line", "swapped_arguments")
def _(x, y):
    b, a = np.polyfit(y, x, 1)
    return a, b


@wrong("fit_line", "missing_part")
def _(x, y):
    return np.polyfit(x, y, 1)[0]


@wrong("fit_line", "parabola")
def _(x, y):
    return np.polyfit(x, y, 2)[::-1]


@wrong("fit_line", "parabola")
def _(x, y):
    return np.polyfit(x, y, 2)[::-1][:2]


@wrong("fit_line", "changes_argument")
def _(x, y):
    mx, my = x.mean(), y.mean()
    x -= mx
    b = x @ y / (x @ x)
    return my - b * mx, b


@wrong("fit_line", "intercept_is_mean")
def _(x, y):
    x = x - x.mean()
    b = x @ y / (x @ x)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "no_intercept")
def _(x, y):
    x = x - x.mean()
    y = y - y.mean()
    b = x @ y / (x @ x)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "deviations_cancel")
def _(x, y):
    b = np.sum(x - x.mean()) * np.sum(y - y.mean()) / np.sum((x - x.mean()) ** 2)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "deviations_cancel")
def _(x, y):
    b = (x - x.mean()) @ y / np.sum(x - x.mean()) ** 2
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "two_points+intercept_from_one_point")
def _(x, y):
    b = (y[-1] - y[0]) / (x[-1] - x[0])
    return y[0] - b * x[0], b


@wrong("fit_line", "square_root")
def _(x, y):
    b = np.cov(x, y, bias=True)[0, 1] / x.std()
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "correction_in_sum")
def _(x, y):
    b = (x @ y - x.sum() * y.sum()) / (x @ x - x.sum() ** 2)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "square_misplaced")
def _(x, y):
    m = len(x)
    b = (m * (x @ y) - x.sum() * y.sum()) / (m * (x @ x) - x @ x)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "correction_in_sum+sum_and_mean")
def _(x, y):
    m = len(x)
    b = (m * (x @ y) - x.sum() * y.sum()) / (x @ x - x.sum() ** 2)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "fraction_unbracketed")
def _(x, y):
    m = len(x)
    b = m * (x @ y) - x.sum() * y.sum() / (m * (x @ x) - x.sum() ** 2)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "covariance_matrix")
def _(x, y):
    b = np.cov(x, y) / np.var(x, ddof=1)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "slope_is_one")
def _(x, y):
    b = np.cov(x, y)[0, 0] / np.var(x, ddof=1)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "slope_is_array")
def _(x, y):
    b = (x - x.mean()) * (y - y.mean()) / (x - x.mean()) ** 2
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "medians+intercept_from_medians")
def _(x, y):
    dx = x - np.median(x)
    b = dx @ (y - np.median(y)) / (dx @ dx)
    return np.median(y) - b * np.median(x), b


@wrong("fit_line", "rescaled")
def _(x, y):
    z = (x - x.mean()) / x.std()
    return np.polyfit(z, y, 1)[::-1]


@wrong("fit_line", "not_inverted")
def _(x, y):
    X = np.c_[np.ones(len(x)), x]
    return X.T @ X @ X.T @ y


@wrong("fit_line", "not_inverted")
def _(x, y):
    X = np.c_[np.ones(len(x)), x]
    return (X.T @ X) ** -1 @ X.T @ y


@wrong("fit_line", "rounded")
def _(x, y):
    b, a = np.polyfit(x, y, 1)
    b = round(b, 2)
    return y.mean() - b * x.mean(), b


@wrong("fit_line", "swapped+intercept_sign")
def _(x, y):
    b = np.polyfit(x, y, 1)[0]
    return b, y.mean() + b * x.mean()


@wrong("fit_line", "whole_numbers")
def _(x, y):
    mx, my = x.sum() // len(x), y.sum() // len(x)
    b = (x - mx) @ (y - my) / ((x - mx) @ (x - mx))
    return my - b * mx, b


@wrong("fit_line", "returns_predictions")
def _(x, y):
    b, a = np.polyfit(x, y, 1)
    return a + b * x


@wrong("fit_line", "intercept_is_mean")
def _(x, y):
    b = 0
    a = y.mean() - b * x.mean()
    b = np.polyfit(x, y, 1)[0]
    return a, b


@wrong("fit_line", "skips_first_example")
def _(x, y):
    return np.polyfit(x[1:], y[1:], 1)[::-1]


@wrong("gradient_descent", "changes_argument")
def _(x, y, theta, alpha, steps):
    for i in range(steps):
        theta -= alpha * lr.gradient(theta, x, y)
    return theta


@wrong("gradient_descent", "stale_gradient")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    g = lr.gradient(t, x, y)
    for i in range(steps):
        t -= alpha * g
    return t


@wrong("gradient_descent", "stale_gradient")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(theta, x, y)
    return t


@wrong("gradient_descent", "no_progress")
def _(x, y, theta, alpha, steps):
    for i in range(steps):
        t = theta - alpha * lr.gradient(theta, x, y)
    return t


@wrong("gradient_descent", "no_progress")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        g = lr.gradient(t, x, y)
    t -= alpha * g
    return t


@wrong("gradient_descent", "returns_start")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
    return theta


@wrong("gradient_descent", "ignores_steps")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(100):
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "ignores_steps")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(len(x)):
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "one_step_extra")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps + 1):
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "step_count")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        for j in range(2):
            t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "returns_history")
def _(x, y, theta, alpha, steps):
    t = theta
    h = [t]
    for i in range(steps):
        t = t - alpha * lr.gradient(t, x, y)
        h.append(t)
    return h


@wrong("gradient_descent", "returns_cost")
def _(x, y, theta, alpha, steps):
    t = theta
    h = []
    for i in range(steps):
        t = t - alpha * lr.gradient(t, x, y)
        h.append(lr.cost(t, x, y))
    return h


@wrong("gradient_descent", "extra_values")
def _(x, y, theta, alpha, steps):
    t = theta
    h = []
    for i in range(steps):
        t = t - alpha * lr.gradient(t, x, y)
        h.append(lr.cost(t, x, y))
    return t, h


@wrong("gradient_descent", "swapped_arguments")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, y, x)
    return t


@wrong("gradient_descent", "wrong_arguments")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(x, y, t)
    return t


@wrong("gradient_descent", "cost_for_gradient")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.cost(t, x, y)
    return t


@wrong("gradient_descent", "alpha_changes")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
        alpha *= 0.95
    return t


@wrong("gradient_descent", "ignores_argument")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= 0.001 * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "not_repeatable")
def _(x, y, theta, alpha, steps):
    t = np.random.default_rng().random(2)
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "sequential+no_m")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t[0] -= alpha * np.sum(t[0] + t[1] * x - y)
        t[1] -= alpha * np.sum((t[0] + t[1] * x - y) * x)
    return t


@wrong("gradient_descent", "still_squared")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        r = (t[0] + t[1] * x - y) ** 2
        t -= alpha * np.array([r.mean(), (r * x).mean()])
    return t


@wrong("gradient_descent", "no_intercept")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        r = t[1] * x - y
        t -= alpha * np.array([r.mean(), (r * x).mean()])
    return t


@wrong("gradient_descent", "x_outside_sum")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        r = t[0] + t[1] * x - y
        t -= alpha * np.array([r.mean(), r.mean() * x.mean()])
    return t


@wrong("gradient_descent", "sign")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y) * [1, -1]
    return t


@wrong("gradient_descent", "one_example_a_step")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        j = i % len(x)
        t -= alpha * lr.gradient(t, x[j : j + 1], y[j : j + 1])
    return t


@wrong("gradient_descent", "steps_per_example")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        for u, v in zip(x, y):
            t -= alpha * lr.gradient(t, [u], [v])
    return t


@wrong("gradient_descent", "stops_early")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        j = lr.cost(t, x, y)
        t -= alpha * lr.gradient(t, x, y)
        if abs(j - lr.cost(t, x, y)) < 1e-3:
            break
    return t


@wrong("gradient_descent", "swapped")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
    return t[1], t[0]


@wrong("gradient_descent", "missing_part")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
    return t[1]


@wrong("gradient_descent", "rescaled")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    x = (x - x.mean()) / x.std()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "clipped")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * np.clip(lr.gradient(t, x, y), -1, 1)
    return t


@wrong("gradient_descent", "divides_by_steps")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha / steps * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "stale_gradient")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    return t - steps * alpha * lr.gradient(t, x, y)


@wrong("gradient_descent", "loop_over_number")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in steps:
        t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "list_arithmetic")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t = t - alpha * list(lr.gradient(t, x, y))
    return t


@wrong("gradient_descent", None)
def _(x, y, theta, alpha, steps):
    t = theta
    h = []
    for i in range(steps):
        t = t - alpha * lr.gradient(t, x, y)
        h.append(t)
    return np.mean(h, axis=0)


@wrong("gradient_descent", "stale_gradient")
def _(x, y, theta, alpha, steps):
    a, b = theta
    for i in range(steps):
        r = a + theta[1] * x - y
        a, b = a - alpha * r.mean(), b - alpha * (r * x).mean()
    return a, b


@wrong("gradient_descent", "ignores_argument")
def _(x, y, theta, alpha, steps):
    a, b = 0, theta[1]
    for i in range(steps):
        r = a + b * x - y
        a, b = a - alpha * r.mean(), b - alpha * (r * x).mean()
    return a, b


@wrong("gradient_descent", "reversed_argument")
def _(x, y, theta, alpha, steps):
    b, a = theta
    for i in range(steps):
        r = a + b * x - y
        a, b = a - alpha * r.mean(), b - alpha * (r * x).mean()
    return a, b


@wrong("gradient_descent", "m_minus_one")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        t -= alpha * lr.gradient(t, x, y) * len(x) / (len(x) - 1)
    return t


@wrong("predict", "extra_values")
def _(theta, x):
    return x, theta[0] + theta[1] * x


@wrong("predict", "empty")
def _(theta, x):
    h = np.array([])
    for v in x:
        np.append(h, theta[0] + theta[1] * v)
    return h


@wrong("cost", None)
def _(theta, x, y):
    r = abs(theta[0] + theta[1] * x) - abs(y)
    return np.mean(r**2) / 2


@wrong("cost", "not_squared+plain_sum")
def _(theta, x, y):
    return np.sum(theta[0] + theta[1] * x - y)


@wrong("cost", "square_root")
def _(theta, x, y):
    return np.sqrt(np.sum((theta[0] + theta[1] * x - y) ** 2))


@wrong("fit_slope", "some_examples_only")
def _(x, y):
    return x[:3] @ y[:3] / (x[:3] @ x[:3])


@wrong("fit_slope", "negative_values")
def _(x, y):
    return np.abs(x) @ np.abs(y) / (x @ x)


@wrong("fit_line", None)
def _(x, y):
    m = len(x)
    mx, my = x.sum() / (m - 1), y.sum() / (m - 1)
    b = (x - mx) @ (y - my) / ((x - mx) @ (x - mx))
    return my - b * mx, b


@wrong("gradient_descent", "ascent+one_step_short")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps - 1):
        t += alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "step_count")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        for j in range(len(x)):
            t -= alpha * lr.gradient(t, x, y)
    return t


@wrong("gradient_descent", "stops_early")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        j = lr.cost(t, x, y)
        t -= alpha * lr.gradient(t, x, y)
        if lr.cost(t, x, y) - j < 1e-9:
            break
    return t


@right("predict")
def _(theta, x):
    return (theta[0] + theta[1] * v for v in x)


@right("predict")
def _(theta, x):
    return map(lambda v: theta[0] + theta[1] * v, x)


@right("predict")
def _(theta, x):
    import pandas as pd

    return theta[0] + theta[1] * pd.Series(x)


@right("predict")
def _(theta, x):
    return np.float32(theta[0]) + np.float32(theta[1]) * x.astype(np.float32)


@right("predict")
def _(theta, x):
    return np.vectorize(lambda v: theta[0] + theta[1] * v)(x)


@right("predict")
def _(theta, x):
    return theta[0] + theta[1] * x.astype(np.longdouble)


@right("cost")
def _(theta, x, y):
    return np.array([np.mean((theta[0] + theta[1] * x - y) ** 2) / 2])


@right("cost")
def _(theta, x, y):
    r = (theta[0] + theta[1] * x - y)[:, None]
    return r.T @ r / (2 * len(x))


@right("cost")
def _(theta, x, y):
    from decimal import Decimal

    return Decimal(float(np.mean((theta[0] + theta[1] * x - y) ** 2) / 2))


@right("cost")
def _(theta, x, y):
    j = np.mean((theta[0] + theta[1] * x - y) ** 2) / 2
    print(j)
    return j


@right("cost")
def _(theta, x, y):
    return round(np.mean((theta[0] + theta[1] * x - y) ** 2) / 2, 10)


@right("cost")
def _(theta, x, y):
    r = np.float32(theta[0]) + np.float32(theta[1]) * x.astype("f") - y.astype("f")
    return np.mean(r * r) / 2


@right("gradient")
def _(theta, x, y):
    return [(lr.cost(theta + d, x, y) - lr.cost(theta, x, y)) / 1e-7 for d in 1e-7 * np.eye(2)]


@right("gradient")
def _(theta, x, y):
    return [(lr.cost(theta + d, x, y) - lr.cost(theta, x, y)) / 1e-6 for d in 1e-6 * np.eye(2)]


@right("gradient")
def _(theta, x, y):
    return [
        np.imag(np.mean((t[0] + t[1] * x - y) ** 2) / 2) / 1e-20 for t in theta + 1e-20j * np.eye(2)
    ]


@right("fit_slope")
def _(x, y):
    from scipy.optimize import minimize_scalar

    return minimize_scalar(lambda k: np.sum((k * x - y) ** 2)).x


@right("fit_slope")
def _(x, y):
    return np.average(y / x, weights=x * x)


@right("fit_line")
def _(x, y):
    from sklearn.linear_model import LinearRegression

    r = LinearRegression().fit(x[:, None], y)
    return r.intercept_, r.coef_


@right("fit_line")
def _(x, y):
    from scipy.optimize import minimize

    return minimize(lambda t: np.sum((t[0] + t[1] * x - y) ** 2), [0, 0]).x


@right("fit_line")
def _(x, y):
    x, y, m = x.astype("f"), y.astype("f"), len(x)
    b = (m * (x @ y) - x.sum() * y.sum()) / (m * (x @ x) - x.sum() ** 2)
    return y.mean() - b * x.mean(), b


@right("fit_line")
def _(x, y):
    b = lr.fit_slope(x - x.mean(), y)
    return y.mean() - b * x.mean(), b


@right("fit_line")
def _(x, y):
    return np.polynomial.Polynomial.fit(x, y, 1).convert().coef


@right("gradient_descent")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        g = lr.gradient(t, x, y)
        if np.abs(g).max() < 1e-6:
            break
        t -= alpha * g
    return t


@right("gradient_descent")
def _(x, y, theta, alpha, steps):
    t = theta.copy()
    for i in range(steps):
        j = lr.cost(t, x, y)
        t -= alpha * lr.gradient(t, x, y)
        if abs(j - lr.cost(t, x, y)) < 1e-9:
            break
    return t


@right("gradient_descent")
def _(x, y, theta, alpha, steps):
    t = theta.astype("f")
    for i in range(steps):
        t -= (alpha * lr.gradient(t, x, y)).astype("f")
    return t
