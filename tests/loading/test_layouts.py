"""Layouts that programs and publishers use load rightly, or are refused with a call that does."""

import numpy as np
import pandas as pd
import pytest

import linreg_lib as lr

X, Y = [21.5, 30.1, 42.5, 35.2, 27.7], [18.2, 21.0, 24.5, 22.9, 20.3]
KINDS = ["oak", "ash", "oak", "elm", "ash"]
FRAME = pd.DataFrame({"dbh": X, "height": Y}, index=[3, 8, 1, 9, 4])


def rows(form):
    cells = enumerate(zip(X, Y, KINDS, strict=True), 1)
    return "".join(form.format(n=n, x=x, y=y, kind=kind) + "\n" for n, (x, y, kind) in cells)


PLAIN = "dbh,height\n" + rows("{x},{y}")
NAMED = "tree,dbh,height\n" + rows("{kind},{x},{y}")
CERTIFIED = (
    "Calibration run\nData:          1 output (y)\n               5 rows, lines 11 to 15\n\n"
    "     Term        Value       Uncertainty\n        B0        -0.25       0.21\n"
    "        B1         1.01       0.43E-03\n     Typical miss   0.88\n\n"
    "Data:   height       dbh\n" + rows("        {y}       {x}")
)
STATION = (
    "# Station record\n# Please cite this file\n#\n"
    "#            trunk      whole    smoothed   days\n"
    "#             dbh       height    value     used  in all\n"
) + rows(" 2001    {n}   {x}00      {y}0      30.43     21    0.31")

LOADS = {
    "write.table": '"dbh" "height" "kind"\n' + rows('"{n}" {x} {y} "{kind}"'),
    "write.table, commas": '"dbh","height","kind"\n' + rows('"{n}",{x},{y},"{kind}"'),
    "write.table, a subset": '"dbh"\t"height"\n' + rows('"{n}7"\t{x}\t{y}'),
    "write.table, no quotes": "dbh height kind\n" + rows("{n} {x} {y} {kind}"),
    "write.table, no quotes, commas": "dbh,height\n" + rows("{n},{x},{y}"),
    "write.table, named rows": '"dbh" "height"\n' + rows('"{kind} no. {n}" {x} {y}'),
    "write.csv2": '"";"dbh";"height"\n' + rows('"{n}";{x};{y}').replace(".", ","),
    "printed frame": FRAME.to_string(),
    "frame and its description": pd.concat([FRAME, FRAME.describe()]).to_csv(),
    "station": STATION,
    "certified": CERTIFIED,
    "logger": '"TOA5","Plot","CR1000","4711"\n"TIME","RECORD","dbh","height"\n"TS","RN","cm","m"\n'
    + '"","","Smp","Avg"\n'
    + rows('"2020-05-0{n} 10:00:00",{n},{x},{y}'),
    "settings": "Gain,10,10\nOffset,0,0\n" + NAMED,
    "mean and deviation": NAMED + "Mean,31.4,21.38\nS.D.,7.91,2.42\n",
    "labels on the right": "dbh,height,\n" + rows("{x},{y},") + "31.4,21.4,mean\n7.9,2.4,sd\n",
    "any language": NAMED + "\nKeskiarvo,31.4,21.4\nMediaani,30.1,21\nYhteensä,157,106.9\n",
    "an old total under row numbers": "n,dbh,height\n" + rows("{n},{x},{y}") + "Sum,129.3,86.6\n",
    "a round mean under row numbers": "n,dbh,height\n" + rows("{n},{x},{y}") + "Mean,31,21\n",
    "a mean at the top": NAMED.replace("oak", "All,31.4,21.38\noak", 1),
    "a pivot table": NAMED + "Grand total,157,20.95\n",
    "a total from before a row was added": NAMED + "Total,129.3,86.6\n",
    "a total from before a slip was mended": NAMED + "Total,350.5,106.9\n",
    "a round total": NAMED + "Total,160,110\n",
    "an old mean": NAMED + "Mean,32.3,21.7\n",
    "an old mean, with more digits": NAMED + "mean,32.33,21.65\n",
    "an old mean, of which y still fits": NAMED + "mean,32.3,21.4\n",
    "an old mean, labelled on the right": PLAIN + "32.3,21.7,mean\n",
    "a round mean": NAMED + "mean,31,21\n",
    "an old mean and deviation": NAMED + "Mean,32.3,21.7\nSD,8.8,2.7\n",
    "a median": NAMED + "Median,30.1,21\n",
    "gaps": "dbh   height  age  note\n      22.9    80   12\n30.1          60   ok\n"
    + rows("{x}  {y}    50   ok"),
}


