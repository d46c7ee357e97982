"""Where students' code runs, with limits and out of sight of the answers."""
