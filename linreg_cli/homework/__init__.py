"""The teacher's side: hand out an assignment, grade a class, and report on it."""
