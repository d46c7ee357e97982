"""A value far outside the others is asked about if it repeats, and otherwise named."""

import pytest

import linreg_lib as lr

T = [13.1, 14.7, 18.2, 21.5, 24.9, 11.4, 27.3, 16.6]
AIR = "site,T,RH\n" + "".join(f"site {n},{t},{70 - 1.5 * t:.1f}\n" for n, t in enumerate(T))


@pytest.mark.parametrize("code", [-200, -88.8, 777, 32767])
def test_a_far_value_that_repeats_is_asked_about(load, code):
    with pytest.raises(ValueError, match=rf"(?s)Line 10, column 'T'.*missing=.{code}\]") as refusal:
        load(AIR + f"site 8,{code},40\nsite 9,{code},45\n")
    assert [data.x.tolist() for data in refusal.value.cured] == [T, [*T, code, code]]


def test_a_code_in_most_rows(load):
    with pytest.raises(ValueError, match="-200 is far outside"):
        load(AIR + "site 8,-200,-200\n" * 80)


def test_a_negative_code_is_outside_positive_values_of_any_range(load):
    with pytest.raises(ValueError, match="-200 is far outside"):
        load("x,y\n1,2\n2,480\n3,-200\n4,1479\n5,-200\n6,900\n")


@pytest.mark.parametrize("others", [[0, 480, 1479, 900], [-250, 40, 280, -90]])
def test_negative_nines_need_no_repeat_and_no_question(load, others):
    rows = (f"{n},{value}\n" for n, value in enumerate([*others, -999]))
    assert load("x,y\n" + "".join(rows)).y.tolist() == others


def test_a_code_among_ratings(load):
    with pytest.raises(ValueError, match="88 is far outside"):
        load("rating,age\n1,27\n3,36\n88,22\n88,41\n2,31\n")


def test_two_kinds_of_negative_nines_in_one_column(load):
    assert load("x,y\n1,20\n2,-99\n3,1479\n4,-999\n5,900\n").y.tolist() == [20, 1479, 900]


def test_zeros_are_kept_and_named(load):
    sales = [910, 0, 870, 950, 890, 920, 860, 940, 0, 900]
    data = load("day,sales\n" + "".join(f"{day},{sold}\n" for day, sold in enumerate(sales)))
    assert (data.y.tolist(), list(data.unusual)) == (sales, [3, 10])


def test_a_row_that_would_decide_the_line_is_kept_and_named(load, capsys, tmp_path):
    data = load(AIR + "roof,182,42\nshed,,40\nyard,20,40\n", "T", "RH", skip=[12])
    assert data.x.tolist() == [*T, 182]
    call = f"lr.load({str(tmp_path / 'trees.csv')!r}, x='T', y='RH', skip=[10, 12])"
    assert capsys.readouterr().out.endswith(
        "trees.csv: kept 1 unusual line, which may decide the result.\n"
        "  line 10: 'roof': column 'T' has 182, far from the other values\n"
        f"To see the result with only the other examples:\n    {call}\n"
    )
    assert eval(call, {"lr": lr}).x.tolist() == T


def test_one_far_row_among_thousands_decides_nothing(load):
    rows = "".join(f"{n % 10},{n % 7}\n" for n in range(5000))
    assert load("x,y\n60,3\n" + rows).unusual == {}


def test_two_large_groups_are_both_the_data(load):
    cats_and_horses = "3.1,20\n4.2,24\n3.7,22\n4.9,27\n5.2,26\n450,150\n510,158\n480,155\n"
    assert load("mass,height\n" + cats_and_horses).unusual == {}


def test_flats_with_few_kinds_of_rooms_and_one_odd_price(load):
    rooms = [6, 4, 5, 2, 2, 2, 2, 2, 6, 6, 1, 6, 2, 6, 3, 6]
    prices = [214, 148, 152, 93, 84, 84, 97, 105, 226, 188, -3, 211, 82, 198, 97, 193]
    rows = (f"Flat {n + 1},{rooms[n]},{prices[n]}000\n" for n in range(16))
    data = load("Flat,Rooms,Price\n" + "".join(rows), "Rooms", "Price")
    assert (data.x.tolist(), data.unusual) == (rooms, {})
