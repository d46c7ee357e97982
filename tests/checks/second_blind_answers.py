"""A blind test set of answers to the six core exercises.

Model-written, with model-labelled causes. A key is "<function>.<what is special>".
WRONG and RIGHT hold self-contained source text; CAUSE names each mistake.
A wrong answer may raise or never finish, so run it with a timeout.
"""

# ruff: noqa: E501

WRONG = {
    "predict.assigns_append": """\
import numpy as np

def predict(theta, x):
    result = []
    for point in x:
        result = result.append(theta[0] + theta[1] * point)
    return result
""",
    "predict.appends_after_zeros": """\
import numpy as np

def predict(theta, x):
    h = [0] * len(x)
    for xi in x:
        h.append(theta[0] + theta[1] * xi)
    return np.array(h)
""",
    "predict.implied_multiplication": """\
import numpy as np

def predict(theta, x):
    return theta[0] + theta[1](x)
""",
    "predict.no_ones_column": """\
import numpy as np

def predict(theta, x):
    return np.dot(x, theta)
""",
    "predict.sums_wrong_axis": """\
import numpy as np

def predict(theta, x):
    terms = np.array([[theta[0], theta[1] * v] for v in x])
    return terms.sum(axis=0)
""",
    "predict.integer_output": """\
import numpy as np

def predict(theta, x):
    out = np.full(len(x), 0)
    for i in range(len(x)):
        out[i] = theta[0] + theta[1] * x[i]
    return out
""",
    "predict.applies_sigmoid": """\
import numpy as np

def sigmoid(z):
    return 1 / (1 + np.exp(-z))

def predict(theta, x):
    return sigmoid(theta[0] + theta[1] * x)
""",
    "predict.float_of_array": """\
import numpy as np

def predict(theta, x):
    return float(theta[0] + theta[1] * x)
""",
    "predict.hstack_of_flat_arrays": """\
import numpy as np

def predict(theta, x):
    X = np.hstack((np.ones(len(x)), x))
    return X @ theta
""",
    "predict.two_dimensional_indexing": """\
import numpy as np

def predict(theta, x):
    feature = x[:, 0]
    return theta[0] + theta[1] * feature
""",
    "predict.loop_variable_rebound": """\
import numpy as np

def predict(theta, x):
    out = x.copy()
    for v in out:
        v = theta[0] + theta[1] * v
    return out
""",
    "cost.math_pow_on_array": """\
import numpy as np

import math

def cost(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.sum(math.pow(errors, 2)) / (2 * len(x))
""",
    "cost.absolute_errors": """\
import numpy as np

def cost(theta, x, y):
    total = 0
    for xi, yi in zip(x, y):
        total += abs(theta[0] + theta[1] * xi - yi)
    return total / (2 * len(x))
""",
    "cost.doubled_not_squared": """\
import numpy as np

def cost(theta, x, y):
    errs = [(theta[0] + theta[1] * a - b) * 2 for a, b in zip(x, y)]
    return sum(errs) / (2 * len(errs))
""",
    "cost.square_root_taken": """\
import numpy as np

def cost(theta, x, y):
    sq = np.square(theta[0] + theta[1] * x - y)
    return np.sqrt(sq.sum() / (2 * len(sq)))
""",
    "cost.norm_not_squared": """\
import numpy as np

def cost(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    return np.linalg.norm(X @ theta - y) / (2 * len(x))
""",
    "cost.floor_division": """\
import numpy as np

def cost(theta, x, y):
    e = theta[0] + theta[1] * x - y
    return np.sum(e * e) // (2 * len(e))
""",
    "cost.compares_x_with_y": """\
import numpy as np

def cost(theta, x, y):
    predictions = theta[0] + theta[1] * x
    errors = x - y
    return np.sum(errors ** 2) / (2 * len(y))
""",
    "cost.against_mean_of_y": """\
import numpy as np

def cost(theta, x, y):
    fitted = theta[0] + theta[1] * x
    return np.mean((fitted - np.mean(y)) ** 2) / 2
""",
    "cost.variance_of_errors": """\
import numpy as np

def cost(theta, x, y):
    residuals = y - (theta[0] + theta[1] * x)
    return np.var(residuals) / 2
""",
    "cost.every_x_with_every_y": """\
import numpy as np

def cost(theta, x, y):
    total = 0.0
    for xi in x:
        for yi in y:
            total += (theta[0] + theta[1] * xi - yi) ** 2
    return total / (2 * len(x))
""",
    "cost.returns_text": """\
import numpy as np

def cost(theta, x, y):
    J = np.mean((theta[0] + theta[1] * x - y) ** 2) / 2
    return f"Cost: {J}"
""",
    "cost.list_minus_list": """\
import numpy as np

def cost(theta, x, y):
    guesses = [theta[0] + theta[1] * v for v in x]
    errors = guesses - list(y)
    return sum(e ** 2 for e in errors) / (2 * len(errors))
""",
    "gradient.mean_without_axis": """\
import numpy as np

def gradient(theta, x, y):
    X = np.vstack([np.ones(len(x)), x])
    err = theta @ X - y
    return np.mean(X * err)
""",
    "gradient.integer_result_array": """\
import numpy as np

def gradient(theta, x, y):
    g = np.array([0, 0])
    diff = theta[0] + theta[1] * x - y
    g[0] = diff.mean()
    g[1] = (diff * x).mean()
    return g
""",
    "gradient.unpacks_shape": """\
import numpy as np

def gradient(theta, x, y):
    m, n = x.shape
    e = theta[0] + theta[1] * x - y
    return np.array([np.sum(e) / m, np.sum(e * x) / m])
""",
    "gradient.absolute_errors": """\
import numpy as np

def gradient(theta, x, y):
    d0, d1 = 0, 0
    for a, b in zip(x, y):
        e = abs(theta[0] + theta[1] * a - b)
        d0 += e
        d1 += e * a
    return [d0 / len(x), d1 / len(x)]
""",
    "gradient.times_y": """\
import numpy as np

def gradient(theta, x, y):
    err = theta[0] + theta[1] * x - y
    return np.array([err.sum(), err.dot(y)]) / len(y)
""",
    "gradient.y_never_subtracted": """\
import numpy as np

def gradient(theta, x, y):
    X = np.column_stack((np.ones(len(x)), x))
    h = X.dot(theta)
    return X.T.dot(h) / len(y)
""",
    "gradient.transpose_missing": """\
import numpy as np

def gradient(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    return X @ (X @ theta - y) / len(y)
""",
    "gradient.array_without_brackets": """\
import numpy as np

def gradient(theta, x, y):
    e = theta[0] + theta[1] * x - y
    return np.array(float(e.mean()), float((e * x).mean()))
""",
    "gradient.slope_part_only": """\
import numpy as np

def gradient(theta, x, y):
    m = len(x)
    return np.dot(theta[0] + theta[1] * x - y, x) / m
""",
    "gradient.stale_loop_index": """\
import numpy as np

def gradient(theta, x, y):
    m = len(x)
    errors = []
    for i in range(m):
        errors.append(theta[0] + theta[1] * x[i] - y[i])
    g1 = 0
    for j in range(m):
        g1 += errors[j] * x[i]
    return np.array([sum(errors) / m, g1 / m])
""",
    "gradient.returns_dictionary": """\
import numpy as np

def gradient(theta, x, y):
    e = theta[0] + theta[1] * x - y
    return {"db": e.mean(), "dw": (e * x).mean()}
""",
    "gradient.ridge_term": """\
import numpy as np

def gradient(theta, x, y):
    lam = 1.0
    m = len(y)
    e = theta[0] + theta[1] * x - y
    return np.array([e.sum() / m, e @ x / m + lam / m * theta[1]])
""",
    "fit_slope.doubled_not_squared": """\
import numpy as np

def fit_slope(x, y):
    return (x * y).sum() / (x*2).sum()
""",
    "fit_slope.norm_not_squared": """\
import numpy as np

def fit_slope(x, y):
    return np.dot(x, y) / np.linalg.norm(x)
""",
    "fit_slope.ratio_of_totals": """\
import numpy as np

def fit_slope(x, y):
    return sum(y) / sum(x)
""",
    "fit_slope.upside_down": """\
import numpy as np

def fit_slope(x, y):
    xx = x @ x
    xy = x @ y
    return xx / xy
""",
    "fit_slope.denominator_not_squared": """\
import numpy as np

def fit_slope(x, y):
    products = [x[i] * y[i] for i in range(len(x))]
    return sum(products) / sum(x)
""",
    "fit_slope.whole_lstsq_result": """\
import numpy as np

def fit_slope(x, y):
    return np.linalg.lstsq(x.reshape(-1, 1), y, rcond=None)
""",
    "fit_slope.coarse_search": """\
import numpy as np

def fit_slope(x, y):
    best, lowest = None, float("inf")
    for w in np.arange(-20, 20, 0.1):
        sse = np.sum((w * x - y) ** 2)
        if sse < lowest:
            best, lowest = w, sse
    return best
""",
    "fit_slope.returns_fitted_values": """\
import numpy as np

def fit_slope(x, y):
    w = np.dot(x, y) / np.dot(x, x)
    return w * x
""",
    "fit_slope.sorted_separately": """\
import numpy as np

def fit_slope(x, y):
    xs = np.sort(x)
    ys = np.sort(y)
    return np.sum(xs * ys) / np.sum(xs ** 2)
""",
    "fit_slope.absolute_value": """\
import numpy as np

def fit_slope(x, y):
    steepness = np.sum(x * y) / np.sum(x ** 2)
    return abs(steepness)
""",
    "fit_slope.zip_used_up": """\
import numpy as np

def fit_slope(x, y):
    pairs = zip(x, y)
    top = sum(a * b for a, b in pairs)
    bottom = sum(a * a for a, b in pairs)
    return top / bottom
""",
    "fit_slope.polyfit_degree_zero": """\
import numpy as np

def fit_slope(x, y):
    return np.polyfit(x, y, 0)[0]
""",
    "fit_line.floor_divided_means": """\
import numpy as np

def fit_line(x, y):
    n = len(x)
    xbar = sum(x) // n
    ybar = sum(y) // n
    b = sum((x - xbar) * (y - ybar)) / sum((x - xbar) ** 2)
    return [ybar - b * xbar, b]
""",
    "fit_line.transpose_on_wrong_side": """\
import numpy as np

def fit_line(x, y):
    X = np.c_[np.ones(len(x)), x]
    return np.linalg.pinv(X @ X.T) @ X.T @ y
""",
    "fit_line.slope_only": """\
import numpy as np

def fit_line(x, y):
    dx = x - x.mean()
    slope = np.sum(dx * (y - y.mean())) / np.sum(dx ** 2)
    intercept = y.mean() - slope * x.mean()
    return slope
""",
    "fit_line.slope_upside_down": """\
import numpy as np

def fit_line(x, y):
    Sxx = np.sum((x - x.mean()) ** 2)
    Sxy = np.sum((x - x.mean()) * (y - y.mean()))
    b1 = Sxx / Sxy
    return y.mean() - b1 * x.mean(), b1
""",
    "fit_line.polyfit_degree_two": """\
import numpy as np

def fit_line(x, y):
    coefficients = np.polyfit(x, y, 2)
    return coefficients[::-1]
""",
    "fit_line.uncentred_slope": """\
import numpy as np

def fit_line(x, y):
    slope = np.sum(x * y) / np.sum(x ** 2)
    intercept = np.mean(y) - slope * np.mean(x)
    return np.array([intercept, slope])
""",
    "fit_line.intercept_from_first_point": """\
import numpy as np

def fit_line(x, y):
    m = np.cov(x, y)[0, 1] / np.var(x, ddof=1)
    c = y[0] - m * x[0]
    return c, m
""",
    "fit_line.std_for_variance": """\
import numpy as np

def fit_line(x, y):
    covariance = np.mean((x - x.mean()) * (y - y.mean()))
    slope = covariance / np.std(x)
    return np.array([y.mean() - slope * x.mean(), slope])
""",
    "fit_line.wrong_covariance_entry": """\
import numpy as np

def fit_line(x, y):
    slope = np.cov(x, y)[0][0] / np.var(x, ddof=1)
    return np.array([np.mean(y) - slope * np.mean(x), slope])
""",
    "fit_line.medians_for_means": """\
import numpy as np

def fit_line(x, y):
    x_mid, y_mid = np.median(x), np.median(y)
    b = np.sum((x - x_mid) * (y - y_mid)) / np.sum((x - x_mid) ** 2)
    return np.array([y_mid - b * x_mid, b])
""",
    "fit_line.standardised_not_undone": """\
import numpy as np

def fit_line(x, y):
    z = (x - x.mean()) / x.std()
    Z = np.c_[np.ones(len(z)), z]
    return np.linalg.solve(Z.T @ Z, Z.T @ y)
""",
    "gradient_descent.float_times_list": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    for _ in range(steps):
        e = theta[0] + theta[1] * x - y
        g = [e.mean(), (e * x).mean()]
        theta = theta - alpha * g
    return theta
""",
    "gradient_descent.returns_final_cost": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    for _ in range(steps):
        theta = theta - alpha * grad(theta, x, y)
    J = np.mean((theta[0] + theta[1] * x - y) ** 2) / 2
    return J
""",
    "gradient_descent.rescales_x": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    x = (x - x.min()) / (x.max() - x.min())
    for _ in range(steps):
        theta = theta - alpha * grad(theta, x, y)
    return theta
""",
    "gradient_descent.changes_callers_theta": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    m = len(y)
    X = np.c_[np.ones(m), x]
    for _ in range(steps):
        theta -= alpha * X.T @ (X @ theta - y) / m
    return theta
""",
    "gradient_descent.gradient_before_loop": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    g = grad(theta, x, y)
    for i in range(steps):
        theta = theta - alpha * g
    return theta
""",
    "gradient_descent.restarts_each_step": """\
import numpy as np

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    new_theta = theta
    for i in range(steps):
        new_theta = theta - alpha * grad(theta, x, y)
    return new_theta
""",
    "gradient_descent.alpha_left_out": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    b, w = theta
    for epoch in range(steps):
        e = b + w * x - y
        b = b - e.mean()
        w = w - (e * x).mean()
    return np.array([b, w])
""",
    "gradient_descent.updates_per_point": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    b, w = theta
    for _ in range(steps):
        for xi, yi in zip(x, y):
            e = b + w * xi - yi
            b -= alpha * e / len(x)
            w -= alpha * e * xi / len(x)
    return [b, w]
""",
    "gradient_descent.loops_over_data_length": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    m = len(x)
    for i in range(m):
        theta = theta - alpha * grad(theta, x, y)
    return theta
""",
    "gradient_descent.returns_history": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    path = [theta]
    for _ in range(steps):
        path.append(path[-1] - alpha * grad(path[-1], x, y))
    return np.array(path)
""",
    "gradient_descent.cost_for_gradient": """\
import numpy as np

def compute_cost(t, x, y):
    return np.sum((t[0] + t[1] * x - y) ** 2) / (2 * len(x))

def gradient_descent(x, y, theta, alpha, steps):
    for _ in range(steps):
        theta = theta - alpha * compute_cost(theta, x, y)
    return theta
""",
    "gradient_descent.rate_decays": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    for k in range(1, steps + 1):
        theta = theta - alpha / k * grad(theta, x, y)
    return theta
""",
}

