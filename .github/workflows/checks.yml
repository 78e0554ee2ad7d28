name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  nox:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", sessions: "" } # every default session
          - { python: "3.10", sessions: "-s package recordings" }
          - { python: "3.12", sessions: "-s package recordings" }
          - { python: "3.13", sessions: "-s package recordings" }
          - { python: "3.14", sessions: "-s package recordings" }
          - { python: "3.14", sessions: "-s soak" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python3 -m venv .venv && .venv/bin/pip install -q "nox[uv]" && .venv/bin/nox ${{ matrix.sessions }}
