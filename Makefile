# Tests share the release build's dependencies, which take ten minutes to compile, so there is only that one profile.
SCOUT := $(or $(CARGO_TARGET_DIR),target)/release/scout

.PHONY: setup build demo test lint

setup:
	@scripts/setup

build: setup
	cargo build --release --locked

demo: build
	@scripts/demo $(SCOUT)

test: setup
	@scripts/setup test-tools
	cargo test --release --locked -p scout -p scout-sdk -p scout-accept -p scout-intent -p scout-signals -p scout-rule-typescript

lint: setup
	@scripts/setup test-tools
	cargo fmt --all --check
	cargo clippy --release --locked --workspace --all-targets -- -D warnings
	cd tests/tools && npm run --silent lint
