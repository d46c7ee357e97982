"""Read two columns of numbers from a file as people really save it. `read.py` is the way in.

A file becomes a `Table` (`text`, `workbook`), whose `layout` names the `columns` and whose `body`
gives the numbers. Whatever could be read in two ways raises a ValueError instead.
"""
