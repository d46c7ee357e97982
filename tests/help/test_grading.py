"""The grader accepts what `lr.check` accepts, and gives none of its help away."""

import json

from linreg_lib.support.bundled import LESSON_SOLUTIONS, SOLUTIONS
from tests.homework.classroom import grade, needs_sandbox

pytestmark = needs_sandbox


def test_a_lesson_graded_as_homework(tmp_path):
    notebook = json.loads((SOLUTIONS / "06_learning_rate.ipynb").read_bytes())
    cells = {
        "rate_limit": "rate_limit = lambda x: 2 / np.mean(x**2)\n"
        "if lr.check(rate_limit):\n    limit_in_centimetres = 2.54**2",
        "limit_in_centimetres": 'lr.check("limit_in_centimetres", limit_in_centimetres)',
        "one_step_rate": 'one_step_rate = 7\nlr.check("one_step_rate", 5)\n'
        'print(lr.check("one_step_rate", one_step_rate, stuck=True))',
        "breaking_rate": f"import json\nexec(json.load(open({str(LESSON_SOLUTIONS)!r}))"
        "['breaking_rate'])",
    }
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = cells.get(
            name, "".join(cell["source"]).replace("### ", "# ").replace(" SOLUTION", "")
        )
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada.ipynb").write_text(json.dumps(notebook), encoding="utf-8")

    row = grade(tmp_path / "class", tmp_path / "marks", homework="06")["ada"]
    assert [row[name] for name in cells] == ["1", "1", "0", "0"]
    (page,) = (tmp_path / "marks/feedback").glob("*.html")
    feedback = page.read_text(encoding="utf-8")
    assert "one_step_rate: not right yet" in feedback
    for words in (
        "crashed",
        "are stuck",
        "Here it is",
        "The solution",
        "1 / 1070.25",
        'role="alert"',
    ):
        assert words not in feedback
