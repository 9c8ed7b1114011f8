#!/usr/bin/env bash
# Installs what is missing, builds lrcc and climbs the ladder. Its options are those of ladder.py.
set -euo pipefail
tests=$(dirname "$0")/..

"$tests/install-packages.sh" build programs ladder
"$tests/build.sh"
exec "$tests/real/ladder.py" "$@"
