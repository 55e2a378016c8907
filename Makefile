PYTHON ?= python3.15
BIN := .venv/bin

.PHONY: demo test lint benchmark reference

demo: .venv/installed
	$(BIN)/reidkit demo

test: .venv/installed browser
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed
	$(BIN)/python benchmarks/speed.py

# Regenerate docs/reference. `make test` fails while those pages are stale.
reference: .venv/installed
	$(BIN)/python -m scripts.reference

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[export,serve]" --group dev
	touch $@

# The review page's tests need Chromium: an installed one, Debian's, or else Playwright's.
.PHONY: browser
browser: .venv/installed
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium
