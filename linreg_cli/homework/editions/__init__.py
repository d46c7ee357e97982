"""The teacher's solved notebook: its questions, its handout, and whether it grades rightly."""
