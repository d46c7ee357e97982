import pytest

from linreg_cli.homework.cells import read_cells
from linreg_cli.homework.editions.assignment import load
from linreg_cli.homework.running.runner import judge
from linreg_cli.homework.sandbox.server import Sandbox
from tests.homework.teacher import filled


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as box:
        yield box


@pytest.fixture
def read(tmp_path):
    """Return a function that saves an edition, and reads it as the commands do."""
    return lambda edition: load(str(edition.save(tmp_path / "mine.ipynb")))


@pytest.fixture
def mark(sandbox, read):
    """Return a function that grades some code as the answer to an edition's question."""
    known = {}

    def result(edition, name, code, student="s1"):
        if bytes(edition) not in known:
            known[bytes(edition)] = read(edition)
        assignment = known[bytes(edition)]
        assignment.require_vetted()
        answers = {"student_id": f"student_id = {student!r}"} if assignment.solved_id else {}
        cells = read_cells(bytes(filled(assignment.handout, answers | {name: code})))
        return judge(assignment, cells, sandbox, 20).results[name]

    return result
