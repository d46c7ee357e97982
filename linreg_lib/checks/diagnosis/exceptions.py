"""Explain a call that did not return: an exception, an endless loop, or the wrong parameters."""

import re
import sys
from difflib import get_close_matches

import numpy as np

from ...support.inputs import LengthError
from ..calling import Outcome
from ..evidence import Evidence
from ..exercise import Cause
from ..wording import code_listing

# A short name, a pattern for "ErrorClass: its text", and the reason. The first match is used.
# fmt: off
EXPLANATIONS = [
    ("input", r"^AskedForInput",
     "Your function waits for `input()`. Everything that it needs arrives in its parameters."),
    ("exit", r"^SystemExit",
     "Your function calls `exit()`, which ends Python itself. To leave a function, use `return`."),
    ("interrupted", r"^KeyboardInterrupt",
     "The check was interrupted before your function returned."),
    ("recursion", r"^RecursionError",
     "Your function keeps calling itself, and never reaches a case that returns."),
    ("memory", r"^\w*MemoryError",
     "Your function asks for more memory than there is. Check the size of the arrays it makes."),
    ("missing_import", r"^NameError: name '(np|numpy|math|lr|pd|statistics)'",
     r"Python does not know `\1`. No cell that has been run imports anything under that name."),
    ("undefined_name", r"^NameError: name '([mn])'",
     r"Nothing has the name `\1`. If you mean the number of examples, count them with `len`."),
    ("undefined_name", r"^NameError: name '(\w+)'",
     r"Your function uses `\1`, but nothing has that name."),
    ("unset_variable", r"^UnboundLocalError.*?'(\w+)'",
     r"Your function reads `\1` before any of its lines has given it a value. Python runs the "
     "lines in order, so look at where that name first gets one."),
    ("raise_left", r"exceptions must derive from BaseException",
     "The word `raise` is still there. Delete it: a function hands back its result with `return`."),
    ("ln", r"attribute 'ln'", "NumPy's name for ln is `np.log`."),
    ("caret", r"bitwise_xor|for \^",
     "In Python `^` does not raise to a power. The operator for that is `**`."),
    ("uses_none", r"NoneType",
     "A value that you use is `None`. That comes from a function with no `return`, or from "
     "keeping the result of `print`, `.append` or `.sort`."),
    ("leftover_dots", r"'ellipsis'",
     "There is still a `...` in your code. Replace the dots."),
    ("integer_array", r"Cannot cast ufunc.*to dtype\('u?int",
     "You update an array of integers in place, and it cannot hold fractions. Make it an array "
     "of floats: `np.array([0, 0])` holds integers, `np.array([0.0, 0.0])` floats."),
    ("array_called", r"'(?:numpy.ndarray|list|tuple)' object is not callable",
     "Round brackets straight after an array try to call it. Use square brackets to pick an "
     "element, or put `*` (`@` for matrices) between them. `.shape` takes no round brackets."),
    ("number_called", r"'(?:int|float|numpy.\w+)' object is not callable",
     "Round brackets straight after a number try to call it. To multiply, Python needs the `*`: "
     "`2 * (3 + 4)`. It also happens with `.size()`, and when a variable has taken a function's "
     "name, as after `sum = 0`."),
    ("function_not_called", r"'(?:builtin_function_or_method|function|method|[\w.]*Dispatcher)'",
     "You use a function as if it were a value. Call it, with round brackets: `.mean()`, not "
     "`.mean`, and `len(…)`, not `len[…]`."),
    ("loop_over_number", r"^TypeError: '(?:int|float|numpy.\w+)' object is not iterable",
     "You loop over, or `sum`, a single number. To count up to a number, loop over `range` of it."),
    ("unpacking", r"values to unpack|cannot unpack",
     "The number of names on the left of an `=`, or after a `for`, differs from the number of "
     "values there are. To walk through two arrays together, `zip` them."),
    ("array_brackets", r"as a data type|^TypeError: array\(\) takes|Field elements must be",
     "`np.array` takes one list, so several values need square brackets: `np.array([1, 2])`. "
     "A shape needs brackets of its own too: `np.zeros((2, 3))`."),
    ("not_a_count", r"cannot be interpreted as an integer|only integer scalar arrays",
     "Python needs one whole number here, and got an array, a tuple or a fraction. `range` takes "
     "a count, such as a length, and the second argument of `np.sum` is an axis, not more data."),
    ("value_as_index", r"only integers, slices|indices must be|arrays used as indices",
     "What is in the square brackets is not a whole number. A loop over an array gives its "
     "values, not their positions."),
    ("index_into_number", r"invalid index to scalar|not subscriptable|array is 0-dimensional",
     "You use square brackets on a single number, which has no elements to pick from."),
    ("axis", r"axis \S+ is out of bounds",
     "A flat array has only axis 0. The second argument of `np.sum` or `np.mean` is an axis, so "
     "check where your brackets close."),
    ("not_a_matrix", r"^LinAlgError: [01]-dimensional",
     "A function from `np.linalg` needs a matrix here, but gets a flat array or a single number."),
    ("singular_matrix", r"^LinAlgError: (?:Singular|Last 2 dim)",
     "The matrix that you invert, or solve with, has no inverse. Print it and its `.shape`: it "
     "must have as many rows as columns, and no column may repeat the others."),
    ("two_dimensions", r"too many indices|tuple index out of range|Expected 2D array",
     "You treat a flat array as a table. It takes one index, and has one entry in `.shape`."),
    ("empty_list", r"list assignment index out of range|out of bounds for axis 0 with size 0",
     "You assign to a position that the list does not have yet. Append to it, or make it at its "
     "full length first."),
    ("index_out_of_range", r"^IndexError.*out of (?:bounds|range)",
     "An index runs past the end. Positions start at 0, so the last is one less than the length: "
     "check the index, and the length of the array that it goes into."),
    ("tuple_assignment", r"'tuple' object does not support item assignment",
     "A tuple cannot be changed once it is made. Build a new one, or use an array."),
    ("number_as_array", r"does not support item assignment|has no len\(\)|len\(\) of unsized",
     "You treat a single number as if it were an array."),
    ("list_arithmetic", r"can't multiply sequence|can only concatenate|operand.*'(?:list|tuple)'",
     "You do arithmetic on a list or a tuple. Only NumPy arrays work element by element. A tuple "
     "can also come from a stray comma, or from `.shape`."),
    ("array_for_number", r"arrays can be converted to|setting an array element with a sequence",
     "You use a whole array where one number is needed. Check that everything with one value per "
     "example is inside your sum or mean, or has an index."),
    ("array_condition", r"truth value of an array",
     "An `if`, `while`, `and` or `or` is given a whole array of answers. Reduce them to one, "
     "with `np.all` or `np.any`."),
    ("shape_mismatch", r"not aligned|^ValueError: matmul",
     "In a product with `@` or `dot`, the last length of the left side must equal the first length "
     "of the right. `.T` swaps the two lengths of a table."),
    ("shape_mismatch", r"broadcast|cannot reshape|must match",
     "Two arrays that you combine have shapes that do not fit together. `+`, `-`, `*` and `/` "
     "pair up the elements one by one. The matrix product is `@`."),
    ("wrong_arguments", r"^TypeError: (?:\S+\.)?(\w+)\(\) (?:missing|takes|got)",
     r"Your call to `\1` does not give it the arguments that it takes."),
    ("array_append", r"'numpy.ndarray' object has no attribute 'append'",
     "An array has a fixed length and no `.append`. Collect values in a list, or fill an array "
     "by position."),
    ("no_such_attribute", r"^AttributeError.*?'([\w.]+)'.* has no attribute '(\w+)'",
     r"`\1` has nothing called `\2`. Check the spelling, and that the value is of the type you "
     "think it is."),
    ("division_by_zero", r"^ZeroDivisionError",
     "Your function divides by zero. Print what you divide by, just before that line."),
    ("overflow", r"^OverflowError",
     "A number in your function grew too large for Python."),
]
# fmt: on


