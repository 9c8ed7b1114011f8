#!/usr/bin/env bash
# Runs the tests that edit a copy of the sources and build lrcc again, which take minutes.
# Usage: run.sh [BUILD_FOLDER]      The folder is relative to the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

tests/install-packages.sh build test
tests/build.sh "${1:-build}"
ctest --test-dir "${1:-build}" --tests-regex '^rebuilds$' --output-on-failure --no-tests=error
