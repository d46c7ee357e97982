"""Help that grows with each different try. Only `lr.check` gives it, so a grader never does."""
