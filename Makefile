PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-slow languages fuzz lint bench clean

run: $(VENV)/.run
	$(BIN)/hardcase run quick

test: $(VENV)/.test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: $(VENV)/.test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m slow

# Needs every toolchain: see docs/reference/languages.md. Some only: make languages NAMES="go ruby".
languages: $(VENV)/.test
	$(BIN)/python -m tests.languages $(NAMES)

fuzz: $(VENV)/.test
	$(BIN)/python -m tests.fuzz

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

# One part only: make bench PARTS=speed. `python -m tests.benchmarks --help` lists the parts.
# PARTS=against AGAINST=/path/to/another/hardcase holds the hunt against that of another version.
bench: $(VENV)/.test
	$(BIN)/python -m tests.benchmarks $(PARTS)

clean:
	rm -rf $(VENV) dist .mypy_cache .pytest_cache .ruff_cache

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hardcase needs Python 3.11 or later; try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch $@ $(VENV)/.run

$(VENV)/.lint: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	@touch $@ $(VENV)/.test $(VENV)/.run
