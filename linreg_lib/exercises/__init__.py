"""The course's exercises. Each lesson's or assignment's module lists its own in `EXERCISES`.

A name is never removed. A few are on no page now, but learners' older copies still check them.
"""