CAUSE = {
    "predict.assigns_append": "The list is replaced by the return value of append, which is None.",
    "predict.appends_after_zeros": "Predictions are appended to a list already filled with zeros, so it is twice as long as x.",
    "predict.implied_multiplication": "The * is left out, so theta[1](x) tries to call a number.",
    "predict.no_ones_column": "x is dotted with theta without first building a design matrix with a column of ones.",
    "predict.sums_wrong_axis": "The terms are summed over the data points (axis 0) instead of over the two parameters.",
    "predict.integer_output": "The output array holds integers, so each prediction loses its fractional part.",
    "predict.applies_sigmoid": "The line is passed through a sigmoid, which belongs to logistic regression.",
    "predict.float_of_array": "float() is applied to the whole array of predictions, but it only takes a single number.",
    "predict.hstack_of_flat_arrays": "np.hstack joins the ones and x end to end instead of making two columns.",
    "predict.two_dimensional_indexing": "x is indexed as x[:, 0] as if it were a matrix, but it is one-dimensional.",
    "predict.loop_variable_rebound": "Assigning to the loop variable does not change the array, so a copy of x is returned.",
    "cost.math_pow_on_array": "math.pow is given an array, but it only takes single numbers.",
    "cost.absolute_errors": "The errors' absolute values are summed instead of their squares.",
    "cost.doubled_not_squared": "*2 is typed for **2, so the errors are doubled instead of squared.",
    "cost.square_root_taken": "A square root is taken at the end, as for RMSE, though the cost has none.",
    "cost.norm_not_squared": "np.linalg.norm is the root of the sum of squares, and it is not squared again.",
    "cost.floor_division": "// is used for /, so the cost is rounded down to a whole number.",
    "cost.compares_x_with_y": "The error is x - y, so the model's predictions are computed but never used.",
    "cost.against_mean_of_y": "Predictions are compared with the mean of y instead of with each target.",
    "cost.variance_of_errors": "np.var subtracts the mean error first, so it is not the mean squared error.",
    "cost.every_x_with_every_y": "Nested loops compare every prediction with every target instead of pairing them.",
    "cost.returns_text": "The cost is returned as a formatted string instead of a number.",
    "cost.list_minus_list": "Two Python lists are subtracted, but lists have no element-wise arithmetic.",
    "gradient.mean_without_axis": "np.mean has no axis, so both partial derivatives are averaged into one number.",
    "gradient.integer_result_array": "The result is stored in np.array([0, 0]), an integer array, so both derivatives are truncated.",
    "gradient.unpacks_shape": "x.shape is unpacked into rows and columns, but x is one-dimensional.",
    "gradient.absolute_errors": "The errors' absolute values are used, so the gradient loses its direction.",
    "gradient.times_y": "The slope derivative multiplies the errors by y instead of x.",
    "gradient.y_never_subtracted": "The predictions are used in place of the errors; y is never subtracted.",
    "gradient.transpose_missing": "The errors are multiplied by X instead of its transpose, so the shapes do not match.",
    "gradient.array_without_brackets": "np.array gets two separate numbers instead of a list, so the second is read as a dtype.",
    "gradient.slope_part_only": "Only the slope's derivative is returned; the intercept's is missing.",
    "gradient.stale_loop_index": "The second loop uses i left over from the first, so every error is multiplied by the last x.",
    "gradient.returns_dictionary": "The derivatives are returned in a dictionary instead of an array of two numbers.",
    "gradient.ridge_term": "A regularisation term is added to the slope's derivative, though this cost has none.",
    "fit_slope.doubled_not_squared": "x*2 is typed for x**2 in the denominator.",
    "fit_slope.norm_not_squared": "The denominator is the length of x rather than its squared length.",
    "fit_slope.ratio_of_totals": "The slope is sum(y) / sum(x), the line through the mean point, not the least-squares slope.",
    "fit_slope.upside_down": "The fraction is upside down: sum(x*x) is divided by sum(x*y).",
    "fit_slope.denominator_not_squared": "The denominator sums x instead of x squared.",
    "fit_slope.whole_lstsq_result": "The whole tuple from np.linalg.lstsq is returned instead of the slope inside it.",
    "fit_slope.coarse_search": "The slope is picked from a grid of candidates, so it is only as exact as the grid.",
    "fit_slope.returns_fitted_values": "The fitted values are returned instead of the slope.",
    "fit_slope.sorted_separately": "x and y are sorted separately, which breaks up the pairs.",
    "fit_slope.absolute_value": "The absolute value is taken, so a falling line gets a positive slope.",
    "fit_slope.zip_used_up": "The zip iterator is used up by the first sum, so the second sum is zero.",
    "fit_slope.polyfit_degree_zero": "A degree 0 polyfit fits a constant, the mean of y, not a line through the origin.",
    "fit_line.floor_divided_means": "The means are computed with //, so they are rounded down to whole numbers.",
    "fit_line.transpose_on_wrong_side": "The normal equations use X @ X.T instead of X.T @ X.",
    "fit_line.slope_only": "Only the slope is returned; the intercept is left out.",
    "fit_line.slope_upside_down": "The slope is Sxx / Sxy instead of Sxy / Sxx.",
    "fit_line.polyfit_degree_two": "polyfit is given degree 2 for the two parameters, so it fits a parabola with three.",
    "fit_line.uncentred_slope": "The slope uses the through-the-origin formula, without subtracting the means.",
    "fit_line.intercept_from_first_point": "The intercept makes the line pass through the first point instead of the mean point.",
    "fit_line.std_for_variance": "The covariance is divided by the standard deviation of x instead of its variance.",
    "fit_line.wrong_covariance_entry": "Entry [0, 0] of np.cov is the variance of x, not the covariance, so the slope is always 1.",
    "fit_line.medians_for_means": "The data are centred on their medians instead of their means.",
    "fit_line.standardised_not_undone": "x is standardised and the coefficients are never converted back to the original units.",
    "gradient_descent.float_times_list": "The gradient is a Python list, which cannot be multiplied by the float alpha.",
    "gradient_descent.returns_final_cost": "The final cost is returned instead of the final theta.",
    "gradient_descent.rescales_x": "x is rescaled inside the function, so the returned theta belongs to different data.",
    "gradient_descent.changes_callers_theta": "theta is updated in place, which changes the caller's starting array.",
    "gradient_descent.gradient_before_loop": "The gradient is computed once before the loop and never recomputed.",
    "gradient_descent.restarts_each_step": "Every step starts from the original theta, so only one step is ever taken.",
    "gradient_descent.alpha_left_out": "The learning rate is left out of the update.",
    "gradient_descent.updates_per_point": "theta is updated after each data point, which is stochastic rather than batch descent.",
    "gradient_descent.loops_over_data_length": "The loop runs once per data point instead of steps times.",
    "gradient_descent.returns_history": "Every theta along the way is returned instead of only the last.",
    "gradient_descent.cost_for_gradient": "The update subtracts alpha times the cost instead of alpha times its gradient.",
    "gradient_descent.rate_decays": "The learning rate shrinks at every step instead of staying at alpha.",
}

