"""The later steps of help on the lessons' exercises. Homework has none.

In each lesson's module, a function with an exercise's name returns its steps. `PRACTICE` names
the kind of practice problem on the same idea, and `PROPERTIES` what a right function must do.
The working of a number stops one step short of the answer, and that of a choice names no letter.
"""
