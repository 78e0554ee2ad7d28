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
          - { python: "3.11", sessions: "-j 1 -s browser integration 'package(age-web)' -- -m ci" }
          - { python: "3.10", sessions: "-s package recordings -- -m 'not soak'" }
          - { python: "3.12", sessions: "-s package recordings -- -m 'not soak'" }
          - { python: "3.13", sessions: "-s package recordings -- -m 'not soak'" }
          - { python: "3.14", sessions: "-s package recordings -- -m 'not soak'" }
          - { python: "3.15", sessions: "-s package recordings -- -m 'not soak'" }
          - { python: "3.15", sessions: "-s soak" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: matrix.python == '3.11'
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: matrix.python == '3.11'
        run: command -v chromium || (sudo apt-get update -qq && sudo apt-get install -y -qq chromium-browser)
      - if: matrix.python == '3.11'
        run: command -v nginx || (sudo apt-get update -qq && sudo apt-get install -y -qq nginx)
      - if: matrix.python == '3.11'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends pulseaudio pulseaudio-utils
      - run: python3 -m venv .venv && .venv/bin/pip install -q "nox[uv]" && .venv/bin/nox ${{ matrix.sessions }}
