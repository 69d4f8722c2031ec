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
    RUSTFLAGS="-C target-feature=+simd128" cargo build --locked -p tfe-web --target $target \
        --target-dir target/wasm --profile "web-$module" "$@"
    # The page unpacks it, so that it is small on any host. Some hosts would unpack a name in .gz.
    gzip -9 <"target/wasm/$target/web-$module/tfe_web.wasm" >"web/dist/$module.gzip"
}

rm -rf web/dist
mkdir web/dist
build game
build engine --features engine

cd web
[ node_modules -nt package-lock.json ] || npm ci --no-audit --no-fund
npm run --silent bundle
cp public/* dist
