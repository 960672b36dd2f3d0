# The first Python that is supported, unless one is given: make run PYTHON=/path/to/python
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' 2>/dev/null && break; \
	python=python3; done; echo $$python)
BIN := .venv/bin

.PHONY: run test lint setup

run:
	$(PYTHON) run.py

test:
	$(PYTHON) run.py test $(ARGS)

setup:
	$(PYTHON) run.py setup

lint: setup node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	bash .ci/lint-js

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
