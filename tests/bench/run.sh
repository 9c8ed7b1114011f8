#!/usr/bin/env bash
# Installs what is missing, builds lrcc and runs the benchmark. Its options are those of bench.py.
set -euo pipefail
tests=$(dirname "$0")/..

"$tests/install-packages.sh" build programs peers
"$tests/build.sh"
exec "$tests/bench/bench.py" "$@"
