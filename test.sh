#!/usr/bin/env bash
# Runs every test: Rust's, then Python's in a virtual environment of its own.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --locked

"${PYTHON:-python3}" -m venv target/venv
scripts=target/venv/bin
[ -d "$scripts" ] || scripts=target/venv/Scripts
# The test profile shares most of its build with the tests above.
MATURIN_PEP517_ARGS="--locked --profile dev" "$scripts/python" -m pip install --quiet ".[test]"
"$scripts/python" -m pytest --quiet
