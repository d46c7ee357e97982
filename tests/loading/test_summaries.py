"""A row is a summary by its label, or by being exactly a total or a mean."""

import numpy as np
import pytest

ARMS = [158, 171, 149, 166, 177]
PUPILS = "pupil,arm,height\nAda,158,160\nBo,171,169\nCy,149,153\nDee,166,167\nEli,177,175\n"


@pytest.mark.parametrize(
    "label",
    [
        *["Average", "Class average:", "MEAN (cm)", "Mean height", "Std. Dev.", "Total 2020"],
        *[
            "Moyenne",
            "Media",
            "Promedio general",
            "Mittelwert",
            "Среднее",
            "平均",
            "औसत",
            "المجموع",
        ],
    ],
)
def test_a_word_for_a_summary_is_enough(load, label):
    data = load(PUPILS + f"{label},161,161\n")
    assert (data.x.tolist(), list(data.left_out)) == (ARMS, [7])


def test_a_labelled_summary_may_come_first(load):
    assert load(PUPILS.replace("Ada", "Average,161,161\nAda")).x.tolist() == ARMS


@pytest.mark.parametrize("name", ["Max", "Min", "Sum", "Suma", "SD"])
@pytest.mark.parametrize("foot", ["", "Average,161,161\n"])
def test_a_pupil_is_a_pupil_even_as_the_last_and_the_tallest(load, name, foot):
    assert load(f"{PUPILS}{name},177,175\n{foot}").x.tolist() == [*ARMS, 177]


def test_min_and_max_may_both_be_pupils(load):
    assert load(PUPILS + "Min,148,150\nMax,180,179\n").x.tolist() == [*ARMS, 148, 180]


@pytest.mark.parametrize(
    "labels",
    [
        ["poor", "good", "poor", "good", "average"],
        ["average", "slow", "average", "fast", "average"],
        ["Retail", "Media", "Mining", "Total Timber", "Farming"],
        ["ND", "TX", "CA", "SE", "SD"],
        [f"{land} population total" for land in "ABCDE"],
    ],
)
def test_such_a_word_may_be_a_grade_or_part_of_a_name(load, labels):
    rows = (f"{label},{arm},{arm % 7}\n" for label, arm in zip(labels, ARMS, strict=True))
    assert load("kind,x,y\n" + "".join(rows)).x.tolist() == ARMS


@pytest.mark.parametrize("label", ["", "Total"])
@pytest.mark.parametrize("statistic", [np.sum, np.mean])
@pytest.mark.parametrize("opens", [False, True])
@pytest.mark.parametrize(("groups", "size"), [(1, 6), (1, 3000), (3, 5), (40, 30)])
def test_a_total_or_mean_opens_or_closes_a_group(load, label, statistic, opens, groups, size):
    examples = np.random.default_rng(0).normal(300, 80, (groups, size, 2)).round(1)
    lines = ["plot,x,y"]
    for group in examples:
        rows = [f"oak,{x},{y}" for x, y in group]
        summary = "{},{:.2f},{:.2f}".format(label, *statistic(group, axis=0))
        lines += [summary, *rows] if opens else [*rows, summary]
    assert load("\n".join(lines)).x.tolist() == examples[..., 0].ravel().tolist()


@pytest.mark.parametrize(
    "rows",
    [
        "1,4\n5,2\n2,5\n4,1\n3,3\n",  # the mean, with too few digits to tell
        "50,1.725\n100,3.45\n150,5.175\n",  # the total, as in any table of multiples
        "9.99,14\n29.99,3\n4.99,21\n14.99,6\n14.99,11\n",  # the cents tell nothing
        "50,1.71\n50,1.79\n50,1.75\n",
    ],
)
def test_an_example_may_be_the_total_or_mean_by_accident(load, rows):
    assert load("x,y\n" + rows).left_out == {}


@pytest.mark.parametrize("island", ["", ",,\nIsland,91822,88410\n"])
def test_a_country_and_its_regions_above_their_states(load, island):
    data = load(
        "Area,Pop A,Pop B\nWhole country,2841937,3019482\n"
        "North,1207715,1266031\nSouth,1634222,1753451\n"
        ".Alder,512304,540118\n.Cedar,388120,421775\n.Birch,695411,725913\n"
        ".Damson,734906,790342\n.Elm,511196,541334\n" + island
    )
    assert list(data.left_out) == [2, 3, 4]


def test_a_repeated_row_in_a_group_is_not_its_subtotal(load):
    north = "21.53,18.27\n30.18,21.04\n42.56,14.51\n94.27,53.82\n"
    south = "0,0\n0,0\n35.21,22.93\n27.74,30.35\n62.95,53.28\n"
    assert list(load("x,y\n" + north + south).left_out) == [5, 10]


def test_a_total_of_whole_numbers_has_enough_digits(load):
    rows = "31,26\n44,30\n27,25\n38,29\n35,28\n25,22\n"
    assert list(load("x,y\n" + rows + "200,160\n").unusual) == [8]  # as round as a guess
    assert list(load("x,y\n" + rows + "33,27\n233,187\n").left_out) == [9]


def test_a_class_called_7a_is_no_row_number(load):
    assert load("class,x,y\n7A,1,2\n7A,3,5\n7B,2,4\nControl,4,4\n").unusual == {}


def test_rows_under_the_summary_are_asked_about(load):
    with pytest.raises(ValueError, match="Line 8 is under the summary on line 7") as refusal:
        load(PUPILS + "Average,164,165\nFay,155,158\n")
    assert [data.x.tolist() for data in refusal.value.cured] == [ARMS, [*ARMS, 155]]
