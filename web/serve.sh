#!/usr/bin/env bash
# Builds the page, and serves it to this machine alone.
set -euo pipefail
cd "$(dirname "$0")"

./build.sh
export PORT=${PORT:-2048}
echo "The page is at http://127.0.0.1:$PORT/"
exec npm run --silent serve
