PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests start pytest hundreds of times, and each start would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint full bench real-model

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/.installed

demo: $(VENV)/.installed
	@$(BIN)/python examples/demo.py

test: $(VENV)/.installed-dev
	$(BIN)/pytest tests -n auto --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests again, with every parameter row, every quirk profile and the long fault run.
full: $(VENV)/.installed-dev
	PMA_FULL=1 $(BIN)/pytest tests -n auto --dist worksteal

bench: $(VENV)/.installed-dev
	$(BIN)/python benchmarks/speed $(ARGS)

# Downloads PyTorch and a 500 MB model.
real-model: $(VENV)/.installed-dev
	$(BIN)/python -m pip install --quiet torch transformers num2words
	PMA_REAL_MODEL=$(abspath $(BIN))/python $(BIN)/pytest tests -m real_model -rP
