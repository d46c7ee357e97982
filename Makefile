.PHONY: notebooks bench
notebooks:
	.venv/bin/python -m tools.build_notebooks $(ONLY)
bench:
	.venv/bin/python -m benchmarks.run $(ONLY)
