"""Each public function of the mathematics, beside what a NumPy user would otherwise call."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.stats import linregress, zscore
from sklearn.linear_model import LinearRegression

import linreg_lib as lr
from benchmarks.harness import Row, timed
from linreg_lib.support.inputs import Array

THETA = (3.0, 0.5)


def examples(m: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(m)
    x = rng.uniform(10, 60, m)
    return x, 19 + 0.13 * x + rng.normal(0, 1.6, m)


def race(name: str, ours: Callable, peers: dict[str, Callable], *args, target: str = "") -> Row:
    """Time `ours` against the fastest of `peers`, all on the same arguments."""
    times = {peer: timed(partial(call, *args)) for peer, call in peers.items()}
    fastest = min(times, key=times.__getitem__)
    return Row(name, timed(partial(ours, *args)), fastest, times[fastest], target)


def numpy_gradient(theta, x, y):
    errors = theta[0] + theta[1] * x - y
    return np.array([errors.mean(), (errors * x).mean()])


def numpy_descent(x, y, theta, alpha, steps):
    path, costs, m = [np.array(theta)], [], len(x)
    for _ in range(steps):
        errors = path[-1][0] + path[-1][1] * x - y
        costs.append(errors @ errors / (2 * m))
        path.append(path[-1] - alpha / m * np.array([errors.sum(), errors @ x]))
    return np.array(path), np.array(costs)


def numpy_surface(x, y, theta0s, theta1s):
    errors = theta0s[None, :, None] + theta1s[:, None, None] * x - y
    return (errors**2).mean(axis=2) / 2


def numpy_limit(x):
    design = np.column_stack([np.ones_like(x), x])
    return 2 / np.linalg.eigvalsh(design.T @ design / len(x))[-1]


LINE_FITTERS = {
    "np.polyfit": lambda x, y: np.polyfit(x, y, 1),
    "SciPy linregress": linregress,
    "scikit-learn": lambda x, y: LinearRegression().fit(x[:, None], y),
}


def rows() -> Iterator[Row]:
    for m in (31, 1_000, 10**6):
        yield race(f"fit_line, m = {m:,}", lr.fit_line, LINE_FITTERS, *examples(m), target="2x")
    for m, target in ((31, ""), (1_000, "5x"), (10**5, "100x")):
        name, peers = f"gradient_descent, 2,000 steps, m = {m:,}", {"NumPy loop": numpy_descent}
        yield race(name, lr.gradient_descent, peers, *examples(m), THETA, 1e-3, 2000, target=target)
    grid = np.linspace(10, 30, 200), np.linspace(-1, 1, 200)
    for m, target in ((31, ""), (1_000, "200x")):
        name, peers = f"cost_surface, 200 x 200, m = {m:,}", {"NumPy broadcasting": numpy_surface}
        yield race(name, lr.cost_surface, peers, *examples(m), *grid, target=target)
    for m in (31, 10**6):
        x, y = examples(m)
        for ours, peer_name, peer, args in (
            (lr.predict, "np.polyval", lambda t, x: np.polyval(t[::-1], x), (THETA, x)),
            (
                lr.cost,
                "bare NumPy formula",
                lambda t, x, y: np.mean((t[0] + t[1] * x - y) ** 2) / 2,
                (THETA, x, y),
            ),
            (lr.gradient, "bare NumPy formula", numpy_gradient, (THETA, x, y)),
            (lr.fit_slope, "np.linalg.lstsq", lambda x, y: np.linalg.lstsq(x[:, None], y), (x, y)),
            (lr.max_learning_rate, "np.linalg.eigvalsh", numpy_limit, (x,)),
            (lr.standardise, "SciPy zscore", zscore, (x,)),
        ):
            yield race(f"{ours.__name__}, m = {m:,}", ours, {peer_name: peer}, *args)
    yield Row("unstandardise", timed(lambda: lr.unstandardise(THETA, 33.7, 7.8)))
    yield Row("descend, 2,000 steps", timed(lambda: lr.descend(lambda t: [t], 1, 0.01, 2000)))
