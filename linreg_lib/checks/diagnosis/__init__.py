"""Why a function is wrong. `causes.py` is the way in; each other module is one kind of clue."""
