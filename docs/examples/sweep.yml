# A nightly sweep. Copy this to .github/workflows/ in a repository whose root is a workspace.
name: sweep

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: sweep

env:
  # Put one version here: evidence holds only for the leandiff that gave it.
  LEANDIFF_VERSION: latest

jobs:
  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - uses: conda-incubator/setup-miniconda@v3
        with:
          miniforge-version: latest
      - name: Restore the evidence and the builds
        uses: actions/cache/restore@v4
        with:
          path: |
            .leandiff
            ~/.cache/leandiff/lean
          key: leandiff-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: leandiff-
      - name: Install
        run: |
          go install "github.com/leandiff/leandiff/cmd/leandiff@$LEANDIFF_VERSION"
          leandiff setup
      - name: Sweep
        timeout-minutes: 300
        run: leandiff sweep --budget 2h --junit sweep.xml --markdown "$GITHUB_STEP_SUMMARY"
      - name: Write the dashboard
        if: always()
        run: leandiff serve --export dashboard
      - name: Save the evidence, so that a sweep that was cut short goes on
        if: always()
        uses: actions/cache/save@v4
        with:
          path: |
            .leandiff
            ~/.cache/leandiff/lean
          key: leandiff-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Keep the report and the new records
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: sweep
          path: |
            sweep.xml
            dashboard
            bugs
            counterexamples
