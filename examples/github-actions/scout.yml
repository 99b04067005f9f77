# Copy this to .github/workflows/. It expects a committed baseline, a scout.config.json with a `webServer`, and
# Scout's npm tarballs among the project's devDependencies. It needs no secret or variable, so a fork can run it.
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
      - uses: actions/checkout@v5
      - run: npm ci
      # Findings fail the report job, once all shards are in.
      - name: Walk this shard
        env:
          SCOUT_BROWSER: google-chrome
        run: npx --no -- scout check --shard ${{ matrix.shard }}/${{ strategy.job-total }} || [ $? = 1 ]
      - uses: actions/upload-artifact@v6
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
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: npx --no -- scout merge shards/*
      - if: ${{ !cancelled() && hashFiles('.scout/report.md') != '' }}
        run: cat .scout/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('.scout/report.html') != '' }}
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: .scout/report.html
          include-hidden-files: true
      - if: ${{ !cancelled() && hashFiles('.scout/report.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: .scout/report.sarif
      # Code scanning shows a result in a pull request only if that changes its line. These show in each one's checks.
      - if: ${{ !cancelled() && hashFiles('.scout/report.sarif') != '' }}
        name: Annotate the errors
        run: |
          jq -r '.runs[0].results[] | select(.level == "error") | "::error title=Scout::" + (.message.text | gsub("%"; "%25"))' .scout/report.sarif
