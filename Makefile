# Every target installs what it needs into .venv first.

PYTHON ?= $(shell command -v python$(shell cat .python-version) || command -v python3)
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python
NATIVE := setup.py $(wildcard csrc/base/* csrc/ipc/* csrc/pools/* csrc/store/* clio_summarizer/*/*.pyx clio_summarizer/*/*.pxd)

.PHONY: run install test test-live test-iowarp test-install test-crash lint bench clean

# Each set of paths has its own home, so a search finds no file of another run, and a repeat labels nothing.
run: PATHS = $(or $(FILES),examples/documents)
run: DEMO = --home .demo/$(firstword $(shell realpath -eq -- $(PATHS) | sort -u | cksum))
run: install  ## Label a few documents with the embedded model, and find one by its label
	$(BIN)/clio-summarizer add $(DEMO) $(PATHS) || test -n "$(if $(FILES),$$($(BIN)/clio-summarizer ls $(DEMO) | head -1))"
	$(BIN)/clio-summarizer search $(DEMO) -- "$(or $(QUERY),postgres incident)"

install: .venv/.package
	@$(BIN)/python -m compileall -q clio_summarizer

test: install .venv/.group-test
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest -n 2 -q

test-live: install .venv/.group-test  ## The embedded model, and a real model server on loopback
	$(BIN)/pytest -q -m "live or model"

test-iowarp: install .venv/.group-test build/iowarp  ## A real IOWarp on loopback
	$(BIN)/pytest -q -m iowarp

test-install: install  ## From an sdist, a wheel and a git URL
	.ci/check-install

test-crash: install .venv/.group-test
	CLIO_CRASH_ROUNDS=$(or $(ROUNDS),500) $(BIN)/pytest -q -s --timeout 0 tests/durability/test_crashes.py

lint: install .venv/.group-lint .venv/.group-bench
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/clang-format --dry-run --Werror $$(find csrc -name '*.[ch]')
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install .venv/.group-bench build/iowarp
	$(BIN)/python -m benchmarks $(ROWS)

clean:
	rm -rf .venv build .demo clio_summarizer/*/*.so

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/.package: pyproject.toml $(NATIVE) | $(BIN)/uv
	$(INSTALL) --reinstall-package clio-summarizer --editable .
	@touch $@

.venv/.group-%: pyproject.toml | $(BIN)/uv
	$(INSTALL) --group $*
	@touch $@

# Apart from .venv, because its start-up hook loads IOWarp's libraries into every Python process.
build/iowarp: | $(BIN)/uv
	$(INSTALL) --target $@ iowarp-core
