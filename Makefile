# The first Python that is new enough, unless one is given: make run PYTHON=/path/to/python
PYTHON ?= $(shell for python in python3 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable
DEPENDENCIES := pyproject.toml requirements.txt constraints.txt

.PHONY: run test lint

run: .venv/.app
	$(BIN)/python app.py

test: .venv/.dev
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	bash .ci/lint-js

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or 3.12 is needed. Name yours: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.app: $(DEPENDENCIES) | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/.dev: $(DEPENDENCIES) | $(BIN)/pip
	$(INSTALL) ".[train,dev]"
	touch $@ .venv/.app

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
