name: Test

on:
  push:
  pull_request:
  schedule:
    # Monthly, to learn of a new release of a dependency before a class does.
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Let bubblewrap make user namespaces, which Ubuntu's AppArmor forbids by default
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  # What a learner does: install, take a copy, and run the lessons. Grading needs Linux.
  lessons:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows-latest
          - system: macos-latest
          - system: ubuntu-24.04
            versions: --requirement tests/colab.txt
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable . pytest nbval ${{ matrix.versions }}
      - run: linreg start --no-lab
      - run: python -m pytest -q notebooks