@pytest.mark.parametrize("name", LOADS)
def test_loads_by_name(load, name):
    data = load(LOADS[name], "dbh", "height")
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


CURED = {
    "bare summaries": PLAIN + "31.4,21.38\n7.91,2.42\n",
    "an unknown statistic": NAMED + "Mean,31.4,21.38\nCV,25.2,11.3\n",
    "row numbers with a name": "id,dbh,height\n" + rows("{n},{x},{y}"),
    "units as names": "10 cm,20 cm\n" + rows("{x},{y}"),
    "years as names": "tree,2020,2010\n" + rows("{kind},{x},{y}"),
    "years as names, and gaps": "tree,2020,2010\n" + rows("{kind},{x},{y}") + "yew,,\nfir,3,\n",
    "a short title": "My trees\n" + rows("{x} {y} {n}"),
    "two codes": PLAIN + "9999,3\n4,-999\n",
    "numbered columns": "0,1\n" + rows("{x},{y}"),
    "numbered columns and rows": ",0,1\n" + rows("{n},{x},{y}"),
    "two tables": PLAIN + "31.4,21.38\n\nage,mass\n3,4\n5,9\n",
    "settings": "Gain,10,10\nOffset,0,0\n" + NAMED,
    "unnamed notes": "dbh,height,kind\n" + rows("{x},{y}"),
    "odd cells": PLAIN + "<5,3\n1,200,30\n",
    "several troubles": PLAIN + "c. 5,2\n999,3\n",
}


@pytest.mark.parametrize("name", CURED)
def test_a_refusal_names_a_line_and_a_call_that_gives_the_right_numbers(load, name):
    with pytest.raises(ValueError, match=r"[Ll]ine \d|3 columns") as refusal:
        load(CURED[name])
    assert (X, Y) in [(data.x.tolist(), data.y.tolist()) for data in refusal.value.cured]


NOTED = {
    "a word among row numbers": ",dbh,height\n" + rows("{n},{x},{y}") + "Usual,25,15\n",
    "set apart": NAMED.replace("elm", "oak") + "\nLast year,25,15\n",
    "an old total with no label": PLAIN + "129.3,86.6\n",
    "an old total at the top": NAMED.replace("oak", "all,129.3,86.6\noak", 1),
    "set apart from names": NAMED + "\nusual,25.1,15.2\n",
    "a word among dates": "day,dbh,height\n" + rows("2020-05-0{n},{x},{y}") + "Usual,25,15\n",
}


@pytest.mark.parametrize("name", NOTED)
def test_a_row_that_may_be_a_summary_is_named_with_a_call_that_leaves_it_out(load, capsys, name):
    data = load(NOTED[name])
    assert (len(data.x), len(data.unusual)) == (6, 1)
    without = eval(capsys.readouterr().out.splitlines()[-1].strip())
    assert (without.x.tolist(), without.y.tolist(), without.unusual) == (X, Y, {})


def test_whole_numbers_under_numbered_columns(load):
    with pytest.raises(ValueError, match="header=1") as refusal:
        load("0,1\n21,18\n30,21\n42,24\n")
    assert [data.x.tolist() for data in refusal.value.cured] == [[21, 30, 42], [0, 21, 30, 42]]
    assert load("0,1\n1,3\n2,4\n3,9\n").x.tolist() == [0, 1, 2, 3]


def test_a_row_that_only_looks_like_a_summary_can_be_kept(load):
    text = PLAIN + "31.4,21.38\n"
    assert load(text).left_out == {7: "it is exactly the mean of other rows"}
    assert load(text, lines=(2, 7)).x.tolist() == [*X, 31.4]


@pytest.mark.parametrize("mark", [",", ";"])
def test_each_column_has_its_own_decimal_mark(load, mark):
    with pytest.raises(ValueError, match="250,000") as refusal:
        load(f'area{mark}price\n"85,5"{mark}"250,000"\n"95,0"{mark}"180,000"\n')
    data = refusal.value.cured[1]
    assert (data.x.tolist(), data.y.tolist()) == ([85.5, 95], [250_000, 180_000])


