name: CI

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Tests and lints
        if: runner.os == 'Linux'
        run: CHROMIUM=$(command -v google-chrome) .ci/run
      - name: Tests
        if: runner.os != 'Linux'
        run: PYTHON=python ./test.sh

  platforms:
    strategy:
      fail-fast: false
      matrix:
        platform: [oldest-rust, arm, windows]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: .ci/platform ${{ matrix.platform }}

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist ${{ matrix.os == 'ubuntu-latest' && '--sdist' || '' }}
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist
