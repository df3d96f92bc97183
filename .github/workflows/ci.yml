name: CI

on:
  push:
  pull_request:
  # The explorers and the launcher lean on JupyterLab's insides, which change without a commit here.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a test runs the first release's launcher
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  # .ci/run needs apt, so these run the quick tests, and those of setting up and starting.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python course.py --copy-only
      - run: python course.py test --quick
      - run: python course.py test tests/launcher/test_course.py tests/launcher/test_launcher.py tests/launcher/test_upgrade.py
