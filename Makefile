# `make run` and `make test` set up whatever is missing first.
PYTHON ?= python3
WORKSPACE ?= workspace
BIN := .venv/bin

.PHONY: run test lint setup constraints

run: setup
	@$(BIN)/winnow init "$(WORKSPACE)" >/dev/null
	@$(BIN)/winnow -C "$(WORKSPACE)" run

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed
	@scripts/install-postgresql.sh

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt uv
	scripts/install-packages.sh
	@touch $@

constraints: .venv/installed
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet -o constraints.txt
	sed -E -i.bak '/^(nvidia|cuda|triton)/d' constraints.txt && rm constraints.txt.bak