def test_prose_gives_no_names(load):
    data = load("# Station record\n# Please cite\n" + rows("{x} {y}"))
    assert (data.labels, data.x.tolist()) == (("Column 1", "Column 2"), X)


@pytest.mark.parametrize("header", ["Y,X", "y (m),x (cm)", "Y,dbh", "height,x"])
def test_columns_called_x_and_y_are_those(load, header):
    data = load(header + "\n" + rows("{y},{x}"))
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


def test_columns_called_x_and_y_are_suggested(load):
    with pytest.raises(ValueError, match="x='X', y='Y'"):
        load("id,Y,X\n" + rows("{n},{y},{x}"))


@pytest.mark.parametrize(
    ("options", "x", "label"),
    [
        ({"header": 10}, X, "dbh"),
        ({"lines": (12, 14)}, X[1:4], "dbh"),
        ({"header": 10, "lines": (12, None), "skip": [13]}, [X[1], *X[3:]], "dbh"),
        ({"header": 0, "lines": (11, 15)}, X, "Column 2"),
    ],
)
def test_naming_the_lines(load, options, x, label):
    data = load(CERTIFIED, 2, 1, **options)
    assert (data.x.tolist(), data.x_label) == (x, label)


def test_a_header_far_down_the_file(load):
    assert load('a "preamble; 1; 2\n' * 3000 + PLAIN, header=3001).x.tolist() == X


def test_subtotals_on_a_sheet(workbook):
    table = [["plot", "dbh", "height"]]
    for plot, part in (("North", slice(3)), ("South", slice(3, 5))):
        table += [[plot, x, y] for x, y in zip(X[part], Y[part], strict=True)]
        table += [[f"{plot} Ergebnis", sum(X[part]), sum(Y[part])]]
    data = lr.load(workbook(Trees=[*table, ["Gesamtergebnis", sum(X), sum(Y)]]))
    assert (data.x.tolist(), list(data.left_out)) == (X, [5, 8, 9])


def test_an_example_is_not_swept_up_with_the_summaries_below_it(load):
    data = load("n,a,b\nA,21,18\nB,30,21\nC,42,24\nD,35,22\nE,27,20\nMin,21,18\nMax,42,24\n")
    assert list(data.left_out) == [7, 8]  # and not E, which is the lower quartile of A to D


@pytest.mark.parametrize("seed", range(8))
def test_the_means_of_groups_are_left_out(load, seed):
    x, y = np.random.default_rng(seed).normal(30, 8, (2, 4, 6)).round(1)
    text = "name,x,y\n"
    for letter, xs, ys in zip("aeio", x, y, strict=True):
        text += "".join(f"{c}{letter},{a},{b}\n" for c, a, b in zip("BDFJLM", xs, ys, strict=True))
        text += f"Mean,{xs.mean():.1f},{ys.mean():.1f}\n"
    assert load(text).x.tolist() == x.ravel().tolist()


def test_a_group_named_on_its_first_row_alone(load):
    text = "plot,x,y\nNorth,1,9\n" + "".join(f",{n},{n * n}\n" for n in range(2, 14))
    assert load(text + "South,14,20\n").x.tolist() == list(range(1, 15))


def test_a_middling_last_pupil_is_an_example(load):
    assert load(NAMED + "yew,30.9,21.7\n").x.tolist() == [*X, 30.9]


def test_ratings_often_equal_a_rounded_mean_and_are_still_examples(load):
    rng = np.random.default_rng(0)
    for _ in range(40):
        x, y = rng.integers(2, 5, (2, 20))
        text = "".join(f"pupil {n},{x[n]},{y[n]}\n" for n in range(20))
        assert load("name,x,y\n" + text).x.tolist() == x.tolist()


def test_a_set_shows_its_header_and_both_ends(load):
    shown = repr(load("Trees\ndbh,height\n" + "".join(f"{n},{n * n}\n" for n in range(20))))
    assert "The header is line 2, 'dbh | height'" in shown
    assert [line.split()[0] for line in shown.splitlines()[6:]] == [
        *["0", "1", "2", "3", "4", "...", "17", "18", "19"]
    ]
