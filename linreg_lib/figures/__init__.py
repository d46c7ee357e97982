"""What still figures and explorers share: a description of a picture, and ways to draw it.

`scene` describes, `panels` and `contours` build the usual descriptions, `layout` turns one into
pixels, and `still` (matplotlib) and `svg` (the explorers) paint those pixels.
"""
