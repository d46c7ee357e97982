"""Read two columns of numbers from a plain table, and refuse any other. Start at `read.py`."""
