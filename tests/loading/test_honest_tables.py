"""Tables in which every row is an example load whole, and seldom get a note."""

import numpy as np
import pytest

NAMES = [
    "Ada",
    "Bo",
    "Max",
    "Min",
    "Sum",
    "Dee",
    "Eli",
    "Suma",
    "Kofi",
    "Wei",
    "Noor",
    "Sem",
    "Ivy",
]


def small_whole_numbers(rng, n):
    x = rng.integers(0, 7, n)
    return x, x * rng.integers(1, 4) + rng.integers(-2, 3, n)


def ratings(rng, n):
    return rng.integers(1, 6, (2, n))


def measurements(rng, n):
    x, digits = rng.normal(160, 9, n), rng.integers(3)
    return x.round(digits), (x + rng.normal(0, 4, n)).round(digits)


def skewed(rng, n):
    x = rng.lognormal(3, rng.uniform(0.3, 1), n)
    return x.round(1), (x * rng.lognormal(1, 0.3, n)).round(1)


def repeated_zeros(rng, n):
    x = rng.gamma(3, 5, n) * (rng.random(n) < 0.6)
    return x.round(1), (x * rng.uniform(0.5, 1, n)).round(1)


def round_prices(rng, n):
    rooms = rng.integers(1, 7, n)
    return rooms, 1000 * (35 * rooms + rng.normal(0, 20, n)).round()


def repeated_doses(rng, n):
    dose = np.repeat([0, 1, 10, 100], n // 4)
    return dose, (np.log1p(dose) + rng.normal(0, 0.2, len(dose))).round(2)


def proportional(rng, n):
    x = 50 * np.arange(1, n + 1)
    return x, (x * rng.uniform(0.01, 0.1)).round(3)


KINDS = [
    *[small_whole_numbers, ratings, measurements, skewed],
    *[repeated_zeros, round_prices, repeated_doses, proportional],
]


def labels(rng, n):
    choices = [
        [None] * n,
        [f"Plot {row}" for row in range(n)],
        np.resize(rng.permutation(NAMES), n),
        np.sort(rng.choice(["North", "South", "East"], n)),
        np.resize(rng.permutation(["poor", "average", "good"]), n),
    ]
    return choices[rng.integers(len(choices))]


def honest_table(rng, kind):
    """Return a table's text, and its x."""
    n = int(np.geomspace(5, 80, 50)[rng.integers(50)])
    x, y = kind(rng, n)
    names = labels(rng, len(x))
    rows = [("name", "x", "y"), *zip(names, x, y, strict=True)]
    first = 0 if names[0] else 1
    return "".join(",".join(map(str, row[first:])) + "\n" for row in rows), x.tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_none_is_refused_or_loses_a_row_and_few_get_a_note(load, kind):
    rng, noted = np.random.default_rng(18), 0
    for _ in range(100):
        text, x = honest_table(rng, kind)
        data = load(text)
        assert data.x.tolist() == x, text
        noted += bool(data.unusual)
    assert noted <= 8
