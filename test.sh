#!/usr/bin/env bash
# Runs every test: Rust's, then Python's in a virtual environment of its own.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --locked --workspace

"${PYTHON:-python3}" -m venv target/venv
scripts=target/venv/bin
[ -d "$scripts" ] || scripts=target/venv/Scripts
# With these, only the module itself is left to compile.
export MATURIN_PEP517_ARGS="--locked --profile dev --features shared-build"
"$scripts/python" -m pip install --quiet --no-compile ".[test]"
"$scripts/python" -m pytest --quiet
