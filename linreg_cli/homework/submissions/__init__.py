"""What was handed in: the files, whose each is, and what is written in it."""
