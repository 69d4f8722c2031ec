#!/usr/bin/env bash
# Builds the page into web/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
toolchain=$PWD/target/wasm-toolchain

has_target() { [ -d "$(rustc --print target-libdir --target $target)" ]; }

# Where rustup is absent or cannot download, conda-forge has a toolchain with that target.
if ! has_target && [ ! -x "$toolchain/bin/cargo" ] && ! rustup target add $target; then
    micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge \
        rust rust-std-$target
fi
has_target || export PATH="$toolchain/bin:$PATH"

build() {
    local module=$1
    shift
    RUSTFLAGS="-C target-feature=+simd128 --cfg tfe_supplied_weights" cargo build --locked -p tfe-web --target $target \
        --target-dir target/wasm --profile "web-$module" "$@"
}

build game
build engine --features engine

cd web
[ node_modules -nt package-lock.json ] || npm ci --no-audit --no-fund
npm run --silent bundle
