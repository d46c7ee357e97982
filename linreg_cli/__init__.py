"""What a terminal runs: the `linreg` command. No notebook imports this package."""
