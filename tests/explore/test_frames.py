"""The frames that the page is sent, on awkward data and at the ends of every control."""

import json
import re
from xml.etree import ElementTree

import pytest

import linreg_lib as lr
from tests.figures.awkward import DATA

NAMES = ["fit_by_eye", "cost_contest", "tangent", "line_and_cost", "descent"]
NAMES += ["learning_rate", "centring"]
RESET = {"kind": "reset"}


def drag(pane, handle, *to):
    return {"kind": "drag", "target": [pane, handle], "to": list(to)}


def extremes(controls, first):
    for control, state in zip(controls, first["controls"], strict=True):
        for stop in (0, *(stop for _, stop in control["landmarks"]), state["last"]):
            yield {"kind": "slide", "target": control["key"], "stop": stop}
    for i, panel in enumerate(first["panels"]):
        for j in range(len(panel["handles"])):
            yield from (drag(i, j, -999, -999), drag(i, j, 999, 999))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("name", NAMES)
def test_every_control_works_to_its_end_and_reset_undoes_it(name, data):
    widget = getattr(lr.explore, name)(*DATA[data]).widget()
    first = widget.opening["frames"]["380"]
    controls = widget.opening["controls"]
    assert not first["problem"]
    assert not any("outside" in h["style"] for panel in first["panels"] for h in panel["handles"])
    assert all(state["last"] == 1 or state["last"] >= 20 for state in first["controls"])
    for event in extremes(controls, first):
        frame = widget.answer([event])
        assert "panels" in frame, frame["message"]
        assert not re.search(
            r"not a number|∞|\bnan\b", json.dumps(frame, ensure_ascii=False, allow_nan=False)
        )
    assert widget.answer([RESET]) == first


@pytest.mark.parametrize("data", DATA)
def test_a_handle_goes_where_it_is_dragged_and_the_other_stays(data):
    widget = lr.explore.fit_by_eye(*DATA[data]).widget()
    left, right = (h["at"] for h in widget.opening["frames"]["380"]["panels"][0]["handles"])
    handles = widget.answer([drag(0, 1, right[0], 100)])["panels"][0]["handles"]
    assert handles[0]["at"] == pytest.approx(left, abs=1.5)
    assert handles[1]["at"] == pytest.approx([right[0], 100], abs=2.5)


def test_only_what_changed_is_sent_again():
    widget = lr.explore.line_and_cost(*DATA["cherry"]).widget()
    whole = widget.opening["frames"]["380"]["panels"][1]["layers"]
    changed = widget.answer([drag(1, 0, 200, 100)])["panels"][1]["layers"]
    assert len(changed) == len(whole) > 10
    assert sum(layer is not None for layer in changed) <= 3  # the arrow, the point, the words


def test_labels_stay_text():
    label = '<script>alert("x")</script> & co (<b>)'
    frame = (
        lr.explore.fit_by_eye([1, 2], [1, 3], labels=(label, label))
        .widget()
        .opening["frames"]["380"]
    )
    drawing = ElementTree.fromstring(f"<g>{''.join(frame['panels'][0]['layers'])}</g>")
    assert {node.tag for node in drawing.iter()} == {"g", "path", "text"}
    assert label in drawing.itertext()


def test_a_failure_is_shown_and_the_next_move_works():
    widget = lr.explore.wiggly().widget()
    first = widget.opening["frames"]["380"]
    failed = widget.answer([{"kind": "slide", "target": "alpha", "stop": 10**6}])
    assert failed["problem"]
    assert "IndexError" in failed["message"]
    assert widget.answer([RESET])["panels"] == first["panels"]
