"""Questions as a teacher types them, and a student's copy of their handout."""

import copy
import re

from tests.homework.classroom import Notebook


def solved(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def function(head, body):
    return f"def {head}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def hidden(*lines):
    return "\n".join(["\n\n### BEGIN HIDDEN TESTS", *lines, "### END HIDDEN TESTS"])


def asking(heading, code):
    """Return hw1 with one more question."""
    return Notebook().add(heading, kind="markdown").add(code)


def only(code, text="Give `new`."):
    """Return an assignment with one question, and no sample."""
    notebook = Notebook()
    notebook.cells.clear()
    notebook.add("import numpy as np\n\nimport linreg_lib as lr")
    return notebook.add(f"### Question 1 (1 point)\n\n{text}", kind="markdown").add(code)


def filled(handout, answers):
    """Return a student's copy of a handout, with code in place of the stubs that start so."""
    notebook = Notebook()
    notebook.json = copy.deepcopy(handout)
    notebook.cells = notebook.json["cells"]
    for start, code in answers.items():
        (cell,) = [c for c in notebook.cells if re.match(rf"(def )?{start}\b", c["source"])]
        cell["source"] = code
    return notebook
