"""What counts for each student: their files, the teacher's typed marks, and the gradebook."""
