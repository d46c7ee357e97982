"""The pages that students and the teacher read."""
