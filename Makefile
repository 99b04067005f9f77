# Tests share the release build's dependencies, which take ten minutes to compile, so there is only that one profile.
TARGET := $(or $(CARGO_TARGET_DIR),target)
SCOUT := $(TARGET)/release/scout
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/scout
TEST := cargo test --release --locked -p scout -p scout-sdk -p scout-accept -p scout-intent -p scout-signals -p scout-rule-typescript

.PHONY: setup build demo test lint reference package bench

setup:
	@scripts/setup

build: setup
	cargo build --release --locked

demo: build
	@scripts/demo $(SCOUT)

test: setup
	@scripts/setup test-tools
	$(TEST)
	node --test tests/tools/temporal.test.mjs

lint: setup
	@scripts/setup test-tools
	@scripts/setup actionlint
	cargo fmt --all --check
	cargo clippy --release --locked --workspace --all-targets -- -D warnings
	cd tests/tools && npm run --silent lint
	@PATH="$$PATH:$(CACHE)/actionlint/bin" sh -xc 'actionlint examples/github-actions/scout.yml'

reference: setup
	WRITE_REFERENCE=1 $(TEST) the_stored_descriptions
	WRITE_REFERENCE=1 $(TEST) reference::

package: build
	@scripts/package $(SCOUT) $(TARGET)/package

# ONLY="crawl soak" runs some of the parts.
bench: build
	cd tests/bench && npm ci --silent --ignore-scripts
	SCOUT=$(abspath $(SCOUT)) node tests/bench/main.mjs $(ONLY)
