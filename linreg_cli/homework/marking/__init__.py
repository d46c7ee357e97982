"""`linreg mark`: a page for marking the written answers."""