RIGHT = {
    "predict.ok_map": """\
import numpy as np

def predict(theta, x):
    return list(map(lambda v: theta[1] * v + theta[0], x))
""",
    "predict.ok_horner": """\
import numpy as np

def predict(theta, x):
    out = np.zeros(len(x))
    for c in reversed(theta):
        out = out * x + c
    return out
""",
    "predict.ok_polynomial_class": """\
import numpy as np

def predict(theta, x):
    return np.polynomial.Polynomial(theta)(x)
""",
    "predict.ok_ones_last_theta_flipped": """\
import numpy as np

def predict(theta, x):
    return np.c_[x, np.ones(len(x))] @ np.flip(theta)
""",
    "cost.ok_norm_squared": """\
import numpy as np

def cost(theta, x, y):
    return np.linalg.norm(y - theta[0] - theta[1] * x) ** 2 / len(x) * 0.5
""",
    "cost.ok_running_mean": """\
import numpy as np

def cost(theta, x, y):
    average = 0.0
    for k, (a, b) in enumerate(zip(x, y), start=1):
        average += ((theta[0] + theta[1] * a - b) ** 2 - average) / k
    return average / 2
""",
    "cost.ok_variable_named_sum": """\
import numpy as np

def cost(theta, x, y):
    sum = 0
    for i in range(1, len(x) + 1):
        sum += pow(theta[0] + theta[1] * x[i - 1] - y[i - 1], 2)
    return 1 / 2 / len(x) * sum
""",
    "gradient.ok_moments": """\
import numpy as np

def gradient(theta, x, y):
    a, b = theta
    return a + b * x.mean() - y.mean(), a * x.mean() + b * np.mean(x * x) - np.mean(x * y)
""",
    "gradient.ok_einsum": """\
import numpy as np

def gradient(theta, x, y):
    rows = np.array([np.ones(len(x)), x])
    return np.einsum("ji,i->j", rows, theta @ rows - y) / x.size
""",
    "gradient.ok_helper_per_parameter": """\
import numpy as np

def partial(j, theta, x, y):
    return sum((theta[0] + theta[1] * a - b) * (a if j else 1) for a, b in zip(x, y)) / len(x)

def gradient(theta, x, y):
    return [partial(j, theta, x, y) for j in range(2)]
""",
    "fit_slope.ok_mirrored_points": """\
import numpy as np

def fit_slope(x, y):
    return np.polyfit(np.r_[x, -x], np.r_[y, -y], 1)[0]
""",
    "fit_slope.ok_unit_vector": """\
import numpy as np

def fit_slope(x, y):
    length = np.linalg.norm(x)
    return (x / length) @ y / length
""",
    "fit_slope.ok_one_by_one_inverse": """\
import numpy as np

def fit_slope(x, y):
    X = x.reshape(-1, 1)
    return (np.linalg.inv(X.T @ X) @ X.T @ y)[0]
""",
    "fit_line.ok_only_x_centred": """\
import numpy as np

def fit_line(x, y):
    d = x - x.mean()
    b = d @ y / (d @ d)
    return np.mean(y - b * x), b
""",
    "fit_line.ok_standardise_and_undo": """\
import numpy as np

def fit_line(x, y):
    z = (x - x.mean()) / x.std()
    b = np.mean(z * y) / x.std()
    return np.array([y.mean() - b * x.mean(), b])
""",
    "fit_line.ok_all_pairs": """\
import numpy as np

def fit_line(x, y):
    dx, dy = x[:, None] - x, y[:, None] - y
    b = np.sum(dx * dy) / np.sum(dx * dx)
    return np.array([y.mean() - b * x.mean(), b])
""",
    "gradient_descent.ok_keeps_history": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    path = [np.array(theta, dtype=float)]
    while len(path) <= steps:
        path.append(path[-1] - alpha * grad(path[-1], x, y))
    return path[-1]
""",
    "gradient_descent.ok_reduce": """\
import numpy as np

from functools import reduce

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    return reduce(lambda t, _: t - alpha * grad(t, x, y), range(steps), theta.copy())
""",
    "gradient_descent.ok_generator": """\
import numpy as np

def walk(t, x, y, alpha):
    while True:
        yield t
        t = t - alpha * grad(t, x, y)

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    for k, t in enumerate(walk(theta.copy(), x, y, alpha)):
        if k == steps:
            return t
""",
    "gradient_descent.ok_class": """\
import numpy as np

class Model:
    def __init__(self, theta):
        self.b, self.w = theta

    def step(self, x, y, alpha):
        e = self.b + self.w * x - y
        self.b -= alpha * e.mean()
        self.w -= alpha * (e * x).mean()

def gradient_descent(x, y, theta, alpha, steps):
    model = Model(theta)
    for _ in range(steps):
        model.step(x, y, alpha)
    return model.b, model.w
""",
}
