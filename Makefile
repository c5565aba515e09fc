VENV ?= .venv
PORT ?= 8000
BIN := $(VENV)/bin
# One process more than two cores, as many tests wait for a server. The slowest files go first: see tests/conftest.py.
PYTEST := $(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder
UV ?= $(BIN)/uv
# Django's settings want a data folder. The checks get one of their own.
CHECK := DATA_DIR="$(VENV)/checks" DATABASE_URL= CELERY_BROKER_URL=

# Each of the many processes would otherwise compile the whole product again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo looks screenshots test test-database lint requirements schema

demo: $(VENV)/product.installed
	@exec $(BIN)/wellsent demo --port $(PORT)

test: $(VENV)/tools.installed
	@$(MAKE) --no-print-directory -j2 lint test-database
	@if $(BIN)/python -m tests.browser; then \
		$(PYTEST); \
	elif [ -n "$$CI" ]; then \
		echo "CI never leaves out the browser tests." >&2; exit 1; \
	else \
		$(PYTEST) -m "not browser" && echo "The browser tests were LEFT OUT: no Chromium could be had."; \
	fi

# Tests would build it themselves. Here it is built beside the other checks.
test-database: $(VENV)/tools.installed
	@$(BIN)/python -c "import tests.environment"

lint: $(VENV)/tools.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(CHECK) $(BIN)/mypy
	$(BIN)/lint-imports
	$(CHECK) $(BIN)/python manage.py makemigrations --check --dry-run

schema: $(VENV)/tools.installed
	$(CHECK) $(BIN)/python manage.py spectacular | $(BIN)/python -m tests.contract.committed

looks: $(VENV)/tools.installed
	EVERY_LOOK=1 $(BIN)/pytest tests/looks/test_every_page.py

# With ImageMagick, the files are also cut to about a third.
screenshots: $(VENV)/tools.installed
	$(BIN)/python -m tests.looks.screenshots
	if command -v mogrify; then mogrify -dither None -colors 255 -strip -define png:format=png8 docs/screenshots/*.png; fi

# Pins what pyproject.toml asks for, keeping the versions that are already pinned.
requirements: | $(UV)
	$(UV) pip compile $(PIN) --extra dev -o tests/requirements.txt
	$(UV) pip compile $(PIN) --constraint tests/requirements.txt -o deploy/requirements.txt
PIN := pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make requirements"

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv

$(BIN)/pip:
	deploy/make-venv "$(VENV)"

$(VENV)/product.installed: deploy/requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Wellsent into $(VENV). The first time takes a minute."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -r deploy/requirements.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

$(VENV)/tools.installed: tests/requirements.txt $(VENV)/product.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -r tests/requirements.txt
	@touch $@
