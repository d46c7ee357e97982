"""What the mathematics leans on: checking arguments, long sums, and a run's account of itself."""
