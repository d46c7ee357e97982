"""Tools for those who maintain the course. Learners need none of them."""
