PYTHON ?= python3
BIN := .venv/bin

# The tests start many processes, and each would otherwise compile the whole product again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint bench translations

demo: .venv/installed
	LARP_DATA_DIR=.demo DATABASE_URL= REDIS_URL= $(BIN)/larp demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m slow $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

translations: .venv/installed
	$(BIN)/python -m larp.translations $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dramatis needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml package-lock.json hatch_build.py | $(BIN)/pip
	@echo "Installing into .venv. The first time takes about a minute."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml package-lock.json hatch_build.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
