"""Lesson 9's plots are judged by what is drawn, however it was drawn."""

import json

import numpy as np
import pytest
from matplotlib.figure import Figure

import linreg_lib as lr
from linreg_lib.checks import find, plain

trees = lr.load("black_cherry")
volume = lr.load("black_cherry", y="volume_m3").y
h = -1.6421 + 0.052487 * trees.x + 0.031523 * trees.y
NAMES = {"np": np, "x": trees.x, "y": trees.y, "v": volume, "h": h, "a": 18.907, "b": 0.12652}
LABELS = "; ax.set(xlabel='across', ylabel='up')"


def verdict(name, code):
    ax = Figure().subplots()
    exec(code, NAMES | {"ax": ax})
    result = lr.check(name, ax)
    from_afar = find(name).judge(json.loads(json.dumps(plain(ax))))
    assert from_afar == result
    return result.mistake or result.status


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("ax.scatter(x, y); ax.plot(x, a + b * x)", "right"),
        ("ax.plot(x[::-1], y[::-1], 'o'); ax.plot([0, 60], [a, a + 60 * b], 'r--')", "right"),
        ("ax.scatter(x, y); ax.axline((0, a), slope=b)", "right"),
        ("[ax.scatter(p, q) for p, q in zip(x, y)]; ax.plot(x, 18.9 + 0.127 * x)", "right"),
        ("ax.scatter(x, y); ax.axhline(y.mean()); ax.plot(x, a + b * x)", "right"),
        ("ax.plot(x, y, marker='o', linewidth=0); ax.plot(x, a + b * x)", "right"),
        ("[ax.plot(p, q, marker='o') for p, q in zip(x, y)]; ax.plot(x, a + b * x)", "right"),
        ("ax.errorbar(x, y, 1, fmt='o'); ax.plot(x, a + b * x, 'o-')", "right"),
        ("ax.scatter(x, y); ax.plot(x, a + b * x); ax.fill_between([20, 50], -1, 30)", "right"),
        ("ax.scatter(x, y); ax.plot(x, a + b * x); ax.plot(x, 0.00074 * x**2)", "wrong"),
        ("ax.scatter(x, y); ax.scatter(x, v); ax.plot(x, a + b * x)", "wrong"),
        ("ax.scatter(x, y); ax.plot(x, a + b * x); ax.set_ylim(0, 22)", "wrong"),
        ("ax.scatter(x, y); ax.plot(x, a + b * x, linewidth=0)", "no_line"),
        ("ax.plot(x, y, linestyle=''); ax.plot(x, a + b * x)", "no_dots"),
        ("pass", "not_attempted"),
        ("ax.plot(x, y); ax.plot(x, a + b * x)", "no_dots"),
        ("ax.scatter(y, x); ax.plot(x, a + b * x)", "swapped"),
        ("ax.scatter(x, y)", "no_line"),
        ("ax.scatter(x, y); ax.plot(x, b + a * x)", "theta_swapped"),
        ("ax.scatter(x, y); ax.plot(x, 0.66 * x)", "wrong"),
        ("ax.scatter(x, y); ax.plot([30], [a + 30 * b])", "no_line"),
        ("ax.scatter(x, v); ax.plot(x, a + b * x)", "wrong"),
        ("ax.scatter(x[:20], y[:20]); ax.plot(x, a + b * x)", "wrong"),
    ],
)
def test_the_data_and_its_line(code, expected):
    assert verdict("fit_plot", code + LABELS) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("ax.scatter(h, v - h); ax.axhline(0)", "right"),
        ("ax.axhline(); ax.plot(h, v - h, '.')", "right"),
        ("ax.scatter(h, v - h); ax.plot(h, 0 * h)", "right"),
        ("ax.scatter(h, v - h); ax.hlines(0, 0, 2)", "right"),
        ("ax.scatter(h, h - v); ax.axhline(0)", "errors"),
        ("ax.scatter(v, v - h); ax.axhline(0)", "truth"),
        ("ax.scatter(h, v - h); ax.axhline(0); ax.plot(x, 0.00074 * x**2)", "wrong"),
        ("ax.scatter(x, v - h); ax.axhline(0)", "x"),
        ("ax.scatter(h, v - h); ax.axvline(0)", "wrong"),
    ],
)
def test_the_residuals(code, expected):
    assert verdict("residual_plot", code + LABELS) == expected


def test_wrong_dots_are_traced_to_an_axis():
    for across, up, words in [(trees.x, volume, "upwards"), (volume, trees.y, "across the page")]:
        ax = Figure().subplots()
        ax.scatter(across, up)
        assert words in lr.check("fit_plot", ax).message


PICTURES = {
    "fit_plot": "ax.scatter(x, y); ax.plot(x, a + b * x)",
    "residual_plot": "ax.scatter(h, v - h); ax.axhline(0)",
}


@pytest.mark.parametrize(
    ("name", "across", "up", "expected"),
    [
        ("fit_plot", "Diameter at breast height", "Height (m)", "right"),
        ("fit_plot", "Durchmesser", "Höhe", "right"),
        ("fit_plot", "x", "y", "right"),
        ("fit_plot", "Height (m)", "Trunk diameter (cm)", "wrong"),
        ("fit_plot", "y", "x", "wrong"),
        ("fit_plot", "Trunk diameter (cm)", "Timber volume (m³)", "wrong"),
        ("residual_plot", "Volume (m³)", "True volume - predicted volume", "right"),
        ("residual_plot", "h", "y − h", "right"),
        ("residual_plot", "Residual", "Predicted volume", "wrong"),
        ("residual_plot", "Trunk diameter (cm)", "Residual", "wrong"),
        ("residual_plot", "Predicted volume", "Timber volume (m³)", "wrong"),
    ],
)
def test_a_label_may_be_in_any_words_but_not_about_something_else(name, across, up, expected):
    assert verdict(name, f"{PICTURES[name]}; ax.set(xlabel={across!r}, ylabel={up!r})") == expected


def test_both_axes_need_a_label():
    code = "ax.scatter(x, y); ax.plot(x, a + b * x); ax.set_xlabel('Diameter')"
    assert verdict("fit_plot", code) == "no_labels"


@pytest.mark.parametrize("answer", [Figure(), 3, None])
def test_something_that_is_not_axes(answer):
    assert lr.check("fit_plot", answer).mistake == "not_axes"
