name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  AGE_NO_SKIPS: "1"

jobs:
  nox:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", sessions: "" } # every default session
          - { python: "3.11", sessions: "-s integration -- -m ci" }
          - { python: "3.10", sessions: "-s package recordings" }
          - { python: "3.12", sessions: "-s package recordings" }
          - { python: "3.13", sessions: "-s package recordings" }
          - { python: "3.14", sessions: "-s package recordings" }
          - { python: "3.15", sessions: "-s package recordings" }
          - { python: "3.15", sessions: "-s soak" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: matrix.sessions == ''
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: matrix.sessions == ''
        run: command -v chromium || (sudo apt-get update -qq && sudo apt-get install -y -qq chromium-browser)
      - if: matrix.sessions == ''
        run: command -v nginx || (sudo apt-get update -qq && sudo apt-get install -y -qq nginx)
      - if: matrix.sessions == ''
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends pulseaudio pulseaudio-utils
      - run: python3 -m venv .venv && .venv/bin/pip install -q "nox[uv]" && .venv/bin/nox ${{ matrix.sessions }}
