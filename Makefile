TARGET := $(or $(CARGO_TARGET_DIR),target)
SCOUT := $(TARGET)/release/scout
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/scout

# Naming one package keeps the features of wasmtime as `build` has them, so that it compiles once.
TEST_BINARY := cargo test --release --locked -p scout
# These need neither wasmtime nor a browser, and compile quickly without optimisation.
LIBRARIES := model policy plan platform browser sdk accept changes fixture-kit intent measure signals \
	tool-kit rule-typescript
TEST_LIBRARIES := cargo test --locked $(addprefix -p scout-,$(LIBRARIES))

.PHONY: setup build demo test lint reference package bench

setup:
	@scripts/setup

build: setup
	cargo build --release --locked

demo: build
	@scripts/demo $(SCOUT)

test: setup
	@scripts/setup test-tools
	$(TEST_LIBRARIES)
	cd host && npm test
	$(TEST_BINARY)
	node --test tests/tools/temporal.test.mjs

lint: setup
	@scripts/setup test-tools
	@scripts/setup actionlint
	cargo fmt --all --check
	cd host && npm run --silent lint
	cargo clippy --release --locked --workspace --all-targets -- -D warnings
	@PATH="$$PATH:$(CACHE)/actionlint/bin" sh -xc 'actionlint examples/github-actions/scout.yml .github/workflows/*.yml'
	scripts/check-platforms

# Rewrites the generated files that are committed. Each is an input of those after it.
reference: setup
	@scripts/setup test-tools
	WRITE_REFERENCE=1 $(TEST_LIBRARIES) --lib the_scripts_types
	WRITE_REFERENCE=1 $(TEST_LIBRARIES) --test typescript
	WRITE_REFERENCE=1 $(TEST_BINARY) --lib -- the_types_of_the_script the_stored_descriptions
	cd host && npm run --silent build
	WRITE_REFERENCE=1 $(TEST_BINARY) --test e2e reference::

package: build
	@scripts/package $(SCOUT) $(TARGET)/package

# ONLY="crawl soak" runs some of the parts.
bench: build
	cd tests/bench && npm ci --silent --ignore-scripts
	python3 -m venv $(CACHE)/bench-python
	$(CACHE)/bench-python/bin/pip install --quiet -r tests/bench/real/requirements.txt
	SCOUT=$(abspath $(SCOUT)) BENCH_PYTHON=$(CACHE)/bench-python/bin/python node tests/bench/main.mjs $(ONLY)
