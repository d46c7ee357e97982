"""`linreg quiz`: the practice problems as papers, keys and question banks."""
