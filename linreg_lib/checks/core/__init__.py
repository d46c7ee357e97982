"""The six functions at the heart of the course, and the ways in which each goes wrong."""