def unwritten(name: str) -> Cause:
    """Return the cause for an answer that relies on an exercise that was skipped."""
    return Cause(
        "earlier_exercise",
        f"This calls your `{name}`, which is not written yet. Finish that and run its cell, then "
        "run this check again.",
    )


def signature(evidence: Evidence) -> Cause | None:
    """Notice parameters that are too few, too many, or in another order."""
    outcome, names = evidence.failures[0].outcome, evidence.names
    theirs = outcome.parameters[: len(names)]
    reordered = theirs != names and sorted(theirs) == sorted(names)
    refused = outcome.error == "TypeError" and not outcome.lines and not outcome.timed_out
    if not reordered and not refused:
        return None
    return Cause(
        "signature",
        f"Your function takes `({', '.join(outcome.parameters)})`, but it is called with "
        f"`({', '.join(names)})`, in that order. Keep the `def` line that the exercise gave.",
    )


def failure(evidence: Evidence) -> Cause | None:
    """Explain a call that did not return."""
    outcome = evidence.shown.outcome
    if outcome.returned:
        return None
    if outcome.timed_out:
        return Cause(
            "endless_loop",
            "Your function did not finish, so it was stopped. A `while` ends only when its "
            "condition becomes false, and a `for` only when its values run out.",
        )
    if outcome.error == "NotImplementedError" and outcome.inside:
        return unwritten(outcome.inside)
    cause = Cause("exception", "Your function stopped with an error.")
    if outcome.error == LengthError.__name__:
        return Cause(
            "wrong_arguments",
            "A library function that you call is given an array of the wrong length. Check the "
            "order of the arguments in that call, and what each one holds.",
        )
    error = f"{outcome.error}: {outcome.detail}"
    for name, pattern, reason in EXPLANATIONS:
        if match := re.search(pattern, error, re.DOTALL):
            cause = Cause(name, match.expand(reason))
            break
    if unknown := re.match(r"NameError: name '(\w+)'", error):
        cause = _known_as(unknown[1], outcome.parameters) or cause
    if cause.name in ("shape_mismatch", "index_out_of_range") and outcome.outside:
        outside = code_listing(outcome.outside)
        note = f"Your function reads {outside} from the notebook, and not from its parameters."
        return Cause("outside_variable", f"{cause.reason} {note}")
    if outcome.inside:
        return Cause(cause.name, f"The error is inside your `{outcome.inside}`. {cause.reason}")
    return cause


def _known_as(name: str, parameters: list[str]) -> Cause | None:
    """Explain an unknown name that is like a parameter, or that the library or NumPy has."""
    unknown = f"Your function uses `{name}`, but nothing has that name."
    for near in get_close_matches(name.lower(), parameters, n=1, cutoff=0.8):
        return Cause("undefined_name", f"{unknown} It has a parameter called `{near}`.")
    if name in dir(sys.modules["linreg_lib"]):  # This is what the learner has as `lr`.
        return Cause("missing_prefix", f"{unknown} The library's function is `lr.{name}`.")
    if callable(vars(np).get(name)):
        return Cause("missing_prefix", f"{unknown} If you mean NumPy's, write `np.{name}`.")
    return None


def headline(outcome: Outcome) -> str:
    """Return what happened, in the words that Python would use."""
    if outcome.timed_out:
        return "does not finish"
    if outcome.error == "AskedForInput":
        return "waits for input"
    return f"stops with {outcome.error}: {outcome.detail}".removesuffix(": ")
