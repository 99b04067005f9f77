# Copy this to .github/workflows/. It expects a committed baseline, and a scout.config.json with a `webServer`.
# Set the repository variable SCOUT_DEB to where you keep the .deb that `make package` builds.
name: Scout
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read

jobs:
  walk:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - &install
        name: Install Scout
        env:
          SCOUT_DEB: ${{ vars.SCOUT_DEB }}
        run: curl -fsSL "$SCOUT_DEB" -o "$RUNNER_TEMP/scout.deb" && sudo dpkg -i "$RUNNER_TEMP/scout.deb"
      - name: Install what your app needs
        run: npm ci
      # Findings fail the report job, once all shards are in.
      - name: Walk this shard
        env:
          SCOUT_BROWSER: google-chrome
        run: scout check --shard ${{ matrix.shard }}/${{ strategy.job-total }} || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: .scout
          include-hidden-files: true

  report:
    needs: walk
    # A skipped job would count as passed. Without every shard, the merge fails instead.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - *install
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: scout merge shards/*
      - if: ${{ !cancelled() && hashFiles('.scout/report.md') != '' }}
        run: cat .scout/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('.scout/report.html') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: .scout/report.html
          include-hidden-files: true
      - if: ${{ !cancelled() && hashFiles('.scout/report.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: .scout/report.sarif
