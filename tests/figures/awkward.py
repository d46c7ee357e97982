"""Real and awkward training sets, on all of which every figure must make sense."""

import numpy as np

import linreg_lib as lr

_x, _noise = np.linspace(1, 10, 30), np.random.default_rng(1).normal(size=30)
_cherry, _galton = lr.load("black_cherry"), lr.load("galton")

DATA = {
    "cherry": (_cherry.x, _cherry.y),
    "galton": (_galton.x, _galton.y),
    "three rows": ([17, 19, 20.5], [63, 65, 66]),
    "two points": ([1, 3], [2, 5]),
    "perfect fit": (_x, 2 + 3 * _x),
    "through the origin": (_x, 0.3 * _x),
    "falling": (_x, 20 - 1.5 * _x + _noise),
    "level": (_x, 5 + 0 * _x),
    "all zero": (_x, 0 * _x),
    "centred": (_x - 5.5, _noise),
    "negative": (-_x, -2 * _x + _noise),
    "years": (np.arange(1990, 2020), 14 + _x / 15 + _noise / 10),
    "tiny": (_x * 1e-6, (2 + _x + _noise) * 1e-6),
    "huge": (_x * 1e9, (2 + _x + _noise) * 1e9),
    "tiny against huge": (_x * 1e9, (2 + _x + _noise) * 1e-6),
    "far from zero": (1e9 + _x, 1e9 + _x + _noise),
}
