name: Release archives

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: python -m uv run --no-dev --group build python tools/release.py
      - run: dist/foxfour/foxfour doctor | cat # a windowed executable prints only into a pipe
      - uses: actions/upload-artifact@v4
        with:
          name: foxfour-${{ matrix.os }}
          path: dist/foxfour-*
