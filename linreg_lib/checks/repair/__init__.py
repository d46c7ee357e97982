"""Find the faulty line: the one where a small edit to the learner's own code makes it right."""
