PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-windows lint check screenshots

run: $(VENV)/.installed
	@$(BIN)/queens-tui $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest -q -n 2 $(ARGS)

test-windows: $(VENV)/.installed-dev
	$(INSTALL) -e '.[test-windows]'
	PATH="$(abspath $(BIN)):$$PATH" bash -o pipefail -c \
		'scripts/wine-python -m pytest -q -p no:cacheprovider "$$@" </dev/null 2>&1 | cat' - $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

screenshots: $(VENV)/.installed-dev
	$(BIN)/python scripts/screenshots.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("queens-tui needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "The first run sets things up, which takes about half a minute." >&2
	@echo "Making a virtual environment in $(VENV)..." >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing queens-tui and its libraries in $(VENV)..." >&2
	@$(BIN)/python scripts/install.py -e .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing queens-tui and the tools that test it in $(VENV)..." >&2
	@$(BIN)/python scripts/install.py -e '.[dev,cluster]'
	@touch $@ $(VENV)/.installed
