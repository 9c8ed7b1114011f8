#!/usr/bin/env bash
# Installs what is missing, builds lrcc and runs the tests. Those in rebuilds/ have a
# command of their own.
# Usage: run.sh [FOLDER [CMAKE_OPTION...]]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

tests/install-packages.sh build test
tests/build.sh "$@"
ctest --test-dir "${1:-build}" --exclude-regex '^rebuilds$' --parallel "$(nproc)" \
    --output-on-failure --no-tests=error
