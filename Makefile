PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: site serve check lint test format schemas

site: .venv/ready
	$(BIN)/mkdocs build --strict

serve: .venv/ready
	$(BIN)/mkdocs serve

check: lint test site

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: .venv/dev-ready
	$(BIN)/pytest --numprocesses auto --dist loadfile

format: .venv/dev-ready
	$(BIN)/ruff check --fix --exit-zero .
	$(BIN)/ruff format .

schemas: .venv/ready
	for name in canon events arcs world; do $(BIN)/storybible schema $$name > site_src/manual/schemas/$$name.json; done

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: .venv/ready
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
