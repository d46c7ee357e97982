"""Count a learner's different tries, and add the step of help that is due to a verdict."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..answer import Answer
from ..blocks import Block, words
from ..choice import letters
from ..exercise import Exercise
from ..result import Result
from .contents import Contents
from .guide import guide_to

VERDICT, OWN_VALUES, WORKING, SOLUTION = 1, 2, 3, 4

IF_STUCK = "If you are stuck, put `, stuck=True` before the last bracket of `lr.check`."
MORE = f"Each new try brings more help. {IF_STUCK}"
ONLY_IN_LESSONS = "Only the lessons have a working and a solution, and not with `average=False`."


@dataclass
class Progress:
    """The different wrong answers to an exercise, each with its diagnosis, and the step reached."""

    tries: dict[object, Block] = field(default_factory=dict)
    due: int = 0  # the step with which the latest try's message begins
    reached: int = 0  # the one with which it ends


PROGRESS: dict[Exercise, Progress] = defaultdict(Progress)
"""It lasts until Python is restarted."""


def with_help(
    result: Result, exercise: Exercise, value: Any, answer: Answer, *, average: bool, stuck: bool
) -> Result:
    """Return a verdict other than "right" with its help. `value` is what the learner gave."""
    guide = guide_to(exercise) if average else None  # The guides are for the mean cost.
    contents = Contents(exercise, guide, value, result, answer.example)
    diagnosis = result.diagnosis()
    if stuck and guide:
        body = [diagnosis, *contents.example_call(), *contents.working(), *contents.solution()]
    elif result.attempted:
        body = _next_step(contents, diagnosis, _fingerprint(value, answer, result))
    else:
        body = [diagnosis, words(IF_STUCK if guide else "")]
    if stuck and not guide:
        body.append(words(ONLY_IN_LESSONS))
    return result.showing(body)


def _next_step(contents: Contents, diagnosis: Block, this_try: object) -> list[Block]:
    """Return the message for a wrong answer. Only a new try moves the help on."""
    progress = PROGRESS[contents.exercise]
    last_step = SOLUTION if contents.guide else OWN_VALUES
    if this_try not in progress.tries:
        progress.tries[this_try] = diagnosis
        progress.due = min(progress.reached + 1, last_step)

    step, result, news = progress.due, contents.result, []
    if step == OWN_VALUES:
        lacking = contents.failed_property()
        news = [*lacking, *contents.own_values()]
        # With no fault to point at, variables mean little until there is a working beside them.
        # A number has no variables at all.
        points_at_a_fault = result.mistake or result.span or lacking
        if contents.guide and not (news and points_at_a_fault):
            step = WORKING
    if step == WORKING:
        news += contents.working()
    if step == SOLUTION:
        news = contents.solution()
    progress.reached = step

    call = contents.example_call()
    ending = words(MORE) if VERDICT < step < last_step else result.pointer()
    was_said_before = [*progress.tries.values()].count(diagnosis) > 1
    if not news or not was_said_before:
        return [diagnosis, *call, *news, ending]
    if result.mistake or result.span:
        return [*call, *news, diagnosis, ending]
    return [*call, *news, ending]  # With no cause and no line, it is not worth saying twice.


def _fingerprint(value: Any, answer: Answer, result: Result) -> object:
    """Return what makes one try differ from another, which comments and capitals do not."""
    if code := getattr(value, "__code__", None):
        # The example shows a change in a helper, or in a variable that the function reads.
        return code.co_code, code.co_consts, code.co_names, result.example
    given = answer.value()
    if isinstance(given, str):
        return letters(given)
    # Other arithmetic is another try, even if it comes to the same number.
    statements = answer.ask(["typed", result.name])
    return repr(given), "".join(statements[:1]).replace(" ", "")
