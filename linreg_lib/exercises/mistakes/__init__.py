"""The catalogue of look-alike formulas: how each of the six core functions goes wrong."""
