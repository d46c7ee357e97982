import pytest

from linreg_lib.checks.help.steps import PROGRESS


@pytest.fixture(autouse=True)
def no_earlier_tries():
    """Each test meets the checks as a learner who has just started Python does."""
    PROGRESS.clear()
