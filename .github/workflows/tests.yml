# The tests on real Windows and macOS. .ci/run covers Linux.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    env:
      # R's and NIST's answers cannot be redistributed.
      SITEGEN_REFERENCE: none
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
      # Both systems come with Chrome and Edge.
      - name: Install poppler
        if: runner.os == 'macOS'
        run: brew install poppler
      - name: Install poppler
        if: runner.os == 'Windows'
        run: |
          & "$env:CONDA\Scripts\conda.exe" create -q -y -p "$env:RUNNER_TEMP\poppler" --override-channels -c conda-forge poppler
          Add-Content $env:GITHUB_PATH "$env:RUNNER_TEMP\poppler\Library\bin"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto
