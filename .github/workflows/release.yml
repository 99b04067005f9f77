# Builds each platform's packages, tries them on the example shop, and keeps them as artifacts.
# It publishes nothing.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs the glibc that it was built with, so those runners are the oldest.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - name: Build
        run: |
          rustup update stable --no-self-update
          rustup target add wasm32-unknown-unknown
          cargo build --release --locked
      - name: Package
        env:
          SCOUT: target/release/scout${{ runner.os == 'Windows' && '.exe' || '' }}
        run: scripts/package "$SCOUT" target/package
      - name: Get a browser, which this runner lacks
        if: runner.os == 'Linux' && runner.arch == 'ARM64'
        run: npx --yes playwright install --with-deps chromium-headless-shell
      - name: Check the example shop with the npm package and with the wheel
        run: |
          packages="$PWD/target/package"
          cp -r examples/shop "$RUNNER_TEMP"
          cd "$RUNNER_TEMP/shop"
          npm install --offline --ignore-scripts "$packages"/*.tgz
          python -m pip install --no-index "$packages"/*.whl
          for scout in node_modules/.bin/scout scout; do
            status=0
            "$scout" check > said.txt || status=$?
            [ "$status" = 1 ]
            grep 'POST /api/orders returned 500' said.txt
          done
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: scout-${{ matrix.runner }}
          path: target/package
