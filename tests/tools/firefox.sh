#!/usr/bin/env bash
# Runs the tests of the explorer and of the grammar page in Firefox.
# Usage: firefox.sh [BUILD_FOLDER]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh test firefox
tests/build.sh "${1:-build}"
LRCC_BROWSER=firefox ctest --test-dir "${1:-build}" --tests-regex '^(view|grammar-page)$' \
    --parallel "$(nproc)" --output-on-failure --no-tests=error
