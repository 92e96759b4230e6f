PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/run-ready
	$(BIN)/pi-table $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/run-ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: .venv/run-ready
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
