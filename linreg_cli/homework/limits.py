"""The limit that both the command's help and the grader need to know."""

SECONDS = 20.0
"""How long one statement of a submission, or one call of its functions, may take."""
