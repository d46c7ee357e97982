# make lab        open the lessons in JupyterLab, on your own copies in my-course/
# make site       build the course as a web site in build/site/, and serve it on this computer
# make test       lint, type check, run the tests and validate every notebook
# make notebooks  regenerate outputs and learner copies (ONLY="03 hw" for some)
# make bench      time the course beside its peers (ONLY=lessons for one area)

PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
RUN := .venv/bin/python -m

# Each stamp records a finished install. It is named after this folder's path, so that a clone
# which has been moved or renamed installs itself again.
HERE := $(firstword $(shell pwd -P | cksum))
LEARNER := .venv/installed-$(HERE)
DEVELOPER := .venv/installed-$(HERE)-dev

.PHONY: lab site test lint notebooks bench

lab: $(LEARNER)
	@.venv/bin/linreg start

site: $(LEARNER)
	@.venv/bin/linreg site --out build/site --serve $(PORT) $(if $(wildcard site-files),--add site-files)

test: lint
	$(RUN) pytest -q -n logical --maxprocesses 8 --dist loadscope --no-loadscope-reorder

lint: $(DEVELOPER)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

notebooks: $(DEVELOPER)
	$(RUN) tools.build_notebooks $(ONLY)

bench: $(DEVELOPER)
	@$(RUN) benchmarks.run $(ONLY)

$(LEARNER): pyproject.toml .venv/bin/python
	@sh tools/install.sh . $(PYTHON)
	@touch $@

$(DEVELOPER): pyproject.toml .venv/bin/python
	@sh tools/install.sh '.[dev]' $(PYTHON)
	@touch $@ $(LEARNER)

# If .venv's Python has gone, as after an upgrade, the installs above are out of date.
.venv/bin/python:
