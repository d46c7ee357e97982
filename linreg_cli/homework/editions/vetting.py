"""Before a question marks anyone, see that the teacher has said all that marking it needs."""

from linreg_lib.checks import Exercise

from .audit import audit
from .key import trial_ids
from .kinds import Keyed
from .scheme import Scheme
from .values import vet_value


def vet(scheme: Scheme, exercise: Exercise) -> None:
    """Raise ValueError, with the lines to add, unless a teacher's own exercise marks fairly."""
    solution = scheme.solution
    key = solution.run(scheme.own_id)[solution.variable]
    if not callable(key):
        for student_id in trial_ids(scheme) if isinstance(exercise, Keyed) else ():
            vet_value(scheme, student_id)
        return
    scheme.refuse_other_tests()
    if scheme.tolerance:
        raise ValueError(
            "`# tolerance:` is for numbers. To set a function's, declare its exercise."
        )
    audit(scheme, exercise.for_id("") if isinstance(exercise, Keyed) else exercise, key)
