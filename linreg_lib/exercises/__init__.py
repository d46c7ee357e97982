"""The course's exercises. Each lesson's or assignment's module lists its own in `EXERCISES`."""
