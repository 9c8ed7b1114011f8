#!/usr/bin/env bash
# Installs what is missing, builds lrcc and climbs the ladder. Its options are those of ladder.py.
set -euo pipefail
tests=$(dirname "$0")/..

"$tests/install-packages.sh" build programs ladder
[[ $* != *--target* ]] || "$tests/install-packages.sh" arm64
"$tests/build.sh"
exec "$tests/real/ladder.py" "$@"
