"""A blind test set of answers to the six core exercises.

Model-written, with model-labelled causes. A key is "<function>.<what is special>".
WRONG and RIGHT hold self-contained source text; CAUSE names each mistake.
A wrong answer may raise or never finish, so run it with a timeout.
"""

# ruff: noqa: E501

WRONG = {
    "predict.theta_roles_swapped": """\
import numpy as np

def predict(theta, x):
    slope, intercept = theta
    return slope * x + intercept
""",
    "predict.counts_from_one": """\
import numpy as np

def predict(theta, x):
    return [theta[1] + theta[2] * value for value in x]
""",
    "predict.index_for_value": """\
import numpy as np

def predict(theta, x):
    ys = []
    for i in range(len(x)):
        ys.append(theta[0] + theta[1] * i)
    return np.array(ys)
""",
    "predict.value_as_index": """\
import numpy as np

def predict(theta, x):
    answer = []
    for i in x:
        answer.append(theta[0] + theta[1] * x[i])
    return answer
""",
    "predict.append_result_dropped": """\
import numpy as np

def predict(theta, x):
    preds = np.array([])
    for xi in x:
        np.append(preds, theta[0] + theta[1] * xi)
    return preds
""",
    "predict.assigns_into_empty_list": """\
import numpy as np

def predict(theta, x):
    y_hat = []
    for i, xi in enumerate(x):
        y_hat[i] = theta[0] + theta[1] * xi
    return y_hat
""",
    "predict.overwrites_x": """\
import numpy as np

def predict(theta, x):
    out = x
    for i in range(len(x)):
        out[i] = theta[0] + theta[1] * x[i]
    return out
""",
    "predict.rounded": """\
import numpy as np

def predict(theta, x):
    line = theta[0] + theta[1] * x
    return np.round(line, 2)
""",
    "predict.theta0_twice": """\
import numpy as np

def predict(theta, x):
    b = theta[0]
    w = theta[0]
    return np.array([b + w * xi for xi in x])
""",
    "predict.power_for_product": """\
import numpy as np

def predict(theta, x):
    return theta[0] + theta[1] ** x
""",
    "predict.returns_function": """\
import numpy as np

def predict(theta, x):
    def h(v):
        return theta[0] + theta[1] * v
    return h
""",
    "predict.default_list_kept": """\
import numpy as np

def collect(theta, x, found=[]):
    for v in x:
        found.append(theta[0] + theta[1] * v)
    return found

def predict(theta, x):
    return np.array(collect(theta, x))
""",
    "cost.ones_column_last": """\
import numpy as np

def cost(theta, x, y):
    A = np.column_stack((x, np.ones_like(x)))
    miss = A.dot(theta) - y
    return miss.dot(miss) / (2 * len(y))
""",
    "cost.subtracts_from_y_in_place": """\
import numpy as np

def cost(theta, x, y):
    y -= theta[0] + theta[1] * x
    return 0.5 * np.average(y * y)
""",
    "cost.never_squared": """\
import numpy as np

def cost(theta, x, y):
    m = y.size
    h = theta[0] + theta[1] * x
    return (1 / (2 * m)) * np.sum(h - y)
""",
    "cost.difference_of_squares": """\
import numpy as np

def cost(theta, x, y):
    h = theta[0] + theta[1] * x
    return np.sum(h ** 2 - y ** 2) / (2 * len(y))
""",
    "cost.square_on_y_only": """\
import numpy as np

def cost(theta, x, y):
    J = 0
    for i in range(len(y)):
        J += (theta[0] + theta[1] * x[i] - y[i] ** 2)
    return J / (2 * len(y))
""",
    "cost.mean_then_over_m": """\
import numpy as np

def cost(theta, x, y):
    m = len(x)
    loss = (theta[0] + theta[1] * x - y) ** 2
    return loss.mean() / (2 * m)
""",
    "cost.m_minus_one": """\
import numpy as np

def cost(theta, x, y):
    n = len(y)
    sse = sum((y - (theta[0] + theta[1] * x)) ** 2)
    return sse / (2 * (n - 1))
""",
    "cost.skips_first_point": """\
import numpy as np

def cost(theta, x, y):
    m = len(x)
    s = 0
    for i in range(1, m):
        s = s + (theta[0] + theta[1] * x[i] - y[i]) ** 2
    return s / (2 * m)
""",
    "cost.sum_shadowed": """\
import numpy as np

def cost(theta, x, y):
    sum = 0
    squares = [(theta[0] + theta[1] * a - b) ** 2 for a, b in zip(x, y)]
    sum = sum(squares)
    return sum / (2 * len(x))
""",
    "cost.total_never_started": """\
import numpy as np

def cost(theta, x, y):
    for i in range(len(x)):
        total += (theta[0] + theta[1] * x[i] - y[i]) ** 2
    return total / (2 * len(x))
""",
    "cost.shape_as_m": """\
import numpy as np

def cost(theta, x, y):
    m = x.shape
    d = theta[0] + theta[1] * x - y
    return 1 / (2 * m) * np.sum(d ** 2)
""",
    "cost.error_adds_y": """\
import numpy as np

def squared_error(guess, actual):
    return (guess + actual) ** 2

def cost(theta, x, y):
    return squared_error(theta[0] + theta[1] * x, y).sum() / (2 * len(x))
""",
    "cost.slope_called_m": """\
import numpy as np

def cost(theta, x, y):
    m = len(x)
    c, m = theta
    return np.sum((m * x + c - y) ** 2) / (2 * m)
""",
    "cost.zip_forgotten": """\
import numpy as np

def cost(theta, x, y):
    total = 0
    for xi, yi in (x, y):
        total += (theta[0] + theta[1] * xi - yi) ** 2
    return total / (2 * len(x))
""",
    "gradient.name_hides_helper": """\
import numpy as np

def error(theta, x, y):
    return theta[0] + theta[1] * x - y

def gradient(theta, x, y):
    error = error(theta, x, y)
    return np.array([np.mean(error), np.mean(error * x)])
""",
    "gradient.y_overwritten": """\
import numpy as np

def gradient(theta, x, y):
    y = theta[0] + theta[1] * x
    error = (theta[0] + theta[1] * x) - y
    return np.array([error.mean(), np.mean(error * x)])
""",
    "gradient.errors_squared": """\
import numpy as np

def gradient(theta, x, y):
    sq = (theta[0] + theta[1] * x - y) ** 2
    return np.array([np.sum(sq), np.sum(sq * x)]) / len(x)
""",
    "gradient.times_theta": """\
import numpy as np

def gradient(theta, x, y):
    err = theta[0] + theta[1] * x - y
    d_intercept = np.mean(err)
    d_slope = np.mean(err * theta[1])
    return d_intercept, d_slope
""",
    "gradient.normalised": """\
import numpy as np

def gradient(theta, x, y):
    e = theta[0] + theta[1] * x - y
    direction = np.array([e.mean(), (e * x).mean()])
    return direction / np.linalg.norm(direction)
""",
    "gradient.learning_rate_inside": """\
import numpy as np

def gradient(theta, x, y):
    learning_rate = 0.01
    e = theta[0] + theta[1] * x - y
    return learning_rate / len(x) * np.array([sum(e), sum(e * x)])
""",
    "gradient.helper_arguments_swapped": """\
import numpy as np

def residuals(theta, x, y):
    return theta[0] + theta[1] * x - y

def gradient(theta, x, y):
    r = residuals(theta, y, x)
    return np.array([np.mean(r), np.mean(r * x)])
""",
    "gradient.starts_from_ones": """\
import numpy as np

def gradient(theta, x, y):
    g = np.ones(2)
    for xi, yi in zip(x, y):
        e = theta[0] + theta[1] * xi - yi
        g[0] += e
        g[1] += e * xi
    return g / len(x)
""",
    "gradient.parts_added": """\
import numpy as np

def gradient(theta, x, y):
    e = theta[0] + theta[1] * x - y
    by_intercept = np.sum(e) / len(e)
    by_slope = np.sum(e * x) / len(e)
    return by_intercept + by_slope
""",
    "gradient.mean_not_called": """\
import numpy as np

def gradient(theta, x, y):
    e = theta[0] + theta[1] * x - y
    return [e.mean, (e * x).mean]
""",
    "gradient.loops_over_number": """\
import numpy as np

def gradient(theta, x, y):
    m = len(x)
    g = np.zeros(2)
    for i in m:
        g += (theta[0] + theta[1] * x[i] - y[i]) * np.array([1, x[i]])
    return g / m
""",
    "fit_slope.rounded": """\
import numpy as np

def fit_slope(x, y):
    top = sum(a * b for a, b in zip(x, y))
    bottom = sum(a * a for a in x)
    return round(top / bottom, 1)
""",
    "fit_slope.skips_last_point": """\
import numpy as np

def fit_slope(x, y):
    num = den = 0
    for i in range(0, len(x) - 1):
        num += x[i] * y[i]
        den += x[i] ** 2
    return num / den
""",
    "fit_slope.denominator_starts_at_one": """\
import numpy as np

def fit_slope(x, y):
    top = 0
    bottom = 1
    for a, b in zip(x, y):
        top += a * b
        bottom += a * a
    return top / bottom
""",
    "fit_slope.rise_over_run": """\
import numpy as np

def fit_slope(x, y):
    rise = y[-1] - y[0]
    run = x[-1] - x[0]
    return rise / run
""",
    "fit_slope.lstsq_residual": """\
import numpy as np

def fit_slope(x, y):
    solution = np.linalg.lstsq(x[:, np.newaxis], y, rcond=None)
    return solution[1][0]
""",
    "fit_slope.inverse_of_number": """\
import numpy as np

def fit_slope(x, y):
    return np.linalg.inv(x.T @ x) * (x.T @ y)
""",
    "fit_slope.adds_x_and_y": """\
import numpy as np

def fit_slope(x, y):
    sum_xy = 0
    sum_xx = 0
    for i in range(len(x)):
        sum_xy += x[i] + y[i]
        sum_xx += x[i] * x[i]
    return sum_xy / sum_xx
""",
    "fit_slope.misspelt_name": """\
import numpy as np

def fit_slope(x, y):
    numerator = np.sum(x * y)
    denominator = np.sum(x ** 2)
    return numerator / denominater
""",
    "fit_slope.cumsum_for_sum": """\
import numpy as np

def fit_slope(x, y):
    return np.cumsum(x * y) / np.cumsum(x * x)
""",
    "fit_slope.numpy_not_imported_as_np": """\
import numpy as np

def fit_slope(x, y):
    return numpy.dot(x, y) / numpy.dot(x, x)
""",
    "fit_slope.ratio_of_spreads": """\
import numpy as np

def fit_slope(x, y):
    return np.sqrt(np.sum(y ** 2) / np.sum(x ** 2))
""",
    "fit_line.centres_in_place": """\
import numpy as np

def fit_line(x, y):
    mx, my = np.mean(x), np.mean(y)
    x -= mx
    slope = np.dot(x, y - my) / np.dot(x, x)
    return np.array([my - slope * mx, slope])
""",
    "fit_line.polyfit_y_x": """\
import numpy as np

def fit_line(x, y):
    slope, intercept = np.polyfit(y, x, 1)
    return np.array([intercept, slope])
""",
    "fit_line.through_extremes": """\
import numpy as np

def fit_line(x, y):
    lo, hi = np.argmin(x), np.argmax(x)
    k = (y[hi] - y[lo]) / (x[hi] - x[lo])
    return np.array([y[lo] - k * x[lo], k])
""",
    "fit_line.intercept_is_mean_y": """\
import numpy as np

def fit_line(x, y):
    xc = x - np.mean(x)
    b0 = np.mean(y)
    b1 = xc @ (y - b0) / (xc @ xc)
    return np.array([b0, b1])
""",
    "fit_line.means_swapped_in_intercept": """\
import numpy as np

def average(values):
    return sum(values) / len(values)

def fit_line(x, y):
    mx, my = average(x), average(y)
    b = average((x - mx) * (y - my)) / average((x - mx) ** 2)
    return [mx - b * my, b]
""",
    "fit_line.reciprocal_for_inverse": """\
import numpy as np

def fit_line(x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return (X.T @ X) ** -1 @ X.T @ y
""",
    "fit_line.inverse_forgotten": """\
import numpy as np

def fit_line(x, y):
    A = np.array([[1, v] for v in x])
    return A.T.dot(A).dot(A.T).dot(y)
""",
    "fit_line.reshape_for_transpose": """\
import numpy as np

def fit_line(x, y):
    X = np.array([np.ones(len(x)), x]).reshape(len(x), 2)
    return np.linalg.lstsq(X, y, rcond=None)[0]
""",
    "fit_line.intercept_before_slope": """\
import numpy as np

def fit_line(x, y):
    slope = 0
    intercept = y.mean() - slope * x.mean()
    slope = ((x - x.mean()) * (y - y.mean())).sum() / ((x - x.mean()) ** 2).sum()
    return np.array([intercept, slope])
""",
    "fit_line.and_for_comma": """\
import numpy as np

def fit_line(x, y):
    b = np.mean((x - x.mean()) * y) / x.var()
    a = y.mean() - b * x.mean()
    return a and b
""",
    "gradient_descent.update_not_assigned": """\
import numpy as np

def grad(t, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return X.T.dot(X.dot(t) - y) / len(y)

def gradient_descent(x, y, theta, alpha, steps):
    w = theta.copy()
    for k in range(steps):
        w - alpha * grad(w, x, y)
    return w
""",
    "gradient_descent.slope_from_old_intercept": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    t0, t1 = theta
    for _ in range(steps):
        e = t0 + t1 * x - y
        temp0 = t0 - alpha * np.mean(e)
        temp1 = t0 - alpha * np.mean(e * x)
        t0, t1 = temp0, temp1
    return np.array([t0, t1])
""",
    "gradient_descent.averaged_twice": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    m = len(y)
    for _ in range(steps):
        theta = theta - (alpha / m) * grad(theta, x, y)
    return theta
""",
    "gradient_descent.alpha_twice": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    for _ in range(steps):
        step = alpha * grad(theta, x, y)
        theta = theta - alpha * step
    return theta
""",
    "gradient_descent.divides_by_alpha": """\
import numpy as np

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    current = np.copy(theta)
    for _ in range(steps):
        current = current - grad(current, x, y) / alpha
    return current
""",
    "gradient_descent.step_replaces_theta": """\
import numpy as np

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    params = theta.astype(float)
    for _ in range(steps):
        params =- alpha * grad(params, x, y)
    return params
""",
    "gradient_descent.counter_never_advances": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    done = 0
    while done < steps:
        theta = theta - alpha * grad(theta, x, y)
    return theta
""",
    "gradient_descent.while_condition_reversed": """\
import numpy as np

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    t = theta.copy()
    count = 0
    while count > steps:
        t = t - alpha * grad(t, x, y)
        count += 1
    return t
""",
    "gradient_descent.intercept_never_updated": """\
import numpy as np

def grad(t, x, y):
    d0 = d1 = 0.0
    for xi, yi in zip(x, y):
        e = t[0] + t[1] * xi - yi
        d0 += e
        d1 += e * xi
    return np.array([d0, d1]) / len(x)

def gradient_descent(x, y, theta, alpha, steps):
    t = [float(v) for v in theta]
    for _ in range(steps):
        g = grad(t, x, y)
        for j in range(1, len(t)):
            t[j] -= alpha * g[j]
    return t
""",
    "gradient_descent.returns_starting_theta": """\
import numpy as np

def grad(t, x, y):
    e = t[0] + t[1] * x - y
    return np.array([np.mean(e), np.mean(e * x)])

def gradient_descent(x, y, theta, alpha, steps):
    fitted = np.array(theta, dtype=float)
    for _ in range(steps):
        fitted -= alpha * grad(fitted, x, y)
    return theta
""",
    "gradient_descent.closed_form_instead": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    X = np.column_stack([np.ones_like(x), x])
    return np.linalg.pinv(X) @ y
""",
}

CAUSE = {
    "predict.theta_roles_swapped": "theta[0] is used as the slope and theta[1] as the intercept.",
    "predict.counts_from_one": "theta is indexed from 1, so theta[2] does not exist.",
    "predict.index_for_value": "The slope is multiplied by the loop index i instead of the value x[i].",
    "predict.value_as_index": "The loop runs over the values of x but uses each value as an index.",
    "predict.append_result_dropped": "np.append returns a new array, which is thrown away, so the result stays empty.",
    "predict.assigns_into_empty_list": "Items are assigned by index into an empty list instead of being appended.",
    "predict.overwrites_x": "The predictions are written into x itself, which changes the caller's data.",
    "predict.rounded": "The predictions are rounded to two decimal places before they are returned.",
    "predict.theta0_twice": "theta[0] is used for the slope as well as the intercept; theta[1] is never used.",
    "predict.power_for_product": "** is typed for *, so the slope is raised to the power x.",
    "predict.returns_function": "The helper function itself is returned instead of being called on x.",
    "predict.default_list_kept": "A mutable default list keeps the predictions from earlier calls.",
    "cost.ones_column_last": "The column of ones is put after x, so the intercept and slope swap roles.",
    "cost.subtracts_from_y_in_place": "The residuals are formed with y -= ..., which changes the caller's y.",
    "cost.never_squared": "The errors are summed without being squared, so positive and negative ones cancel.",
    "cost.difference_of_squares": "The prediction and target are squared separately instead of squaring their difference.",
    "cost.square_on_y_only": "The square is inside the bracket, so only y is squared rather than the error.",
    "cost.mean_then_over_m": "np.mean already divides by m, and the result is divided by m again.",
    "cost.m_minus_one": "The sum is divided by 2(m - 1), as for a sample variance, instead of 2m.",
    "cost.skips_first_point": "The loop starts at 1, as in the formula, so the first data point is left out.",
    "cost.sum_shadowed": "A variable named sum hides the built-in, which is then called.",
    "cost.total_never_started": "The running total is added to without first being set to zero.",
    "cost.shape_as_m": "m is the tuple x.shape rather than the number x.shape[0].",
    "cost.error_adds_y": "y is added to the prediction instead of being subtracted from it.",
    "cost.slope_called_m": "m names both the number of points and the slope, so the sum is divided by twice the slope.",
    "cost.zip_forgotten": "The loop runs over the pair (x, y) instead of zip(x, y).",
    "gradient.name_hides_helper": "A local variable has the same name as the helper function, so the helper cannot be called.",
    "gradient.y_overwritten": "The predictions are stored in y, replacing the targets, so every error is zero.",
    "gradient.errors_squared": "The errors are squared as in the cost, though differentiating removes the square.",
    "gradient.times_theta": "The slope derivative multiplies the errors by theta[1] instead of x.",
    "gradient.normalised": "The gradient is scaled to length one, so its size is lost.",
    "gradient.learning_rate_inside": "The gradient is multiplied by a learning rate, which belongs in the update step.",
    "gradient.helper_arguments_swapped": "The helper is called with y and x in the wrong order.",
    "gradient.starts_from_ones": "The running sums start at one instead of zero.",
    "gradient.parts_added": "The two partial derivatives are added together instead of being returned as a pair.",
    "gradient.mean_not_called": "The mean method is named without brackets, so methods are returned instead of numbers.",
    "gradient.loops_over_number": "The loop is over the number m instead of range(m).",
    "fit_slope.rounded": "The slope is rounded to one decimal place before it is returned.",
    "fit_slope.skips_last_point": "The loop stops at len(x) - 1, so the last data point is left out.",
    "fit_slope.denominator_starts_at_one": "The denominator's running sum starts at one instead of zero.",
    "fit_slope.rise_over_run": "The slope is rise over run between the first and last points, ignoring the rest.",
    "fit_slope.lstsq_residual": "Item 1 of the lstsq result is the sum of squared residuals, not the slope.",
    "fit_slope.inverse_of_number": "x is one-dimensional, so x.T @ x is a single number that np.linalg.inv cannot invert.",
    "fit_slope.adds_x_and_y": "The numerator adds x and y instead of multiplying them.",
    "fit_slope.misspelt_name": "A variable name is misspelt in the last line, so it is undefined.",
    "fit_slope.cumsum_for_sum": "np.cumsum gives running totals, so an array is returned instead of one slope.",
    "fit_slope.numpy_not_imported_as_np": "The code says numpy.dot, but the module was imported as np.",
    "fit_slope.ratio_of_spreads": "The slope is the ratio of the lengths of y and x, which ignores how they vary together.",
    "fit_line.centres_in_place": "x is centred with -=, which changes the caller's array.",
    "fit_line.polyfit_y_x": "np.polyfit is given y before x, so x is fitted as a function of y.",
    "fit_line.through_extremes": "The line is drawn through the leftmost and rightmost points instead of being fitted to all of them.",
    "fit_line.intercept_is_mean_y": "The intercept is the mean of y; slope times the mean of x is never subtracted.",
    "fit_line.means_swapped_in_intercept": "The intercept is mean(x) - slope * mean(y), with the two means swapped.",
    "fit_line.reciprocal_for_inverse": "** -1 takes the reciprocal of each entry rather than the matrix inverse.",
    "fit_line.inverse_forgotten": "The normal equations multiply by X.T @ X instead of by its inverse.",
    "fit_line.reshape_for_transpose": "reshape is used instead of a transpose, which scrambles the design matrix.",
    "fit_line.intercept_before_slope": "The intercept is computed while the slope is still zero, before the slope is worked out.",
    "fit_line.and_for_comma": '"return a and b" gives a single value; a comma is needed to return both.',
    "gradient_descent.update_not_assigned": "The updated theta is computed but never assigned, so theta never moves.",
    "gradient_descent.slope_from_old_intercept": "The slope update starts from the old intercept instead of the old slope, a copy-and-paste slip.",
    "gradient_descent.averaged_twice": "The helper already averages the gradient, and the update divides by m again.",
    "gradient_descent.alpha_twice": "alpha is applied twice, once in the step and again in the update.",
    "gradient_descent.divides_by_alpha": "The gradient is divided by alpha instead of multiplied by it.",
    "gradient_descent.step_replaces_theta": "=- is typed for -=, so theta is replaced by the step instead of moved by it.",
    "gradient_descent.counter_never_advances": "The while loop's counter is never increased, so the loop never ends.",
    "gradient_descent.while_condition_reversed": "The while condition is the wrong way round, so the loop never runs.",
    "gradient_descent.intercept_never_updated": "The inner loop starts at 1, so the intercept is never updated.",
    "gradient_descent.returns_starting_theta": "The untouched starting theta is returned instead of the updated copy.",
    "gradient_descent.closed_form_instead": "The exact least-squares line is returned instead of taking the requested steps.",
}

RIGHT = {
    "predict.ok_in_place_on_copy": """\
import numpy as np

def predict(theta, x):
    x = np.array(x, dtype=float)
    x *= theta[1]
    x += theta[0]
    return x
""",
    "predict.ok_star_then_sum": """\
import numpy as np

def predict(theta, x):
    return (np.stack([np.ones(len(x)), x], axis=1) * theta).sum(axis=1)
""",
    "predict.ok_np_append": """\
import numpy as np

def predict(theta, x):
    out = np.array([])
    for v in x:
        out = np.append(out, theta[0] + theta[1] * v)
    return out
""",
    "predict.ok_powers": """\
import numpy as np

def predict(theta, x):
    return sum(t * x ** k for k, t in enumerate(theta))
""",
    "cost.ok_variance_plus_bias": """\
import numpy as np

def cost(theta, x, y):
    e = theta[0] + theta[1] * x - y
    return (e.var() + e.mean() ** 2) / 2
""",
    "cost.ok_columns": """\
import numpy as np

def cost(theta, x, y):
    X = np.c_[np.ones(len(x)), x]
    e = X @ theta.reshape(2, 1) - y.reshape(-1, 1)
    return (e.T @ e)[0, 0] / (2 * len(x))
""",
    "cost.ok_prints_and_returns": """\
import numpy as np

def cost(theta, x, y):
    J = sum(abs(theta[0] + theta[1] * x - y) ** 2) / (2 * len(y))
    print("cost is", J)
    return J
""",
    "gradient.ok_complex_step": """\
import numpy as np

def gradient(theta, x, y):
    def J(t):
        return np.sum((t[0] + t[1] * x - y) ** 2) / (2 * len(x))
    return np.array([J(theta + 1e-20j * d).imag / 1e-20 for d in np.eye(2)])
""",
    "gradient.ok_twos_cancel": """\
import numpy as np

def gradient(theta, x, y):
    e = y - (theta[0] + theta[1] * x)
    return [np.sum(-2 * e) / (2 * len(x)), np.sum(-2 * e * x) / (2 * len(x))]
""",
    "gradient.ok_per_point_average": """\
import numpy as np

def gradient(theta, x, y):
    each = [(theta[0] + theta[1] * a - b) * np.array([1.0, a]) for a, b in zip(x, y)]
    return np.mean(each, axis=0)
""",
    "fit_slope.ok_weighted_ratios": """\
import numpy as np

def fit_slope(x, y):
    keep = x != 0
    return np.average(y[keep] / x[keep], weights=x[keep] ** 2)
""",
    "fit_slope.ok_popping_lists": """\
import numpy as np

def fit_slope(x, y):
    xs, ys = list(x), list(y)
    top = bottom = 0
    while xs:
        a = xs.pop()
        top += a * ys.pop()
        bottom += a * a
    return top / bottom
""",
    "fit_slope.ok_newton_step": """\
import numpy as np

def fit_slope(x, y):
    w = 1.0
    return w - np.mean((w * x - y) * x) / np.mean(x * x)
""",
    "fit_line.ok_cramer": """\
import numpy as np

def fit_line(x, y):
    n, sx, sy, sxx, sxy = len(x), sum(x), sum(y), sum(x * x), sum(x * y)
    det = n * sxx - sx * sx
    return [(sy * sxx - sx * sxy) / det, (n * sxy - sx * sy) / det]
""",
    "fit_line.ok_qr": """\
import numpy as np

def fit_line(x, y):
    Q, R = np.linalg.qr(np.c_[np.ones(len(x)), x])
    return np.linalg.solve(R, Q.T @ y)
""",
    "fit_line.ok_covariance_matrix": """\
import numpy as np

def fit_line(x, y):
    (vx, cxy), _ = np.cov(x, y)
    return y.mean() - cxy / vx * x.mean(), cxy / vx
""",
    "gradient_descent.ok_plus_with_y_minus_h": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    b, w = theta
    for _ in range(1, steps + 1):
        miss = y - b - w * x
        w += alpha * np.mean(miss * x)
        b += alpha * np.mean(miss)
    return [b, w]
""",
    "gradient_descent.ok_precomputed_matrices": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    X = np.c_[np.ones(len(x)), x]
    keep = np.eye(2) - alpha * X.T @ X / len(x)
    push = alpha * X.T @ y / len(x)
    t = theta.copy()
    for _ in range(steps):
        t = keep @ t + push
    return t
""",
    "gradient_descent.ok_per_point_from_frozen_theta": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    t = [float(v) for v in theta]
    for _ in range(steps):
        old = t[:]
        for a, b in zip(x, y):
            e = old[0] + old[1] * a - b
            t[0] -= alpha * e / len(x)
            t[1] -= alpha * e * a / len(x)
    return t
""",
    "gradient_descent.ok_column_flattened": """\
import numpy as np

def gradient_descent(x, y, theta, alpha, steps):
    X = np.c_[np.ones(len(x)), x]
    t = theta.reshape(2, 1).astype(float)
    for _ in range(steps):
        t -= alpha / len(x) * X.T @ (X @ t - y[:, None])
    return t.ravel()
""",
}
