"""What counts for each student: their attempts, the teacher's typed marks, and the gradebook."""
